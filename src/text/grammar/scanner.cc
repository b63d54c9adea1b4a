#include "text/grammar/scanner.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "text/grammar/rule_pool.h"

namespace hf2q {

Scanner::Nesting::Nesting(Scanner& scanner) : scanner_(scanner) {
  constexpr int kMaxDepth = 100;
  if (++scanner.depth_ > kMaxDepth) {
    scanner.fail(fmt::format("brackets are nested more than {} deep", kMaxDepth));
  }
}

Scanner::Scanner(std::string_view source, std::string_view what)
    : source_(source), what_(what), rest_(source.substr(valid_utf8_prefix(source))) {
  if (!at_end()) fail("this is not UTF-8");
  rest_ = source;
}

bool Scanner::take_if(std::string_view text) { return consume_prefix(rest_, text); }

void Scanner::expect(std::string_view text) {
  if (!take_if(text)) fail(fmt::format("expected {}", text));
}

char32_t Scanner::take() {
  if (at_end()) fail("it ends too soon");
  const Utf8Char next = first_utf8_char(rest_);
  rest_.remove_prefix(next.size);
  return next.code;
}

std::string_view Scanner::take_while(std::string_view allowed) {
  const std::string_view run = rest_.substr(0, rest_.find_first_not_of(allowed));
  rest_.remove_prefix(run.size());
  return run;
}

char32_t Scanner::take_code(size_t digits) {
  const std::string_view text = rest_.substr(0, digits);
  uint32_t code = UINT32_MAX;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), code, 16).ptr;
  if (static_cast<size_t>(end - text.data()) != digits || code > 0x10FFFF) {
    fail(fmt::format("expected a character's code in {} hexadecimal digits", digits));
  }
  rest_.remove_prefix(digits);
  return code;
}

std::optional<uint32_t> Scanner::take_number(std::string_view blanks) {
  take_while(blanks);
  const std::string_view digits = take_while("0123456789");
  if (digits.size() > 9) fail("this count is too large");
  take_while(blanks);
  if (digits.empty()) return std::nullopt;
  return static_cast<uint32_t>(std::stoul(std::string(digits)));
}

std::optional<Scanner::Count> Scanner::take_count(std::string_view blanks) {
  if (take_if("*")) return Count{0, kUnbounded};
  if (take_if("+")) return Count{1, kUnbounded};
  if (take_if("?")) return Count{0, 1};
  const std::string_view before = rest_;
  if (!take_if("{")) return std::nullopt;
  const std::optional<uint32_t> minimum = take_number(blanks);
  const std::optional<uint32_t> maximum = take_if(",") ? take_number(blanks) : minimum;
  if ((!minimum && !maximum) || !take_if("}")) {
    rest_ = before;
    return std::nullopt;
  }
  const Count count = {minimum.value_or(0), maximum.value_or(kUnbounded)};
  if (count.minimum > count.maximum) fail("the least count is above the greatest");
  return count;
}

void Scanner::fail(std::string_view problem) const {
  const std::string_view read = source_.substr(0, source_.size() - rest_.size());
  const std::string_view line = read.substr(read.rfind('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  throw InputError(
      "{}, line {}, column {}: {}", what_, 1 + std::count(read.begin(), read.end(), '\n'),
      1 + std::count_if(line.begin(), line.end(), starts_character), printable(problem));
}

}  // namespace hf2q
