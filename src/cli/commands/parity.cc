// `hf2q parity`: does this build, device or file still say what an earlier one said?
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/utf8.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "cli/flags/reply_flags.h"
#include "cli/parity_record.h"
#include "cli/report.h"
#include "resolve/resolve_model.h"
#include "runtime/load_model.h"
#include "runtime/one_reply.h"

namespace hf2q {
namespace {

const std::vector<std::string> kActions = {"capture", "check"};

constexpr int kDefaultTokens = 64;
constexpr double kDefaultTolerance = 0.1;

struct ParityFlags {
  std::string action;
  EngineFlags engine;
  std::string record;
  std::string prompt;
  std::string prompt_file;
  std::optional<int64_t> max_tokens;
  bool force = false;
  std::optional<double> tolerance;
  bool json = false;
};

// Holds a reply to the recorded tokens, so that one near tie does not spoil all that follows it.
class RecordedReply final : public TokenConstraint {
 public:
  explicit RecordedReply(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  std::unique_ptr<TokenConstraint> clone() const override {
    return std::make_unique<RecordedReply>(*this);
  }

  bool restricts() const override { return next_ < tokens_.size(); }
  void accept(Token /*token*/) override { ++next_; }

  void fill_mask(std::span<uint32_t> mask) override {
    std::ranges::fill(mask, 0);
    mask[tokens_[next_] / 32] = 1U << (tokens_[next_] % 32);
  }

 private:
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

std::vector<Token> tokens_of(const LoadedModel& model, const std::string& prompt) {
  return model.tokenizer->encode(prompt, {.add_special = true});
}

std::vector<ScoredToken> continue_greedily(const LoadedModel& model,
                                           const std::vector<Token>& prompt, int count,
                                           std::shared_ptr<TokenConstraint> constraint) {
  if (std::ssize(prompt) + count > model.settings.context) {
    throw InputError("a prompt of {} tokens and {} more do not fit in a context of {}",
                     prompt.size(), count, model.settings.context);
  }
  std::vector<ScoredToken> reply;
  run_one_reply(*model.generator,
                {.prompt = prompt,
                 .sampling = {.temperature = 0},
                 .max_tokens = count,
                 .top_logprobs = 1,
                 .constraint = std::move(constraint)},
                [&](const ScoredToken& next) { reply.push_back(next); });
  return reply;
}

LoadedModel load(const ParityFlags& flags, const GlobalOptions& global) {
  RuntimeOptions options = for_one_reply(resolve_files(runtime_options(flags.engine, global)));
  options.fix_arithmetic();
  return load_text_generator(options);
}

void capture(const ParityFlags& flags, const GlobalOptions& global) {
  if (flags.tolerance) throw UsageError("--tolerance is for `hf2q parity check`");
  if (std::filesystem::exists(flags.record) && !flags.force) {
    throw UsageError("{} exists; --force replaces it", flags.record);
  }
  ParityRecord record{.prompt = read_prompt(flags.prompt, flags.prompt_file)};
  if (valid_utf8_prefix(record.prompt) < record.prompt.size())
    throw InputError("the prompt is not UTF-8");
  const LoadedModel model = load(flags, global);
  record.model = model.path.filename().string();
  record.device = model.settings.device;
  record.prompt_tokens = tokens_of(model, record.prompt);
  const auto count = static_cast<int>(flags.max_tokens.value_or(kDefaultTokens));
  for (const ScoredToken& next : continue_greedily(model, record.prompt_tokens, count, nullptr)) {
    record.tokens.push_back(next.token);
    record.logprobs.push_back(next.logprob);
  }
  write_parity_record(flags.record, record);

  Report report;
  report.text("record", flags.record);
  report.text("text", model.tokenizer->decode(record.tokens));
  report.print(flags.json);
}

void check_vocabulary(const LoadedModel& model, const ParityRecord& record) {
  if (tokens_of(model, record.prompt) != record.prompt_tokens) {
    throw Error("{} cuts the prompt into other tokens than {} did", model.path.string(),
                record.model);
  }
  for (const Token token : record.tokens) {
    if (token < 0 || token >= model.facts.vocabulary) {
      throw InputError("the record has token {}, which {} lacks", token, model.path.string());
    }
  }
}

void check(const ParityFlags& flags, const GlobalOptions& global) {
  if (!flags.prompt.empty() || !flags.prompt_file.empty() || flags.max_tokens || flags.force) {
    throw UsageError(
        "--prompt, --prompt-file, --max-tokens and --force are for `hf2q parity capture`");
  }
  const ParityRecord record = read_parity_record(flags.record);
  const LoadedModel model = load(flags, global);
  check_vocabulary(model, record);
  const std::vector<ScoredToken> reply =
      continue_greedily(model, record.prompt_tokens, static_cast<int>(record.tokens.size()),
                        std::make_shared<RecordedReply>(record.tokens));

  int same = 0;
  double worst = 0;
  size_t worst_place = 0;
  for (size_t i = 0; i < record.tokens.size(); ++i) {
    const ScoredToken& now = reply.at(i);
    const auto& [likeliest, its_logprob] = now.alternatives.at(0);
    same += likeliest == now.token;
    const double difference =
        std::max<double>(std::abs(now.logprob - record.logprobs[i]), its_logprob - now.logprob);
    if (std::isnan(worst) || difference <= worst) continue;
    worst = difference;
    worst_place = i;
  }
  const double tolerance = flags.tolerance.value_or(kDefaultTolerance);
  Report report;
  report.count("tokens", std::ssize(reply));
  report.count("same_tokens", same);
  report.number("largest_difference", worst, 6);
  report.flag("passed", worst <= tolerance);
  report.print(flags.json);
  if (!(worst <= tolerance)) {
    throw Error("token {} is {:.4f} nats from what {} gave on {}, and --tolerance is {}",
                worst_place + 1, worst, record.model, record.device, tolerance);
  }
}

}  // namespace

Command parity_command() {
  const auto flags = std::make_shared<ParityFlags>();
  const Flag action{
      .names = "ACTION", .help = "capture or check", .target = &flags->action, .words = kActions};
  return {
      .name = "parity",
      .summary = "Record a greedy reply, or check a later build, device or file against it",
      .example = "hf2q parity capture model.gguf --prompt 'Once upon a time' --record story.json",
      .flags = joined(
          joined({action}, model_flags(flags->engine)),
          {{"--record", "The file to write, or to check against", &flags->record},
           {"-p,--prompt", "To capture: the text to continue, with no chat template",
            &flags->prompt},
           {"--prompt-file", "The same, from a file, or from stdin with -", &flags->prompt_file},
           {"--max-tokens", "To capture: how many tokens (default: 64)", &flags->max_tokens, 1,
            1 << 24},
           {"--force", "To capture: replace an existing record", &flags->force},
           {"--tolerance", "To check: how far a log-probability may move (default: 0.1)",
            &flags->tolerance, 0, 1000},
           {"--json", "Print JSON", &flags->json}}),
      .run = [flags](const GlobalOptions& global) {
        const bool captures = choice_of("hf2q parity", flags->action, kActions) == 0;
        if (flags->record.empty()) throw UsageError("name the record's file with --record");
        captures ? capture(*flags, global) : check(*flags, global);
      }};
}

}  // namespace hf2q
