#include "self_check/trials.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "backends/cpu/cpu_backend.h"
#include "backends/portable/launchers/recorder.h"
#include "backends/portable/portable_backend.h"
#include "backends/portable/queue.h"
#include "backends/reference/reference_backend.h"
#include "base/stopwatch.h"
#include "base/system.h"
#include "base/thread_pool.h"
#include "self_check/graphs.h"
#include "state/capacity.h"
#include "state/state_manager.h"

namespace hf2q::self_check {
namespace {

// A timed step grows sixteenfold or more while it is quicker than this.
constexpr double kQuickSeconds = 0.003;

// A program, and the state of one sequence at a time.
class Session {
 public:
  Session(Backend& backend, const Graph& graph, int step_rows, int context, int outputs)
      : limits_{step_rows, 1, outputs, context,
                capacity_for(graph.state,
                             {.context = context, .step_rows = step_rows, .tentative = 4})},
        state_(graph.state, limits_.state, context),
        program_(backend.compile(graph, limits_)) {}

  Program& program() { return *program_; }

  void restart() {
    state_.release(sequence_);
    sequence_ = state_.create();
  }

  // The last tokens are the outputs, and the very last `tentative` can be taken back.
  Plan plan(std::span<const Token> tokens, int tentative = 0) {
    const Append append = {sequence_, state_.length(sequence_), tokens, tentative};
    Plan plan = state_.plan({&append, 1}).value();
    plan.step.output_rows.resize(std::min<size_t>(tokens.size(), limits_.outputs));
    std::iota(plan.step.output_rows.begin(), plan.step.output_rows.end(),
              tokens.size() - plan.step.output_rows.size());
    return plan;
  }

  // Gives every token's logits. A step of a few tokens drops its last, as after a wrong draft.
  std::vector<float> run(const std::vector<int>& steps) {
    restart();
    std::vector<float> logits;
    Token next = 0;
    for (const int size : steps) {
      std::vector<Token> tokens(size);
      for (Token& token : tokens) token = next = (next + 17) % kTableRows;
      const int dropped = size > 2 && size <= 5 ? 1 : 0;
      Plan step = plan(tokens, dropped);
      const StepResult result =
          program_->run(step.step, std::vector<SampleRequest>(size, {.keep_logits = true}));
      logits.insert(logits.end(), result.logits.begin(), result.logits.end());
      state_.commit(std::move(step), std::array{size - dropped});
    }
    return logits;
  }

 private:
  Limits limits_;
  StateManager state_;
  SequenceId sequence_ = state_.create();
  std::unique_ptr<Program> program_;
};

Session session_for(Backend& backend, const TrialGraph& trial) {
  const int rows = std::ranges::max(trial.steps);
  return {backend, trial.graph, rows, std::accumulate(trial.steps.begin(), trial.steps.end(), 0),
          rows};
}

// The largest distance of a row from the one expected, as a share of a typical row's length.
double worst_error(std::span<const float> found, std::span<const float> expected, size_t width) {
  double total = 0;
  double worst = 0;
  for (size_t first = 0; first < expected.size(); first += width) {
    double squares = 0;
    for (size_t i = first; i < first + width; ++i) {
      squares += std::pow(double{found[i]} - expected[i], 2);
      total += std::pow(double{expected[i]}, 2);
    }
    if (std::isnan(squares)) return INFINITY;
    worst = std::max(worst, squares);
  }
  return worst == 0 ? 0
                    : std::sqrt(worst / total * static_cast<double>(expected.size()) /
                                static_cast<double>(width));
}

std::string fault_in_samples(Session& session, const TrialGraph& trial,
                             std::span<const float> logits) {
  const size_t width = trial.graph.logits.width;
  std::vector<SampleRequest> requests(trial.steps[0]);
  std::vector<Token> tokens;
  for (int i = 0; i < std::ssize(requests); ++i) {
    tokens.push_back(17 * (i + 1) % kTableRows);
    requests[i] = {.params = {0.5F * static_cast<float>(i % 4), i % 3 * 200, i % 2 == 0 ? 1 : 0.9F,
                              0, static_cast<uint64_t>(i)},
                   .adjustments = {{.token = i, .bias = 9}},
                   .mask = Mask(i % 5 == 4 ? width / 32 : 0, 0x10101010),
                   .top_logprobs = 2};
  }
  session.restart();
  const Plan plan = session.plan(tokens);
  const std::span<const Sample> samples = session.program().run(plan.step, requests).samples;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Sample expected = sample_output(logits.subspan(i * width, width), {}, requests[i]);
    if (samples[i].token != expected.token || samples[i].top[1].token != expected.top[1].token ||
        !(std::abs(samples[i].logprob - expected.logprob) < 1e-3)) {
      return "it samples other tokens than the reference";
    }
  }

  // Now a step takes the token that the last one sampled.
  const Token sampled = samples[1].token % kTableRows;
  requests[1] = {.forced = sampled};
  session.program().run(plan.step, requests);
  const auto logits_of = [&](Token token) {
    Plan next = session.plan({&sampled, 1});
    next.step.tokens[0] = token;
    const std::span<const float> row =
        session.program().run(next.step, std::vector<SampleRequest>{{.keep_logits = true}}).logits;
    return std::vector(row.begin(), row.end());
  };
  const std::vector<float> forwarded = logits_of(sampled_by(1));
  return forwarded == logits_of(sampled) ? "" : "it passes a wrong token on to the next step";
}

std::string fault_in(Backend& backend, const Case& tried, const TrialGraph& trial) {
  const std::unique_ptr<Backend> reference = make_reference_backend();
  const std::vector<float> expected = session_for(*reference, trial).run(trial.steps);
  Session session = session_for(backend, trial);
  const std::vector<float> found = session.run(trial.steps);
  const double error = worst_error(found, expected, trial.graph.logits.width);
  if (std::isinf(error)) return "its results are not finite";
  if (error > trial.tolerance) return fmt::format("its results are off by {:.1f}%", 100 * error);
  if (found != session.run(trial.steps)) return "a second run gave other bits";
  return tried.subject == Subject::kSampling ? fault_in_samples(session, trial, found) : "";
}

double speed_on(Backend& backend, const Case& tried) {
  double speed = 0;
  for (const int size : {256, 1024, 4096}) {
    const std::optional<TimedGraph> timed = timed_graph(tried, size);
    if (!timed) break;
    Session session(backend, timed->graph, timed->tokens, timed->tokens, 1);
    const std::vector<Token> tokens(timed->tokens, 1);
    const Plan plan = session.plan(tokens);
    // The first run compiles, and a GPU takes some more to raise its clock.
    session.program().run(plan.step);
    double best = INFINITY;
    for (const Stopwatch all; std::isinf(best) || all.seconds() < (size < 4096 ? 0.01 : 0.06);) {
      double seconds = 0;
      for (const StageTime& stage : session.program().profile(plan.step)) seconds += stage.seconds;
      best = std::min(best, seconds);
    }
    speed = timed->work / std::max(best, 1e-6);
    if (best > kQuickSeconds) break;
  }
  return speed;
}

}  // namespace

Trials::Trials(std::unique_ptr<portable::Device> device) {
  auto guarded = std::make_unique<GuardedDevice>(std::move(device));
  device_ = guarded.get();
  library_ = std::make_shared<portable::Library>(std::move(guarded));
  backend_ = portable::make_backend(library_, make_host_kernels({.threads = 1}));
}

// Making a program compiles its kernels.
void Trials::compile_ahead(const std::vector<Candidate>& candidates, bool for_speed) {
  device_->set_guarding(false);
  std::vector<std::pair<const Candidate*, TrialGraph>> all;
  for (const Candidate& candidate : candidates) {
    if (!for_speed) {
      for (TrialGraph& trial : trial_graphs(candidate.tried))
        all.emplace_back(&candidate, std::move(trial));
    } else if (std::optional<TimedGraph> timed = timed_graph(candidate.tried, 512)) {
      all.emplace_back(&candidate, TrialGraph{std::move(timed->graph), {timed->tokens}});
    }
  }
  ThreadPool(default_thread_count()).for_each(std::ssize(all), [&](int64_t index, int /*worker*/) {
    const auto& [candidate, trial] = all[index];
    const auto library = std::make_shared<portable::Library>(*library_);
    library->choose({{candidate->tried.name(), candidate->variant}});
    const std::unique_ptr<Backend> backend =
        portable::make_backend(library, make_host_kernels({.threads = 1}));
    session_for(*backend, trial);
  });
}

// The small model is there to find missing barriers, so it gets the memory that a real one would.
std::string Trials::find_fault(const Case& tried) {
  device_->set_guarding(tried.subject != Subject::kModel);
  try {
    std::string fault = tried.subject == Subject::kProbe ? probe() : "";
    for (const TrialGraph& trial : trial_graphs(tried)) {
      if (fault.empty()) fault = fault_in(*backend_, tried, trial);
    }
    return device_->take_breach() ? "it writes outside its arrays" : fault;
  } catch (const RoutingFailure& failure) {
    return failure.what();
  }
}

double Trials::speed(const Case& tried) {
  device_->set_guarding(false);
  return speed_on(*backend_, tried);
}

double Trials::cpu_speed(const Case& tried) { return speed_on(*make_cpu_backend(), tried); }

// The results come back by copies of each width.
std::string Trials::probe() {
  constexpr int kThreads = portable::args::kWideThreads;
  std::array<std::array<int32_t, 4>, kThreads> found = {};
  const std::unique_ptr<gpu::Buffer> out = device_->allocate(sizeof found, gpu::Heap::kDevice);
  portable::Recorder recorder(*library_);
  recorder.dispatch({"probe", {}, kThreads}, {1, 1, 1},
                    portable::args::ProbeArgs{gpu::Operand<int32_t>{out.get()}.address()});
  const std::unique_ptr<portable::Commands> commands = device_->record({recorder.take()});
  device_->submit(*commands)->wait();
  const std::unique_ptr<gpu::CommandQueue> queue = portable::make_queue(*library_);
  for (const auto& [first, end] :
       {std::pair<size_t, size_t>(0, 1024), {1024, 2052}, {2052, 2055}, {2055, sizeof found}}) {
    queue->read(reinterpret_cast<std::byte*>(&found) + first, {out.get(), first}, {end - first});
  }
  queue->finish();

  const int lanes = device_->traits().lanes;
  for (int thread = 0; thread < kThreads; ++thread) {
    const auto [count, lane, subgroup_sum, group_sum] = found[thread];
    if (count != lanes) return fmt::format("its subgroups have {} lanes, not {}", count, lanes);
    if (lane != thread % lanes) return "its subgroups are not runs of threads";
    if (subgroup_sum != lanes * (thread - lane) + lanes * (lanes - 1) / 2 ||
        group_sum != kThreads * (kThreads - 1) / 2) {
      return "its shuffles give wrong sums";
    }
  }
  return "";
}

}  // namespace hf2q::self_check
