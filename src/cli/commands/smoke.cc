// `hf2q smoke`: does this model run properly on this device?
#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/report.h"
#include "engine/evaluation.h"
#include "engine/scheduler/scheduler.h"
#include "resolve/resolve_model.h"
#include "runtime/open_model.h"

namespace hf2q {
namespace {

constexpr std::string_view kPrompt = "The quick brown fox jumps over the lazy dog, and then it";
constexpr int kContext = 64;
constexpr int kPromptTokens = 12;
constexpr int kNewTokens = 12;

// Rounded activations cost a hundredth or two. A wrong kernel costs whole nats.
constexpr double kMaxDivergence = 0.1;

struct SmokeFlags {
  EngineFlags engine;
  bool json = false;
};

std::vector<Token> prompt_for(const ModelFile& file) {
  std::vector<Token> tokens;
  if (file.tokenizer) tokens = file.tokenizer->encode(kPrompt, {.add_special = true});
  while (tokens.size() < kPromptTokens) {
    tokens.push_back(static_cast<Token>(tokens.size() * 37 % file.facts.vocabulary));
  }
  tokens.resize(kPromptTokens);
  return tokens;
}

std::vector<Token> continued(CompiledModel& model, std::vector<Token> tokens) {
  std::string failure;
  Scheduler scheduler(model, {});
  scheduler.add(0, {.prompt = tokens, .sampling = {.temperature = 0}, .max_tokens = kNewTokens},
                {.on_token = [&](const ScoredToken& next) { tokens.push_back(next.token); },
                 .on_end = [&](const GenerationEnd& end) { failure = end.error; }});
  while (scheduler.step()) {
  }
  if (!failure.empty()) throw Error("{}", failure);
  return tokens;
}

void smoke(const SmokeFlags& flags, const GlobalOptions& global) {
  RuntimeOptions engine = runtime_options(flags.engine, global);
  engine.context = engine.context.value_or(kContext);
  if (*engine.context < kContext) throw UsageError("--ctx must be {} or more", kContext);
  ModelFile file = open_model(resolve_files(engine));
  CompiledModel model = place_and_compile(file, engine);
  const std::vector<Token> tokens = continued(model, prompt_for(file));

  CompiledModel reference =
      place_and_compile(file, {.devices = {{DeviceKind::kReference}}, .context = kContext});
  Evaluation evaluation(model, &reference);
  evaluation.add(tokens, 1);
  const Agreement agreement = *evaluation.quality().agreement;
  const bool passed = agreement.mean_kl <= kMaxDivergence;

  Report report;
  report.text("device", model.backend->description());
  if (file.tokenizer) report.text("text", file.tokenizer->decode(tokens));
  report.number("mean_kl", agreement.mean_kl, 6);
  report.number("top1_agreement", agreement.top1, 4);
  report.flag("passed", passed);
  report.print(flags.json);
  if (!passed) {
    throw Error("{} is too far from the reference back end: a mean KL divergence above {}",
                model.backend->description(), kMaxDivergence);
  }
}

}  // namespace

Command smoke_command() {
  const auto flags = std::make_shared<SmokeFlags>();
  return {.name = "smoke",
          .summary = "Generate a few tokens, and compare this device with the reference back end",
          .example = "hf2q smoke model.gguf --device cuda",
          .flags = joined(model_flags(flags->engine), {{"--json", "Print JSON", &flags->json}}),
          .run = [flags](const GlobalOptions& global) { smoke(*flags, global); }};
}

}  // namespace hf2q
