#include "backends/split/pipeline.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "base/lazy_memory.h"

namespace hf2q {
namespace {

// Two can be under way, and the first of those may need the samples of the one before it.
constexpr size_t kKeptSteps = 3;

// A micro-batch on its way through the stages. Flights are used again, so that they keep their
// memory.
struct Flight {
  Step step;
  bool keeps_features = false;
  std::vector<SampleRequest> requests;
  std::vector<float> features;  // of the stage that ran last
  std::vector<Sample> samples;
  LazyMemory logits;
  std::exception_ptr failure;
};

class Pipeline final : public Program {
 public:
  Pipeline(std::vector<PipelineStage> stages, MicroBatcher batcher, int vocabulary)
      : stages_(std::move(stages)),
        batcher_(std::move(batcher)),
        vocabulary_(vocabulary),
        flights_(kKeptSteps * batcher_.max_count()),
        passed_(stages_.size()) {
    for (Flight& flight : flights_) {
      flight.logits = LazyMemory(sizeof(float) * vocabulary * batcher_.stage_limits().outputs);
    }
    for (size_t i = 0; i < stages_.size(); ++i) threads_.emplace_back([this, i] { serve(i); });
  }

  ~Pipeline() override {
    announce([&] { is_closing_ = true; });
    for (std::thread& thread : threads_) thread.join();
  }

  bool is_asynchronous() const override { return true; }

  bool is_busy() override {
    const std::lock_guard lock(mutex_);
    // Only while the last stage waits for requests does its thread leave its program alone.
    const bool is_waiting = forwarded_ == launched_ && sampled_ < launched_;
    return is_waiting ? last().is_busy() : passed_.back() < launched_;
  }

  void launch(const Step& step) override {
    uint64_t end = launched_;
    for (Step& part : batcher_.cut(step)) {
      Flight& flight = flight_of(end++);
      flight.step = std::move(part);
      flight.keeps_features = step.keep_features;
      flight.requests.clear();
      flight.samples.clear();
      flight.failure = nullptr;
    }
    step_ends_.push_back(end);
    announce([&] {
      launched_ = end;
      sampled_ = end - 1;
    });
  }

  void sample(std::span<const SampleRequest> requests) override {
    flight_of(sampled_).requests.assign(requests.begin(), requests.end());
    announce([&] { ++sampled_; });
  }

  StepResult complete() override {
    const uint64_t end = step_ends_.front();
    step_ends_.pop_front();
    await([&] { return passed_.back() >= end; });
    features_.clear();
    for (uint64_t number = std::exchange(completed_, end); number < end; ++number) {
      const Flight& flight = flight_of(number);
      if (flight.failure) {
        await([&] { return passed_.front() == launched_; });  // which reads what steps supply
        std::rethrow_exception(flight.failure);
      }
      features_.insert(features_.end(), flight.features.begin(), flight.features.end());
    }
    const Flight& flight = flight_of(end - 1);
    return {flight.samples, {logits_of(flight), flight.samples.size() * vocabulary_}, features_};
  }

  Sample sample_kept(std::span<const float> logits, const SampleRequest& request) override {
    return last().sample_kept(logits, request);
  }

  std::vector<StageTime> profile(const Step& step) override {
    Flight flight = {.step = step, .keeps_features = step.keep_features};
    std::vector<StageTime> times;
    for (size_t i = 0; i < stages_.size(); ++i) {
      prepare(flight, i);
      Program& program = *stages_[i].program;
      std::ranges::move(program.profile(flight.step), std::back_inserter(times));
      if (i + 1 < stages_.size()) keep(flight, program.run(flight.step));
    }
    return times;
  }

  std::vector<Residence> residences() const override {
    std::vector<Residence> all;
    for (const PipelineStage& stage : stages_) {
      std::ranges::copy(stage.program->residences(), std::back_inserter(all));
    }
    return all;
  }

  StateMemory state_memory() override {
    StateMemory all = stages_.front().program->state_memory();
    for (size_t i = 1; i < stages_.size(); ++i) all.join(stages_[i].program->state_memory());
    return all;
  }

 private:
  Program& last() { return *stages_.back().program; }
  Flight& flight_of(uint64_t number) { return flights_[number % flights_.size()]; }

  static float* logits_of(const Flight& flight) {
    return reinterpret_cast<float*>(flight.logits.data());
  }

  template <typename Change>
  void announce(Change change) {
    {
      const std::lock_guard lock(mutex_);
      change();
    }
    changed_.notify_all();
  }

  // False if the pipeline closes first.
  template <typename Condition>
  bool await(Condition condition) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closing_ || condition(); });
    return !is_closing_;
  }

  void serve(size_t index) {
    const uint64_t& arrived = index == 0 ? launched_ : passed_[index - 1];
    for (uint64_t number = 0; await([&] { return arrived > number; }); ++number) {
      if (index == 0 && !fill_in_pending(number)) return;
      Flight& flight = flight_of(number);
      Program& program = *stages_[index].program;
      const bool is_last = index + 1 == stages_.size();
      // A drafter is on the last device.
      if (flight.step.pass > 0 && !is_last) {
        announce([&] { ++passed_[index]; });
        continue;
      }
      attempt(flight, [&] {
        prepare(flight, index);
        program.launch(flight.step);
      });
      if (is_last) announce([&] { ++forwarded_; });
      if (is_last && !await([&] { return sampled_ > number; })) return;
      attempt(flight, [&] {
        program.sample(is_last ? std::span(flight.requests) : std::span<SampleRequest>());
        keep(flight, program.complete());
      });
      announce([&] { ++passed_[index]; });
    }
  }

  template <typename Work>
  static void attempt(Flight& flight, Work work) {
    try {
      if (!flight.failure) work();
    } catch (...) {
      flight.failure = std::current_exception();
    }
  }

  bool fill_in_pending(uint64_t number) {
    std::vector<Token>& tokens = flight_of(number).step.tokens;
    if (std::ranges::none_of(tokens, is_pending)) return true;
    if (!await([&] { return passed_.back() >= number; })) return false;
    const std::vector<Sample>& samples = flight_of(number - 1).samples;
    for (Token& token : tokens) {
      if (!is_pending(token)) continue;
      const int output = sampling_output(token);
      token = output < std::ssize(samples) ? std::max<Token>(samples[output].token, 0) : 0;
    }
    return true;
  }

  void prepare(Flight& flight, size_t index) const {
    Step& step = flight.step;
    step.keep_features = index + 1 < stages_.size() || flight.keeps_features;
    if (index == 0 || step.pass > 0) return;
    step.supplied.resize(step.row_count());
    for (size_t row = 0; row < step.supplied.size(); ++row) {
      step.supplied[row] = &flight.features[row * stages_[index - 1].emitted_width];
    }
  }

  // The program's own results last only until its next step.
  void keep(Flight& flight, const StepResult& result) const {
    flight.features.assign(result.features.begin(), result.features.end());
    flight.samples.assign(result.samples.begin(), result.samples.end());
    for (size_t i = 0; i < result.samples.size(); ++i) {
      if (!flight.requests[i].keep_logits) continue;
      std::ranges::copy(result.logits.subspan(i * vocabulary_, vocabulary_),
                        logits_of(flight) + i * vocabulary_);
    }
  }

  std::vector<PipelineStage> stages_;
  MicroBatcher batcher_;
  size_t vocabulary_;
  std::vector<Flight> flights_;
  std::deque<uint64_t> step_ends_;  // of the steps that have not completed
  std::vector<float> features_;

  // How many flights have got how far.
  std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t launched_ = 0;
  uint64_t forwarded_ = 0;        // launched by the last stage
  uint64_t sampled_ = 0;          // or need no samples
  std::vector<uint64_t> passed_;  // by each stage
  uint64_t completed_ = 0;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

std::unique_ptr<Program> make_pipeline(std::vector<PipelineStage> stages, MicroBatcher batcher,
                                       int vocabulary) {
  return std::make_unique<Pipeline>(std::move(stages), std::move(batcher), vocabulary);
}

}  // namespace hf2q
