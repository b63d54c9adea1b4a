// Which texts stand for the same array or object, for lists whose keys are whole values.
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <unordered_set>
#include <utility>

#include "base/json.h"
#include "base/strings.h"
#include "text/grammar/rule_pool.h"

namespace hf2q {
namespace {

constexpr std::string_view kBlanks = " \t\n";
constexpr std::string_view kDigits = "0123456789";

ByteSet set_of(std::string_view members) {
  ByteSet set;
  for (const uint8_t byte : members) set.set(byte);
  return set;
}

// A decimal up to the last of the significant digits that a double is sure to keep.
std::string leading_digits(const std::string& decimal) {
  size_t end = decimal.find_first_of(kDigits.substr(1));
  for (int left = std::numeric_limits<double>::digits10; left > 0 && end < decimal.size(); ++end) {
    if (decimal[end] != '.') --left;
  }
  return decimal.substr(0, end);
}

}  // namespace

// Reads a value that a grammar has accepted, and makes a rule for all the texts that a validator
// may take for the same value. The rule is only ever subtracted, so it may match malformed ones
// too.
class RulePool::EqualValues {
 public:
  // `raw_quote` is empty for JSON.
  EqualValues(RulePool& pool, std::string_view text, std::string_view raw_quote)
      : pool_(pool),
        rest_(text),
        raw_quote_(raw_quote),
        blanks_(run_of(kBlanks)),
        comma_(all({pool.byte(','), blanks_})) {}

  Rule value() {
    skip_blanks();
    if (consume_prefix(rest_, "[")) return array();
    if (consume_prefix(rest_, "{")) return object();
    if (next_is_string()) return string();
    const std::string_view word = take(rest_.find_first_of(",]} \t\n"));
    if (word == "null" || word == "None") return pool_.choice({literal("null"), literal("None")});
    return word == "true" || word == "false" ? literal(word) : number(word);
  }

 private:
  Rule literal(std::string_view text) {
    return pool_.equal_keys(std::string(text), Equality::kBytes);
  }
  Rule one_of(std::string_view bytes) { return pool_.bytes(set_of(bytes)); }
  Rule run_of(std::string_view bytes) { return pool_.repeat(one_of(bytes), 0, kUnbounded); }

  Rule all(const std::vector<Rule>& parts) {
    Rule rule = Rule::kEmpty;
    for (size_t i = parts.size(); i-- > 0;) rule = pool_.sequence(parts[i], rule);
    return rule;
  }

  std::string_view take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_blanks() { take(rest_.find_first_not_of(kBlanks)); }

  // Moves to the next item or member, or else past the closing bracket.
  bool has_more(std::string_view close, bool is_first) {
    skip_blanks();
    if (consume_prefix(rest_, close)) return false;
    const bool is_separated = is_first || consume_prefix(rest_, ",");
    HF2Q_CHECK(is_separated);
    skip_blanks();
    return true;
  }

  Rule array() {
    pool_.descend();
    std::vector<Rule> items;
    while (has_more("]", items.empty())) {
      if (!items.empty()) items.push_back(comma_);
      items.push_back(value());
    }
    --pool_.depth_;
    return all({pool_.byte('['), blanks_, all(items), blanks_, pool_.byte(']')});
  }

  Rule object() {
    pool_.descend();
    std::vector<ListEntry> members;
    while (has_more("}", members.empty())) {
      const Rule key = next_is_string() ? string() : literal(take(rest_.find(':')));
      consume_prefix(rest_, ":");
      members.push_back({key, all({pool_.byte(':'), blanks_, value()}), true});
    }
    --pool_.depth_;
    const Rule inside = pool_.list(members, comma_, 0, kUnbounded);
    return all({pool_.byte('{'), blanks_, inside, blanks_, pool_.byte('}')});
  }

  bool next_is_string() const { return rest_.starts_with(raw_quote_.empty() ? "\"" : raw_quote_); }

  Rule string() {
    if (!raw_quote_.empty()) {
      return literal(take(rest_.find(raw_quote_, raw_quote_.size()) + raw_quote_.size()));
    }
    size_t end = 1;
    while (rest_.at(end) != '"') end += rest_[end] == '\\' ? 2 : 1;
    return pool_.equal_keys(std::string(take(end + 1)), Equality::kJsonString);
  }

  // Validators compare doubles. A text that rounds to this one lies between its two neighbours, so
  // it has the leading digits of one of them.
  Rule number(std::string_view text) {
    const Json parsed = Json::parse(text, nullptr, false);
    std::vector<Rule> options = {unusual_numbers()};
    if (!parsed.is_number()) return options.front();  // it overflows
    const auto number = parsed.get<double>();
    constexpr double kLargest = std::numeric_limits<double>::max();
    for (const double towards : {-kLargest, kLargest}) {
      const double neighbour = std::nextafter(number, towards);
      const bool is_smaller = std::abs(neighbour) < std::abs(number);
      const std::string scientific = fmt::format("{:.80e}", neighbour);
      const size_t e = scientific.find('e');
      options.push_back(starting_like(fmt::format("{:.80f}", neighbour), is_smaller));
      options.push_back(all({starting_like(scientific.substr(0, e), is_smaller),
                             exponent(scientific.substr(e + 1))}));
    }
    return pool_.choice(options);
  }

  // Without `needs_more` digits, these may also end there, or before their last zeros.
  Rule starting_like(const std::string& decimal, bool needs_more) {
    const std::string leading = leading_digits(decimal);
    const Rule longer =
        all({literal(leading), run_of("."), one_of(kDigits), run_of(".0123456789")});
    return needs_more ? longer : pool_.choice({longer, pool_.equal_numbers(leading)});
  }

  // `text` has a sign and digits.
  Rule exponent(const std::string& text) {
    const size_t first = std::min(text.find_first_not_of('0', 1), text.size());
    const Rule sign = text[0] == '-' ? pool_.byte('-') : run_of(first == text.size() ? "+-" : "+");
    return all({one_of("eE"), sign, run_of("0"), literal(text.substr(first))});
  }

  // Those with an exponent that are not in scientific notation, or whose exponent has three
  // digits. They count as equal to any number.
  Rule unusual_numbers() {
    const Rule digit = one_of(kDigits);
    const Rule mantissa = run_of("-.0123456789");
    const Rule e = all({one_of("eE"), run_of("+-")});
    const Rule start = all({run_of("-"), pool_.choice({pool_.byte('0'), all({digit, digit})})});
    return pool_.choice({all({start, mantissa, e, run_of(kDigits)}),
                         all({mantissa, e, pool_.repeat(digit, 3, kUnbounded)})});
  }

  RulePool& pool_;
  std::string_view rest_;
  std::string_view raw_quote_;
  Rule blanks_;
  Rule comma_;
};

Rule RulePool::equal_values(std::string_view text, Equality equality) {
  const std::string_view quote = raw_quote_;
  return EqualValues(*this, text, equality == Equality::kRawValue ? quote : "").value();
}

// Quick, and false if unsure. Texts that differ in only one of these bytes are different values, so
// this looks for an edge with enough of them. Blanks, escapes and deep brackets are not worth
// following. Deriving a recursive value asks this again, and then only known edges are followed.
bool RulePool::has_more_values_than(Rule values, uint32_t count) {
  constexpr size_t kMaxStates = 512;
  constexpr int kMaxBrackets = 3;
  static const ByteSet telling = set_of("123456789abcdefghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ");
  static const ByteSet detours = set_of(" \t\n\\");
  const bool is_nested = std::exchange(is_counting_values_, true);
  std::vector<std::pair<Rule, int>> open = {{values, 0}};
  std::unordered_set<Rule> reached = {values};
  bool has_more = false;
  while (!has_more && !open.empty() && reached.size() < kMaxStates) {
    const auto [state, brackets] = open.back();
    open.pop_back();
    if (is_nested && node(state).progress != Progress::kDerived) continue;
    const std::span<const Edge> ways = edges(state);
    for (const Edge& edge : ways) {
      spend(1);
      if (edge.next == Rule::kUnsure) continue;
      has_more |= (edge.bytes & telling).count() > count;
      const int opened = brackets + (edge.bytes['['] || edge.bytes['{'] ? 1 : 0);
      const bool is_detour = ways.size() > 1 && (edge.bytes & ~detours).none();
      if (!is_detour && opened <= kMaxBrackets && reached.insert(edge.next).second) {
        open.emplace_back(edge.next, opened);
      }
    }
  }
  is_counting_values_ = is_nested;
  return has_more;
}

}  // namespace hf2q
