// Matmuls for many tokens.
//
// A block multiplies a run of slots by one tile of weights for each warp; for a gated pair, half of
// its warps take each matrix. Weights go from global memory straight to registers, and the packed
// activations passes through a ring in shared memory. While some warps expand weights, others keep
// the tensor cores busy. When there are too few blocks, several share the columns of one sum.
#include "backends/cuda/kernels/formats.cuh"
#include "backends/cuda/kernels/matmul/ring.cuh"
#include "backends/cuda/kernels/matmul/unit_mma.cuh"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {
namespace {

struct GemmLaunch : Gemms {
  int lead_steps = 0;
  int split_units = 0;
  int block_ends[kMatmulsPerLaunch] = {};
  Divisor group_blocks[kMatmulsPerLaunch];
};

// A power of two.
constexpr int block_tiles(const MatmulOutput& matmul, int warps) {
  return matmul.up ? warps / 2 : warps;
}

// Of the sums in shared memory, [slots, the block's rows]. The padding spreads them over the banks.
constexpr int sums_stride(int warps) { return warps * kTileRows + 4; }

// What one block does.
struct GemmJob {
  const MatmulOutput* matmul;
  SlotRun run;
  int group;
  int first_tile;
  int first_unit;
  int units;

  __device__ explicit GemmJob(const GemmLaunch& all) {
    // Neighbouring blocks share whichever operand is too large for L2.
    const bool is_sorted = all.sorted.runs != nullptr;
    const int run_index = is_sorted ? blockIdx.y : blockIdx.x;
    int block = is_sorted ? blockIdx.x : blockIdx.y;
    int index = 0;
    while (block >= all.block_ends[index]) ++index;
    if (index > 0) block -= all.block_ends[index - 1];

    matmul = &all.matmuls[index];
    group = block / all.group_blocks[index];
    first_tile = block % all.group_blocks[index] * block_tiles(*matmul, blockDim.x / kWarp);
    first_unit = blockIdx.z * all.split_units;
    units = min(all.split_units, matmul->weight.units() - first_unit);
    const int first = run_index * all.run_slots;
    run = is_sorted ? all.sorted.runs[run_index]
                    : SlotRun{group, first, min(all.run_slots, *all.rows.actual - first)};
  }
};

__device__ const Weights& own_weights(const MatmulOutput& matmul) {
  return warp_index() < block_tiles(matmul, blockDim.x / kWarp) ? matmul.weight : matmul.up;
}

// One warp's weights. A warp past the last tile repeats it.
struct Source {
  DType type;
  float scale;
  const std::byte* start;
  int units;
  int bytes;
  int lead_bytes;

  __device__ Source(const GemmJob& job, int lead_steps) {
    const int tiles = block_tiles(*job.matmul, blockDim.x / kWarp);
    const Weights& weights = own_weights(*job.matmul);
    const int tile = min(job.first_tile + (warp_index() & (tiles - 1)), weights.tiles() - 1);
    type = weights.type;
    scale = weights.scale;
    start = weights.tile(job.run.matrix, tile) + job.first_unit * weights.unit_bytes;
    units = job.units;
    bytes = units * weights.unit_bytes;
    lead_bytes = lead_steps * kStepUnits * weights.unit_bytes;
  }

  // With many slots, other blocks want the same weights.
  template <int kSlots>
  __device__ void fetch(int at, int maximum) const {
    if constexpr (kSlots == kFewSlots) {
      prefetch_once(start + at, min(maximum, bytes - at));
    } else {
      prefetch(start + at, min(maximum, bytes - at));
    }
  }
};

// Leaves out the second half of many slots if it is empty.
template <int kSlots>
__device__ void multiply_slots(const Ring<kSlots>& ring, uint32_t slots, uint32_t (&pairs)[16],
                               float* sums) {
  if (kSlots == kFewSlots || ring.bytes > ring.kUnitBytes / 2) {
    multiply_unit<kSlots>(sums, pairs, slots);
  } else if constexpr (kSlots != kFewSlots) {
    multiply_unit<kSlots / 2>(sums, pairs, slots);
  }
}

template <int kSlots>
__device__ void scale_sums(float* sums, float factor) {
#pragma unroll
  for (int i = 0; i < kSlots / 2; ++i) sums[i] *= factor;
}

// With few slots the wait is for memory, so weights are loaded as many units ahead as fit.
template <typename Format, int kSlots>
__device__ void multiply_units(const Source& source, Ring<kSlots> ring, float* sums) {
  constexpr int kSlabUnits = Format::kSlabUnits;
  constexpr int kStepBytes = kStepUnits / kSlabUnits * Format::kSlabBytes;
  constexpr int kAhead = kSlots != kFewSlots || Format::kBits > 8 ? 1 : Format::kBits <= 4 ? 4 : 2;
  constexpr int kStepSlabs = kStepUnits / kSlabUnits;
  constexpr int kHeaders = kSlabUnits > 1 ? 2 * kStepSlabs : kAhead;
  typename Format::Codes codes[kAhead];
  typename Format::Header headers[kHeaders];
  const auto header_of = [](int unit) {
    return kSlabUnits > 1 ? unit / kSlabUnits : unit % kAhead;
  };
  const auto load = [&](int first, int unit) {
    const int slab = min(first + unit, source.units - 1) / static_cast<uint32_t>(kSlabUnits);
    const std::byte* at = source.start + slab * Format::kSlabBytes;
    if (unit % kSlabUnits == 0) headers[header_of(unit)] = Format::load_header(at);
    codes[unit % kAhead] = Format::load_codes(at, unit % kSlabUnits, source.scale);
  };
#pragma unroll
  for (int unit = 0; unit < kAhead; ++unit) load(0, unit);

#pragma unroll 1
  for (int first = 0, lead = source.lead_bytes; first < source.units;
       first += kStepUnits, lead += kStepBytes) {
    source.fetch<kSlots>(lead, kStepBytes);
#pragma unroll
    for (int unit = 0; unit < kStepUnits; ++unit) {
      if (kSlabUnits < kStepUnits && first + unit >= source.units) break;
      uint32_t pairs[16];
      Format::expand(codes[unit % kAhead], headers[header_of(unit)], unit % kSlabUnits,
                     source.scale, pairs);
      load(first, unit + kAhead);
      multiply_slots(ring, ring.acquire(unit), pairs, sums);
      ring.release(unit);
    }
    if constexpr (kSlabUnits > 1) {
#pragma unroll
      for (int i = 0; i < kStepSlabs; ++i) headers[i] = headers[kStepSlabs + i];
    }
  }
  if constexpr (Format::kIsScaled) scale_sums<kSlots>(sums, __frcp_rn(source.scale));
}

// The ring holds each unit of the packed activations, then its remainders.
template <int kSlots>
__device__ void multiply_split_units(const Source& source, Ring<kSlots> ring, float* sums) {
  constexpr int kUnitBytes = Format<DType::kF32>::kSlabBytes;
#pragma unroll 1
  for (int unit = 0; unit < source.units; ++unit) {
    source.fetch<kSlots>(unit * kUnitBytes + source.lead_bytes, kUnitBytes);
    SplitUnit split(source.start + unit * kUnitBytes, source.scale);
    const uint32_t slots = ring.acquire(2 * unit);
    multiply_slots(ring, slots, split.remainders, sums);
    multiply_slots(ring, slots, split.halves, sums);
    ring.release(2 * unit);
    multiply_slots(ring, ring.acquire(2 * unit + 1), split.halves, sums);
    ring.release(2 * unit + 1);
  }
  scale_sums<kSlots>(sums, __frcp_rn(source.scale));
}

// Adds up what the blocks that share this sum hold. Only the last of them goes on.
__device__ bool join_splits(const GemmLaunch& all, float* sums, int count) {
  const int sum_index = blockIdx.y * gridDim.x + blockIdx.x;
  constexpr int kBlockQuads = kPartialFloatsPerBlock / 4;
  auto* parts = reinterpret_cast<float4*>(all.partials.sums) + sum_index * gridDim.z * kBlockQuads;
  auto* own = reinterpret_cast<float4*>(sums);
  for (int i = threadIdx.x; i < count / 4; i += blockDim.x)
    parts[blockIdx.z * kBlockQuads + i] = own[i];
  if (!arrives_last(all.partials.counters + sum_index, gridDim.z)) return false;

  constexpr int kBatch = 8;
  for (int i = threadIdx.x; i < count / 4; i += blockDim.x) {
    float4 total = {};
    for (int first = 0; first < gridDim.z; first += kBatch) {
      float4 loaded[kBatch] = {};
#pragma unroll
      for (int j = 0; j < kBatch; ++j) {
        if (first + j < gridDim.z) loaded[j] = __ldcg(parts + (first + j) * kBlockQuads + i);
      }
#pragma unroll
      for (const float4& part : loaded) total = total + part;
    }
    own[i] = total;
  }
  __syncthreads();
  return true;
}

struct SlotTarget {
  float scale;
  int row;
};

template <bool kIsUsual>
__device__ float4 gate_quad(const Gating& gating, float4 gate, float4 up) {
  return {
      apply_gating<kIsUsual>(gating, gate.x, up.x), apply_gating<kIsUsual>(gating, gate.y, up.y),
      apply_gating<kIsUsual>(gating, gate.z, up.z), apply_gating<kIsUsual>(gating, gate.w, up.w)};
}

// A thread keeps to four rows of the matrix, and takes several slots at once so that it waits for
// their addends together.
__device__ void write_results(const GemmJob& job, const float* sums, const SlotTarget* targets) {
  constexpr int kBatch = 4;
  const MatmulOutput& matmul = *job.matmul;
  const int warps = blockDim.x / kWarp;
  const int quads = block_tiles(matmul, warps) * kTileRows / 4;
  const int quad = threadIdx.x & (quads - 1);
  const int first_slot = threadIdx.x >> (__ffs(quads) - 1);
  const int slot_step = matmul.up ? 16 : 8;
  if (first_slot >= job.run.count) return;
  const int channel = job.group * matmul.weight.rows + job.first_tile * kTileRows + 4 * quad;
  const int end = (job.group + 1) * matmul.weight.rows;
  const auto load_bias = [&](const float* all) {
    if (all == nullptr) return float4{};
    return load_quad(all + (job.run.matrix - job.group) * matmul.weight.rows, channel, end);
  };
  const float4 bias = load_bias(matmul.bias);
  const bool is_usual_gating = is_usual(matmul.gating);
  const float4 up_bias = load_bias(matmul.up_bias);

#pragma unroll 1
  for (int first = first_slot; first < job.run.count; first += kBatch * slot_step) {
    float4 addends[kBatch] = {};
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int slot = first + i * slot_step;
      if (slot >= job.run.count || !matmul.addends[0]) break;
      addends[i] = load_quad(matmul.addends[0].row(targets[slot].row), channel, end);
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int slot = first + i * slot_step;
      if (slot >= job.run.count) break;
      const auto* own = reinterpret_cast<const float4*>(sums + slot * sums_stride(warps));
      float4 value = own[quad] * targets[slot].scale + bias;
      if (matmul.is_gated()) {
        const float4 up =
            matmul.up ? own[quads + quad] * targets[slot].scale + up_bias : float4{1, 1, 1, 1};
        const Gating gating = matmul.gating;
        value = is_usual_gating ? gate_quad<true>(gating, value, up)
                                : gate_quad<false>(gating, value, up);
      }
      store_quad(matmul.out.row(targets[slot].row), channel, end, value + addends[i]);
    }
  }
}

template <int kSlots>
__global__ void __launch_bounds__(kSlots == kFewSlots ? 256 : 512, kSlots == kFewSlots ? 3 : 1)
    multiply_tiles(const __grid_constant__ GemmLaunch all) {
  __shared__ uint64_t barriers[2 * Ring<kSlots>::kStages];
  __shared__ SlotTarget targets[kSlots];
  let_next_kernel_start();
  if (all.sorted.runs != nullptr) await_inputs();
  const GemmJob job(all);
  if (job.run.count <= 0) return await_inputs();
  const Source source(job, all.lead_steps);
  source.fetch<kSlots>(0, source.lead_bytes);
  Ring<kSlots> ring = {.start = round_up<uint32_t>(shared_address(shared_memory<std::byte>()),
                                                   Ring<kSlots>::kAlignment),
                       .barriers = shared_address(barriers)};
  ring.set_up();
  await_inputs();

  const bool is_split = job.matmul->is_all_f32();
  const int unit_stride = all.packed_x.slots * PackedActivations::kSlotBytes;
  const int first_unit = job.group * job.matmul->weight.units() + job.first_unit;
  ring.next = all.packed_x.data + int64_t{first_unit} * unit_stride +
              job.run.first * PackedActivations::kSlotBytes;
  ring.units_left = is_split ? 2 * job.units : job.units;
  ring.strides[0] = is_split ? all.packed_x.remainder_units * unit_stride : unit_stride;
  ring.strides[1] = is_split ? unit_stride - ring.strides[0] : unit_stride;
  ring.bytes =
      round_up(job.run.count, PackedActivations::kSlotAlignment) * PackedActivations::kSlotBytes;
  ring.fill_all();
  if (const int own = blockDim.x - 1 - threadIdx.x; own < job.run.count) {
    const int slot = job.run.first + own;
    targets[own] = {all.packed_x.scales[slot],
                    all.sorted.runs != nullptr ? all.sorted.pair_of_slot[slot] : slot};
  }

  float own_sums[kSlots / 2] = {};
  if (is_split) {
    multiply_split_units(source, ring, own_sums);
  } else {
    with_format(source.type,
                [&](auto format) { multiply_units<decltype(format)>(source, ring, own_sums); });
  }
  if (const float* factors = own_weights(*job.matmul).factors) {
    scale_sums<kSlots>(own_sums, factors[job.run.matrix]);
  }

  __syncthreads();
  float* sums = shared_memory<float>();
  const int stride = sums_stride(blockDim.x / kWarp);
  float* own = sums + lane_index() % 4 * 2 * stride + warp_index() * kTileRows + lane_index() / 4;
#pragma unroll
  for (int i = 0; i < kSlots / 2; ++i) {
    if (i % 4 == 0 && 2 * i >= job.run.count) break;
    own[(i / 4 * 8 + i % 2) * stride + i % 4 / 2 * 8] = own_sums[i];
  }
  __syncthreads();
  if (gridDim.z > 1 && !join_splits(all, sums, job.run.count * stride)) return;
  write_results(job, sums, targets);
}

int count_blocks(GemmLaunch& all, int warps) {
  int blocks = 0;
  for (int i = 0; i < all.count; ++i) {
    const MatmulOutput& matmul = all.matmuls[i];
    all.group_blocks[i] = Divisor(ceil_div(matmul.weight.tiles(), block_tiles(matmul, warps)));
    all.block_ends[i] = blocks += all.groups * all.group_blocks[i].value;
  }
  return blocks;
}

int shared_bytes(int slots, int warps) {
  const int ring_bytes =
      slots == kFewSlots ? Ring<kFewSlots>::kSharedBytes : Ring<kManySlots>::kSharedBytes;
  return std::max(ring_bytes, slots * sums_stride(warps) * 4);
}

}  // namespace

void enqueue(Queue& queue, const Gemms& task) {
  GemmLaunch all = {task, kGemmLeadSteps};
  const Device& device = queue.device;
  const Weights& shape = task.matmuls[0].weight;
  const bool is_sorted = task.sorted.runs != nullptr;
  const bool has_few = task.run_slots == kFewSlots;
  const int runs = is_sorted ? task.sorted.run_count : ceil_div(task.rows.maximum, task.run_slots);

  const bool is_tall = !has_few && shape.columns >= kTallBlockColumns &&
                       runs * count_blocks(all, 16) >= device.sm_count &&
                       shared_bytes(task.run_slots, 16) + 2048 <= device.shared_bytes;
  const int warps = is_tall ? 16 : 8;
  const int blocks = count_blocks(all, warps);

  const int room =
      device.sm_count * device.blocks_per_sm(shared_bytes(task.run_slots, 8), has_few ? 3 : 2);
  const int max_splits = runs * blocks * 32 < room ? 4 * kMaxMatmulSplits : kMaxMatmulSplits;
  const bool may_split = !is_tall && task.partials.sums != nullptr;
  const int splits = !may_split ? 1 : std::clamp(room / (runs * blocks), 1, max_splits);
  all.split_units = ceil_div(steps_of(shape), splits) * kStepUnits;

  const dim3 grid(is_sorted ? blocks : runs, is_sorted ? runs : blocks,
                  ceil_div(shape.units(), all.split_units));
  launch(queue, has_few ? multiply_tiles<kFewSlots> : multiply_tiles<kManySlots>, grid,
         warps * kWarp, shared_bytes(task.run_slots, warps), all);
}

}  // namespace hf2q::cuda
