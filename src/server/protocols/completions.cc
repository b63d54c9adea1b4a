// OpenAI's Completions: raw text or token ids in, with no chat template.

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "server/inference/generate.h"
#include "server/inference/infill.h"
#include "server/inference/prompts.h"
#include "server/protocols/fields.h"
#include "server/protocols/logprobs.h"
#include "server/protocols/openai.h"
#include "server/protocols/options.h"
#include "server/protocols/output.h"
#include "server/protocols/routes.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {
namespace {

struct CompletionRequest {
  ReplyJob job;
  std::vector<std::string> echoes;  // the text of each prompt, if it is to be sent back
  bool return_token_ids = false;
};

// `prompt` is a text, an array of token ids, or an array of either.
std::vector<Field> each_prompt(const Field& prompt) {
  if (!prompt.required().is_array()) return {prompt};
  const Field first = prompt.first_item();
  if (!first.is_text() && !first.is_array()) return {prompt};
  return prompt.items();
}

std::string text_of(const Call& call, const std::vector<Token>& tokens) {
  if (call.model.tokenizer) return call.decode(tokens);
  std::string text;
  for (const Token token : tokens) text += spell_token_id(token);
  return text;
}

void read_prompts(CompletionRequest& request, const Call& call, const Field& body) {
  ReplyJob& job = request.job;
  const bool echo = body["echo"].boolean().value_or(false);
  const bool add_special = body["add_special_tokens"].boolean().value_or(true);
  const std::string suffix = body["suffix"].text_or("");
  if (echo && !suffix.empty()) body["echo"].fail("cannot be used with suffix");
  const std::vector<Field> prompts = each_prompt(body["prompt"]);
  check_choice_count(job, prompts.size(), body["prompt"]);
  for (const Field& prompt : prompts) {
    if (!suffix.empty()) {
      add_infill_prompt(job, call, prompt.text(), suffix, "suffix");
    } else if (prompt.is_array()) {
      job.prompts.push_back(prompt.indices(call.model.generator->vocabulary()));
      if (echo) request.echoes.push_back(text_of(call, job.prompts.back()));
    } else {
      job.prompts.push_back(call.encode(prompt.text(), {.add_special = add_special}));
      if (echo) request.echoes.push_back(prompt.text());
    }
    if (job.prompts.back().empty()) prompt.fail("must not be empty");
    if (echo && std::ssize(job.prompts.back()) < call.model.generator->context()) {
      reserve_until_done(kBytesPerSentByte * request.echoes.back().size() * job.choices_per_prompt);
    }
  }
  job.options.prompt_logprobs = echo && job.options.top_logprobs;
  // Cutting would falsify an echo's scores, and take away an infill's opening marker.
  if (!echo && suffix.empty()) {
    report_changes(call, {.truncated_tokens = truncate_prompts(job, call, call.settings.overflow)});
  } else if (job.max_prompt_tokens) {
    body["truncate_prompt_tokens"].fail("cannot be used with echo or suffix");
  }
}

CompletionRequest read_request(const Call& call, const Field& body) {
  CompletionRequest request{.job = read_job(call, body, 0),
                            .return_token_ids = body["return_token_ids"].boolean().value_or(false)};
  ReplyJob& job = request.job;
  job.prompt_field = "prompt";
  job.choices_per_prompt = read_choice_count(body);
  if (const Field logprobs = body["logprobs"]; !logprobs.is_among("[false]")) {
    job.options.top_logprobs = logprobs.integer(0, kMaxTopLogprobs);
  }
  const RequestedOutput output = read_output(body);
  check_ignore_eos(job, {.output = output.format});
  read_prompts(request, call, body);
  check_other_fields(call, body, FieldTable::kGeneration);
  set_raw_format(job, call, output.format, output.field);
  return request;
}

int64_t count_characters(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

class CompletionWriter final : public ChoicesWriter {
 public:
  CompletionWriter(const Call& call, const CompletionRequest& request)
      : ChoicesWriter(call, request.job, {"cmpl-", "text_completion", "text_completion"}),
        request_(request),
        progress_(request.job.prompts.size() * request.job.choices_per_prompt) {}

  void on_text(const Choice& choice, std::string_view text) override {
    emit_chunk(piece(choice, text, nullptr));
  }

  void on_choice_end(const Choice& choice) override {
    emit_chunk(piece(choice, "", finish_reason(choice)));
  }

 private:
  // What has been sent of a choice.
  struct Progress {
    bool started = false;
    size_t tokens = 0;
    int64_t characters = 0;
  };

  // The columns of a `logprobs` object.
  struct Scores {
    JsonText tokens = json_array();
    JsonText logprobs = json_array();
    JsonText alternatives = json_array();
    JsonText offsets = json_array();
  };

  JsonText whole_choice(const Choice& choice) override {
    return piece(choice, choice.joined(Block::Kind::kText), finish_reason(choice));
  }

  JsonText empty_chunk(const Choice& choice) override {
    return json_object({{"index", choice.index}, {"text", ""}, {"finish_reason", nullptr}});
  }

  // `text`, after the echo if that is still to be sent, with the tokens that have not been.
  JsonText piece(const Choice& choice, std::string_view text, const JsonText& reason) {
    Progress& progress = progress_[choice.index];
    const size_t prompt = choice.index / request_.job.choices_per_prompt;
    const bool echoes = !std::exchange(progress.started, true) && !request_.echoes.empty();
    JsonText result =
        json_object({{"index", choice.index},
                     {"text", echoes ? request_.echoes[prompt] + std::string(text) : text},
                     {"finish_reason", reason}});
    const auto unsent = choice.tokens_since(progress.tokens);
    if (request_.return_token_ids) {
      JsonText ids = json_array();
      for (const ScoredToken& scored : unsent) ids.push(scored.token);
      result.set("token_ids", ids);
    }
    if (!request_.job.options.top_logprobs) return result.set("logprobs", nullptr);

    Scores scores;
    if (echoes) add_prompt(scores, progress, prompt, choice.prompt_scores);
    for (const ScoredToken& scored : unsent) add_scored(scores, progress, scored);
    return result.set("logprobs", json_object({{"tokens", scores.tokens},
                                               {"token_logprobs", scores.logprobs},
                                               {"top_logprobs", scores.alternatives},
                                               {"text_offset", scores.offsets}}));
  }

  void add_prompt(Scores& scores, Progress& progress, size_t prompt,
                  const std::vector<ScoredToken>& scored_tokens) const {
    // Offsets count back from the echo's end, since a tokenizer adds to the start: BOS, a space.
    const std::vector<Token>& tokens = request_.job.prompts[prompt];
    progress.characters = count_characters(request_.echoes[prompt]);
    for (const Token token : tokens)
      progress.characters -= count_characters(token_bytes(call_.model, token));
    add_row(scores, progress, tokens.front(), nullptr, nullptr);
    for (const ScoredToken& scored : scored_tokens) add_scored(scores, progress, scored);
  }

  // The alternatives always include the token itself.
  void add_scored(Scores& scores, Progress& progress, const ScoredToken& scored) const {
    JsonText alternatives = json_object();
    std::set<std::string> labels;
    const auto add = [&](Token token, float logprob) {
      const auto [label, is_new] = labels.insert(token_label(call_.model, token));
      if (is_new) alternatives.set(*label, finite_logprob(logprob));
    };
    for (const auto& [token, logprob] : scored.alternatives) add(token, logprob);
    add(scored.token, scored.logprob);
    add_row(scores, progress, scored.token, finite_logprob(scored.logprob), alternatives);
  }

  void add_row(Scores& scores, Progress& progress, Token token, const JsonText& logprob,
               const JsonText& alternatives) const {
    scores.tokens.push(token_label(call_.model, token));
    scores.logprobs.push(logprob);
    scores.alternatives.push(alternatives);
    scores.offsets.push(std::max<int64_t>(0, progress.characters));
    progress.characters += count_characters(token_bytes(call_.model, token));
  }

  const CompletionRequest& request_;
  std::vector<Progress> progress_;
};

}  // namespace

void serve_completions(const Call& call) {
  const CompletionRequest request = read_request(call, call.body);
  CompletionWriter writer(call, request);
  generate(call, request.job, writer);
}

void serve_completions_render(const Call& call) {
  const CompletionRequest request = read_request(call, call.body);
  JsonText prompts = json_array();
  for (const std::vector<Token>& prompt : request.job.prompts) {
    prompts.push(json_object({{"token_ids", token_ids_json(prompt)}}));
  }
  call.respond(prompts);
}

}  // namespace hf2q::server
