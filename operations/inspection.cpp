#include "operations/inspection.h"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "actors/service/json_writer.h"
#include "actors/service/secrets.h"
#include "actors/service/unicode.h"
#include "config/text.h"

namespace odeon::operations {
namespace {

namespace protobuf = google::protobuf;

std::string text_or_hex(const std::string& bytes) {
  return to_json(is_utf8(bytes) && printable(bytes) == bytes ? bytes : "0x" + to_hex(bytes));
}

// By Protobuf's own rules, since what is stored may hold any bytes.
std::string open(const std::string& type_name, const std::string& bytes) {
  const auto* type = protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(type_name);
  if (type == nullptr) return text_or_hex(bytes);
  const std::unique_ptr<Message> message{
      protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New()};
  std::string json;
  const bool is_whole =
      message->ParseFromString(bytes) && protobuf::util::MessageToJsonString(*message, &json).ok();
  return is_whole ? json : text_or_hex(bytes);
}

}  // namespace

std::string describe(const Inspection& found) {
  const std::string package = found.state_type().substr(0, found.state_type().rfind('.') + 1);
  const auto command_of = [&](const Inspection::Item& item) {
    return fmt::format(R"("command":{},"body":{})", to_json(item.command()),
                       open(package + item.command(), item.body()));
  };
  std::vector<std::string> timers;
  for (const Inspection::Item& timer : found.timers()) {
    timers.push_back(fmt::format(R"({{"name":{},"dueAt":{},{}}})", text_or_hex(timer.name()),
                                 to_json(from_millis(timer.time())), command_of(timer)));
  }
  std::vector<std::string> set_aside;
  for (const Inspection::Item& item : found.set_aside()) {
    set_aside.push_back(fmt::format(R"({{"failedAt":{},"error":{},{}}})",
                                    to_json(from_millis(item.time())), text_or_hex(item.error()),
                                    command_of(item)));
  }
  return fmt::format(R"({{"state":{},"timers":[{}],"setAside":[{}]}})",
                     open(found.state_type(), found.state()), fmt::join(timers, ","),
                     fmt::join(set_aside, ","));
}

}  // namespace odeon::operations
