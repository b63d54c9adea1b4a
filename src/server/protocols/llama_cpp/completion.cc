// llama.cpp's /completion, /infill and /props, which editors' plug-ins use: the requests.

#include <algorithm>
#include <climits>

#include "base/version.h"
#include "server/inference/generate.h"
#include "server/inference/infill.h"
#include "server/inference/prompts.h"
#include "server/pool/model_pool.h"
#include "server/protocols/fields.h"
#include "server/protocols/llama_cpp/reply.h"
#include "server/protocols/options.h"
#include "server/protocols/output.h"
#include "server/protocols/routes.h"

namespace hf2q::server {
namespace {

LlamaRequest read_llama_request(const Call& call) {
  const Field& body = call.body;
  LlamaRequest request{.job = read_llama_job(call, body),
                       .returns_tokens = body["return_tokens"].boolean().value_or(false)};
  ReplyJob& job = request.job;
  job.prompt_field = "prompt";
  job.choices_per_prompt = read_choice_count(body);
  if (const auto count = body["n_probs"].integer(0, kMaxTopLogprobs); count > 0) {
    job.options.top_logprobs = count;
  }
  job.line_limits.min_indent = static_cast<int>(body["n_indent"].integer(0, INT_MAX).value_or(0));
  if (const auto milliseconds = body["t_max_predict_ms"].number(-1, INT_MAX); milliseconds > 0) {
    job.line_limits.max_seconds = *milliseconds / 1000;
  }
  std::vector<std::string>& fields = request.response_fields;
  for (const Field& path : body["response_fields"].items()) fields.push_back(path.text());
  std::ranges::sort(fields);
  fields.erase(std::unique(fields.begin(), fields.end()), fields.end());
  return request;
}

void reply_as_llama(const Call& call, LlamaRequest& request, size_t truncated_tokens) {
  const RequestedOutput output = read_output(call.body);
  check_ignore_eos(request.job, {.output = output.format});
  check_other_fields(call, call.body, FieldTable::kGeneration);
  set_raw_format(request.job, call, output.format, output.field);
  report_changes(call, {.truncated_tokens = truncated_tokens});
  request.is_truncated = truncated_tokens > 0;
  LlamaWriter writer(call, request);
  generate(call, request.job, writer);
}

// A text, or an array of token ids and texts. Only a text at the start gets a BOS.
std::vector<Token> read_mixed_prompt(const Call& call, const Field& prompt) {
  std::vector<Token> tokens;
  for (size_t i = 0; i < (prompt.is_array() ? prompt.length() : 1); ++i) {
    const Field part = prompt.is_array() ? prompt[i] : prompt;
    if (part.is_text() || !prompt.is_array()) {
      const std::vector<Token> more = call.encode(part.text(), {.add_special = i == 0});
      tokens.insert(tokens.end(), more.begin(), more.end());
    } else {
      tokens.push_back(static_cast<Token>(part.index(call.model.generator->vocabulary())));
    }
  }
  if (tokens.empty()) prompt.fail("must not be empty");
  return tokens;
}

// An array with no token id of its own holds several prompts.
bool holds_several(const Field& prompt) {
  if (!prompt.is_array()) return false;
  for (size_t i = 0; i < prompt.length(); ++i) {
    if (!prompt[i].is_text() && !prompt[i].is_array()) return false;
  }
  return prompt.length() > 0;
}

}  // namespace

void serve_llama_completion(const Call& call) {
  LlamaRequest request = read_llama_request(call);
  ReplyJob& job = request.job;
  const Field prompt = call.body["prompt"].required();
  const std::vector<Field> prompts = holds_several(prompt) ? prompt.items() : std::vector{prompt};
  check_choice_count(job, prompts.size(), prompt);
  for (const Field& each : prompts) job.prompts.push_back(read_mixed_prompt(call, each));
  reply_as_llama(call, request, truncate_prompts(job, call, call.settings.overflow));
}

void serve_llama_infill(const Call& call) {
  const Field& body = call.body;
  LlamaRequest request = read_llama_request(call);
  std::vector<SourceFile> files;
  for (const Field& file : body["input_extra"].items()) {
    files.push_back({file["filename"].text_or(""), file["text"].text()});
  }
  // `prompt` is the start of the cursor's line.
  add_infill_prompt(request.job, call, body["input_prefix"].text() + body["prompt"].text_or(""),
                    body["input_suffix"].text(), "input_suffix");
  reply_as_llama(call, request, add_infill_context(request.job, call, files));
}

void serve_llama_props(const ServerCall& call) {
  const std::string name = call.http.head().parameter("model");
  const ModelLease model = call.pool.lease(call.pool.select(std::nullopt, name));
  ReplyJob defaults;
  defaults.options.sampling = call.settings.sampling.over(model->sampling).resolved();
  defaults.options.sampling.repetition_window = kLlamaRepetitionWindow;
  const Tokenizer* tokenizer = model->tokenizer.get();
  const auto text_of = [&](std::optional<Token> token) {
    return token ? tokenizer->piece(*token) : "";
  };
  call.respond(json_object({
      {"default_generation_settings", json_object({{"params", llama_settings_json(defaults)},
                                                   {"n_ctx", model->settings.context}})},
      {"total_slots", model->settings.max_slots},
      {"model_alias", model->id},
      {"model_path", model->id},  // clients are told no paths
      {"modalities", json_object({{"vision", model->images != nullptr}, {"audio", false}})},
      {"chat_template", chat_template_in(model->metadata).value_or("")},
      {"bos_token", text_of(tokenizer ? tokenizer->bos() : std::nullopt)},
      {"eos_token", text_of(tokenizer ? tokenizer->eos() : std::nullopt)},
      {"build_info", fmt::format("hf2q {}", version())},
  }));
}

}  // namespace hf2q::server
