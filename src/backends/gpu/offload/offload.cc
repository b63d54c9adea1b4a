#include "backends/gpu/offload/offload.h"

#include <algorithm>

namespace hf2q::gpu {
namespace {

// A CPU multiplies a matrix by about this many tokens in the time that PCIe takes to carry it. An
// expert meets fewer, since its matmuls are smaller and slower.
constexpr int kMaxHostTokens = 32;
constexpr int kMaxHostTokensPerExpert = 16;

std::vector<const Task*> host_tasks(const Schedule& schedule) {
  std::vector<const Task*> tasks;
  for (const Stage& stage : schedule.stages) {
    for (const Task& task : stage.tasks) {
      if (is_on_host(task)) tasks.push_back(&task);
    }
  }
  return tasks;
}

bool is_lookup(const Task& task) {
  return std::holds_alternative<Embed>(task) || std::holds_alternative<NgramEmbed>(task);
}

// The most rows with which the host runs a task. Those in the domain of outputs have few.
int max_host_rows(const Task& task, const Limits& limits, const Part& part) {
  const Domain domain = operands(task).outputs.front().domain;
  const int all = limits.max_rows(domain);
  if (!part.streams_weights || domain == Domain::kOutputs || is_lookup(task)) {
    return all;
  }
  int rows = kMaxHostTokens;
  if (const auto* sum = std::get_if<ExpertSum>(&task)) {
    const Experts& op = sum->experts;
    rows = std::max(rows, kMaxHostTokensPerExpert * op.down.count() / op.ids.width);
  }
  return std::min(rows, all);
}

bool is_streamed(const Task& task, const Limits& limits, const Part& part) {
  return max_host_rows(task, limits, part) < limits.max_rows(operands(task).outputs.front().domain);
}

// Those that some step streams, and those that have a cache.
struct Uses {
  Uses(const Schedule& schedule, const Limits& limits, const Part& part) {
    for (const Task* task : host_tasks(schedule)) {
      if (is_streamed(*task, limits, part)) streamed.push_back(task);
      if (part.expert_cache_bytes > 0 && std::holds_alternative<ExpertSum>(*task)) {
        cached.push_back(task);
      }
    }
  }

  std::vector<const Task*> streamed;
  std::vector<const Task*> cached;
};

}  // namespace

Offload::Offload(Driver& driver, const Schedule& schedule, const Limits& limits, const Part& part,
                 HostKernels* host)
    : host_(host) {
  const Uses uses(schedule, limits, part);
  if (!uses.cached.empty()) host->leave_a_core();  // for the thread that fills the cache
  for (const Task* task : host_tasks(schedule)) {
    Call& call = calls_[task] = {this, task, max_host_rows(*task, limits, part)};
    for (const Value& out : operands(*task).outputs) call.result_width += out.width;
    call.is_streamed = is_streamed(*task, limits, part);
    host->prepare(*task, call.max_rows);
  }
  if (calls_.empty()) return;
  allocate_operands(driver);
  if (!uses.streamed.empty()) {
    streamer_ = std::make_unique<Streamer>(driver, uses.streamed, host->threads());
  }
  if (!uses.cached.empty()) {
    cache_ = std::make_unique<ExpertCache>(driver, uses.cached, part.expert_cache_bytes);
  }
}

uint64_t Offload::device_bytes(const Driver& driver, const Schedule& schedule, const Limits& limits,
                               const Part& part) {
  const Uses uses(schedule, limits, part);
  return Streamer::device_bytes(driver, uses.streamed) +
         ExpertCache::device_bytes(driver, uses.cached, part.expert_cache_bytes);
}

void Offload::allocate_operands(Driver& driver) {
  uint64_t inputs = 0;
  uint64_t pairs = 0;
  uint64_t results = 0;
  for (const auto& [task, call] : calls_) {
    const uint64_t rows = call.max_rows;
    const std::vector<Value> read = operands(*task).inputs;
    const auto* sum = std::get_if<ExpertSum>(task);
    inputs = std::max(inputs, read.empty() ? 0 : rows * read.front().width);
    pairs = std::max(pairs, rows * (sum != nullptr ? sum->experts.ids.width : 1));
    results = std::max(results, rows * call.result_width);
  }
  const auto carve = [&](Carver carver) {
    rows_ = carver.take<int32_t>(1);
    x_ = carver.take<float>(inputs);
    ids_ = carver.take<int32_t>(pairs);
    weights_ = carver.take<float>(pairs);
    out_ = carver.take<float>(results);
    return carver.used();
  };
  memory_ = driver.allocate(carve(Carver()), Heap::kHost);
  carve(Carver(memory_.get()));
}

void Offload::fill_cache(const WeightStore& weights) {
  if (cache_) cache_->start(weights, host_->threads());
}

void Offload::begin_step() {
  if (cache_) cache_->begin_step();
}

void Offload::end_step() {
  if (cache_) cache_->end_step();
}

bool Offload::streams(const Task& task, int rows) const {
  const Call& call = calls_.at(&task);
  return call.is_streamed && rows > call.max_rows;
}

bool Offload::can_capture(int rows) const {
  return rows <= kShortChunk ||
         std::ranges::all_of(calls_, [](const auto& call) { return is_lookup(*call.first); });
}

// Experts that are cached need not cross the bus.
void Offload::stream(CommandQueue& queue, const Task& task) {
  streamer_->stream(queue, task, cached(task) != nullptr ? cache_->lend(task) : LentExperts());
}

const CachedExperts* Offload::cached(const Task& task) const {
  return cache_ ? cache_->find(task) : nullptr;
}

Floats Offload::start_on_host(CommandQueue& queue, const Task& task, Handoff handoff) {
  Call& call = calls_.at(&task);
  handoff.host = {rows_.address(), x_.address(), ids_.address(), weights_.address()};
  queue.dispatch(handoff);
  queue.start_host_call(run, &call);
  return {out_.address(), call.result_width};
}

void Offload::run(void* call) {
  const Task& task = *static_cast<const Call*>(call)->task;
  Offload& self = *static_cast<const Call*>(call)->offload;
  const int rows = *self.rows_.host();
  self.host_->run(task,
                  {rows, self.x_.host(), self.ids_.host(), self.weights_.host(), self.out_.host()});
  if (self.cached(task) != nullptr) self.cache_->note_uses(task, self.ids_.host(), rows);
}

}  // namespace hf2q::gpu
