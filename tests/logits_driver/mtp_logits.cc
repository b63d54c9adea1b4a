#include "logits_driver/mtp_logits.h"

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

class PrintingProgram final : public ProgramWrapper {
 public:
  using ProgramWrapper::ProgramWrapper;

  void launch(const Step& step) override {
    step_ = &step;
    ProgramWrapper::launch(step);
  }

  void sample(std::span<const SampleRequest> requests) override {
    std::vector<SampleRequest> keeping(requests.begin(), requests.end());
    for (SampleRequest& request : keeping) request.keep_logits = true;
    ProgramWrapper::sample(keeping);
  }

  StepResult complete() override {
    const StepResult result = ProgramWrapper::complete();
    if (result.samples.empty()) return result;
    print(std::array{static_cast<float>(step_->index(0)), static_cast<float>(step_->tokens[0])});
    print(result.logits);
    return result;
  }

 private:
  const Step* step_ = nullptr;
};

// Drafts for the first request alone, and with long pauses, in which the head's KV update piles up.
class PausingDrafter final : public Drafter {
 public:
  explicit PausingDrafter(std::unique_ptr<Drafter> drafter)
      : Drafter(drafter->needs()), drafter_(std::move(drafter)) {}

  int reach() const override { return drafter_->reach(); }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& room) override {
    std::vector<DraftRequest> allowed(requests.begin(), requests.end());
    const bool pauses = ++calls_ % 20 >= 9;
    for (DraftRequest& request : allowed) {
      if (pauses || request.sampling->seed != kPrintedSeed) request.maximum = 0;
    }
    return drafter_->propose(allowed, room);
  }

  void follow(const Step& step, std::span<const float> taps) override {
    drafter_->follow(step, taps);
  }

 private:
  std::unique_ptr<Drafter> drafter_;
  int calls_ = 0;
};

}  // namespace

void print_mtp_logits(const ModelFile& file, const std::shared_ptr<Backend>& backend,
                      const std::vector<Token>& prompt) {
  const Graph& head = file.mtp_head.value();
  const Demand demand{
      .workload = {
          .context = 200, .step_rows = 24, .sequences = 2, .snapshots = 4, .tentative = 12}};
  const Limits limits = plan_memory(file.graph, {{Seat{backend, {UINT32_MAX}}}}, demand).value();
  CompiledModel model = compile_model(file, backend, limits);
  CompiledModel compiled = compile_graph(file.gguf, head, backend, mtp_limits(file, limits));
  compiled.program = std::make_unique<PrintingProgram>(std::move(compiled.program));
  auto drafter =
      std::make_unique<PausingDrafter>(make_mtp_drafter(file, limits, std::move(compiled)));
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
