#include "logits_driver/draft_logits.h"

#include <cstdio>
#include <map>

#include "engine/scheduler/scheduler.h"
#include "runtime/memory_plan.h"

namespace hf2q {
namespace {

constexpr uint64_t kPrintedSeed = 1;

void print(std::span<const float> values) {
  std::fwrite(values.data(), sizeof(float), values.size(), stdout);
}

// Runs each draft a step at a time to see its logits, and checks that the back end's own way of
// queueing it gives the same tokens.
class WatchedProgram final : public ProgramWrapper {
 public:
  using ProgramWrapper::ProgramWrapper;

  std::vector<Token> draft(std::span<Step> steps,
                           std::span<const SampleRequest> requests) override {
    std::vector<SampleRequest> keeping(requests.begin(), requests.end());
    for (SampleRequest& request : keeping) request.keep_logits = true;
    std::vector<Step> copies(steps.begin(), steps.end());
    const std::vector<Token> expected = Program::draft(copies, keeping);

    copies.assign(steps.begin(), steps.end());
    std::vector<Token> queued = ProgramWrapper::draft(copies, requests);
    resolve(queued);
    if (queued != expected) throw Error("a queued draft has other tokens");
    return ProgramWrapper::draft(steps, requests);
  }

  void sample(std::span<const SampleRequest> requests) override {
    keys_.clear();
    for (const SampleRequest& request : requests) {
      if (request.keep_logits) keys_.push_back(request.params.key);
    }
    ProgramWrapper::sample(requests);
  }

  StepResult complete() override {
    const StepResult result = ProgramWrapper::complete();
    for (size_t i = 0; i < keys_.size(); ++i) {
      const size_t width = result.logits.size() / keys_.size();
      std::vector<float>& row = rows[keys_[i]] = {static_cast<float>(result.samples[i].token)};
      std::ranges::copy(result.logits.subspan(i * width, width), std::back_inserter(row));
    }
    return result;
  }

  std::map<uint64_t, std::vector<float>> rows;  // a token and its logits, by the key of their noise

 private:
  std::vector<uint64_t> keys_;
};

// Prints the drafts of one request. Their lengths vary, and there are long pauses between some.
class PrintingDrafter final : public Drafter {
 public:
  PrintingDrafter(const DraftFacts& facts, WatchedProgram& program)
      : drafter_(make_trained_drafter(facts, program)), program_(program) {}

  int reach() const override { return std::min(drafter_->reach(), 4); }
  bool needs_room() const override { return true; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& room) override {
    if (++calls_ % 26 >= 15) return std::vector<std::vector<Token>>(requests.size());
    std::vector<DraftRequest> varied(requests.begin(), requests.end());
    DraftRequest& shortened = varied[calls_ % varied.size()];
    if (calls_ % 3 == 0) shortened.maximum = std::min(shortened.maximum, 2);
    auto drafts = drafter_->propose(varied, room);
    for (const DraftRequest& request : varied) {
      const auto length = static_cast<int>(request.tokens.size());
      for (int i = 0; i < request.maximum && request.sampling->seed == kPrintedSeed; ++i) {
        print(std::array{static_cast<float>(length - 1)});
        print(program_.rows.at(sample_params(*request.sampling, length + i).key));
      }
    }
    return drafts;
  }

 private:
  std::unique_ptr<Drafter> drafter_;
  WatchedProgram& program_;
  size_t calls_ = 0;
};

}  // namespace

void print_draft_logits(const ModelFile& file, const std::shared_ptr<Backend>& backend,
                        const std::vector<Token>& prompt) {
  const Demand demand{
      .workload = {
          .context = 200, .step_rows = 24, .sequences = 2, .snapshots = 4, .tentative = 24}};
  const Limits limits = plan_memory(file.graph, {{Seat{backend, {UINT32_MAX}}}}, demand).value();
  CompiledModel model = compile_model(file, backend, limits);
  auto program = std::make_unique<WatchedProgram>(std::move(model.program));
  auto drafter = std::make_unique<PrintingDrafter>(file.drafter.value(), *program);
  model.program = std::move(program);
  Scheduler scheduler(model, {true, std::make_unique<Speculation>(std::move(drafter), false)});

  scheduler.add(0, {.prompt = {1, 2, 3}, .sampling = {.temperature = 0}, .max_tokens = 25}, {});

  // So hot that the two samples' common noise makes some guesses right, though the drafter is
  // random.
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
