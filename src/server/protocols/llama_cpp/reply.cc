#include "server/protocols/llama_cpp/reply.h"

#include "server/protocols/logprobs.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

std::string_view stop_type(const Choice& choice) {
  if (choice.ending == Ending::kStopString) return "word";
  return choice.ending == Ending::kLength ? "limit" : "eos";
}

void add_timings(JsonText& timings, const std::string& phase, int64_t tokens, double seconds) {
  const auto count = static_cast<double>(tokens);
  timings.set(phase + "_n", tokens)
      .set(phase + "_ms", 1000 * seconds)
      .set(phase + "_per_token_ms", tokens > 0 ? 1000 * seconds / count : 0)
      .set(phase + "_per_second", seconds > 0 ? count / seconds : 0);
}

}  // namespace

JsonText llama_settings_json(const ReplyJob& job) {
  const SamplingOptions& sampling = job.options.sampling;
  return json_object({{"n_predict", job.options.max_tokens.value_or(-1)},
                      {"seed", sampling.seed ? JsonText(*sampling.seed) : -1},
                      {"temperature", sampling.temperature},
                      {"top_k", sampling.top_k},
                      {"top_p", sampling.top_p},
                      {"min_p", sampling.min_p},
                      {"repeat_last_n", sampling.repetition_window.value_or(-1)},
                      {"repeat_penalty", sampling.repetition_penalty},
                      {"presence_penalty", sampling.presence_penalty},
                      {"frequency_penalty", sampling.frequency_penalty},
                      {"stop", json_array_of(job.stop_strings)},
                      {"ignore_eos", job.ignore_eos},
                      {"stream", job.stream},
                      {"n_probs", job.options.top_logprobs.value_or(0)}});
}

LlamaWriter::LlamaWriter(const Call& call, const LlamaRequest& request)
    : call_(call),
      request_(request),
      sent_tokens_(request.job.prompts.size() * request.job.choices_per_prompt) {}

JsonText LlamaWriter::whole(const Reply& reply) {
  std::vector<JsonText> results;
  results.reserve(reply.choices.size());
  for (const Choice& choice : reply.choices) {
    results.push_back(result(reply, choice, choice.joined(Block::Kind::kText)));
  }
  return results.size() == 1 ? results.front() : json_array_of(results);
}

void LlamaWriter::on_text(const Choice& choice, std::string_view text) {
  emit(piece(choice, text).set("stop", false));
}

void LlamaWriter::on_silence(const Reply& reply) { on_text(reply.choices.front(), ""); }

void LlamaWriter::on_end(const Reply& reply) {
  for (const Choice& choice : reply.choices) emit(result(reply, choice, ""));
}

void LlamaWriter::on_failure(const HttpError& error) { emit(openai_error(error)); }

JsonText LlamaWriter::piece(const Choice& choice, std::string_view text) {
  const auto unsent = choice.tokens_since(sent_tokens_[choice.index]);
  JsonText ids = json_array();
  if (request_.returns_tokens || request_.job.stream) {
    for (const ScoredToken& scored : unsent) ids.push(scored.token);
  }
  JsonText json = json_object({{"index", choice.index}, {"content", text}, {"tokens", ids}});
  if (request_.job.options.top_logprobs) {
    json.set("completion_probabilities", logprobs_json(call_.model, unsent, /*with_ids=*/true));
  }
  return json;
}

JsonText LlamaWriter::result(const Reply& reply, const Choice& choice, std::string_view text) {
  const ReplyJob& job = request_.job;
  const std::vector<Token>& prompt = job.prompts[choice.index / job.choices_per_prompt];
  const Usage& usage = choice.usage;
  JsonText timings = json_object({{"cache_n", usage.cached_tokens}});
  add_timings(timings, "prompt", usage.prompt_tokens - usage.cached_tokens, reply.prefill_seconds);
  add_timings(timings, "predicted", usage.completion_tokens, reply.decode_seconds);
  const bool is_full =
      usage.prompt_tokens + usage.completion_tokens >= call_.model.settings.context;
  return chosen_fields(piece(choice, text)
                           .set("stop", true)
                           .set("stop_type", stop_type(choice))
                           .set("stopping_word", choice.stop_string.value_or(""))
                           .set("model", call_.model.id)
                           .set("prompt", call_.model.tokenizer ? call_.decode(prompt) : "")
                           .set("tokens_predicted", usage.completion_tokens)
                           .set("tokens_evaluated", usage.prompt_tokens)
                           .set("tokens_cached", usage.cached_tokens)
                           .set("truncated", request_.is_truncated || is_full)
                           .set("generation_settings", llama_settings_json(job))
                           .set("timings", timings));
}

// A nested field comes to the top, under its whole path. One that does not exist is left out.
JsonText LlamaWriter::chosen_fields(const JsonText& result) const {
  if (request_.response_fields.empty()) return result;
  const Field all = parse_object(result.str(), "the reply");
  JsonText chosen = json_object();
  for (const std::string& path : request_.response_fields) {
    const size_t slash = path.find('/');
    Field field = all[path.substr(0, slash)];
    if (slash != path.npos) field = field.is_object() ? field[path.substr(slash + 1)] : Field();
    if (field) chosen.set(path, JsonText::verbatim(field.json_or("")));
  }
  return chosen;
}

}  // namespace hf2q::server
