// Ollama's /api/chat and /api/generate: the requests.

#include <algorithm>

#include "base/strings.h"
#include "server/inference/generate.h"
#include "server/inference/infill.h"
#include "server/inference/prompts.h"
#include "server/protocols/content.h"
#include "server/protocols/fields.h"
#include "server/protocols/logprobs.h"
#include "server/protocols/ollama/choose.h"
#include "server/protocols/ollama/context.h"
#include "server/protocols/ollama/reply.h"
#include "server/protocols/options.h"
#include "server/protocols/output.h"
#include "server/protocols/routes.h"
#include "server/protocols/thinking.h"
#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

struct OllamaRequest {
  ReplyJob job;  // with no prompt yet
  RequestedOutput output;
  OverflowPolicy overflow = OverflowPolicy::kReject;
};

OllamaRequest read_ollama_request(const Call& call) {
  const Field& body = call.body;
  apply_keep_alive(call, body, call.model.id);
  OllamaRequest request{read_llama_job(call, body), read_output(body), call.settings.overflow};
  request.job.stream = body["stream"].boolean().value_or(true);
  request.job.options.top_logprobs = read_logprobs(body);
  if (const std::optional<bool> truncates = body["truncate"].boolean()) {
    request.overflow = *truncates ? OverflowPolicy::kTruncateLeft : OverflowPolicy::kReject;
  }
  return request;
}

// Most clients give neither calls nor results an id, so those are paired by name and by order.
class CallPairing {
 public:
  ToolCall add(const Field& field) {
    const std::string id = field["id"].text_or("");
    ++calls_;
    ToolCall call = read_call(id.empty() ? fmt::format("call_{}", calls_) : id, field["function"]);
    unanswered_.push_back({call.id, call.name});
    return call;
  }

  void start_turn() { unanswered_.clear(); }

  std::string id_for(const Field& result) {
    std::string id = result["tool_call_id"].text_or("");
    const std::string name = result["tool_name"].text_or(result["name"].text_or(""));
    auto call = std::ranges::find(unanswered_, id, &ToolCall::id);
    if (call == unanswered_.end()) call = std::ranges::find(unanswered_, name, &ToolCall::name);
    if (call == unanswered_.end()) call = unanswered_.begin();
    if (call == unanswered_.end()) return id;
    id = call->id;
    unanswered_.erase(call);
    return id;
  }

 private:
  std::vector<ToolCall> unanswered_;
  int calls_ = 0;
};

ChatRole read_ollama_role(const Field& field) {
  const std::string role = ascii_lower(field.text());
  if (role == "user") return ChatRole::kUser;
  if (role == "assistant") return ChatRole::kAssistant;
  if (role == "tool") return ChatRole::kTool;
  if (role != "system" && role != "developer")
    field.fail("must be system, user, assistant or tool");
  return ChatRole::kSystem;
}

// Images come before the text.
void add_content(ContentReader& reader, ChatMessage& message, const Field& images,
                 const Field& text) {
  for (const Field& image : images.items()) reader.add_image(message, image);
  reader.add(message, text);
}

std::vector<ChatMessage> read_ollama_messages(const Call& call) {
  std::vector<ChatMessage> messages;
  ContentReader reader(call);
  CallPairing pairing;
  reader.for_each(call.body["messages"], [&](const Field& field) {
    ChatMessage& message = messages.emplace_back(ChatMessage{read_ollama_role(field["role"])});
    add_content(reader, message, field["images"], field["content"]);
    if (message.role == ChatRole::kTool) {
      message.name = field["tool_name"].text_or("");
      message.tool_call_id = pairing.id_for(field);
    } else if (message.role == ChatRole::kAssistant) {
      message.reasoning = field["thinking"].text_or("");
      pairing.start_turn();
      for (const Field& each : field["tool_calls"].items()) {
        message.tool_calls.push_back(pairing.add(each));
      }
    }
  });
  reader.report();
  return messages;
}

// Those of `context`, with any new system prompt in place of theirs, and then the user's.
std::vector<ChatMessage> read_generate_messages(const Call& call) {
  const Field& body = call.body;
  std::vector<ChatMessage> messages = read_context(call, body["context"]);
  if (std::string system = body["system"].text_or(""); !system.empty()) {
    std::erase_if(messages, [](const ChatMessage& each) { return each.role == ChatRole::kSystem; });
    messages.insert(messages.begin(), {ChatRole::kSystem, std::move(system)});
  }
  ContentReader reader(call);
  add_content(reader, messages.emplace_back(), body["images"], body["prompt"]);
  reader.report();
  return messages;
}

void set_ollama_chat(OllamaRequest& request, const Call& call, Conversation conversation,
                     const std::string& messages_field) {
  read_thinking(conversation, call, call.body);
  conversation.output = request.output.format;
  check_ignore_eos(request.job, conversation);
  check_other_fields(call, call.body, FieldTable::kGeneration);
  const ChatFieldNames names{messages_field, "think", request.output.field};
  report_changes(
      call, set_chat_prompt(request.job, call, std::move(conversation), names, request.overflow));
}

void set_ollama_raw(OllamaRequest& request, const Call& call, const std::string& suffix) {
  const Field& body = call.body;
  for (const char* key : {"system", "context", "images"}) {
    if (body[key] && !body[key].is_among(R"(["", []])")) {
      body[key].fail("needs the chat template, so it cannot be used with raw or suffix");
    }
  }
  body["think"];  // raw text has no reasoning to turn on or off
  ReplyJob& job = request.job;
  job.prompt_field = "prompt";
  if (suffix.empty()) {
    job.prompts = {call.encode(body["prompt"].text(), {.add_special = true})};
    report_changes(call, {.truncated_tokens = truncate_prompts(job, call, request.overflow)});
  } else {
    add_infill_prompt(job, call, body["prompt"].text_or(""), suffix, "suffix");
  }
  check_ignore_eos(job, {.output = request.output.format});
  check_other_fields(call, body, FieldTable::kGeneration);
  set_raw_format(job, call, request.output.format, request.output.field);
}

// Editors send the one template that leaves a prompt as it is.
bool is_raw(const Field& body) {
  const std::string source = replace_all(body["template"].text_or(""), " ", "");
  if (!source.empty() && source != "{{.Prompt}}") {
    body["template"].fail("is not supported: render the prompt, and send it with \"raw\": true",
                          "unsupported_parameter");
  }
  return body["raw"].boolean().value_or(false) || !source.empty();
}

}  // namespace

void serve_ollama_chat(const Call& call) {
  OllamaWriter writer(call, OllamaRoute::kChat);
  OllamaRequest request = read_ollama_request(call);
  Conversation conversation{.messages = read_ollama_messages(call)};
  read_function_tools(conversation, call, call.body);
  set_ollama_chat(request, call, std::move(conversation), "messages");
  generate(call, request.job, writer);
}

void serve_ollama_generate(const Call& call) {
  OllamaWriter writer(call, OllamaRoute::kGenerate);
  OllamaRequest request = read_ollama_request(call);
  const std::string suffix = call.body["suffix"].text_or("");
  call.tokenizer();
  // A base model has no template, and completes its prompt.
  if (is_raw(call.body) || !suffix.empty() || !chat_template_in(call.model.metadata)) {
    set_ollama_raw(request, call, suffix);
    return generate(call, request.job, writer);
  }
  const std::vector<ChatMessage> messages = read_generate_messages(call);
  set_ollama_chat(request, call, {.messages = messages}, "prompt");
  writer.make_context = [&](const std::string& answer) {
    std::vector<ChatMessage> all = messages;
    all.push_back({ChatRole::kAssistant, answer});
    return token_ids_json(context_of(call, all));
  };
  generate(call, request.job, writer);
}

}  // namespace hf2q::server
