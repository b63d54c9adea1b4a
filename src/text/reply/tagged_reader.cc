// Arguments that each stand in a tag of their own, with strings unquoted.
#include <algorithm>
#include <optional>

#include "base/json.h"
#include "base/strings.h"
#include "text/reply/call_grammar.h"
#include "text/reply/call_reader.h"
#include "text/reply/marked_text.h"

namespace hf2q {
namespace {

// The value as JSON, if it can be read as something other than a string.
std::optional<std::string_view> as_json(std::string_view value) {
  for (const auto& [python, json] : kPythonConstants) {
    if (value == python) return json;
  }
  if (value.starts_with('"') || !is_json(value)) return std::nullopt;
  return value;
}

class TaggedReader final : public ArgumentReader {
 public:
  TaggedReader(const ReplyRules& rules, const Tool* tool)
      : tags_(rules.calls->tags),
        close_(std::string(tags_.close) + "\n"),
        padded_close_(std::string(tags_.padding) + close_),
        grammar_(rules.grammar.get()) {
    if (tool != nullptr && rules.may_call())
      parameters_ = rules.parameters[tool - rules.tools.data()];
  }

  bool read(std::string_view& text, std::string& json) override {
    while (place_ != Place::kDone &&
           (place_ == Place::kBetween ? read_opening(text, json) : read_value(text, json))) {
    }
    return place_ == Place::kDone;
  }

 private:
  enum class Place { kBetween, kUndecided, kInString, kInJson, kDone };

  struct Allowed {
    bool string = true;
    bool other = true;
  };

  // Each of these returns false if it needs more text.
  bool read_opening(std::string_view& text, std::string& json) {
    const size_t open = text.find(tags_.open);
    if (const size_t end = text.find(tags_.end); end < open) {
      json += is_first_ ? "{}" : "}";
      text.remove_prefix(end + tags_.end.size());
      place_ = Place::kDone;
      return true;
    }
    if (open == text.npos) return false;
    const size_t key_begin = open + tags_.open.size();
    const size_t key_end = text.find(tags_.key_close, key_begin);
    const size_t tag_end = text.find('>', key_end);
    if (tag_end == text.npos || text.size() <= tag_end + tags_.padding.size()) return false;

    key_ = text.substr(key_begin, key_end - key_begin);
    look_up_key();
    if (!tags_.string_flag.empty()) {
      const bool is_string = text.substr(0, tag_end + 1).ends_with(tags_.string_flag);
      allowed_ = {.string = is_string, .other = !is_string};
    }
    json += (std::exchange(is_first_, false) ? "{" : ",") + json_quote(key_) + ":";
    text.remove_prefix(tag_end + 1);
    consume_prefix(text, tags_.padding);
    place_ = Place::kUndecided;
    return true;
  }

  // A parameter that is not known may hold anything.
  void look_up_key() {
    candidates_.clear();
    for (const ParameterTypes& parameter : parameters_) {
      if (grammar_->matches(parameter.name_root, key_)) candidates_.push_back(parameter);
    }
    allowed_ = {.string = candidates_.empty(), .other = candidates_.empty()};
    for (const ParameterTypes& parameter : candidates_) {
      allowed_.string |= parameter.has_strings;
      allowed_.other |= parameter.has_others;
    }
  }

  bool allows_other(std::string_view json) const {
    return candidates_.empty() ||
           std::any_of(candidates_.begin(), candidates_.end(), [&](const ParameterTypes& one) {
             return grammar_->matches(one.json_root, json);
           });
  }

  bool read_value(std::string_view& text, std::string& json) {
    const size_t close = text.find(close_);
    const bool is_whole = close != text.npos;
    std::string_view piece = text.substr(0, close);
    if (!is_whole) {
      piece.remove_suffix(
          std::max(partial_match(text, close_), partial_match(text, padded_close_)));
    } else if (piece.ends_with(tags_.padding)) {
      piece.remove_suffix(tags_.padding.size());
    }
    write(piece, is_whole, json);
    text.remove_prefix(is_whole ? close + close_.size() : piece.size());
    return is_whole;
  }

  void write(std::string_view piece, bool is_last, std::string& json) {
    value_ += piece;
    if (place_ == Place::kUndecided) {
      place_ = decide(is_last);
      if (place_ == Place::kUndecided) return;
      if (place_ == Place::kInString) json += '"';
    }
    json += place_ == Place::kInString ? json_escaped(value_) : value_;
    value_.clear();
    if (!is_last) return;
    if (place_ == Place::kInString) json += '"';
    place_ = Place::kBetween;
  }

  // A value streams from the moment that its type is certain. Where the schema allows a string or
  // something else, it is the something else if it fits.
  Place decide(bool is_last) {
    if (!allowed_.other) return Place::kInString;
    const size_t first = value_.find_first_not_of(kWhiteSpace);
    const char lead = first == value_.npos ? '\0' : value_[first];
    const bool is_container = lead == '[' || lead == '{';
    if (is_container && !allowed_.string) return Place::kInJson;
    if (!is_last) {
      const bool is_number = lead == '-' || (lead >= '0' && lead <= '9');
      const bool is_long = lead != '\0' && value_.find_last_not_of(kWhiteSpace) - first >= 5;
      return is_long && !is_container && !is_number ? Place::kInString : Place::kUndecided;
    }
    const std::optional<std::string_view> json = as_json(value_);
    if (!json || (allowed_.string && !allows_other(*json))) return Place::kInString;
    value_ = std::string(*json);
    return Place::kInJson;
  }

  const ParameterTags& tags_;
  std::string close_;  // with its line end, which no string inside a JSON value can hold
  std::string padded_close_;
  SharedGrammar* grammar_;
  std::span<const ParameterTypes> parameters_;
  Place place_ = Place::kBetween;
  bool is_first_ = true;
  std::string key_;
  std::vector<ParameterTypes> candidates_;  // those of its name
  Allowed allowed_;
  std::string value_;  // read, but not yet written
};

}  // namespace

std::unique_ptr<ArgumentReader> make_tagged_reader(const ReplyRules& rules, const Tool* tool) {
  return std::make_unique<TaggedReader>(rules, tool);
}

}  // namespace hf2q
