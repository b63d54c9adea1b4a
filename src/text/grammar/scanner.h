// Reads the source of a regular expression or a GBNF grammar, and the syntax that they share.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace hf2q {

class Scanner {
 public:
  struct Count {
    uint32_t minimum;
    uint32_t maximum;
  };

  // Counts one level of brackets while it lives, and refuses too many.
  class Nesting {
   public:
    explicit Nesting(Scanner& scanner);
    ~Nesting() { --scanner_.depth_; }

   private:
    Scanner& scanner_;
  };

  // `what` names the source in errors.
  Scanner(std::string_view source, std::string_view what);

  std::string_view rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }
  bool next_is(std::string_view text) const { return rest_.starts_with(text); }

  bool take_if(std::string_view text);
  void expect(std::string_view text);
  char32_t take();
  std::string_view take_while(std::string_view allowed);

  // A character's code in exactly so many hexadecimal digits.
  char32_t take_code(size_t digits);

  // `*`, `+`, `?`, `{2}`, `{2,}`, `{,5}` or `{2,5}`; `blanks` may stand inside the braces.
  std::optional<Count> take_count(std::string_view blanks = "");

  // Throws an InputError that says where.
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  std::optional<uint32_t> take_number(std::string_view blanks);

  std::string_view source_;
  std::string_view what_;
  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace hf2q
