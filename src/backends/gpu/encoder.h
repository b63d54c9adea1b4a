// Lowers the stages of a schedule to kernel launches, for steps of one shape. The driver must
// support every task.
#pragma once

#include <array>
#include <utility>

#include "backends/gpu/delta_layers.h"
#include "backends/gpu/offload/offload.h"
#include "backends/gpu/step_buffer.h"
#include "backends/gpu/weight_store.h"
#include "backends/gpu/workspace.h"

namespace hf2q::gpu {

// Where a program keeps everything.
struct Bindings {
  const Driver& driver;
  const Schedule& schedule;
  const Limits& limits;
  const WeightStore& weights;
  const Workspace& workspace;
  const StepBuffer& step;
  Offload& offload;
  const DeltaLayers& delta_layers;
};

// A task's launch, with its sizes but none of its operands.
RowSteps row_steps_shape(const RowPipeline& task);

// The same for paged rows.
KvPool pool_shape(const PagedState& rows);

class Encoder {
 public:
  Encoder(CommandQueue& queue, const Bindings& bindings, const StepShape& shape)
      : queue_(queue), bound_(bindings), shape_(shape), thresholds_(bindings.driver.thresholds()) {}

  void encode(const Stage& stage);

  // Call after the last stage.
  void finish() {
    flush_norms();
    flush_matmuls();
  }

 private:
  // Tasks that will share a launch.
  template <typename Item, int kCapacity>
  struct Pending {
    std::array<Item, kCapacity> items;
    int count = 0;

    bool is_full() const { return count == kCapacity; }
    void add(const Item& item) { items[count++] = item; }
    std::span<const Item> all() const { return {items.data(), static_cast<size_t>(count)}; }
    std::span<const Item> take() {
      return {items.data(), static_cast<size_t>(std::exchange(count, 0))};
    }
  };

  bool is_needed(const Task& task) const;
  void encode_task(const Task& task);

  // In encode_offloaded.cc.
  void encode_offloaded(const Task& task);
  void encode_on_host(const Task& task, const Embed& op);
  void encode_on_host(const Task& task, const NgramEmbed& op);
  void encode(const NgramEmbed& /*op*/) { HF2Q_CHECK(false); }  // its table is never on the device
  void encode_on_host(const Task& task, const Projection& projection);
  void encode_on_host(const Task& task, const ExpertSum& sum);

  // In encode_matmuls.cc.
  void encode(const Projection& task);
  void encode(const ExpertSum& task);
  void encode(const Routing& task);
  void encode(const Embed& op);
  void encode_experts(const ExpertSum& task, const ExpertStack& stack, Indices ids);
  void encode_gemm(const Projection& task, const MatmulInput& input);
  void encode_sorted(Gemv into, Gemv out_of, int experts);
  void encode_gemm(const Gemv& sorted, int slots, int run_slots);
  MatmulOutput output_of(const Matmul& matmul, int groups) const;
  void stream(Gemv matmul);
  bool can_stream(const Gemv& into, const Gemv& out_of) const;
  bool is_pending(const Value& value) const;
  void flush_matmuls();

  // In encode_sequences.cc.
  void encode(const Attend& op);
  void encode(const SelectRows& op);
  void encode(const CausalConv& op);
  void encode(const GatedDelta& op);
  void encode(const DeltaLayer& layer);
  void encode(const Compress& op);
  Convolution launch_of(const CausalConv& op) const;
  DeltaRule launch_of(const GatedDelta& op) const;

  // In encode_rows.cc.
  void encode(const RowPipeline& task);
  void encode(const TokenNumber& op);
  void encode(const Supplied& op);
  void encode(const Emit& op);
  void encode(const GatherOutputs& op);
  void encode(const AverageRows& op);
  void encode(const JoinRows& op);
  void encode(const LayerNorm& op);
  void encode(const L2Clip& op);
  void encode(const Standardize& op);
  void encode(const Repeat& op);
  void encode(const SoftCap& op);
  void encode(const Clamp& op);
  void encode(const KeepLargest& op);
  void encode(const PlaceChannels& op);
  void encode(const BlockConv& op);
  void encode(const Activate& op);
  void encode(const GatedActivate& op);
  void encode(const Blend& op);
  void encode(const HyperSplit& op);
  void encode(const HyperMerge& op);
  void encode(const GatedRead& op);
  void encode(const GatedWrite& op);
  void encode(const StreamScore& op);
  void encode(const DepthAttend& op);
  RowSteps launch_of(const RowPipeline& task) const;
  void flush_pipelines();
  bool has_only_whole_row_norms(const Stage& stage) const;
  void chain_norm(const RowPipeline& task);
  void flush_norms();

  template <typename Op>
  void dispatch(const Op& op, const Target& target) {
    queue_.dispatch(Elementwise{op, target});
  }

  // Absent operands give empty results.
  Floats floats(const Value& value) const;
  Indices indices(const Value& value) const;
  Addends addends_of(const ExpertSum& task) const;
  Weights matrix(const Matrix& matrix, int groups = 1) const;
  const float* vector(const Vector& vector) const { return bound_.weights.vector(vector); }
  KvPool pool(const PagedState& rows) const;

  Count count(int32_t StepCounts::*field, int maximum) const;
  Count rows_of(const Value& value) const;
  Target target(const Value& out) const { return {floats(out), rows_of(out), out.width}; }
  const StepArrays& step() const { return bound_.step.device(); }

  CommandQueue& queue_;
  Bindings bound_;
  StepShape shape_;
  Thresholds thresholds_;
  Pending<Gemv, kMatmulsPerLaunch> matmuls_;
  Pending<RowSteps, kPipelinesPerLaunch> pipelines_;
  Pending<RowSteps, kPipelinesPerLaunch> norms_;
};

}  // namespace hf2q::gpu
