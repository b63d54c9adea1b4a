#include "chat/input.h"

#include <sys/select.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log_terminal.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "chat/line_editor.h"

namespace hf2q::chat {
namespace {

class PlainLines final : public Input {
 public:
  std::optional<std::string> read() override {
    while (const std::optional<std::string> line = next_line()) {
      std::string_view text = *line;
      if (++count_ == 1) consume_prefix(text, "\xEF\xBB\xBF");
      if (text.ends_with('\r')) text.remove_suffix(1);
      if (valid_utf8_prefix(text) < text.size()) {
        throw InputError("line {} of the input is not UTF-8", count_);
      }
      if (!trim(text).empty()) return std::string(text);
    }
    return std::nullopt;
  }

  bool is_interactive() const override { return isatty(STDIN_FILENO) != 0; }

 private:
  std::optional<std::string> next_line() {
    while (unread_.find('\n') == unread_.npos && is_open_) {
      throw_if_interrupted();
      is_open_ = poll_stdin(unread_);
    }
    if (unread_.empty()) return std::nullopt;
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
  }

  std::string unread_;
  bool is_open_ = true;
  size_t count_ = 0;
};

}  // namespace

std::unique_ptr<Input> open_input(const std::filesystem::path& history_file) {
  if (isatty(STDIN_FILENO) && log::can_show_footer()) return make_line_editor(history_file);
  return std::make_unique<PlainLines>();
}

// With `select`, since the `poll` of macOS does not work on terminals.
bool poll_stdin(std::string& bytes) {
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(STDIN_FILENO, &readable);
  timeval moment{.tv_sec = 0, .tv_usec = 100'000};
  const int ready = select(STDIN_FILENO + 1, &readable, nullptr, nullptr, &moment);
  if (ready <= 0) return ready == 0 || errno == EINTR;
  std::array<char, 4096> buffer{};
  const ssize_t size = ::read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size > 0) bytes.append(buffer.data(), size);
  return size > 0 || (size < 0 && errno == EAGAIN);
}

}  // namespace hf2q::chat
