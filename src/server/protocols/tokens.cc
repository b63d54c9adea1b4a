// llama.cpp's and vLLM's routes for looking at a prompt without running it.

#include "base/utf8.h"
#include "server/inference/reply_writer.h"
#include "server/protocols/chat/request.h"
#include "server/protocols/fields.h"
#include "server/protocols/responses/request.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

// A piece that is not whole characters is a list of its bytes.
JsonText pieces_json(const Tokenizer& tokenizer, const std::vector<Token>& tokens) {
  reserve_until_done(kBytesPerSentLogprob * tokens.size());
  JsonText pieces = json_array();
  CancellationPoll poll;
  for (const Token token : tokens) {
    poll.tick();
    const std::string_view bytes = tokenizer.piece(token);
    const JsonText piece = valid_utf8_prefix(bytes) == bytes.size()
                               ? JsonText(bytes)
                               : json_array_of(std::vector<uint8_t>(bytes.begin(), bytes.end()));
    pieces.push(json_object({{"id", token}, {"piece", piece}}));
  }
  return pieces;
}

}  // namespace

void serve_tokenize(const Call& call) {
  const Field& body = call.body;
  const std::string content = spelt(body, {"content", "prompt"}).text();
  // vLLM, whose text is `prompt`, adds them by default.
  const bool add_special =
      spelt(body, {"add_special", "add_special_tokens"}).boolean().value_or(!body["content"]);
  const bool parse_special = body["parse_special"].boolean().value_or(true);
  const bool with_pieces = body["with_pieces"].boolean().value_or(false);
  check_other_fields(call, body, FieldTable::kOther);
  const std::vector<Token> tokens = call.encode(content, {add_special, parse_special});
  call.respond(json_object(
      {{"tokens", with_pieces ? pieces_json(call.tokenizer(), tokens) : token_ids_json(tokens)}}));
}

void serve_detokenize(const Call& call) {
  const Field& body = call.body;
  const std::vector<Token> tokens = body["tokens"].indices(call.tokenizer().size());
  check_other_fields(call, body, FieldTable::kOther);
  call.respond(json_object({{"content", call.decode(tokens)}}));
}

void serve_apply_template(const Call& call) {
  const ChatRequest request = read_chat_request(call, call.body);
  const PreparedChat chat = prepare_chat(call, request.conversation, request.names);
  call.respond(json_object({{"prompt", chat.prompt.text}}));
}

void serve_chat_render(const Call& call) {
  const ChatRequest request = read_chat_request(call, call.body);
  const PreparedChat chat = prepare_chat(call, request.conversation, request.names);
  call.respond(json_object({{"token_ids", token_ids_json(chat.tokens)}}));
}

void serve_responses_render(const Call& call) {
  ResponsesRequest request = read_responses_request(call, call.body);
  // Not the server's own policy, whose summary would run the model.
  const InputChanges changes =
      set_chat_prompt(request.job, call, std::move(request.conversation), request.names,
                      request.overflow.value_or(OverflowPolicy::kReject));
  report_changes(call, changes);
  call.respond(json_object({{"token_ids", token_ids_json(request.job.prompts.front())}}));
}

}  // namespace hf2q::server
