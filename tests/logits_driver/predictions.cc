#include "logits_driver/predictions.h"

#include <cstdio>

#include "engine/scheduler/scheduler.h"
#include "engine/speculation/mtp.h"
#include "runtime/memory_plan.h"

namespace hf2q {
namespace {

constexpr uint64_t kPrintedSeed = 1;

void print(std::span<const float> values) {
  std::fwrite(values.data(), sizeof(float), values.size(), stdout);
}

class PrintingProgram final : public Program {
 public:
  explicit PrintingProgram(std::unique_ptr<Program> program) : program_(std::move(program)) {}

  void submit(const Step& step) override {
    step_ = step;
    step_.keep_logits = true;
    program_->submit(step_);
  }

  StepResult drain() override {
    const StepResult result = program_->drain();
    if (step_.output_count() == 0) return result;
    print(std::array{static_cast<float>(step_.index(0)), static_cast<float>(step_.tokens[0])});
    print(result.logits);
    return result;
  }

  std::vector<StageTime> profile(const Step& step) override { return program_->profile(step); }
  std::vector<Residence> residences() const override { return program_->residences(); }
  StateMemory state_memory() override { return program_->state_memory(); }

 private:
  std::unique_ptr<Program> program_;
  Step step_;
};

// Drafts for the first request alone, and with long pauses, in which the head's KV update piles up.
class PausingDrafter final : public Drafter {
 public:
  explicit PausingDrafter(std::unique_ptr<Drafter> drafter) : drafter_(std::move(drafter)) {}

  int reach() const override { return drafter_->reach(); }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests) override {
    std::vector<std::vector<Token>> drafts = drafter_->propose(requests);
    const bool pauses = ++calls_ % 20 >= 9;
    for (size_t i = 0; i < drafts.size(); ++i) {
      if (pauses || requests[i].sampling->seed != kPrintedSeed) drafts[i].clear();
    }
    return drafts;
  }

  void fill_in(Step& step, std::span<const int> drafted) override {
    drafter_->fill_in(step, drafted);
  }

 private:
  std::unique_ptr<Drafter> drafter_;
  int calls_ = 0;
};

}  // namespace

void print_predictions(const ModelFile& file, const std::shared_ptr<Backend>& backend,
                       const std::vector<Token>& prompt) {
  const Graph& head = file.mtp_head.value();
  const Demand demand{
      .workload = {
          .context = 200, .step_rows = 24, .sequences = 2, .snapshots = 4, .tentative = 12}};
  const Limits limits = plan_memory(file.graph, *backend, demand, {.bytes = UINT32_MAX}).value();
  CompiledModel model = compile_model(file, backend, limits);
  auto program = std::make_unique<PrintingProgram>(
      backend->compile(head, mtp_limits(file.graph, head, limits)));
  auto drafter = std::make_unique<PausingDrafter>(
      attach_mtp_head(model, file.graph, head, std::move(program)));
  Scheduler scheduler(model, {true, std::make_unique<Speculation>(std::move(drafter), false)});

  scheduler.add(0, {.prompt = {1, 2, 3}, .sampling = {.temperature = 0}, .max_tokens = 45}, {});

  // So hot that the two samples' common noise makes some guesses right, though the head is random.
  std::vector<float> reply;
  scheduler.add(
      1, {.prompt = prompt, .sampling = {.temperature = 2, .seed = kPrintedSeed}, .max_tokens = 70},
      {.on_token = [&](const ScoredToken& next) {
        reply.push_back(static_cast<float>(next.token));
      }});
  while (scheduler.step()) {
  }
  reply.resize(2 + model.vocabulary, -1);
  print(reply);
}

}  // namespace hf2q
