#include "backends/cuda/program.h"

#include <algorithm>
#include <exception>

#include "backends/cuda/encoder.h"
#include "backends/cuda/kernels/probes.h"

namespace hf2q::cuda {
namespace {

// Above this, the kernels take longer than launching them one by one.
constexpr int kMaxCapturedRows = 128;

// Replays any step of short chunks that has outputs, and no more rows or chunks than its shape.
struct Bucket {
  StepShape shape;
  CapturedGraph graph;
};

class CudaProgram final : public Program {
 public:
  CudaProgram(const Graph& graph, const Limits& limits, const Device& device,
              HostExperts* host_experts, WeightRegistry& registry)
      : limits_(limits),
        state_(graph.state),
        schedule_(make_schedule(graph, limits)),
        stream_(make_stream()),
        queue_{stream_.get(), device},
        weights_(graph, registry),
        memory_(allocate_on_device(Workspace(schedule_, state_, limits, device, nullptr).bytes)),
        workspace_(schedule_, state_, limits, device, memory_.get()),
        step_(state_, limits, StepNeeds(graph)),
        host_(schedule_, limits, *step_.host().counts, host_experts),
        logits_(allocate_pinned(logit_bytes(limits.outputs))),
        features_(allocate_pinned(feature_bytes(limits.max_rows(schedule_.features.domain)))) {
    check(cudaMemsetAsync(workspace_.partials.counters, 0,
                          workspace_.counter_count * sizeof(int32_t), queue_.stream),
          "clear memory");
    const std::vector<Token>& suppressed = schedule_.suppressed_tokens;
    enqueue_copy(queue_, workspace_.suppressed_tokens, suppressed.data(),
                 sizeof(Token) * suppressed.size());
    // Capturing finds the shapes that have no kernel, so it comes before the long upload.
    weights_.allocate();
    capture_buckets();
    if (weights_.upload(queue_, registry)) capture_buckets();
  }

  ~CudaProgram() override { cudaStreamSynchronize(queue_.stream); }

  void submit(const Step& step) override {
    const bool per_token = schedule_.features.domain == Domain::kTokens;
    sample_params_ = schedule_.logits ? step.output_count() : 0;
    kept_logit_bytes_ = step.keep_logits ? logit_bytes(sample_params_) : 0;
    kept_feature_bytes_ =
        step.keep_features ? feature_bytes(per_token ? step.row_count() : step.output_count()) : 0;
    try {
      const StepShape shape = begin(step);
      if (const Bucket* bucket = bucket_for(shape)) {
        enqueue(queue_, bucket->graph);
      } else {
        encode(shape);
      }
      step_.download_results(queue_);
      if (kept_logit_bytes_ > 0) {
        const std::byte* logits = workspace_.arena + schedule_.locate(schedule_.logits).offset;
        enqueue_copy(queue_, logits_.get(), logits, kept_logit_bytes_);
      }
      if (kept_feature_bytes_ > 0) {
        enqueue_copy(queue_, features_.get(), workspace_.features.data, kept_feature_bytes_);
      }
    } catch (const DeviceFailure&) {
      failure_ = std::current_exception();
    }
  }

  StepResult drain() override {
    const cudaError_t status = cudaStreamSynchronize(queue_.stream);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    check(status, "finish a step");
    const StepArrays& results = step_.host();
    check_routing({results.statuses, schedule_.status_layers.size()}, schedule_.status_layers);
    const auto floats = [](const PinnedMemory& memory, uint64_t bytes) {
      return std::span(reinterpret_cast<const float*>(memory.get()), bytes / sizeof(float));
    };
    return {{results.sampled, static_cast<size_t>(sample_params_)},
            floats(logits_, kept_logit_bytes_),
            floats(features_, kept_feature_bytes_)};
  }

  // The device reads its own clock between stages, inside one graph, so the host's speed does not
  // count. Each reading adds about a microsecond.
  std::vector<StageTime> profile(const Step& step) override {
    const std::span<const Stage> timed = schedule_.stages_for(step.output_count());
    std::vector<uint64_t> times(timed.size() + 2);
    const DeviceMemory readings = allocate_on_device(times.size() * sizeof(uint64_t));
    const StepShape shape = begin(step);
    const Bucket* bucket = bucket_for(shape);
    const CapturedGraph graph = capture(queue_, [&] {
      encode(bucket != nullptr ? bucket->shape : shape,
             reinterpret_cast<uint64_t*>(readings.get()));
    });
    enqueue(queue_, graph);
    enqueue_copy(queue_, times.data(), readings.get(), times.size() * sizeof(uint64_t));
    finish(queue_);

    std::vector<StageTime> stages;
    for (size_t i = 0; i + 1 < times.size(); ++i) {
      stages.push_back({i < timed.size() ? timed[i].name : "draw",
                        static_cast<double>(times[i + 1] - times[i]) * 1e-9});
    }
    return stages;
  }

  std::vector<Residence> residences() const override { return weights_.residences(); }

  StateMemory state_memory() override {
    StateMemory memory("cuda 1", [this](const StridedCopy& copy) {
      Queue beside_steps{copy_stream_.get(), queue_.device};
      enqueue_copy(beside_steps, copy);
      finish(beside_steps);
    });
    for (const PagedState& rows : state_.rows) {
      memory.add(rows, [this, rows](int32_t number) { return page(rows, number); });
    }
    for (const Recurrent& pool : state_.recurrent) {
      memory.add_slots(sizeof(float) * pool.size, [this, pool](int32_t slot) {
        return reinterpret_cast<std::byte*>(workspace_.slots[pool.id] + int64_t{slot} * pool.size);
      });
    }
    return memory;
  }

 private:
  static uint64_t page_bytes(const PagedState& rows) {
    return stored_bytes(rows.spec.type, rows.spec.width) * rows.spec.retention.page_rows();
  }

  std::byte* page(const PagedState& rows, int32_t number) const {
    return workspace_.rows[rows.id] + number * page_bytes(rows);
  }

  uint64_t feature_bytes(int rows) const { return sizeof(float) * schedule_.features.width * rows; }

  uint64_t logit_bytes(int outputs) const {
    return sizeof(float) * schedule_.logits.width * outputs;
  }

  void capture_bucket(int rows, int chunks) {
    const StepShape shape = {.rows = rows,
                             .outputs = std::min(rows, limits_.outputs),
                             .chunks = chunks,
                             .longest_chunk = std::min(rows, kShortChunk),
                             .short_rows = rows};
    buckets_.push_back({shape, capture(queue_, [&] { encode(shape); })});
  }

  // A lone chunk has buckets of its own, which come first.
  void capture_buckets() {
    buckets_.clear();
    const int maximum = std::min({limits_.rows, limits_.chunks * kShortChunk, kMaxCapturedRows});
    for (int rows = 1;; rows = std::min(2 * rows, maximum)) {
      if (rows <= kShortChunk) capture_bucket(rows, 1);
      if (const int chunks = std::min(rows, limits_.chunks); chunks > 1)
        capture_bucket(rows, chunks);
      if (rows == maximum) return;
    }
  }

  const Bucket* bucket_for(const StepShape& shape) const {
    const auto fits = [&](const Bucket& bucket) {
      return shape.rows <= bucket.shape.rows && shape.chunks <= bucket.shape.chunks;
    };
    const auto bucket = std::find_if(buckets_.begin(), buckets_.end(), fits);
    return shape.long_chunks == 0 && shape.outputs > 0 && bucket != buckets_.end() ? &*bucket
                                                                                   : nullptr;
  }

  StepShape begin(const Step& step) {
    for (const PageCopy& copy : step.page_copies) {
      for (const PagedState& rows : state_.rows) {
        if (rows.group != copy.group) continue;
        enqueue_copy(queue_, page(rows, copy.to), page(rows, copy.from), page_bytes(rows));
      }
    }
    const StepShape shape = step_.upload(queue_, step);
    upload_supplied(step);
    return shape;
  }

  // Rows that are neighbours on the host go in one copy.
  void upload_supplied(const Step& step) {
    const int width = schedule_.supplied_width;
    for (int first = 0, end = 0; first < std::ssize(step.supplied); first = end) {
      end = first + 1;
      if (step.supplied[first] == nullptr) continue;
      while (end < step.row_count() && step.supplied[end] == step.supplied[end - 1] + width) ++end;
      enqueue_copy(queue_, workspace_.supplied.row(first), step.supplied[first],
                   sizeof(float) * width * (end - first));
    }
  }

  // `times`, if present, gets the time before each stage, before sampling and at the end.
  void encode(const StepShape& shape, uint64_t* times = nullptr) {
    const auto read_clock = [&] {
      if (times != nullptr) enqueue(queue_, Timestamp{times++});
    };
    Encoder encoder(queue_, {schedule_, limits_, weights_, workspace_, step_, host_}, shape);
    for (const Stage& stage : schedule_.stages_for(shape.outputs)) {
      read_clock();
      encoder.encode(stage);
    }
    read_clock();
    encoder.encode_samples();
    read_clock();
  }

  const Limits limits_;
  const StateLayout state_;
  const Schedule schedule_;
  const Stream stream_;
  const Stream copy_stream_ = make_stream();
  Queue queue_;
  WeightStore weights_;
  const DeviceMemory memory_;
  const Workspace workspace_;
  StepBuffer step_;
  HostBridge host_;
  const PinnedMemory logits_;
  const PinnedMemory features_;
  std::vector<Bucket> buckets_;

  // Of the step that was submitted last.
  int sample_params_ = 0;
  uint64_t kept_logit_bytes_ = 0;
  uint64_t kept_feature_bytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

uint64_t program_bytes(const Graph& graph, const Limits& limits, const Device& device) {
  const Schedule schedule = make_schedule(graph, limits);
  return WeightStore(graph, {}).bytes() +
         Workspace(schedule, graph.state, limits, device, nullptr).bytes +
         StepArrays(graph.state, limits, StepNeeds(graph), nullptr).bytes;
}

std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits, const Device& device,
                                 HostExperts* host_experts, WeightRegistry& registry) {
  return std::make_unique<CudaProgram>(graph, limits, device, host_experts, registry);
}

}  // namespace hf2q::cuda
