#include "logits_driver/predictions.h"

#include <cstdio>

#include "engine/memory_plan.h"
#include "engine/prediction.h"
#include "engine/scheduler.h"

namespace hf2q {
namespace {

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

}  // namespace

void print_predictions(const ModelFile& file, const std::shared_ptr<Backend>& backend,
                       const std::vector<Token>& prompt) {
  const Graph& head = file.prediction_head.value();
  const Demand demand{
      .workload = {.context = 200, .step_rows = 24, .snapshots = 4, .tentative = 4}};
  const Limits limits = plan_memory(file.graph, *backend, demand, {.bytes = UINT32_MAX}).value();
  CompiledModel model = compile_model(file, backend, limits);
  auto program = std::make_unique<PrintingProgram>(
      backend->compile(head, head_limits(file.graph, head, limits)));
  auto drafter = attach_prediction_head(model, file.graph, head, std::move(program));
  Scheduler scheduler(model, {true, std::make_unique<Speculation>(std::move(drafter), false)});

  // So hot that the two draws' common noise makes some guesses right, though the head is random.
  std::vector<float> reply;
  scheduler.add(1, {.prompt = prompt, .sampling = {.temperature = 2, .seed = 1}, .max_tokens = 30},
                {.on_token = [&](const ScoredToken& next) {
                  reply.push_back(static_cast<float>(next.token));
                }});
  while (scheduler.step()) {
  }
  reply.resize(2 + model.vocabulary, -1);
  print(reply);
}

}  // namespace hf2q
