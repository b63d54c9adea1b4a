#include "text/reply/call_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/json.h"
#include "text/reply/literal_reader.h"
#include "text/reply/pattern.h"

namespace hf2q {
namespace {

// Copies the first object that it meets.
class JsonReader final : public ArgumentReader {
 public:
  bool read(std::string_view& text, std::string& json) override {
    while (!text.empty()) {
      const char byte = text.front();
      text.remove_prefix(1);
      if (object_.depth() == 0 && byte != '{') continue;
      object_.read(byte, json);
      if (object_.depth() == 0) return true;
    }
    return false;
  }

 private:
  LiteralReader object_;
};

// Keyword arguments, up to the closing bracket.
class PythonReader final : public ArgumentReader {
 public:
  bool read(std::string_view& text, std::string& json) override {
    while (!text.empty()) {
      const char byte = text.front();
      text.remove_prefix(1);
      const bool is_outside = in_value_ ? !value_.in_string() && value_.depth() == 0 : key_.empty();
      if (is_outside && byte == ')') {
        json += is_first_ ? "{}" : "}";
        return true;
      }
      if (is_outside && (byte == ',' || kWhiteSpace.find(byte) != kWhiteSpace.npos)) {
        in_value_ = in_value_ && byte != ',';
      } else if (in_value_) {
        value_.read(byte, json);
      } else if (byte == '=') {
        json += (std::exchange(is_first_, false) ? "{" : ",") + json_quote(key_) + ":";
        key_.clear();
        in_value_ = true;
      } else {
        key_ += byte;
      }
    }
    return false;
  }

 private:
  bool is_first_ = true;
  bool in_value_ = false;
  std::string key_;
  LiteralReader value_;
};

// What all the patterns end with, less white space.
std::string cue_of(const std::vector<std::string>& patterns) {
  std::optional<std::string> cue;
  for (const std::string& pattern : patterns) {
    std::string text(last_literal(pattern));
    std::erase_if(text, [](char byte) { return kWhiteSpace.find(byte) != kWhiteSpace.npos; });
    if (!cue) cue = text;
    while (!text.ends_with(*cue)) cue->erase(0, 1);
  }
  return cue.value_or("");
}

// Where the first match of the cue from `begin` on ends, or npos.
size_t find_end_of(std::string_view cue, std::string_view text, size_t begin) {
  for (; begin <= text.size(); ++begin) {
    size_t at = begin;
    const bool is_match = std::ranges::all_of(cue, [&](char byte) {
      at = text.find_first_not_of(kWhiteSpace, at);
      return at != text.npos && text[at++] == byte;
    });
    if (is_match || at == text.npos) return at;
  }
  return text.npos;
}

std::unique_ptr<ArgumentReader> make_reader(const ReplyRules& rules, std::string_view name) {
  using Arguments = CallSyntax::Arguments;
  if (rules.calls->arguments == Arguments::kJson) return std::make_unique<JsonReader>();
  if (rules.calls->arguments == Arguments::kPython) return std::make_unique<PythonReader>();
  if (rules.calls->arguments == Arguments::kGemma) return make_gemma_reader();
  const auto tool = std::find_if(rules.tools.begin(), rules.tools.end(),
                                 [&](const Tool& candidate) { return candidate.name == name; });
  return make_tagged_reader(rules, tool == rules.tools.end() ? nullptr : &*tool);
}

}  // namespace

std::string json_escaped(std::string_view text) {
  const std::string quoted = json_quote(text);
  return quoted.substr(1, quoted.size() - 2);
}

bool is_json(std::string_view text) { return Json::accept(text); }

CallReader::CallReader(const ReplyRules& rules) : rules_(rules) {
  if (!rules.may_call()) return;
  const CallSyntax& syntax = *rules.calls;
  std::vector<std::string> opens, heads;
  for (const CallForm& form : forms_of(syntax)) {
    opens.push_back(form.open);
    heads.push_back(form.head);
  }
  if (syntax.bare_form) opens.push_back(syntax.bare_form->open);
  name_cue_ = cue_of(opens);
  if (syntax.between) next_name_cue_ = cue_of(spellings_of(*syntax.between));
  head_end_ = cue_of(heads);
  name_ends_ = name_ends(syntax);
}

void CallReader::read(std::string_view text, std::vector<ReplyEvent>& events) {
  unread_ += text;
  std::string_view rest = unread_;
  while (arguments_ ? continue_call(rest, events) : begin_call(rest, events)) {
  }
  unread_.erase(0, unread_.size() - rest.size());
}

bool CallReader::begin_call(std::string_view& text, std::vector<ReplyEvent>& events) {
  if (!may_begin_) return false;
  const size_t begin = text.find_first_not_of(kWhiteSpace, find_end_of(name_cue_, text, 0));
  const size_t end = text.find_first_of(name_ends_, begin);
  const size_t head_end = find_end_of(head_end_, text, end);
  if (head_end == text.npos) return false;
  const std::string_view name = text.substr(begin, end - begin);
  events.push_back({ReplyEvent::Kind::kCallBegin, std::string(name)});
  arguments_ = make_reader(rules_, name);
  text.remove_prefix(head_end);
  may_begin_ = next_name_cue_.has_value();
  name_cue_ = next_name_cue_.value_or("");
  return true;
}

bool CallReader::continue_call(std::string_view& text, std::vector<ReplyEvent>& events) {
  std::string json;
  const bool is_whole = arguments_->read(text, json);
  if (!json.empty()) events.push_back({ReplyEvent::Kind::kCallArguments, std::move(json)});
  if (is_whole) {
    events.push_back({ReplyEvent::Kind::kCallEnd, ""});
    arguments_.reset();
  }
  return is_whole;
}

}  // namespace hf2q
