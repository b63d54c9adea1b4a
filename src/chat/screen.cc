#include "chat/screen.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/log_terminal.h"
#include "base/strings.h"

namespace hf2q::chat {
namespace {

std::string for_terminal(std::string_view text) {
  std::string safe;
  for (size_t end = 0; (end = text.find_first_of("\n\t")) != text.npos;
       text.remove_prefix(end + 1)) {
    safe += printable(text.substr(0, end)) + text[end];
  }
  return safe + printable(text);
}

void write(std::FILE* stream, std::string_view bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), stream);
  if (std::fflush(stream) != 0) throw Error("cannot write the reply: {}", system_error_text());
}

// A file or a pipe gets the text as it is.
void show(std::FILE* stream, std::string_view text) {
  write(stream, isatty(fileno(stream)) ? for_terminal(text) : std::string(text));
}

// Each piece ends its own style, so that a process which is killed leaves none behind.
void show_dimmed(std::string_view text) {
  const char* no_color = std::getenv("NO_COLOR");
  if (!log::can_show_footer() || (no_color && *no_color)) return show(stderr, text);
  write(stderr, "\x1b[2m" + for_terminal(text) + "\x1b[0m");
}

}  // namespace

void tell(std::string_view text) { show(stderr, std::string(text) + "\n"); }

void remark(std::string_view text) {
  show_dimmed(text);
  write(stderr, "\n");
}

void ReplyPrinter::reasoning(std::string_view text) {
  show_dimmed(text);
  in_reasoning_ = true;
}

void ReplyPrinter::answer(std::string_view text) {
  end_reasoning();
  show(stdout, text);
  has_answered_ = true;
}

void ReplyPrinter::finish() { answer("\n"); }

void ReplyPrinter::break_off() {
  end_reasoning();
  if (has_answered_) finish();
}

void ReplyPrinter::end_reasoning() {
  if (std::exchange(in_reasoning_, false)) write(stderr, "\n\n");
}

}  // namespace hf2q::chat
