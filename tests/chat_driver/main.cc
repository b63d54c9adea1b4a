// Lets the Python tests drive templates, reply parsers and constraints: a JSON request on each line
// of stdin, and a JSON answer on each line of stdout. tests/python/chat_driver.py is the other end.
#include <bit>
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
                          json_text(function, "parameters"), function.value("strict", false)});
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

bool allows(const std::vector<uint32_t>& mask, Token token) {
  return (mask[token / 32] >> (token % 32) & 1) != 0;
}

// Draws from `urn`, where a token lies once for each unit of its weight, until one is allowed.
Token draw(const std::vector<Token>& urn, const std::vector<uint32_t>& mask, std::mt19937& random) {
  for (int tries = 0; tries < 20; ++tries) {
    if (const Token token = urn[random() % urn.size()]; allows(mask, token)) return token;
  }
  std::vector<Token> allowed;
  for (size_t word = 0; word < mask.size(); ++word) {
    for (uint32_t bits = mask[word]; bits != 0; bits &= bits - 1) {
      allowed.push_back(static_cast<Token>(32 * word) + std::countr_zero(bits));
    }
  }
  if (allowed.empty()) throw Error("the mask allows no token");
  return allowed[random() % allowed.size()];
}

// Plays the tokens of "script", and then up to "draws" from "urn", under the constraint. An event
// comes back as the digit of its kind, and then its text.
Json play(const Json& request, const ReplyFormat& format, const Tokenizer& tokenizer) {
  const auto script = request.value("script", std::vector<Token>());
  const auto urn = request.value("urn", std::vector<Token>());
  const size_t maximum = script.size() + request.value("draws", 0);
  const auto parser = format.make_parser(request.value("stop", std::vector<std::string>()));
  const auto constraint = request.value("constrain", true) ? format.make_constraint() : nullptr;
  std::mt19937 random(request.value("seed", 0));
  Json answer;
  std::vector<Token> reply;
  std::vector<std::string> events;
  const auto record = [&](const std::vector<ReplyEvent>& some) {
    for (const auto& [kind, text] : some)
      events.push_back(fmt::format("{}{}", static_cast<int>(kind), text));
  };

  const std::span<const Token> stops = tokenizer.stop_tokens();
  while (reply.size() < maximum &&
         (reply.empty() || std::ranges::count(stops, reply.back()) == 0)) {
    std::vector<uint32_t> mask((tokenizer.size() + 31) / 32, ~0U);
    if (constraint && constraint->restricts()) constraint->fill_mask(mask);
    const Token token =
        reply.size() < script.size() ? script[reply.size()] : draw(urn, mask, random);
    if (!allows(mask, token)) {
      answer["refused"] = token;
      break;
    }
    reply.push_back(token);
    if (constraint) constraint->accept(token);
    parser->ignore_stop_strings(reply.size() <= request.value("min_tokens", size_t{0}));
    record(parser->push(token));
  }
  record(parser->finish());
  answer["reply"] = reply;
  answer["events"] = events;
  answer["reasoning_tokens"] = parser->reasoning_tokens();
  answer["stop_string"] = parser->stop_string().value_or("");
  return answer;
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
          jinja::Template(request.value("template", "")).render(variables.as_dict()).text.prompt());
    }
    if (action == "play") return play(request, reply_format_, *tokenizer_);
    return action == "load" ? load(request) : chat(request);
  }

 private:
  Json load(const Json& request) {
    Metadata metadata;
    import_tokenizer({request.value("folder", ""), request["rows"]}, metadata);
    reply_format_ = {};
    format_.reset();
    tokenizer_.emplace(metadata);
    format_.emplace(optional<std::string>(request, "template"), *tokenizer_);
    return Json::object();
  }

  Json chat(const Json& request) {
    const Conversation conversation = conversation_of(request);
    if (request.value("raw", false)) {
      reply_format_ = format_->raw_reply(conversation.output);
      return Json::object();
    }
    const PreparedChat prepared = format_->prepare(conversation);
    reply_format_ = prepared.reply;
    Json answer = {{"prompt", prepared.prompt.text}, {"prefixes", prepared.likely_prefixes}};
    answer["relaxed"] = reply_format_.relaxed();
    if (request.value("tokens", true)) answer["tokens"] = prepared.tokens;
    return answer;
  }

  std::optional<Tokenizer> tokenizer_;
  std::optional<ChatFormat> format_;
  ReplyFormat reply_format_;  // of the last chat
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
