// A set of Unicode characters. Surrogates are never members.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace hf2q {

class CharSet {
 public:
  struct Range {
    char32_t first;
    char32_t last;

    auto operator<=>(const Range&) const = default;
  };

  CharSet() = default;
  explicit CharSet(std::vector<Range> ranges);  // in any order, and free to overlap

  static CharSet all();
  static CharSet of(std::u32string_view members);
  static CharSet between(char32_t first, char32_t last) { return CharSet({{first, last}}); }

  // A general category, such as "L" or "Nd".
  static std::optional<CharSet> category(std::string_view name);

  CharSet operator|(const CharSet& other) const;
  CharSet operator&(const CharSet& other) const { return ~(~*this | ~other); }
  CharSet operator~() const;

  // How much of a range is in the set.
  enum class Overlap { kNone, kSome, kAll };
  Overlap overlap(Range range) const;
  bool contains(char32_t code) const { return overlap({code, code}) == Overlap::kAll; }

  // Rising, with gaps between them.
  const std::vector<Range>& ranges() const { return ranges_; }

 private:
  std::vector<Range> ranges_;
};

}  // namespace hf2q
