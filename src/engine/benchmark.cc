#include "engine/benchmark.h"

#include <algorithm>
#include <random>

#include "base/interrupt.h"
#include "engine/quantile.h"
#include "engine/scheduler/scheduler.h"
#include "graph/expert_use.h"

namespace hf2q {
namespace {

void add_times(std::vector<StageTime>& totals, const std::vector<StageTime>& times) {
  for (const StageTime& time : times) {
    const auto total = std::find_if(totals.begin(), totals.end(),
                                    [&](const StageTime& one) { return one.name == time.name; });
    if (total == totals.end()) {
      totals.push_back(time);
    } else {
      total->seconds += time.seconds;
    }
  }
  std::sort(totals.begin(), totals.end(),
            [](const StageTime& a, const StageTime& b) { return a.seconds > b.seconds; });
}

}  // namespace

// Stands between the scheduler and a program. It forces a random token in place of each sample,
// since a model with random weights soon repeats itself, and would then keep to a few experts.
class Benchmark::Probe final : public ProgramWrapper {
 public:
  Probe(std::unique_ptr<Program> program, int vocabulary)
      : ProgramWrapper(std::move(program)), vocabulary_(vocabulary) {}

  Token random_token() { return static_cast<Token>(random_() % vocabulary_); }

  // Until this is null again, every step is profiled before it runs.
  void profile_into(std::vector<StageTime>* stages) { stages_ = stages; }

  bool is_asynchronous() const override { return !stages_ && ProgramWrapper::is_asynchronous(); }

  void launch(const Step& step) override {
    if (stages_) add_times(*stages_, profile(step));
    ProgramWrapper::launch(step);
  }

  void sample(std::span<const SampleRequest> requests) override {
    std::vector<SampleRequest> forced(requests.begin(), requests.end());
    for (SampleRequest& request : forced) request.forced = random_token();
    ProgramWrapper::sample(forced);
  }

 private:
  int vocabulary_;
  std::mt19937 random_;
  std::vector<StageTime>* stages_ = nullptr;
};

double weight_bytes_per_step(const Graph& graph, int streams) {
  double total = 0;
  for (const Node& node : graph.nodes) {
    double matrices_read = 1;
    if (const auto* experts = std::get_if<Experts>(&node.op)) {
      matrices_read = expected_distinct_experts(*experts, streams);
    } else if (!std::holds_alternative<Linear>(node.op)) {
      continue;
    }
    for (const Matrix& matrix : operands(node.op).matrices) {
      total += matrices_read * static_cast<double>(matrix.rows * matrix.row_bytes());
    }
  }
  return total;
}

Benchmark::Benchmark(CompiledModel model) : model_(std::move(model)) {
  auto probe = std::make_unique<Probe>(std::move(model_.program), model_.vocabulary);
  probe_ = probe.get();
  model_.program = std::move(probe);
}

BenchResult Benchmark::run(const BenchCase& bench, int repeats, bool profile) {
  // Brings the weights into memory, and lets a back end capture its graphs.
  run_once({.prompt = std::min(bench.prompt, std::max(1, 64 / bench.streams)),
            .gen = std::min(bench.gen, 2),
            .streams = bench.streams},
           nullptr);
  std::vector<double> prefill;
  std::vector<double> decode;
  for (int i = 0; i < repeats; ++i) {
    const Seconds seconds = run_once(bench, nullptr);
    prefill.push_back(bench.prompt == 0 ? 0 : bench.prompt / seconds.prefill * bench.streams);
    decode.push_back(bench.gen == 0 ? 0 : bench.gen / seconds.decode * bench.streams);
  }
  BenchResult result{.prefill = {quantile(prefill, 0.5)}, .decode = {quantile(decode, 0.5)}};
  if (profile) {
    BenchCase shorter = bench;
    shorter.gen = std::min(bench.gen, kProfiledDecodes);
    run_once(shorter, &result);
  }
  return result;
}

Benchmark::Seconds Benchmark::run_once(const BenchCase& bench, BenchResult* profile) {
  Scheduler scheduler(model_, {});
  std::string failure;
  // Without a prefill to sample it, the first token to decode is the last of the prompt.
  const bool prefills = bench.prompt > 0;
  for (int stream = 0; stream < bench.streams; ++stream) {
    GenerationRequest request{.sampling = {.temperature = 0}, .max_tokens = bench.gen + prefills};
    request.prompt.resize(bench.depth + bench.prompt + !prefills);
    for (Token& token : request.prompt) token = probe_->random_token();
    scheduler.add(stream, std::move(request), {.on_end = [&](const GenerationEnd& end) {
                    if (failure.empty()) failure = end.error;
                  }});
  }
  const auto run_to = [&](int length, std::vector<StageTime>* stages) {
    probe_->profile_into(stages);
    const Clock::time_point began = Clock::now();
    while (scheduler.step(length)) throw_if_interrupted();
    const double seconds = seconds_between(began, Clock::now());
    if (!failure.empty()) throw Error("the benchmark failed: {}", failure);
    const EngineStatistics statistics = scheduler.statistics();
    if (statistics.waiting > 0 || statistics.preemptions > 0) {
      throw Error("the state of {} streams of {} tokens does not fit in memory", bench.streams,
                  bench.context());
    }
    return seconds;
  };
  run_to(bench.depth, nullptr);
  const double prefill =
      run_to(bench.depth + bench.prompt, profile ? &profile->prefill.stages : nullptr);
  return {.prefill = prefill,
          .decode = run_to(kUnbounded, profile ? &profile->decode.stages : nullptr)};
}

}  // namespace hf2q
