#include "text/reply/call_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "text/reply/marked_text.h"

namespace hf2q {
namespace {

// Copies the first object that it meets.
class JsonReader final : public ArgumentReader {
 public:
  bool read(std::string_view& text, std::string& json) override {
    while (!text.empty()) {
      const char byte = text.front();
      text.remove_prefix(1);
      if (depth_ == 0 && byte != '{') continue;
      json += byte;
      if (in_string_) {
        in_string_ = escaped_ || byte != '"';
        escaped_ = !escaped_ && byte == '\\';
      } else if (byte == '"') {
        in_string_ = true;
      } else if (byte == '{') {
        ++depth_;
      } else if (byte == '}' && --depth_ == 0) {
        return true;
      }
    }
    return false;
  }

 private:
  int depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

std::unique_ptr<ArgumentReader> make_reader(const ReplyRules& rules, std::string_view name) {
  if (rules.calls->arguments == CallSyntax::Arguments::kJson) return std::make_unique<JsonReader>();
  if (rules.calls->arguments == CallSyntax::Arguments::kGemma) return make_gemma_reader();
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

void CallReader::read(std::string_view text, std::vector<ReplyEvent>& events) {
  unread_ += text;
  std::string_view rest = unread_;
  while (arguments_ ? continue_call(rest, events) : begin_call(rest, events)) {
  }
  unread_.erase(0, unread_.size() - rest.size());
}

bool CallReader::begin_call(std::string_view& text, std::vector<ReplyEvent>& events) {
  const std::string_view cue = rules_.calls->name_cue;
  text.remove_prefix(std::min(text.find(cue), text.size() - partial_match(text, cue)));
  const size_t begin = text.find_first_not_of(" \"", cue.size());
  const size_t end = text.find_first_of("\">{", begin);
  if (end == text.npos) return false;
  const std::string_view name = text.substr(begin, end - begin);
  events.push_back({ReplyEvent::Kind::kCallBegin, std::string(name)});
  arguments_ = make_reader(rules_, name);
  text.remove_prefix(end);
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
