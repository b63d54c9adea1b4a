#include "server/protocols/ollama/reply.h"

#include <array>
#include <chrono>
#include <cmath>
#include <ctime>

#include "server/protocols/logprobs.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

JsonText piece_json(OllamaRoute route, std::string_view model, const OllamaPiece& piece) {
  const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
  JsonText json = json_object({{"model", model}, {"created_at", ollama_time(now.count())}});
  JsonText message = json_object({{"role", "assistant"}, {"content", piece.text}});
  JsonText& holder = route == OllamaRoute::kChat ? message : json.set("response", piece.text);
  if (!piece.thinking.empty()) holder.set("thinking", piece.thinking);
  if (!piece.calls.empty()) holder.set("tool_calls", json_array_of(piece.calls));
  if (route == OllamaRoute::kChat) json.set("message", message);
  return json;
}

}  // namespace

std::string ollama_time(double unix_seconds) {
  const auto whole = static_cast<std::time_t>(std::floor(unix_seconds));
  std::tm parts{};
  gmtime_r(&whole, &parts);
  std::array<char, 32> text{};
  const size_t size = std::strftime(text.data(), text.size(), "%FT%T", &parts);
  return fmt::format("{}.{:06}Z", std::string_view(text.data(), size),
                     static_cast<int>((unix_seconds - std::floor(unix_seconds)) * 1e6));
}

int64_t nanoseconds(double seconds) { return std::llround(seconds * 1e9); }

std::string requested_name(const Call& call) {
  const std::string name = call.body["model"].text_or("");
  return name.empty() ? call.model.id : name;
}

JsonText empty_ollama_reply(OllamaRoute route, std::string_view model, std::string_view reason) {
  return piece_json(route, model, {}).set("done", true).set("done_reason", reason);
}

JsonText ollama_error(const HttpError& error) { return json_object({{"error", error.what()}}); }

OllamaWriter::OllamaWriter(const Call& call, OllamaRoute route)
    : ReplyWriter(Framing::kJsonLines),
      call_(call),
      route_(route),
      model_(requested_name(call)),
      load_seconds_(call.entry.seconds()),
      sends_logprobs_(read_logprobs(call.body).has_value()) {}

JsonText OllamaWriter::whole(const Reply& reply) {
  const Choice& choice = reply.choices.front();
  const std::string text = choice.joined(Block::Kind::kText);
  const std::string thinking = choice.joined(Block::Kind::kReasoning);
  OllamaPiece piece{text, thinking};
  for (const Block& block : choice.blocks) add_call(piece, block);
  return last(piece, reply);
}

void OllamaWriter::on_text(const Choice& choice, std::string_view text) {
  const Block::Kind kind = choice.blocks.back().kind;
  if (kind == Block::Kind::kCall) return;
  OllamaPiece piece;
  (kind == Block::Kind::kText ? piece.text : piece.thinking) = text;
  emit(with_logprobs(piece, choice).set("done", false));
}

// Arguments are an object here, so a call is sent only once it is whole.
void OllamaWriter::on_block_end(const Choice& choice) {
  OllamaPiece piece;
  add_call(piece, choice.blocks.back());
  if (!piece.calls.empty()) emit(with_logprobs(piece, choice).set("done", false));
}

void OllamaWriter::on_silence(const Reply& /*reply*/) {
  emit(piece_json(route_, model_, {}).set("done", false));
}

void OllamaWriter::on_end(const Reply& reply) { emit(last({}, reply)); }

void OllamaWriter::on_failure(const HttpError& error) { emit(ollama_error(error)); }

void OllamaWriter::add_call(OllamaPiece& piece, const Block& block) {
  if (block.kind != Block::Kind::kCall || block.cut_off) return;
  const JsonText arguments = JsonText::verbatim(try_parse_object(block.text).json_or("{}"));
  const JsonText function =
      json_object({{"index", sent_calls_++}, {"name", block.tool_name}, {"arguments", arguments}});
  piece.calls.push_back(json_object({{"id", block.call_id}, {"function", function}}));
}

JsonText OllamaWriter::with_logprobs(const OllamaPiece& piece, const Choice& choice) {
  JsonText json = piece_json(route_, model_, piece);
  const auto unsent = choice.tokens_since(sent_tokens_);
  if (sends_logprobs_ && !unsent.empty()) json.set("logprobs", logprobs_json(call_.model, unsent));
  return json;
}

JsonText OllamaWriter::last(const OllamaPiece& piece, const Reply& reply) {
  const Choice& choice = reply.choices.front();
  JsonText json = with_logprobs(piece, choice);
  json.set("done", true).set("done_reason", choice.ending == Ending::kLength ? "length" : "stop");
  if (make_context) json.set("context", make_context(choice.joined(Block::Kind::kText)));
  return json.set("total_duration", nanoseconds(call_.entry.seconds()))
      .set("load_duration", nanoseconds(load_seconds_))
      .set("prompt_eval_count", reply.usage.prompt_tokens)
      .set("prompt_eval_cached_count", reply.usage.cached_tokens)
      .set("prompt_eval_duration", nanoseconds(reply.prefill_seconds))
      .set("eval_count", reply.usage.completion_tokens)
      .set("eval_duration", nanoseconds(reply.decode_seconds));
}

}  // namespace hf2q::server
