#include "backends/gpu/program.h"

#include <algorithm>
#include <bit>
#include <exception>
#include <mutex>

#include "backends/gpu/encoder.h"
#include "backends/gpu/sampler.h"
#include "base/option.h"

namespace hf2q::gpu {
namespace {

// Keeps grids within their bounds, and offsets into scratch within 32 bits.
constexpr int kMaxRows = 16384;

// Above this, the kernels take longer than launching them one by one.
constexpr int kMaxCapturedRows = 128;

// Replays any step of short chunks that has outputs, and no more rows or chunks than its shape.
struct Bucket {
  int pass = 0;
  StepShape shape;
  std::unique_ptr<CommandGraph> graph;
};

class GpuProgram final : public Program {
 public:
  GpuProgram(const Graph& graph, const Limits& limits, Driver& driver, HostKernels* host,
             WeightRegistry& registry)
      : driver_(driver),
        limits_(limits),
        state_(graph.state),
        schedule_(make_schedule(graph, limits)),
        delta_layers_(find_delta_layers(schedule_, driver)),
        weights_(graph, driver, registry),
        memory_(allocate_measured(driver,
                                  Workspace(schedule_, state_, limits, driver, nullptr).carver)),
        workspace_(schedule_, state_, limits, driver, &memory_),
        step_(driver, state_, limits, StepNeeds(graph)),
        offload_(driver, schedule_, limits, graph.parts.front(), host),
        sampler_(driver, schedule_, workspace_, {limits.outputs, workspace_.sampled_tokens}),
        kept_sampler_(driver, schedule_, workspace_, {1, workspace_.kept_token}),
        features_(driver.allocate(feature_bytes(limits.max_rows(schedule_.features.domain)),
                                  Heap::kHost)) {
    queue_->clear(workspace_.partial_counters.as(), sizeof(int32_t) * workspace_.counter_count);
    const std::vector<Token>& suppressed = schedule_.suppressed_tokens;
    queue_->write(workspace_.suppressed_tokens.as(), suppressed.data(),
                  {sizeof(Token) * suppressed.size()});
    weights_.upload(driver, *queue_, registry);
    offload_.fill_cache(weights_);
    for (int pass = 0; pass < std::ssize(schedule_.passes); ++pass) capture_buckets(pass);
    if (limits.rows > kShortChunk && offload_.can_capture(limits.rows)) {
      queue_->rehearse([&] { encode(0, {limits.rows, 1, 1, limits.rows, 0, 1}); });
    }
  }

  bool is_asynchronous() const override { return true; }
  bool is_busy() override { return queue_->is_busy(); }

  void launch(const Step& step) override {
    const bool per_token = schedule_.features.domain == Domain::kTokens;
    launched_feature_bytes_ =
        step.keep_features ? feature_bytes(per_token ? step.row_count() : step.output_count()) : 0;
    launched_pass_ = step.pass;
    deferring_failure([&] {
      offload_.begin_step();
      forward(step);
    });
  }

  // What comes back to the host is queued only now, when the step before is done with that memory.
  void sample(std::span<const SampleRequest> requests) override {
    sampled_feature_bytes_ = launched_feature_bytes_;
    deferring_failure([&] {
      sampler_.enqueue(*queue_, logits_of(launched_pass_), requests);
      step_.download_statuses(*queue_);
      queue_->copy({features_.get()}, workspace_.features.as(), {sampled_feature_bytes_});
      queue_->signal();
    });
  }

  StepResult complete() override {
    if (failure_) {
      deferring_failure([&] { queue_->finish(); });
      offload_.end_step();
      std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    queue_->wait();
    offload_.end_step();
    check_routing(step_.statuses(), schedule_.status_layers);
    return {sampler_.samples(),
            sampler_.logits(),
            {Operand<float>{features_.get()}.host(), sampled_feature_bytes_ / sizeof(float)}};
  }

  std::vector<Token> draft(std::span<Step> steps,
                           std::span<const SampleRequest> requests) override {
    HF2Q_CHECK(!is_drafting_ && steps.size() <= kShortChunk);
    deferring_failure([&] {
      sampler_.prepare(requests);
      int first = 0;
      for (const Step& step : steps) {
        forward(step);
        sampler_.enqueue(*queue_, logits_of(step.pass), first, step.output_count());
        first += step.output_count();
      }
      queue_->signal();
    });
    is_drafting_ = true;
    std::vector<Token> tokens;
    while (tokens.size() < requests.size())
      tokens.push_back(sampled_by(static_cast<int>(tokens.size())));
    return tokens;
  }

  void resolve(std::span<Token> tokens) override {
    if (!std::exchange(is_drafting_, false)) return;
    if (!failure_) deferring_failure([&] { queue_->wait(); });
    for (Token& token : tokens) {
      if (!is_pending(token)) continue;
      token = failure_ ? 0 : std::max<Token>(sampler_.samples()[sampling_output(token)].token, 0);
    }
  }

  Sample sample_kept(std::span<const float> logits, const SampleRequest& request) override {
    const std::lock_guard lock(side_mutex_);
    side_queue_->write(workspace_.kept_logits.as(), logits.data(), {logits.size_bytes()});
    kept_sampler_.enqueue(*side_queue_, workspace_.kept_logits, {&request, 1});
    side_queue_->finish();
    return kept_sampler_.samples().front();
  }

  // The device reads its own clock between stages, inside one graph, so the host's speed does not
  // count. Each reading adds about a microsecond.
  std::vector<StageTime> profile(const Step& step) override {
    const std::span<const Stage> timed = schedule_.stages_for(step.pass, step.output_count());
    const auto readings = driver_.allocate((timed.size() + 2) * sizeof(uint64_t), Heap::kHost);
    const Operand<uint64_t> first = {readings.get()};
    const std::span<const uint64_t> times = {first.host(), timed.size() + 2};
    offload_.begin_step();
    const StepShape shape = begin(step);
    const Bucket* bucket = bucket_for(step.pass, shape);
    const std::vector<SampleRequest> greedy(schedule_.logits ? step.output_count() : 0);
    const auto work = [&] {
      encode(step.pass, bucket != nullptr ? bucket->shape : shape, first);
      sampler_.enqueue(*queue_, logits_of(step.pass), greedy);
      read_clock(first + (std::ssize(times) - 1));
    };
    const auto graph = offload_.can_capture(shape.rows) ? queue_->capture(work) : nullptr;
    graph ? queue_->replay(*graph) : work();
    queue_->finish();
    offload_.end_step();

    std::vector<StageTime> stages;
    for (size_t i = 0; i + 1 < times.size(); ++i) {
      stages.push_back({i < timed.size() ? timed[i].name : "sample",
                        static_cast<double>(times[i + 1] - times[i]) * 1e-9});
    }
    return stages;
  }

  std::vector<Residence> residences() const override {
    std::vector<Residence> all = weights_.residences();
    all.push_back({.bytes = offload_.cache_bytes(), .on_device = true});
    return all;
  }

  StateMemory state_memory() override {
    StateMemory memory(fmt::format("{} 1", name_of(driver_.device().id.kind)),
                       [this](const StridedCopy& copy) { copy_state(copy); });
    for (const PagedState& rows : state_.rows) {
      memory.add(rows, [this, rows](int32_t number) { return page(rows, number).address(); });
    }
    for (const Recurrent& pool : state_.recurrent) {
      memory.add_slots(sizeof(float) * pool.size, [this, pool](int32_t slot) {
        return (workspace_.slots[pool.id] + int64_t{slot} * pool.size).as().address();
      });
    }
    return memory;
  }

 private:
  static uint64_t page_bytes(const PagedState& rows) {
    return stored_bytes(rows.spec.type, rows.spec.width) * rows.spec.retention.page_rows();
  }

  Operand<> page(const PagedState& rows, int32_t number) const {
    return workspace_.rows[rows.id] + number * page_bytes(rows);
  }

  uint64_t feature_bytes(int rows) const { return sizeof(float) * schedule_.features.width * rows; }

  Operand<float> logits_of(int pass) const {
    return workspace_.locate(schedule_, schedule_.passes[pass].logits);
  }

  // Keeps the earliest failure for `complete`.
  void deferring_failure(FunctionRef<void()> work) {
    try {
      work();
    } catch (const Error& error) {
      if (!failure_) failure_ = std::make_exception_ptr(DeviceFailure("{}", error.what()));
    }
  }

  Operand<> operand_at(const std::byte* address) const {
    for (size_t i = 0;; ++i) {
      const Buffer* buffer = memory_.at(i).get();
      const uint64_t offset =
          std::bit_cast<uint64_t>(address) - std::bit_cast<uint64_t>(buffer->address());
      if (offset < workspace_.carver.sizes()[i]) return {buffer, offset};
    }
  }

  // On any thread, beside the steps.
  void copy_state(const StridedCopy& copy) {
    const Extent extent = {copy.bytes, copy.count, copy.to_stride, copy.from_stride};
    const std::lock_guard lock(side_mutex_);
    if (copy.is_load) {
      side_queue_->write(operand_at(copy.to), copy.from, extent);
    } else {
      side_queue_->read(copy.to, operand_at(copy.from), extent);
    }
    side_queue_->finish();
  }

  void capture_bucket(int pass, int rows, int chunks) {
    const StepShape shape = {.rows = rows,
                             .outputs = std::min(rows, limits_.outputs),
                             .chunks = chunks,
                             .longest_chunk = std::min(rows, kShortChunk),
                             .short_rows = rows};
    buckets_.push_back({pass, shape, queue_->capture([&] { encode(pass, shape); })});
  }

  // A lone chunk has buckets of its own, which come first.
  void capture_buckets(int pass) {
    const int maximum = std::min({pass == 0 ? limits_.rows : limits_.outputs,
                                  limits_.chunks * kShortChunk, kMaxCapturedRows});
    for (int rows = 1; offload_.can_capture(rows); rows = std::min(2 * rows, maximum)) {
      if (rows <= kShortChunk) capture_bucket(pass, rows, 1);
      if (const int chunks = std::min(rows, limits_.chunks); chunks > 1)
        capture_bucket(pass, rows, chunks);
      if (rows == maximum) return;
    }
  }

  const Bucket* bucket_for(int pass, const StepShape& shape) const {
    const auto fits = [&](const Bucket& bucket) {
      return pass == bucket.pass && shape.rows <= bucket.shape.rows &&
             shape.chunks <= bucket.shape.chunks;
    };
    const auto bucket = std::find_if(buckets_.begin(), buckets_.end(), fits);
    const bool runs_whole = shape.outputs > 0 || pass > 0;
    return shape.long_chunks == 0 && runs_whole && bucket != buckets_.end() ? &*bucket : nullptr;
  }

  void forward(const Step& step) {
    const StepShape shape = begin(step);
    if (const Bucket* bucket = bucket_for(step.pass, shape)) {
      queue_->replay(*bucket->graph);
    } else {
      encode(step.pass, shape);
    }
  }

  StepShape begin(const Step& step) {
    for (const PageCopy& copy : step.page_copies) {
      for (const PagedState& rows : state_.rows) {
        if (rows.group != copy.group) continue;
        queue_->copy(page(rows, copy.to), page(rows, copy.from), {page_bytes(rows)});
      }
    }
    const StepShape shape = step_.upload(*queue_, step);
    upload_supplied(step);
    if (std::ranges::any_of(step.tokens, is_pending)) {
      queue_->dispatch(Forwarding{step_.device().tokens.address(), shape.rows,
                                  workspace_.sampled_tokens.address()});
    }
    return shape;
  }

  // Rows that are neighbours on the host go in one copy.
  void upload_supplied(const Step& step) {
    const int64_t width = schedule_.supplied_width;
    for (int first = 0, end = 0; first < std::ssize(step.supplied); first = end) {
      end = first + 1;
      if (step.supplied[first] == nullptr) continue;
      while (end < step.row_count() && step.supplied[end] == step.supplied[end - 1] + width) ++end;
      queue_->write((workspace_.supplied + first * width).as(), step.supplied[first],
                    {sizeof(float) * width * (end - first)});
    }
  }

  void read_clock(Operand<uint64_t> out) {
    if (out.buffer != nullptr) queue_->dispatch(Timestamp{out.address(), out.host()});
  }

  // `times`, if present, gets the time before each stage and at the end.
  void encode(int pass, const StepShape& shape, Operand<uint64_t> times = {}) {
    Encoder encoder(
        *queue_,
        {driver_, schedule_, limits_, weights_, workspace_, step_, offload_, delta_layers_}, shape);
    for (const Stage& stage : schedule_.stages_for(pass, shape.outputs)) {
      read_clock(std::exchange(times, times + 1));
      encoder.encode(stage);
    }
    encoder.finish();
    read_clock(times);
  }

  Driver& driver_;
  const Limits limits_;
  const StateLayout state_;
  const Schedule schedule_;
  const DeltaLayers delta_layers_;
  WeightStore weights_;
  const Buffers memory_;
  const Workspace workspace_;
  StepBuffer step_;
  Offload offload_;
  Sampler sampler_;
  Sampler kept_sampler_;
  const std::unique_ptr<Buffer> features_;
  std::vector<Bucket> buckets_;

  int launched_pass_ = 0;
  bool is_drafting_ = false;
  uint64_t launched_feature_bytes_ = 0;
  uint64_t sampled_feature_bytes_ = 0;
  std::exception_ptr failure_;

  // Last, so that their commands have run before any memory is freed.
  std::mutex side_mutex_;
  const std::unique_ptr<CommandQueue> side_queue_ = driver_.make_queue();  // beside the steps
  const std::unique_ptr<CommandQueue> queue_ = driver_.make_queue();
};

}  // namespace

uint64_t program_bytes(const Graph& graph, const Limits& limits, const Driver& driver) {
  const Schedule schedule = make_schedule(graph, limits);
  const Carver workspace = Workspace(schedule, graph.state, limits, driver, nullptr).carver;
  const uint64_t bytes = WeightStore(graph, driver, {}).bytes() + workspace.used() +
                         StepArrays(graph.state, limits, StepNeeds(graph), nullptr).bytes +
                         Offload::device_bytes(driver, schedule, limits, graph.parts.front());
  // An array that no buffer can hold never fits.
  const bool fits = std::ranges::max(workspace.sizes()) <= driver.max_buffer_bytes();
  return fits ? bytes : bytes + driver.free_memory();
}

std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits, Driver& driver,
                                 HostKernels* host, WeightRegistry& registry) {
  if (limits.rows > kMaxRows) {
    throw InputError("the number of tokens in a step is {}, but a GPU takes at most {}; try {} cpu",
                     limits.rows, kMaxRows, Option::kDevice);
  }
  return std::make_unique<GpuProgram>(graph, limits, driver, host, registry);
}

}  // namespace hf2q::gpu
