// Which texts of a list's keys stand for the same value, and how many values a rule has.
#include <algorithm>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "base/json.h"
#include "base/utf8.h"
#include "text/grammar/encodings.h"
#include "text/grammar/rule_pool.h"

namespace hf2q {
namespace {

bool is_of_values(Equality equality) {
  return equality == Equality::kJsonValue || equality == Equality::kRawValue;
}

// Texts of these bytes that differ, and are equally long, cannot be the start of equal values.
ByteSet telling_bytes(Equality equality) {
  ByteSet bytes = ByteSet().set();
  if (equality == Equality::kNumber) bytes.reset('0');
  if (equality == Equality::kJsonString) {
    for (const uint8_t byte : std::string_view("\\uABCDEF")) bytes.reset(byte);
  }
  return bytes;
}

}  // namespace

std::string RulePool::shortest_match(Rule rule) {
  std::deque<std::pair<Rule, std::string>> open = {{rule, ""}};
  std::unordered_set<Rule> reached = {Rule::kNothing, rule};
  for (; !matches_empty(open.front().first); open.pop_front()) {
    const auto& [at, text] = open.front();
    for (const Edge& edge : edges(at)) {
      for (int byte = 0; byte <= UINT8_MAX; ++byte) {
        if (!edge.bytes[byte]) continue;
        spend(1 + text.size() / 16);
        std::string longer = text + static_cast<char>(byte);
        const Rule next = node(edge.next).has_forgotten ? after(at, byte) : edge.next;
        if (reached.insert(next).second) open.emplace_back(next, std::move(longer));
        if (edge.next != Rule::kUnsure) break;
      }
    }
  }
  return open.front().second;
}

Rule RulePool::equal_numbers(std::string_view text) {
  if (text.find('.') != text.npos) {
    text = text.substr(0, text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.remove_suffix(1);
  }
  Rule zeros = repeat(byte('0'), 0, kUnbounded);
  if (text.find('.') == text.npos) zeros = repeat(sequence(byte('.'), zeros), 0, 1);
  const bool is_zero = text == "0" || text == "-0";
  const Rule digits = is_zero ? choice({byte_string(*this, "0"), byte_string(*this, "-0")})
                              : equal_keys(std::string(text), Equality::kBytes);
  return sequence(digits, zeros);
}

Rule RulePool::json_character(char32_t code) {
  if (const auto known = json_characters_.find(code); known != json_characters_.end()) {
    return known->second;
  }
  const Rule rule = json_character_rule(*this, CharSet::between(code, code));
  return json_characters_[code] = rule;
}

uint32_t RulePool::keep_text(const std::string& text) {
  const auto [entry, is_new] = index_of_text_.try_emplace(text, texts_.size());
  if (is_new) {
    texts_.push_back(text);
    heap_bytes_ += 2 * text.size() + 4 * sizeof(std::string);
  }
  return entry->second;
}

Rule RulePool::rest_of_text(Kind kind, uint32_t text, uint32_t offset) {
  if (offset == texts_[text].size()) return Rule::kEmpty;
  return intern({.kind = kind, .minimum = text, .maximum = offset});
}

void RulePool::open_text(Rule rule, const Opening& visit) {
  const Key key = node(rule);
  const std::string_view rest = std::string_view(texts_[key.minimum]).substr(key.maximum);
  if (key.kind == Kind::kText) {
    return visit(byte(rest.front()), rest_of_text(key.kind, key.minimum, key.maximum + 1));
  }
  const Utf8Char next = first_utf8_char(rest);
  visit(json_character(next.code),
        rest_of_text(key.kind, key.minimum, key.maximum + static_cast<uint32_t>(next.size)));
}

Rule RulePool::equal_keys(const std::string& text, Equality equality) {
  if (equality == Equality::kNumber) return equal_numbers(text);
  if (is_of_values(equality)) return equal_values(text, equality);
  if (equality == Equality::kBytes) return rest_of_text(Kind::kText, keep_text(text), 0);
  const uint32_t value = keep_text(parse_json(text, "a key").get<std::string>());
  return sequence(byte('"'), sequence(rest_of_text(Kind::kJsonText, value, 0), byte('"')));
}

// Quick, and false if unsure. `keys` may be the rest of a key.
bool RulePool::has_more_keys_than(Rule keys, Equality equality, uint32_t count) {
  if (is_of_values(equality)) return has_more_values_than(keys, count);
  constexpr int kMaxBytes = 64;
  const ByteSet telling = telling_bytes(equality);
  std::map<Rule, uint64_t> texts = {{keys, 1}};  // how many lead to each state
  for (int length = 0; length < kMaxBytes && !texts.empty(); ++length) {
    std::map<Rule, uint64_t> longer;
    uint64_t total = 0;
    for (const auto& [state, ways] : texts) {
      spend(1);
      for (const Edge& edge : edges(state)) {
        const uint64_t more = ways * (edge.bytes & telling).count();
        if ((total += more) > count) return true;
        if (more > 0) longer[edge.next] += more;
      }
    }
    texts.swap(longer);
  }
  return false;
}

// Exact, up to `maximum`. Recursion, whose rules may not be defined yet, gives keys without end.
uint32_t RulePool::count_keys(Rule keys, Equality equality, uint32_t maximum) {
  if (maximum == 1 || node(keys).uses_declared) return maximum;
  if (has_more_keys_than(keys, equality, maximum - 1)) return maximum;
  uint32_t count = 0;
  for (; count < maximum && keys != Rule::kNothing; ++count) {
    keys = subtract(keys, equal_keys(shortest_match(keys), equality));
  }
  return count;
}

}  // namespace hf2q
