// Times a whole cycle of speculative decoding, a draft and the step that verifies it, in plain
// decode steps. It needs no trained weights, and so says nothing of how many tokens are accepted.
//
//   draft_cycle MODEL.gguf DRAFTER.gguf [DEPTH...]
#include <cstdlib>

#include "base/log.h"
#include "engine/quantile.h"
#include "engine/scheduler/scheduler.h"
#include "runtime/device.h"
#include "runtime/drafters.h"
#include "runtime/open_model.h"
#include "self_check/child.h"

namespace hf2q {
namespace {

constexpr int kSteps = 48;
constexpr int kRounds = 5;
constexpr int kDrafted = 7;

// Enough for every draft to be accepted.
constexpr int kReplyRoom = (kSteps + 4) * (kDrafted + 1);

// Its drafts cost nothing, which leaves the time that verifying takes.
class FreeDrafter final : public Drafter {
 public:
  int reach() const override { return kDrafted; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& /*room*/) override {
    return {std::vector<Token>(requests.front().maximum, 1)};
  }
};

// Of one greedy request, on the engine's own scheduler.
double seconds_per_step(CompiledModel& model, std::unique_ptr<Drafter> drafter, int depth) {
  const bool drafts = drafter != nullptr;
  SchedulerOptions options;
  if (drafts)
    options.speculation = std::make_unique<Speculation>(std::move(drafter), false, kDrafted + 1);
  Scheduler scheduler(model, std::move(options));
  GenerationRequest request = {.sampling = {.temperature = 0}, .max_tokens = kReplyRoom};
  for (int i = 0; i < depth; ++i) request.prompt.push_back(i % model.vocabulary);
  scheduler.add(0, std::move(request), {});
  while (scheduler.statistics().generated_tokens < 2 && scheduler.step()) continue;
  scheduler.drain();

  const EngineStatistics before = scheduler.statistics();
  const Clock::time_point began = Clock::now();
  for (int launched = 0; launched < kSteps; ++launched) {
    if (drafts) scheduler.drain();
    scheduler.step();
  }
  scheduler.drain();
  const double seconds = seconds_between(began, Clock::now());
  const EngineStatistics after = scheduler.statistics();
  const auto drafted = after.drafted_tokens - before.drafted_tokens;
  if (after.steps - before.steps != kSteps || drafted != (drafts ? kSteps * kDrafted : 0))
    throw Error("{} steps drafted {} tokens", after.steps - before.steps, drafted);
  return seconds / kSteps;
}

void run(const std::vector<std::string>& words) {
  if (words.size() < 2) throw UsageError("usage: draft_cycle MODEL.gguf DRAFTER.gguf [DEPTH...]");
  std::vector<int> depths;
  for (const std::string& word : std::span(words).subspan(2))
    depths.push_back(std::max(std::stoi(word), 1));
  if (depths.empty()) depths = {512};
  const RuntimeOptions options = {
      .model = words[0], .context = std::ranges::max(depths) + kReplyRoom, .draft_model = words[1]};
  ModelFile file = open_model(options);
  const std::unique_ptr<DrafterSpec> spec = attach_drafter(file, options);
  if (!file.drafter) throw UsageError("{} is not a trained drafter", words[1]);
  const DeviceChoice device =
      choose_device(file, options, {.tentative = kMaxDraftedTokens}, spec.get());
  CompiledModel drafting = compile_model(file, device.backend, device.limits);
  file.graph = without_drafter(file.graph);
  Limits limits = device.limits;
  limits.state.pages.resize(file.graph.state.groups.size());
  CompiledModel plain = compile_model(file, device.backend, limits);

  for (const int depth : depths) {
    std::vector<double> steps;
    std::vector<double> verifying;
    std::vector<double> cycles;
    for (int round = 0; round < kRounds; ++round) {
      steps.push_back(seconds_per_step(plain, nullptr, depth));
      verifying.push_back(seconds_per_step(plain, std::make_unique<FreeDrafter>(), depth));
      cycles.push_back(seconds_per_step(drafting, spec->compile(drafting), depth));
    }
    const double step = quantile(steps, 0.5);
    fmt::print(
        "at depth {}, a plain step takes {:.2f} ms; in such steps, verifying {} tokens takes "
        "{:.2f}, "
        "and a whole cycle {:.2f}\n",
        depth, step * 1e3, kDrafted + 1, quantile(verifying, 0.5) / step,
        quantile(cycles, 0.5) / step);
  }
}

}  // namespace
}  // namespace hf2q

int main(int argc, char** argv) {
  try {
    hf2q::self_check::serve_if_child(argc, argv);
    hf2q::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    hf2q::log::error("{}", error.what());
    return 1;
  }
}
