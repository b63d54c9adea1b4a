// Lets the Python tests drive templates, reply parsers and constraints: a JSON request on each line
// of stdin, and a JSON answer on each line of stdout. tests/python/chat_driver.py is the other end.
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>

#include "base/json.h"
#include "text/chat/format.h"
#include "text/chat/import.h"
#include "text/jinja/template.h"
#include "text/tokenizer/import.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {
namespace {

template <typename Enum>
Enum named(const std::string& name, std::initializer_list<std::string_view> names) {
  return static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
}

template <typename T>
std::optional<T> optional(const Json& object, const char* key) {
  return object.contains(key) ? std::optional(object[key].get<T>()) : std::nullopt;
}

// A string is taken as JSON text already, so that tests can send broken JSON.
std::string json_text(const Json& object, const char* key) {
  if (!object.contains(key)) return "";
  return object[key].is_string() ? object[key].get<std::string>() : dump_json(object[key]);
}

ChatMessage message_of(const Json& json) {
  ChatMessage message{
      .role = named<ChatRole>(json["role"], {"system", "user", "assistant", "tool"}),
      .content = json.value("content", ""),
      .reasoning = json.value("reasoning_content", ""),
      .tool_call_id = json.value("tool_call_id", ""),
      .name = json.value("name", "")};
  for (const Json& call : json.value("tool_calls", Json::array())) {
    const Json& function = call["function"];
    message.tool_calls.push_back({call["id"], function["name"], json_text(function, "arguments")});
  }
  return message;
}

Conversation conversation_of(const Json& json) {
  Conversation chat;
  for (const Json& message : json["messages"]) chat.messages.push_back(message_of(message));
  for (const Json& tool : json.value("tools", Json::array())) {
    const Json& function = tool["function"];
    chat.tools.push_back({function["name"], optional<std::string>(function, "description"),
                          json_text(function, "parameters")});
  }
  const std::string choice = json.value("tool_choice", "auto");
  chat.tool_choice = {named<ToolChoice::Kind>(choice, {"auto", "none", "required"}), choice,
                      json.value("parallel", true)};
  chat.thinking = {optional<bool>(json, "thinking"), json.value("effort", ""),
                   optional<int>(json, "budget"), optional<int>(json, "default_budget")};
  chat.output = {named<OutputFormat::Kind>(json.value("format", "text"),
                                           {"text", "object", "schema", "regex", "choice", "gbnf"}),
                 json_text(json, "source"), json.value("choices", std::vector<std::string>())};
  chat.template_arguments = json_text(json, "kwargs");
  return chat;
}

Json prompt_json(const Prompt& prompt) {
  Json plain = Json::array();
  for (const auto& [begin, end] : prompt.plain)
    plain.push_back(prompt.text.substr(begin, end - begin));
  return {{"prompt", prompt.text}, {"plain", plain}};
}

Json found_json(const std::optional<FoundTemplate>& found) {
  return found ? Json{{"source", found->source}, {"origin", found->origin}} : Json::object();
}

// Plays the tokens of "script", then draws "draws" more by "weights", under the constraint.
void play(const Json& request, const ReplyFormat& format, const Tokenizer& tokenizer,
          Json& answer) {
  const auto script = request.value("script", std::vector<Token>());
  const auto weights = request.value("weights", std::vector<double>());
  const auto parser = format.make_parser(request.value("stop", std::vector<std::string>()));
  const auto constraint = request.value("constrain", true) ? format.make_constraint() : nullptr;
  std::mt19937 random(request.value("seed", 0));
  answer["events"] = answer["reply"] = Json::array();
  const auto record = [&](const std::vector<ReplyEvent>& events) {
    for (const auto& [kind, text] : events) {
      answer["events"].push_back({static_cast<int>(kind), text, answer["reply"].size()});
    }
  };

  for (size_t step = 0; step < script.size() + request.value("draws", 0); ++step) {
    std::vector<uint32_t> mask((tokenizer.size() + 31) / 32, ~0U);
    if (constraint && constraint->restricts()) constraint->fill_mask(mask);
    const auto allows = [&](Token token) { return (mask[token / 32] >> (token % 32) & 1) != 0; };
    std::vector<double> odds = weights;
    for (size_t token = 0; token < odds.size(); ++token) odds[token] *= allows(token);
    const Token token = step < script.size()
                            ? script[step]
                            : std::discrete_distribution<Token>(odds.begin(), odds.end())(random);
    if (!allows(token)) {
      answer["refused"] = token;
      break;
    }
    answer["reply"].push_back(token);
    if (constraint) constraint->accept(token);
    record(parser->push(token));
    if (token == tokenizer.eos()) break;
  }
  record(parser->finish());
  answer["reasoning_tokens"] = parser->reasoning_tokens();
  answer["stop_string"] = parser->stop_string().value_or("");
}

class Driver {
 public:
  Json answer(const Json& request) {
    const std::string action = request["action"];
    if (action == "find") return found_json(find_chat_template(request.value("folder", "")));
    if (action == "script") {
      return found_json(template_from_encoding_script(request.value("folder", "")));
    }
    if (action == "render") {
      const auto variables = jinja::Value::from_json(json_text(request, "variables"), "variables");
      return prompt_json(
          jinja::Template(request.value("template", "")).render(variables.as_dict()));
    }
    return action == "load" ? load(request) : chat(request);
  }

 private:
  Json load(const Json& request) {
    Metadata metadata;
    import_tokenizer({request.value("folder", ""), request["rows"]}, metadata);
    format_.reset();
    tokenizer_.emplace(metadata);
    format_.emplace(optional<std::string>(request, "template"), *tokenizer_);
    return Json::object();
  }

  Json chat(const Json& request) {
    const Conversation conversation = conversation_of(request);
    const PreparedChat prepared =
        request.value("raw", false) ? PreparedChat{.reply = format_->raw_reply(conversation.output)}
                                    : format_->prepare(conversation);
    Json answer = prompt_json(prepared.prompt);
    answer["tokens"] = prepared.tokens;
    answer["prefixes"] = prepared.likely_prefixes;
    play(request, prepared.reply, *tokenizer_, answer);
    return answer;
  }

  std::optional<Tokenizer> tokenizer_;
  std::optional<ChatFormat> format_;
};

}  // namespace
}  // namespace hf2q

int main() {
  using hf2q::Json;
  hf2q::Driver driver;
  for (std::string line; std::getline(std::cin, line);) {
    Json answer;
    try {
      answer = driver.answer(Json::parse(line));
    } catch (const hf2q::ChatError& error) {
      answer = {{"error", error.what()}, {"part", static_cast<int>(error.part())}};
    } catch (const hf2q::InputError& error) {
      answer = {{"error", error.what()}};
    }
    std::cout << answer.dump() << std::endl;  // throws, as it should, if any text is not UTF-8
  }
}
