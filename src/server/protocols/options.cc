#include "server/protocols/options.h"

#include <algorithm>
#include <charconv>
#include <climits>

#include "server/protocols/fields.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxStopStrings = 64;
constexpr size_t kMaxStopBytes = 1024;
constexpr size_t kMaxStopTokens = 256;
constexpr size_t kMaxSaltBytes = 1024;

// llama.cpp bans a token with `false`.
float read_bias(const Field& bias) {
  if (bias.is_among("[false]")) return -100;
  return static_cast<float>(*bias.required().number(-100, 100));
}

// OpenAI's map from ids, or llama.cpp's list of pairs.
std::vector<std::pair<Token, float>> read_logit_bias(const Field& field, int vocabulary) {
  std::vector<std::pair<Token, float>> biases;
  if (field.is_array()) {
    for (const Field& entry : field.items()) {
      const std::vector<Field> pair = entry.items();
      if (pair.size() != 2) entry.fail("must be a token id and its bias");
      biases.emplace_back(*pair[0].required().integer(0, vocabulary - 1), read_bias(pair[1]));
    }
    return biases;
  }
  for (const auto& [key, bias] : field.members()) {
    Token token = -1;
    const char* end = key.data() + key.size();
    if (std::from_chars(key.data(), end, token).ptr != end || token < 0 || token >= vocabulary) {
      field.fail(fmt::format("must have token ids from 0 to {} as keys, but has {}", vocabulary - 1,
                             json_quote(key.substr(0, 64))));
    }
    biases.emplace_back(token, read_bias(bias));
  }
  return biases;
}

// Absent for -1, with which llama.cpp, vLLM and Ollama say "no limit".
std::optional<int> read_limit(const Field& field, int min) {
  if (field.is_among("[-1]")) return std::nullopt;
  return field.integer(min, INT_MAX);
}

Field repetition_window_field(const Field& body) {
  return spelt(body, {"repeat_last_n", "repetition_context_size"});
}

// LiteLLM gives Ollama OpenAI's frequency penalty under this name, so 0 there means none.
std::optional<double> read_repetition_penalty(const Field& body) {
  const Field field = spelt(body, {"repetition_penalty", "repeat_penalty", "rep_pen"});
  if (field.path() == "options.repeat_penalty" && field.is_among("[0]")) return 1;
  return field.number(0.01, 10);
}

SamplingSettings read_sampling_settings(const Field& body) {
  SamplingSettings asked{.temperature = spelt(body, {"temperature"}).number(0, 2),
                         .top_k = spelt(body, {"top_k"}).integer(-1, INT_MAX),
                         .top_p = spelt(body, {"top_p"}).number(0, 1),
                         .min_p = spelt(body, {"min_p"}).number(0, 1),
                         .repetition_penalty = read_repetition_penalty(body)};
  if (asked.top_k == -1) asked.top_k = 0;
  if (body["do_sample"].boolean() == false) asked.temperature = 0;
  // -1 asks for a random one.
  if (const Field seed = spelt(body, {"seed", "random_seed"}); !seed.is_among("[-1]")) {
    asked.seed = seed.integer(INT64_MIN, INT64_MAX);
  }
  return asked;
}

SamplingOptions read_sampling(const Call& call, const Field& body) {
  SamplingOptions sampling = read_sampling_settings(body)
                                 .over(call.settings.sampling)
                                 .over(call.model.sampling)
                                 .resolved();
  const auto penalty = [&](std::string_view name) {
    return static_cast<float>(spelt(body, {name}).number(-2, 2).value_or(0));
  };
  sampling.frequency_penalty = penalty("frequency_penalty");
  sampling.presence_penalty = penalty("presence_penalty");
  sampling.repetition_window = read_limit(repetition_window_field(body), 0);
  sampling.logit_bias = read_logit_bias(body["logit_bias"], call.model.generator->vocabulary());
  return sampling;
}

std::optional<int> read_max_tokens(const Field& body, int min) {
  std::vector<Field> limits =
      spellings(body, {"max_tokens", "max_completion_tokens", "max_output_tokens", "max_new_tokens",
                       "n_predict", "num_predict"});
  // -2 is "until the context is full", which is where a reply with no limit ends too.
  std::erase_if(limits, [](const Field& limit) { return limit.is_among("[-1, -2]"); });
  if (limits.empty()) return std::nullopt;
  return agreed(limits).integer(min, INT_MAX);
}

// One string or an array of them.
std::vector<std::string> read_stop_strings(const Field& body) {
  std::vector<std::string> stops;
  for (const Field& field : spellings(body, {"stop", "stop_sequences"})) {
    for (const Field& stop : field.is_text() ? std::vector{field} : field.items()) {
      std::string text = stop.text();
      if (text.size() > kMaxStopBytes) {
        stop.fail(fmt::format("must be at most {} bytes long", kMaxStopBytes));
      }
      if (!text.empty()) stops.push_back(std::move(text));
    }
    if (stops.size() > kMaxStopStrings) {
      field.fail(fmt::format("must have at most {} strings", kMaxStopStrings));
    }
  }
  return stops;
}

std::vector<Token> read_stop_tokens(const Call& call, const Field& field, bool ignore_eos) {
  std::vector<Token> stops;
  if (field) stops = field.indices(call.model.generator->vocabulary());
  if (stops.size() > kMaxStopTokens) {
    field.fail(fmt::format("must have at most {} ids", kMaxStopTokens));
  }
  if (call.model.tokenizer && !ignore_eos) {
    const auto own = call.model.tokenizer->stop_tokens();
    stops.insert(stops.end(), own.begin(), own.end());
  }
  return stops;
}

}  // namespace

ReplyJob read_job(const Call& call, const Field& body, int min_limit) {
  body["model"].text_or("");  // it has chosen the model already, but must be text
  ReplyJob job{.stop_strings = read_stop_strings(body),
               .ignore_eos = spelt(body, {"ignore_eos", "ban_eos_token"}).boolean().value_or(false),
               .stream = body["stream"].boolean().value_or(false),
               .stream_usage = body["stream_options"]["include_usage"].boolean().value_or(false)};
  if (const Field limit = body["truncate_prompt_tokens"]) {
    job.max_prompt_tokens = read_limit(limit, 1).value_or(INT_MAX);
  }
  GenerationRequest& options = job.options;
  options.sampling = read_sampling(call, body);
  options.max_tokens = read_max_tokens(body, min_limit);
  options.min_tokens = static_cast<int>(spelt(body, {"min_tokens", "min_new_tokens"})
                                            .integer(0, options.max_tokens.value_or(INT_MAX))
                                            .value_or(0));
  options.stop_tokens = read_stop_tokens(call, body["stop_token_ids"], job.ignore_eos);
  options.cache_salt = read_cache_salt(body);
  return job;
}

ReplyJob read_llama_job(const Call& call, const Field& body) {
  ReplyJob job = read_job(call, body, 0);
  if (!repetition_window_field(body))
    job.options.sampling.repetition_window = kLlamaRepetitionWindow;
  return job;
}

std::string read_cache_salt(const Field& body) {
  std::string salt = body["cache_salt"].text_or("");
  if (salt.size() > kMaxSaltBytes) {
    body["cache_salt"].fail(fmt::format("must be at most {} bytes long", kMaxSaltBytes));
  }
  return body["cache_prompt"].boolean() == false ? make_id("") : salt;
}

int read_choice_count(const Field& body) {
  const auto count =
      static_cast<int>(spelt(body, {"n", "n_cmpl"}).integer(1, kMaxChoices).value_or(1));
  if (body["best_of"].integer(1, kMaxChoices) > count) {
    body["best_of"].fail("must not be more than n", "unsupported_parameter");
  }
  return count;
}

void check_choice_count(const ReplyJob& job, size_t prompts, const Field& field) {
  if (prompts * job.choices_per_prompt > kMaxChoices) {
    field.fail(fmt::format("and n ask for more than {} choices", kMaxChoices));
  }
}

void check_ignore_eos(const ReplyJob& job, const Conversation& conversation) {
  if (job.ignore_eos &&
      (conversation.output.kind != OutputFormat::Kind::kText || !conversation.tools.empty())) {
    throw HttpError(400, "ignore_eos cannot be used with tools or an output format", "",
                    "ignore_eos");
  }
}

}  // namespace hf2q::server
