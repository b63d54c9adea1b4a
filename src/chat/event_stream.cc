#include "chat/event_stream.h"

#include <utility>

#include "base/strings.h"

namespace hf2q::chat {

std::vector<std::string> EventStream::push(std::string_view bytes) {
  std::vector<std::string> events;
  for (const char byte : bytes) {
    const bool ends_a_pair = std::exchange(after_carriage_return_, byte == '\r') && byte == '\n';
    if (byte != '\r' && byte != '\n') {
      line_ += byte;
    } else if (!ends_a_pair) {
      end_line(events);
    }
  }
  return events;
}

void EventStream::end_line(std::vector<std::string>& events) {
  const std::string line = std::exchange(line_, {});
  std::string_view rest = line;
  consume_prefix(rest, "\xEF\xBB\xBF");
  if (rest.empty() && data_) events.push_back(*std::exchange(data_, std::nullopt));
  if (!consume_prefix(rest, "data:")) return;
  consume_prefix(rest, " ");
  (data_ ? data_->append("\n") : data_.emplace()).append(rest);
}

}  // namespace hf2q::chat
