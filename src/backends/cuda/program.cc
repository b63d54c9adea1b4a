#include "backends/cuda/program.h"

#include <algorithm>
#include <exception>

#include "backends/cuda/encoder.h"
#include "backends/cuda/kernels/probes.h"

namespace hf2q::cuda {
namespace {

// Above this, the kernels take longer than launching them one by one.
constexpr int kMostCapturedRows = 128;

// Replays any step of short chunks that has no more than this many rows.
struct Bucket {
  StepShape shape;
  CapturedGraph graph;
};

class CudaProgram final : public Program {
 public:
  CudaProgram(const Graph& graph, const Limits& limits, const Device& device,
              HostExperts* host_experts)
      : limits_(limits),
        state_(graph.state),
        schedule_(make_schedule(graph, limits)),
        stream_(make_stream()),
        queue_{stream_.get(), device},
        weights_(graph),
        memory_(allocate_on_device(Workspace(schedule_, state_, limits, device, nullptr).bytes)),
        workspace_(schedule_, state_, limits, device, memory_.get()),
        step_(state_, limits, schedule_.status_layers.size()),
        host_(schedule_, limits, *step_.host().counts, host_experts),
        logits_(allocate_pinned(logit_bytes(limits.outputs))) {
    check(cudaMemsetAsync(workspace_.partials.counters, 0,
                          workspace_.counter_count * sizeof(int32_t), queue_.stream),
          "clear memory");
    // Capturing finds the shapes that have no kernel, so it comes before the long upload.
    weights_.allocate();
    capture_buckets();
    weights_.upload(queue_);
  }

  ~CudaProgram() override { cudaStreamSynchronize(queue_.stream); }

  void submit(const Step& step) override {
    outputs_ = step.output_count();
    keeps_logits_ = step.keep_logits;
    try {
      const StepShape shape = begin(step);
      if (const Bucket* bucket = bucket_for(shape)) {
        enqueue(queue_, bucket->graph);
      } else {
        encode(shape);
      }
      step_.download_results(queue_);
      if (keeps_logits_) {
        const std::byte* logits = workspace_.arena + schedule_.locate(schedule_.logits).offset;
        enqueue_copy(queue_, logits_.get(), logits, logit_bytes(outputs_));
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
    return {{results.drawn, static_cast<size_t>(outputs_)},
            {reinterpret_cast<const float*>(logits_.get()),
             keeps_logits_ ? logit_bytes(outputs_) / sizeof(float) : 0}};
  }

  // The device reads its own clock between stages, inside one graph, so the host's speed does not
  // count. Each reading adds about a microsecond.
  std::vector<StageTime> profile(const Step& step) override {
    std::vector<uint64_t> times(schedule_.stages.size() + 2);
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
      stages.push_back({i < schedule_.stages.size() ? schedule_.stages[i].name : "draw",
                        static_cast<double>(times[i + 1] - times[i]) * 1e-9});
    }
    return stages;
  }

  std::vector<Residence> residences() const override { return weights_.residences(); }

 private:
  uint64_t logit_bytes(int outputs) const {
    return sizeof(float) * schedule_.logits.width * outputs;
  }

  void capture_buckets() {
    const int most = std::min({limits_.rows, limits_.chunks * kShortChunk, kMostCapturedRows});
    for (int rows = 1;; rows = std::min(2 * rows, most)) {
      const StepShape shape = {.rows = rows,
                               .outputs = std::min(rows, limits_.outputs),
                               .chunks = std::min(rows, limits_.chunks),
                               .longest_chunk = std::min(rows, kShortChunk),
                               .short_rows = rows};
      buckets_.push_back({shape, capture(queue_, [&] { encode(shape); })});
      if (rows == most) return;
    }
  }

  const Bucket* bucket_for(const StepShape& shape) const {
    const auto fits = [&](const Bucket& bucket) { return shape.rows <= bucket.shape.rows; };
    const auto bucket = std::find_if(buckets_.begin(), buckets_.end(), fits);
    return shape.long_chunks == 0 && bucket != buckets_.end() ? &*bucket : nullptr;
  }

  StepShape begin(const Step& step) {
    for (const PageCopy& copy : step.page_copies) {
      for (const Rows& rows : state_.rows) {
        if (rows.group != copy.group) continue;
        const uint64_t bytes =
            stored_bytes(rows.spec.type, rows.spec.width) * rows.spec.retention.page_rows();
        std::byte* pool = workspace_.rows[rows.id];
        enqueue_copy(queue_, pool + copy.to * bytes, pool + copy.from * bytes, bytes);
      }
    }
    return step_.upload(queue_, step);
  }

  // `times`, if present, gets the time before each stage, before the draws and at the end.
  void encode(const StepShape& shape, uint64_t* times = nullptr) {
    const auto read_clock = [&] {
      if (times != nullptr) enqueue(queue_, Timestamp{times++});
    };
    Encoder encoder(queue_, {schedule_, limits_, weights_, workspace_, step_, host_}, shape);
    for (const Stage& stage : schedule_.stages) {
      read_clock();
      encoder.encode(stage);
    }
    read_clock();
    encoder.encode_draws();
    read_clock();
  }

  const Limits limits_;
  const StateLayout state_;
  const Schedule schedule_;
  const Stream stream_;
  Queue queue_;
  WeightStore weights_;
  const DeviceMemory memory_;
  const Workspace workspace_;
  StepBuffer step_;
  HostBridge host_;
  const PinnedMemory logits_;
  std::vector<Bucket> buckets_;

  // Of the step that was submitted last.
  int outputs_ = 0;
  bool keeps_logits_ = false;
  std::exception_ptr failure_;
};

}  // namespace

uint64_t program_bytes(const Graph& graph, const Limits& limits, const Device& device) {
  const Schedule schedule = make_schedule(graph, limits);
  return WeightStore(graph).bytes() +
         Workspace(schedule, graph.state, limits, device, nullptr).bytes +
         StepArrays(graph.state, limits, schedule.status_layers.size(), nullptr).bytes;
}

std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits, const Device& device,
                                 HostExperts* host_experts) {
  return std::make_unique<CudaProgram>(graph, limits, device, host_experts);
}

}  // namespace hf2q::cuda
