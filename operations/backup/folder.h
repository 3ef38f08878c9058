// A backup on disk: a file for each part, manifest.json, perhaps the secret, and SHA256SUMS over
// them all. That is written last, so a backup that was cut short is never taken for a whole one.
//
// Everything here throws a std::runtime_error that names the file.
#pragma once

#include <filesystem>
#include <map>

#include "operations/backup/backup.pb.h"
#include "operations/backup/piece.h"

namespace odeon::backup {

class FolderWriter {
 public:
  // The folder must be empty or new.
  explicit FolderWriter(std::filesystem::path path);
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;
  // Removes what it has written, unless it has finished.
  ~FolderWriter();

  void append(const Plan::Part& part, std::string_view piece);
  // Returns once all is durable.
  void finish(const Plan& plan, const std::optional<std::string>& secret);

 private:
  void append_to(const std::string& name, std::string_view bytes);

  std::filesystem::path path_;
  std::vector<std::string> files_;
  bool is_finished_ = false;
};

class Folder {
 public:
  // Reads every file, and refuses a backup that is not whole.
  explicit Folder(std::filesystem::path path);

  const Plan& plan() const { return plan_; }
  const std::optional<std::string>& secret() const { return secret_; }
  void read(const Plan::Part& part, const std::function<void(const storage::Writes&)>& visit) const;

 private:
  [[noreturn]] void refuse(const std::string& fault) const;

  std::filesystem::path path_;
  Plan plan_;
  std::optional<std::string> secret_;
};

// Reads the JSON of a Plan or a Piece.
void read_message(std::string_view json, google::protobuf::Message& message);

}  // namespace odeon::backup
