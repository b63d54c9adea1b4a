#include "chat/client.h"

#include <map>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/option.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "chat/event_stream.h"
#include "hub/settings.h"

namespace hf2q::chat {
namespace {

// Servers differ in what they leave out, so what is missing or of another type reads as absent.
const Json& member(const Json& object, const char* key) {
  static const Json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

template <typename Number>
void read_number(const Json& value, std::optional<Number>& target) {
  if (std::is_integral_v<Number> ? value.is_number_integer() : value.is_number()) {
    target = value.get<Number>();
  }
}

Json parse_reply(std::string_view text) {
  try {
    return parse_json(text, "the server's reply");
  } catch (const InputError& error) {  // the user's input is not at fault
    throw Error("{}", error.what());
  }
}

// The message of an error in OpenAI's shape or one near it, and else the start of the text.
std::string complaint_in(std::string_view body) {
  constexpr size_t kMaxQuotedBytes = 300;
  try {
    const Json json = parse_reply(body);
    const Json& error = member(json, "error");
    for (const Json* place :
         {&member(error, "message"), &error, &member(json, "message"), &member(json, "detail")}) {
      if (place->is_string()) return text_of(*place);
    }
  } catch (const Error&) {  // a proxy's page, say
  }
  body = trim(body).substr(0, kMaxQuotedBytes);
  return std::string(body.substr(0, valid_utf8_prefix(body)));
}

bool is_about_context(std::string_view body) {
  // OpenAI's code, llama.cpp's type, and vLLM's words.
  for (const char* sign :
       {"context_length_exceeded", "exceed_context_size", "maximum context length"}) {
    if (body.find(sign) != body.npos) return true;
  }
  return false;
}

std::string certificates_for(const Endpoint& endpoint) {
  const bool is_secure = hub::origin_of(endpoint.url).starts_with("https:");
  return is_secure ? hub::settings_from_environment().certificates : "";
}

Json request_json(const std::string& model, const std::vector<Message>& messages,
                  const ReplyOptions& options, const Endpoint& endpoint) {
  Json request = {{"model", model}, {"stream", true}};
  request["stream_options"]["include_usage"] = true;
  for (const Message& message : messages) {
    request["messages"].push_back({{"role", message.role}, {"content", message.content}});
  }
  const auto set = [&](const char* key, const auto& value) {
    if (value) request[key] = *value;
  };
  // OpenAI's newer models refuse the older name, and some other servers ignore the newer.
  set(endpoint.is_openai() ? "max_completion_tokens" : "max_tokens", options.max_tokens);
  set("temperature", options.temperature);
  set("top_p", options.top_p);
  set("top_k", options.top_k);
  set("min_p", options.min_p);
  set("repetition_penalty", options.repetition_penalty);
  set("seed", options.seed);
  if (options.thinking) request["chat_template_kwargs"]["enable_thinking"] = *options.thinking;
  if (!options.reasoning_effort.empty()) request["reasoning_effort"] = options.reasoning_effort;
  return request;
}

// Turns the body of a successful reply into deltas and an outcome.
class ReplyReader {
 public:
  explicit ReplyReader(const std::function<void(const Delta&)>& on_delta) : on_delta_(on_delta) {}

  void push(std::string_view bytes) {
    if (!is_stream_) whole_ += bytes;
    for (const std::string& data : events_.push(bytes)) {
      is_stream_ = true;
      done_ = done_ || trim(data) == "[DONE]";
      if (!done_ && !trim(data).empty()) read_chunk(data, "delta");
    }
  }

  Outcome finish() {
    if (!is_stream_ && trim(whole_).starts_with('{')) read_chunk(whole_, "message");
    if (!done_ && outcome_.finish_reason.empty()) {
      if (is_stream_) throw Error("the reply broke off before its end");
      throw Error("the server's reply is not a chat completion: {}", complaint_in(whole_));
    }
    for (auto& [index, call] : calls_) outcome_.calls.push_back(std::move(call));
    return outcome_;
  }

 private:
  void read_chunk(const std::string& data, const char* key) {
    const Json chunk = parse_reply(data);
    if (!member(chunk, "error").is_null() || text_of(member(chunk, "object")) == "error") {
      if (is_about_context(data)) throw ContextExceeded("{}", complaint_in(data));
      throw Error("the reply failed: {}", complaint_in(data));
    }
    for (const Json& choice : member(chunk, "choices")) {
      read_delta(member(choice, key));
      const std::string reason = text_of(member(choice, "finish_reason"));
      if (!reason.empty()) outcome_.finish_reason = reason;
    }
    const Json& usage = member(chunk, "usage");
    read_number(member(usage, "prompt_tokens"), outcome_.prompt_tokens);
    read_number(member(usage, "completion_tokens"), outcome_.reply_tokens);
    read_number(member(member(usage, "prompt_tokens_details"), "cached_tokens"),
                outcome_.cached_tokens);
    const Json& timing = member(chunk, "x_hf2q_timing");
    read_number(member(timing, "prefill_tokens_per_sec"), outcome_.prefill_rate);
    read_number(member(timing, "decode_tokens_per_sec"), outcome_.decode_rate);
  }

  void read_delta(const Json& delta) {
    // A server that uses both names sends the same text in each.
    const std::string reasoning = text_of(member(delta, "reasoning_content"));
    emit(Delta::Kind::kReasoning,
         reasoning.empty() ? text_of(member(delta, "reasoning")) : reasoning);
    emit(Delta::Kind::kAnswer, text_of(member(delta, "content")));
    emit(Delta::Kind::kAnswer, text_of(member(delta, "refusal")));
    for (const Json& part : member(delta, "tool_calls")) {
      const Json& function = member(part, "function");
      const std::string name = text_of(member(function, "name"));
      // With no index, a name starts the next call.
      std::optional<int64_t> index = std::ssize(calls_) - (name.empty() ? 1 : 0);
      read_number(member(part, "index"), index);
      if (!name.empty()) calls_[*index].name = name;
      calls_[*index].arguments += text_of(member(function, "arguments"));
    }
  }

  void emit(Delta::Kind kind, std::string text) const {
    if (!text.empty()) on_delta_({kind, std::move(text)});
  }

  const std::function<void(const Delta&)>& on_delta_;
  EventStream events_;
  std::string whole_;  // for a server that does not stream
  bool is_stream_ = false;
  bool done_ = false;
  std::map<int64_t, Call> calls_;
  Outcome outcome_;
};

}  // namespace

void fail_with(const std::string& url, const hub::Reply& reply) {
  std::string complaint = complaint_in(reply.error_body);
  if (is_about_context(reply.error_body)) throw ContextExceeded("{}", complaint);
  if (!reply.redirect.empty()) complaint = "it has moved to " + reply.redirect;
  if (reply.status == 401) complaint += fmt::format(" ({} gives a token)", Option::kAuthToken);
  const std::string message = fmt::format("{} answered HTTP {}: {}", url, reply.status, complaint);
  if (reply.status / 100 == 4 && reply.status != 429) throw InputError("{}", message);
  throw Error("{}", message);
}

const std::vector<std::string>& reasoning_efforts() {
  static const std::vector<std::string> kEfforts = {"none", "minimal", "low", "medium",
                                                    "high", "xhigh",   "max"};
  return kEfforts;
}

Client::Client(Endpoint endpoint)
    : endpoint_(std::move(endpoint)), http_(certificates_for(endpoint_)) {}

std::vector<ListedModel> Client::models() {
  std::string body;
  exchange("/models", "", [&](std::string_view bytes) { body += bytes; });
  const Json list = parse_reply(body);
  std::vector<ListedModel> models;
  for (const Json& entry : member(list, "data")) {
    ListedModel model{.id = text_of(member(entry, "id"))};
    read_number(member(entry, "max_model_len"), model.context);
    const std::string task = text_of(member(entry, "task"));
    if (!model.id.empty() && task != "embedding" && task != "reranking") models.push_back(model);
  }
  return models;
}

Outcome Client::complete(const std::string& model, const std::vector<Message>& messages,
                         const ReplyOptions& options,
                         const std::function<void(const Delta&)>& on_delta) {
  ReplyReader reader(on_delta);
  exchange("/chat/completions", dump_json(request_json(model, messages, options, endpoint_)),
           [&](std::string_view bytes) { reader.push(bytes); });
  return reader.finish();
}

// A redirect is not followed, since it would take the token and the conversation elsewhere.
void Client::exchange(std::string_view route, std::string json, hub::Sink sink) {
  const std::string url = endpoint_.url + std::string(route);
  const hub::Reply reply = http_.exchange({.url = url,
                                           .token = endpoint_.token,
                                           .sink = std::move(sink),
                                           .json = std::move(json),
                                           .skip_proxy = endpoint_.is_loopback()});
  if (!reply.succeeded()) fail_with(url, reply);
}

}  // namespace hf2q::chat
