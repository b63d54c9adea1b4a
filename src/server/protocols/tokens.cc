// llama.cpp's and vLLM's routes for looking at a prompt without running it.

#include "server/protocols/chat/request.h"
#include "server/protocols/responses/request.h"
#include "server/protocols/routes.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {

void serve_tokenize(const Call& call) {
  const Field& body = call.body;
  const std::string content = body["content"].text();
  const EncodeOptions options{.add_special = body["add_special"].boolean().value_or(false),
                              .parse_special = body["parse_special"].boolean().value_or(true)};
  body.refuse_unread({"model"});
  call.respond(json_object({{"tokens", json_array_of(call.tokenizer().encode(content, options))}}));
}

void serve_detokenize(const Call& call) {
  const Field& body = call.body;
  const std::vector<Token> tokens = body["tokens"].indices(call.tokenizer().size());
  body.refuse_unread({"model"});
  call.respond(json_object({{"content", call.tokenizer().decode(tokens)}}));
}

void serve_apply_template(const Call& call) {
  const ChatRequest request = read_chat_request(call, call.body);
  const PreparedChat chat = prepare_chat(call, request.conversation, request.names);
  call.respond(json_object({{"prompt", chat.prompt.text}}));
}

void serve_chat_render(const Call& call) {
  const ChatRequest request = read_chat_request(call, call.body);
  const PreparedChat chat = prepare_chat(call, request.conversation, request.names);
  call.respond(json_object({{"token_ids", json_array_of(chat.tokens)}}));
}

void serve_responses_render(const Call& call) {
  // Not the server's own policy, whose summary would run the model.
  const Job job = read_responses_request(call, call.body, OverflowPolicy::kReject).job;
  call.respond(json_object({{"token_ids", json_array_of(job.prompts.front())}}));
}

}  // namespace hf2q::server
