// Turns the planner's launches into dispatches of the portable kernels.
#pragma once

#include <cstring>

#include "backends/gpu/launches/launch.h"
#include "backends/portable/kernels/arguments.h"
#include "backends/portable/library.h"

namespace hf2q::portable {

using Grid = std::array<int, 3>;

class Recorder {
 public:
  explicit Recorder(Library& library) : library_(library) {}

  Library& library() const { return library_; }
  const Traits& traits() const { return library_.traits(); }

  // `kernel` lacks its first constant, the number of lanes. An empty grid runs nothing.
  template <typename Arguments>
  void dispatch(Kernel kernel, Grid grid, const Arguments& arguments) {
    static_assert(sizeof arguments <= kArgumentBytes);
    add(std::move(kernel), grid, std::as_bytes(std::span(&arguments, 1)));
  }

  // The dispatches that `work` makes do not wait for each other, nor, if they `join`, for those of
  // the call before.
  template <typename Work>
  void side_by_side(Work work, bool join = false) {
    const auto outer =
        std::exchange(first_of_group_, first_of_group_.value_or(join ? 0 : dispatches_.size()));
    work();
    first_of_group_ = outer;
  }

  // A rough count of the multiplications that have been recorded, to keep lists short.
  void add_work(double products) { work_ += products; }
  double work() const { return work_; }

  int size() const { return static_cast<int>(dispatches_.size()); }
  std::vector<Dispatch> take();

 private:
  void add(Kernel kernel, Grid grid, std::span<const std::byte> arguments);

  Library& library_;
  std::vector<Dispatch> dispatches_;
  std::optional<size_t> first_of_group_;
  double work_ = 0;
};

// In memory.cc. Without `from`, it clears.
void record_copy(Recorder& recorder, std::byte* to, const std::byte* from,
                 const gpu::Extent& extent);
void record(Recorder& recorder, const gpu::StreamingRead& task);
void record(Recorder& recorder, const gpu::Handoff& task);
void record(Recorder& recorder, const gpu::Arrangement& task);

// In matmuls.cc.
void record(Recorder& recorder, const gpu::Lookup& task);
void record(Recorder& recorder, const gpu::Gemvs& task);
void record(Recorder& recorder, const gpu::Narrowing& task);
void record(Recorder& recorder, const gpu::Gemms& task);
void record(Recorder& recorder, const gpu::ExpertChoice& task);
void record(Recorder& recorder, const gpu::PairSorting& task);
void record(Recorder& recorder, const gpu::ExpertTotal& task);

// In sequences.cc.
void record(Recorder& recorder, const gpu::Attention& task);
void record(Recorder& recorder, const gpu::Selection& task);
void record(Recorder& recorder, const gpu::DeltaRule& task);

// The most floats that attention with such heads leaves for its second kernel.
uint64_t attention_partials(int kv_heads, int group, int head_dim, int value_dim);

// In rows.cc.
void record(Recorder& recorder, const gpu::RowPipelines& task);
void record(Recorder& recorder, const gpu::NormChain& task);
void record(Recorder& recorder, const gpu::Elementwise& task);
void record(Recorder& recorder, const gpu::StreamSplit& task);
void record(Recorder& recorder, const gpu::StreamMerge& task);
void record(Recorder& recorder, const gpu::Sampling& task);
void record(Recorder& recorder, const gpu::Forwarding& task);

// How many channels a group of the row pipeline takes; 0 if its steps tie too many together.
int pipeline_tile(const gpu::RowSteps& steps);

}  // namespace hf2q::portable
