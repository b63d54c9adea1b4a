// Reads server-sent events, as the HTML standard defines them, from bytes that are cut anywhere.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q::chat {

class EventStream {
 public:
  // The data of each event that `bytes` complete. Comments and the other fields are dropped.
  std::vector<std::string> push(std::string_view bytes);

 private:
  void end_line(std::vector<std::string>& events);

  std::string line_;
  std::optional<std::string> data_;
  bool after_carriage_return_ = false;
};

}  // namespace hf2q::chat
