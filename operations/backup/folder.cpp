#include "operations/backup/folder.h"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <fstream>
#include <set>

#include "actors/service/api.h"
#include "actors/service/json_reader.h"
#include "actors/service/json_writer.h"
#include "actors/service/secrets.h"
#include "config/text.h"
#include "storage/data_directory.h"
#include "storage/files.h"

namespace odeon::backup {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifest = "manifest.json";
constexpr const char* kSecret = "secret";
constexpr const char* kSums = "SHA256SUMS";
constexpr size_t kJsonDepth = 8;

// The name comes from a server or a manifest, and must not lead out of the folder.
std::string file_of(const Plan::Part& part) {
  if (!check_id("a part", part.name())) throw storage::Error{"a part has no proper name"};
  return part.name() + ".zst";
}

// The line that sha256sum prints.
std::string sum_of(const fs::path& folder, const std::string& name) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> hash{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  EVP_DigestInit(hash.get(), EVP_sha256());
  std::ifstream file{folder / name, std::ios::binary};
  if (!file) storage::fail("read", folder / name);
  std::string block(kMiB, '\0');
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    EVP_DigestUpdate(hash.get(), block.data(), file.gcount());
  }
  block.resize(EVP_MD_get_size(EVP_sha256()));
  EVP_DigestFinal(hash.get(), reinterpret_cast<unsigned char*>(block.data()), nullptr);
  return fmt::format("{}  {}", to_hex(block), name);
}

}  // namespace

void read_message(std::string_view json, google::protobuf::Message& message) {
  JsonParser parser{kJsonDepth};
  const auto read =
      parser.parse(json).and_then([&](auto* value) { return read_json(*value, message); });
  if (!read) throw storage::Error{"this is not a backup's: " + read.error().detail()};
}

FolderWriter::FolderWriter(fs::path path) : path_{std::move(path)} {
  storage::make_folder(path_);
  if (const auto name = storage::first_entry(path_)) {
    throw storage::Error{
        fmt::format("{} already holds {}: name an empty or a new folder", path_.string(), *name)};
  }
}

FolderWriter::~FolderWriter() {
  if (is_finished_) return;
  std::error_code ignored;
  for (const std::string& name : files_) fs::remove(path_ / name, ignored);
}

void FolderWriter::append(const Plan::Part& part, std::string_view piece) {
  append_to(file_of(part), piece);
}

void FolderWriter::append_to(const std::string& name, std::string_view bytes) {
  const bool is_new = files_.empty() || files_.back() != name;
  storage::write_file(path_ / name, bytes,
                      is_new ? storage::Opening::kNew : storage::Opening::kAppend);
  if (is_new) files_.push_back(name);
}

void FolderWriter::finish(const Plan& plan, const std::optional<std::string>& secret) {
  append_to(kManifest, to_json(plan) + "\n");
  if (secret) append_to(kSecret, *secret);
  std::string sums;
  for (const std::string& name : files_) sums += sum_of(path_, name) + "\n";
  append_to(kSums, sums);
  storage::sync_folder(path_);
  is_finished_ = true;
}

Folder::Folder(fs::path path) : path_{std::move(path)} {
  if (!is_directory(path_)) throw storage::Error{"there is no folder " + path_.string()};
  const auto sums = storage::read_file(path_ / kSums);
  if (!sums) refuse(fmt::format("it has no {}, which is written last", kSums));
  std::set<std::string> sound;
  for (const std::string& line : split(*sums, '\n')) {
    const std::string name = line.substr(line.rfind(' ') + 1);
    if (!check_id("a file", name)) refuse(fmt::format("{} is not a list of checksums", kSums));
    if (!is_regular_file(path_ / name)) refuse(name + " is missing");
    if (sum_of(path_, name) != line) refuse(name + " does not match its checksum");
    sound.insert(name);
  }
  const auto require = [&](const std::string& name) {
    if (!sound.contains(name)) refuse(fmt::format("{} does not list {}", kSums, name));
  };

  require(kManifest);
  read_message(storage::read_file(path_ / kManifest).value(), plan_);
  storage::check_format(plan_.format(), path_);
  for (const Plan::Part& part : plan_.parts()) require(file_of(part));
  for (ShardId shard; shard.value < kShards; shard = shard.next()) {
    if (std::ranges::count(plan_.parts(), shard_part(shard), &Plan::Part::name) == 1) continue;
    refuse(fmt::format("{} does not list {}", kManifest, shard_part(shard)));
  }
  secret_ = storage::read_file(path_ / kSecret);
  if (secret_) require(kSecret);
}

void Folder::read(const Plan::Part& part,
                  const std::function<void(const storage::Writes&)>& visit) const {
  std::ifstream file{path_ / file_of(part), std::ios::binary};
  try {
    unpack(file, visit);
  } catch (const storage::Corruption& error) {
    refuse(fmt::format("{} cannot be read: {}", file_of(part), error.what()));
  }
}

void Folder::refuse(const std::string& fault) const {
  throw storage::Error{fmt::format("{} is not a whole backup: {}", path_.string(), fault)};
}

}  // namespace odeon::backup
