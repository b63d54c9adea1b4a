// Arguments that each stand in a tag of their own, with strings unquoted.
#include <algorithm>
#include <utility>

#include "base/json.h"
#include "base/strings.h"
#include "text/reply/call_reader.h"
#include "text/reply/literal_reader.h"
#include "text/reply/marked_text.h"

namespace hf2q {
namespace {

// A value ends at its closing tag and a line end, which no string inside a JSON value can hold. A
// syntax that has no line end there is read on to the next tag.
std::vector<std::string> value_ends(const ParameterTags& tags) {
  const std::string close = tags.close + tags.separator;
  if (tags.separator.find('\n') != std::string::npos) return {close};
  return {close + tags.open, close + tags.end, close + "\n"};
}

bool is_python_constant(std::string_view value) {
  return std::ranges::any_of(kPythonConstants,
                             [&](const auto& pair) { return pair.first == value; });
}

class TaggedReader final : public ArgumentReader {
 public:
  TaggedReader(const ReplyRules& rules, const Tool* tool)
      : tags_(rules.calls->tags),
        has_python_literals_(rules.calls->has_python_literals),
        value_ends_(value_ends(tags_)),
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
    if (key_end == text.npos) return false;
    std::string_view rest = text.substr(key_end + tags_.key_close.size());
    const size_t flag_size = std::max(tags_.string_flag.size(), tags_.json_flag.size());
    if (rest.size() < flag_size + tags_.padding.size()) return false;

    key_ = text.substr(key_begin, key_end - key_begin);
    look_up_key();
    if (flag_size > 0) {
      const bool is_string = consume_prefix(rest, tags_.string_flag);
      if (!is_string) consume_prefix(rest, tags_.json_flag);
      allowed_ = {.string = is_string, .other = !is_string};
    }
    json += (std::exchange(is_first_, false) ? "{" : ",") + json_quote(key_) + ":";
    text = rest;
    consume_prefix(text, tags_.padding);
    place_ = Place::kUndecided;
    scanned_ = {};
    converted_.clear();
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

  bool allows_other(std::string_view value) const {
    return candidates_.empty() ||
           std::any_of(candidates_.begin(), candidates_.end(), [&](const ParameterTypes& one) {
             return grammar_->matches(one.json_root, value);
           });
  }

  // The first end that is not inside a string of an array or an object.
  size_t find_value_end(std::string_view text) const {
    LiteralReader literal = scanned_;
    std::string ignored;
    for (size_t from = 0, done = 0;;) {
      size_t end = text.npos;
      for (const std::string& one : value_ends_) end = std::min(end, text.find(one, from));
      if (end == text.npos || allowed_.string) return end;
      literal.read(text.substr(done, end - done), ignored);
      if (!literal.in_string() || literal.depth() == 0) return end;
      done = end;
      from = end + 1;
    }
  }

  bool read_value(std::string_view& text, std::string& json) {
    const size_t close = find_value_end(text);
    const bool is_whole = close != text.npos;
    std::string_view piece = text.substr(0, close);
    if (!is_whole) {
      size_t undecided = 0;
      for (const std::string& end : value_ends_) {
        undecided = std::max(
            {undecided, partial_match(text, end), partial_match(text, tags_.padding + end)});
      }
      piece.remove_suffix(undecided);
    } else if (piece.ends_with(tags_.padding)) {
      piece.remove_suffix(tags_.padding.size());
    }
    write(piece, is_whole, json);
    text.remove_prefix(is_whole ? close + tags_.close.size() : piece.size());
    return is_whole;
  }

  void write(std::string_view piece, bool is_last, std::string& json) {
    value_ += piece;
    if (place_ != Place::kInString) scanned_.read(piece, converted_);
    if (place_ == Place::kUndecided) {
      place_ = decide(is_last);
      if (place_ == Place::kUndecided) return;
      if (place_ == Place::kInString) json += '"';
    }
    json += place_ == Place::kInString ? json_escaped(value_) : converted_;
    value_.clear();
    converted_.clear();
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
    // Python's constants are taken in every syntax, and its other literals only in some.
    const bool is_python = converted_ != value_;
    if (is_python && !is_container && !is_python_constant(value_)) return Place::kInString;
    if (converted_.starts_with('"') || !is_json(converted_) ||
        (is_python && is_container && !has_python_literals_)) {
      return Place::kInString;
    }
    return !allowed_.string || allows_other(value_) ? Place::kInJson : Place::kInString;
  }

  const ParameterTags& tags_;
  bool has_python_literals_;
  std::vector<std::string> value_ends_;
  SharedGrammar* grammar_;
  std::span<const ParameterTypes> parameters_;
  Place place_ = Place::kBetween;
  bool is_first_ = true;
  std::string key_;
  std::vector<ParameterTypes> candidates_;  // those of its name
  Allowed allowed_;
  std::string value_;      // read, but not yet written
  LiteralReader scanned_;  // has read all of the value so far
  std::string converted_;  // `value_` as JSON, in case it is not a string
};

}  // namespace

std::unique_ptr<ArgumentReader> make_tagged_reader(const ReplyRules& rules, const Tool* tool) {
  return std::make_unique<TaggedReader>(rules, tool);
}

}  // namespace hf2q
