#include "server/protocols/options.h"

#include <algorithm>
#include <charconv>
#include <climits>

#include "text/tokenizer/tokenizer.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxStopStrings = 64;
constexpr size_t kMaxStopBytes = 1024;

std::vector<std::pair<Token, float>> read_logit_bias(const Field& field, int vocabulary) {
  std::vector<std::pair<Token, float>> biases;
  for (const auto& [key, bias] : field.members()) {
    Token token = -1;
    const char* end = key.data() + key.size();
    if (std::from_chars(key.data(), end, token).ptr != end || token < 0 || token >= vocabulary) {
      field.fail(fmt::format("must have token ids from 0 to {} as keys, but has {}", vocabulary - 1,
                             json_quote(key.substr(0, 64))));
    }
    biases.emplace_back(token, static_cast<float>(*bias.required().number(-100, 100)));
  }
  return biases;
}

SamplingOptions read_sampling(const Field& body, const ServedModel& model) {
  SamplingOptions sampling = model.sampling;
  const auto read = [&](std::string_view key, float& target, double least, double most) {
    target = static_cast<float>(body[key].number(least, most).value_or(target));
  };
  read("temperature", sampling.temperature, 0, 2);
  read("top_p", sampling.top_p, 0, 1);
  read("min_p", sampling.min_p, 0, 1);
  read("frequency_penalty", sampling.frequency_penalty, -2, 2);
  read("presence_penalty", sampling.presence_penalty, -2, 2);
  read("repetition_penalty", sampling.repetition_penalty, 0.01, 10);
  // Both -1 and 0 are in use for "no limit".
  if (const auto top_k = body["top_k"].integer(-1, INT_MAX)) {
    sampling.top_k = std::max(0, static_cast<int>(*top_k));
  }
  sampling.seed = body["seed"].integer(INT64_MIN, INT64_MAX);
  sampling.logit_bias = read_logit_bias(body["logit_bias"], model.generator->vocabulary());
  return sampling;
}

// An object, or a string that holds one.
OutputFormat schema_output(const Field& schema) {
  return {OutputFormat::Kind::kJsonSchema, schema.is_text() ? schema.text() : schema.object_json()};
}

OutputFormat choice_output(const Field& choices) {
  OutputFormat output{OutputFormat::Kind::kChoice};
  for (const Field& choice : choices.items()) output.choices.push_back(choice.text());
  return output;
}

// vllm-router adds these to each request that it forwards. Each is taken only with the value that
// says what this server does anyway.
void check_router_defaults(const Field& body) {
  constexpr std::pair<std::string_view, bool> kDefaults[] = {
      {"no_stop_trim", false},      {"return_hidden_states", false}, {"skip_special_tokens", true},
      {"separate_reasoning", true}, {"stream_reasoning", true},      {"include_reasoning", true}};
  for (const auto& [key, value] : kDefaults) {
    if (body[key].boolean().value_or(value) != value) {
      body[key].fail(fmt::format("can only be {}", value), "unsupported_parameter");
    }
  }
}

}  // namespace

Job read_job(const Call& call, const Field& body) {
  body["model"].text_or("");  // it has chosen the model already, but must be text
  check_router_defaults(body);
  Job job{.options = {.sampling = read_sampling(body, call.model)},
          .ignore_eos = body["ignore_eos"].boolean().value_or(false),
          .stream = body["stream"].boolean().value_or(false)};
  if (call.model.tokenizer && !job.ignore_eos) {
    const auto stops = call.model.tokenizer->stop_tokens();
    job.options.stop_tokens.assign(stops.begin(), stops.end());
  }
  return job;
}

std::optional<int> read_max_tokens(const Field& body, int least) {
  const auto older = body["max_tokens"].integer(least, INT_MAX);
  const auto newer = body["max_completion_tokens"].integer(least, INT_MAX);
  if (older && newer && older != newer)
    body["max_tokens"].fail("differs from max_completion_tokens");
  return newer ? newer : older;
}

std::vector<std::string> read_stop_strings(const Field& field) {
  std::vector<std::string> stops;
  for (const Field& stop : field.is_text() ? std::vector{field} : field.items()) {
    stops.push_back(stop.text());
    if (stops.back().empty() || stops.back().size() > kMaxStopBytes) {
      stop.fail(fmt::format("must be from 1 to {} bytes long", kMaxStopBytes));
    }
  }
  if (stops.size() > kMaxStopStrings) {
    field.fail(fmt::format("must have at most {} strings", kMaxStopStrings));
  }
  return stops;
}

void read_thinking(Conversation& conversation, const Call& call, const Field& body,
                   const Field& effort, const Field& budget) {
  ThinkingOptions& thinking = conversation.thinking;
  thinking.enabled = body["hf2q_enable_thinking"].boolean();
  if (effort) {
    thinking.effort = effort.one_of({"none", "minimal", "low", "medium", "high", "xhigh", "max"});
  }
  thinking.budget = budget.integer(0, INT_MAX);
  thinking.default_budget = call.settings.default_thinking_budget;
  if (const Field arguments = body["chat_template_kwargs"]) {
    conversation.template_arguments = arguments.object_json();
  }
}

OutputFormat read_typed_output(const Field& format, const Field& schema) {
  if (!format) return {};
  const std::string type = format["type"].one_of({"text", "json_object", "json_schema"});
  if (type == "text") return {};
  // llama.cpp's clients put a schema beside the type "json_object".
  if (type == "json_schema" || schema) return schema_output(schema);
  return {OutputFormat::Kind::kJsonObject};
}

RequestedOutput read_output(const Field& body) {
  using Kind = OutputFormat::Kind;
  RequestedOutput output;
  const auto ask = [&](const Field& field, OutputFormat format) {
    if (format.kind == Kind::kText) return;
    if (!output.field.empty()) field.fail(fmt::format("cannot be used with {}", output.field));
    output = {std::move(format), field.path()};
  };
  const Field format = body["response_format"];
  const Field wrapper = format["json_schema"] ? format["json_schema"] : format;
  ask(format, read_typed_output(format, wrapper["schema"]));
  if (const Field field = body["json_schema"]) ask(field, schema_output(field));
  if (const Field field = body["grammar"]) ask(field, {Kind::kGbnf, field.text()});

  const Field structured = body["structured_outputs"];
  if (const Field field = structured["json"]) ask(field, schema_output(field));
  if (const Field field = structured["regex"]) ask(field, {Kind::kRegex, field.text()});
  if (const Field field = structured["grammar"]) ask(field, {Kind::kGbnf, field.text()});
  if (const Field field = structured["choice"]) ask(field, choice_output(field));
  structured.refuse_unread();
  return output;
}

void check_ignore_eos(const Job& job, const Conversation& conversation) {
  if (job.ignore_eos &&
      (conversation.output.kind != OutputFormat::Kind::kText || !conversation.tools.empty())) {
    throw HttpError(400, "ignore_eos cannot be used with tools or an output format", "",
                    "ignore_eos");
  }
}

}  // namespace hf2q::server
