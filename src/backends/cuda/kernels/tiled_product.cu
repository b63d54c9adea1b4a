// Products for many tokens.
//
// A block multiplies a run of slots by one tile of weights for each warp; for a gated pair, half of
// its warps take each matrix. Weights go from global memory straight to registers, and the image
// passes through a ring in shared memory. While some warps expand weights, others keep the tensor
// cores busy. When there are too few blocks, several share the columns of one sum.
#include "backends/cuda/kernels/formats.cuh"
#include "backends/cuda/kernels/pipeline.cuh"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {
namespace {

constexpr int kStages = kStepUnits;  // so a unit's place in its step is its place in the ring
constexpr int kRingAlignment = 1024;

struct Launch : TiledProducts {
  int lead_steps = 0;
  int split_steps = 0;
  int block_ends[kProductsPerLaunch] = {};
};

constexpr int block_tiles(const ProductOutput& product, int warps) {
  return product.up ? warps / 2 : warps;
}

// Of the sums in shared memory, [slots, the block's rows]. The padding spreads them over the banks.
constexpr int sums_stride(int warps) { return warps * kTileRows + 4; }

// What one block does.
struct Job {
  const ProductOutput* product;
  SlotRun run;
  int group;
  int first_tile;
  int first_unit;
  int units;

  __device__ explicit Job(const Launch& all) {
    // Neighbouring blocks share whichever operand is too large for L2.
    const bool is_sorted = all.sorted.runs != nullptr;
    const int run_index = is_sorted ? blockIdx.y : blockIdx.x;
    int block = is_sorted ? blockIdx.x : blockIdx.y;
    int index = 0;
    while (block >= all.block_ends[index]) ++index;
    if (index > 0) block -= all.block_ends[index - 1];

    product = &all.products[index];
    const int tiles = block_tiles(*product, blockDim.x / kWarp);
    const int group_blocks = ceil_div(product->weight.tiles(), tiles);
    group = block / group_blocks;
    first_tile = block % group_blocks * tiles;
    first_unit = blockIdx.z * all.split_steps * kStepUnits;
    units = min(all.split_steps * kStepUnits, product->weight.units() - first_unit);
    const int first = run_index * all.run_slots;
    run = is_sorted ? all.sorted.runs[run_index]
                    : SlotRun{group, first, min(all.run_slots, *all.rows.actual - first)};
  }
};

// One warp's weights. A warp past the last tile repeats it.
struct Source {
  DType type;
  const std::byte* start;
  int bytes;
  int lead_bytes;

  __device__ Source(const Job& job, int lead_steps) {
    const int tiles = block_tiles(*job.product, blockDim.x / kWarp);
    const Weights& weights = warp_index() < tiles ? job.product->weight : job.product->up;
    const int tile = min(job.first_tile + warp_index() % tiles, weights.tiles() - 1);
    type = weights.type;
    start = weights.tile(job.run.matrix, tile) + job.first_unit * weights.unit_bytes;
    bytes = job.units * weights.unit_bytes;
    lead_bytes = lead_steps * kStepUnits * weights.unit_bytes;
  }
};

template <int kSlots>
struct Ring {
  static constexpr int kStageBytes = kSlots * Image::kSlotBytes;

  uint32_t stages;
  uint32_t barriers;
  const std::byte* next;  // the first unit that has not been asked for
  int unit_stride;
  int bytes;

  __device__ Barrier filled(int stage) const { return {barriers + 8 * stage}; }
  __device__ Barrier emptied(int stage) const { return {barriers + 8 * (kStages + stage)}; }

  __device__ void fill(int stage) {
    copy_span(stages + stage * kStageBytes, next, bytes, filled(stage));
    next += unit_stride;
  }
};

template <typename Format, int kSlots>
__device__ void multiply_units(const Source& source, int units, Ring<kSlots> ring,
                               float (&sums)[kSlots / 2]) {
  constexpr int kSlabUnits = Format::kSlabUnits;
  constexpr int kStepBytes = kStepUnits / kSlabUnits * Format::kSlabBytes;
  const bool fills = warp_index() == 0;
  const std::byte* slab = source.start;
  auto header = Format::load_header(slab);
  auto codes = Format::load_codes(slab, 0);
  for (int step = 0; step * kStepUnits < units; ++step) {
    const int lead = step * kStepBytes + source.lead_bytes;
    prefetch(source.start + lead, min(kStepBytes, source.bytes - lead));
#pragma unroll
    for (int stage = 0; stage < kStages; ++stage) {
      const int unit = step * kStepUnits + stage;
      if (kSlabUnits == 1 && unit >= units) break;
      uint32_t pairs[16];
      Format::expand(codes, header, stage % kSlabUnits, pairs);
      if ((stage + 1) % kSlabUnits == 0) {
        if (unit + 1 < units) slab += Format::kSlabBytes;
        header = Format::load_header(slab);
      }
      codes = Format::load_codes(slab, (stage + 1) % kSlabUnits);

      ring.filled(stage).await(step);
      const uint32_t slots = ring.stages + stage * ring.kStageBytes;
      if (kSlots == kFewSlots || ring.bytes > ring.kStageBytes / 2) {
        multiply_unit<kSlots>(sums, pairs, slots);
      } else if constexpr (kSlots != kFewSlots) {
        multiply_unit<kSlots / 2>(sums, pairs, slots);
      }
      if (lane_index() == 0) ring.emptied(stage).arrive();

      // The stage before this one is most likely free by now.
      if (fills && unit > 0 && unit - 1 + kStages < units) {
        const int previous = (stage + kStages - 1) % kStages;
        ring.emptied(previous).await(stage == 0 ? step - 1 : step);
        ring.fill(previous);
      }
    }
  }
}

// Adds up what the blocks that share this sum hold. Only the last of them goes on.
__device__ bool join_splits(const Launch& all, float* sums, int count) {
  const int sum_index = blockIdx.y * gridDim.x + blockIdx.x;
  constexpr int kBlockQuads = Partials::kFloatsPerBlock / 4;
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

// A thread keeps to four rows of the matrix, and takes several slots at once so that it waits for
// their addends together.
__device__ void write_results(const Job& job, const float* sums, const SlotTarget* targets) {
  constexpr int kBatch = 4;
  const ProductOutput& product = *job.product;
  const int warps = blockDim.x / kWarp;
  const int quads = block_tiles(product, warps) * kTileRows / 4;
  const int quad = threadIdx.x % quads;
  const int slot_step = blockDim.x / quads;
  const int channel = job.group * product.weight.rows + job.first_tile * kTileRows + 4 * quad;
  const int end = (job.group + 1) * product.weight.rows;
  const float4 bias = product.bias != nullptr ? load_quad(product.bias, channel, end) : float4{};

  for (int first = threadIdx.x / quads; first < job.run.count; first += kBatch * slot_step) {
    float4 addends[kBatch] = {};
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int slot = first + i * slot_step;
      if (slot >= job.run.count || !product.addends[0]) break;
      addends[i] = load_quad(product.addends[0].row(targets[slot].row), channel, end);
    }
#pragma unroll
    for (int i = 0; i < kBatch; ++i) {
      const int slot = first + i * slot_step;
      if (slot >= job.run.count) break;
      const auto* own = reinterpret_cast<const float4*>(sums + slot * sums_stride(warps));
      float4 value = own[quad] * targets[slot].scale;
      if (product.up) {
        const float4 up = own[quads + quad] * targets[slot].scale;
        const Gating gating = product.gating;
        value = {apply_gating(gating, value.x, up.x), apply_gating(gating, value.y, up.y),
                 apply_gating(gating, value.z, up.z), apply_gating(gating, value.w, up.w)};
      }
      store_quad(product.out.row(targets[slot].row), channel, end, value + bias + addends[i]);
    }
  }
}

template <int kSlots>
__global__ void __launch_bounds__(kSlots == kFewSlots ? 256 : 512, kSlots == kFewSlots ? 3 : 1)
    multiply_tiles(const __grid_constant__ Launch all) {
  __shared__ uint64_t barriers[2 * kStages];
  __shared__ SlotTarget targets[kSlots];
  let_next_kernel_start();
  const int warps = blockDim.x / kWarp;
  Ring<kSlots> ring = {
      .stages = round_up<uint32_t>(shared_address(shared_memory<std::byte>()), kRingAlignment),
      .barriers = shared_address(barriers)};
  if (threadIdx.x < kStages) {
    ring.filled(threadIdx.x).expect(kArrivalsPerCopy);
    ring.emptied(threadIdx.x).expect(warps);
    publish_barriers();
  }
  __syncthreads();

  if (all.sorted.runs != nullptr) await_inputs();
  const Job job(all);
  const Source source(job, all.lead_steps);
  if (job.run.count > 0) prefetch(source.start, min(source.bytes, source.lead_bytes));
  await_inputs();
  if (job.run.count <= 0) return;

  const int first_unit = job.group * job.product->weight.units() + job.first_unit;
  ring.unit_stride = all.image.slots * Image::kSlotBytes;
  ring.next =
      all.image.data + int64_t{first_unit} * ring.unit_stride + job.run.first * Image::kSlotBytes;
  ring.bytes = round_up(job.run.count, Image::kSlotAlignment) * Image::kSlotBytes;
  if (warp_index() == 0) {
    for (int stage = 0; stage < min(kStages, job.units); ++stage) ring.fill(stage);
  }
  if (const int own = blockDim.x - 1 - threadIdx.x; own < job.run.count) {
    const int slot = job.run.first + own;
    targets[own] = {all.image.scales[slot],
                    all.sorted.runs != nullptr ? all.sorted.pair_of_slot[slot] : slot};
  }

  float own_sums[kSlots / 2] = {};
  with_format(source.type, [&](auto format) {
    multiply_units<decltype(format)>(source, job.units, ring, own_sums);
  });

  __syncthreads();
  float* sums = shared_memory<float>();
  const int stride = sums_stride(warps);
  float* own = sums + lane_index() % 4 * 2 * stride + warp_index() * kTileRows + lane_index() / 4;
#pragma unroll
  for (int i = 0; i < kSlots / 2; ++i)
    own[(i / 4 * 8 + i % 2) * stride + i % 4 / 2 * 8] = own_sums[i];
  __syncthreads();
  if (gridDim.z > 1 && !join_splits(all, sums, job.run.count * stride)) return;
  write_results(job, sums, targets);
}

int count_blocks(Launch& all, int warps) {
  int blocks = 0;
  for (int i = 0; i < all.count; ++i) {
    const ProductOutput& product = all.products[i];
    all.block_ends[i] = blocks +=
        all.groups * ceil_div(product.weight.tiles(), block_tiles(product, warps));
  }
  return blocks;
}

int shared_bytes(int slots, int warps) {
  return std::max(kStages * slots * Image::kSlotBytes + kRingAlignment,
                  slots * sums_stride(warps) * 4);
}

}  // namespace

void enqueue(Queue& queue, const TiledProducts& task) {
  Launch all = {task, kTiledLeadSteps};
  const Device& device = queue.device;
  const Weights& shape = task.products[0].weight;
  const bool is_sorted = task.sorted.runs != nullptr;
  const bool has_few = task.run_slots == kFewSlots;
  const int runs = is_sorted ? task.sorted.run_count : ceil_div(task.rows.most, task.run_slots);

  const bool is_tall = !has_few && shape.columns >= kTallBlockColumns &&
                       runs * count_blocks(all, 16) >= device.processors &&
                       shared_bytes(task.run_slots, 16) + 2048 <= device.shared_bytes;
  const int warps = is_tall ? 16 : 8;
  const int blocks = count_blocks(all, warps);

  const int room = device.processors * (has_few ? 3 : 2);
  const int most_splits = runs * blocks * 32 < room ? 4 * kMostProductSplits : kMostProductSplits;
  const int splits = is_tall ? 1 : std::clamp(room / (runs * blocks), 1, most_splits);
  all.split_steps = ceil_div(shape.steps(), splits);

  const dim3 grid(is_sorted ? blocks : runs, is_sorted ? runs : blocks,
                  ceil_div(shape.steps(), all.split_steps));
  launch(queue, has_few ? multiply_tiles<kFewSlots> : multiply_tiles<kManySlots>, grid,
         warps * kWarp, shared_bytes(task.run_slots, warps), all);
}

}  // namespace hf2q::cuda
