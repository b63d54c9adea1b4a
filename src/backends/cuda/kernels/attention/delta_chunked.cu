// The GatedDelta op for long chunks, on tensor cores, a tile of tokens at a time (delta_tile.cuh).
//
// In a block, four warps prepare the next four tiles while the others carry the state through the
// last four. Each of those keeps 16 value channels of it in f32 accumulators. All products are
// transposed, with a row for each channel, so that one's sums are the next one's left operand and
// never leave their lanes. A tile ends early at a token whose state is saved.
#include "backends/cuda/kernels/attention/delta_tile.cuh"
#include "backends/cuda/kernels/rowwise/quads.cuh"

namespace hf2q::cuda {
namespace {

constexpr int kBatchTiles = 4;
constexpr int kWarpChannels = 16;
constexpr int kMaxCarriers = 4;

using Batch = DeltaTile[kBatchTiles];
static_assert(sizeof(Batch) <= kPortableSharedBytes);

struct ChunkedLaunch : DeltaLaunch {
  int carriers;  // the warps of a block that carry state
  int batches;   // that shared memory holds: with one, the two kinds of warp take turns

  __device__ int first_channel() const { return blockIdx.x * carriers * kWarpChannels; }

  // The two kinds of warp meet here, from their own loops.
  __device__ void hand_over_batch() const {
    asm volatile("barrier.sync 1, %0;" ::"r"((kBatchTiles + carriers) * kWarp) : "memory");
  }
};

// Cuts a chunk into batches of tiles. Every warp that prepares tiles has its own, and they agree.
class TileCutter {
 public:
  __device__ TileCutter(const int32_t* save_slots, const Span& span)
      : save_slots_(save_slots), row_(span.first_row), end_(span.first_row + span.length) {
    look_ahead();
  }

  __device__ bool is_done() const { return row_ == end_; }

  // One tile of the next batch. It is empty if the chunk ends before it.
  __device__ TileRows next(int wanted) {
    uint64_t saves = __ballot_sync(kAllLanes, ahead_[0] != kNoSlot) |
                     uint64_t{__ballot_sync(kAllLanes, ahead_[1] != kNoSlot)} << kWarp;
    TileRows rows;
#pragma unroll
    for (int i = 0; i < kBatchTiles; ++i) {
      const int length = min(__ffs(static_cast<int>(saves) | 1 << (kTileTokens - 1)), end_ - row_);
      if (i == 0 || i == wanted) rows = {row_, length};
      saves >>= length;
      row_ += length;
    }
    look_ahead();
    return rows;
  }

 private:
  __device__ void look_ahead() {
    for (int i = 0; i < 2; ++i)
      ahead_[i] = save_slots_[min(row_ + i * kWarp + lane_index(), end_ - 1)];
  }

  const int32_t* save_slots_;
  int row_;
  int end_;
  int32_t ahead_[2];
};

template <bool kScans>
__device__ void prepare_tiles(const ChunkedLaunch& task, const DeltaHead& head, const Span& span,
                              int index) {
  TileCutter cutter(task.save_slots, span);
  RawTile<kScans> raw;
  const auto load_next = [&] {
    const TileRows rows = cutter.next(index);
    raw.load(task, head, rows);
    const int channel = min(task.first_channel() + lane_index() % 2 * 32, task.value_dim - 1);
    const float* values = task.values.row(rows.first + min(lane_index() / 2, rows.length - 1));
    asm volatile("prefetch.global.L2 [%0];" ::"l"(values + head.index * task.value_dim + channel));
    return rows.length;
  };
  await_inputs();
  int length = load_next();
  for (int turn = 0;; ++turn) {
    if (task.batches == 1 && turn > 0) task.hand_over_batch();
    DeltaTile& tile = shared_memory<Batch>()[turn & (task.batches - 1)][index];
    raw.narrow_into(tile, task, head, length);
    const bool is_last = cutter.is_done();
    if (!is_last) length = load_next();
    solve_tile<kScans>(tile);
    task.hand_over_batch();
    if (is_last) return;
  }
}

// sum [16, 8] += a [16, 8] times b [8, 8]. As `multiply_add`, but a word is one value, at a column
// of a and a row of b that is t or t + 4.
__device__ void multiply_add_tf32(float* sum, const uint32_t* a, uint32_t b0, uint32_t b1) {
  asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

// The part of a float that TF32 holds, and the rest.
struct SplitFloat {
  uint32_t high;
  uint32_t low;
};

__device__ SplitFloat split(float value) {
  const uint32_t high = __float_as_uint(value) & 0xFFFFE000;
  return {high, __float_as_uint(value - __uint_as_float(high))};
}

// For 16 key channels.
template <bool kTransposed = false>
__device__ SplitWords load_vectors(const TileVectors& vectors, int step) {
  const int matrix = lane_index() / 8;
  const int half = kTransposed ? matrix % 2 : matrix / 2;
  const int word = kTransposed ? matrix / 2 : matrix % 2;
  const auto row_in = [&](const TilePlane& plane) {
    return shared_address(&plane[step][half][word][lane_index() % 8 * 4]);
  };
  SplitWords words;
  load_matrices<kTransposed>(words.halves, row_in(vectors.halves));
  load_matrices<kTransposed>(words.remainders, row_in(vectors.remainders));
  return words;
}

// The three 8 by 8 blocks of a lower triangular matrix, row by row.
struct TriangleWords {
  float2 blocks[3];

  __device__ explicit TriangleWords(const TokenMatrix& matrix) {
    for (int i = 0; i < 3; ++i) {
      const float* at =
          &matrix[(i + 1) / 2 * 8 + lane_index() / 4][i / 2 * 8 + lane_index() % 4 * 2];
      blocks[i] = *reinterpret_cast<const float2*>(at);
    }
  }
};

// A lane's part of a matrix [16 channels, 16 tokens], as the sums of two `multiply_add`s. Rows g
// and g + 8 stand for the neighbouring channels 2g and 2g + 1.
struct ByToken {
  float sums[2][4] = {};

  // Calls visit(entry, which of the lane's two channels, token).
  template <typename Visit>
  __device__ static void for_each(Visit visit) {
#pragma unroll
    for (int i = 0; i < 8; ++i) visit(i, i % 4 / 2, i / 4 * 8 + lane_index() % 4 * 2 + i % 2);
  }
  __device__ float& operator[](int entry) { return sums[entry / 4][entry % 4]; }

  // The same for both channels.
  __device__ static ByToken of(const float (&by_token)[kTileTokens]) {
    ByToken all;
    for_each([&](int i, int /*c*/, int token) { all[i] = by_token[token]; });
    return all;
  }

  __device__ void add_product(const SplitWords& state, const SplitWords& vectors) {
    multiply_add(sums[0], state, vectors, 0, 1);
    multiply_add(sums[1], state, vectors, 2, 3);
  }

  // Adds x times the transpose of the matrix. TF32 needs no scaling.
  __device__ void add_product(const ByToken x, const TriangleWords& matrix) {
#pragma unroll
    for (int k = 0; k < 2; ++k) {
      const SplitFloat a[] = {split(x.sums[k][0]), split(x.sums[k][2]), split(x.sums[k][1]),
                              split(x.sums[k][3])};
      const uint32_t highs[] = {a[0].high, a[1].high, a[2].high, a[3].high};
      const uint32_t lows[] = {a[0].low, a[1].low, a[2].low, a[3].low};
#pragma unroll
      for (int n = k; n < 2; ++n) {
        const SplitFloat b[] = {split(matrix.blocks[n + k].x), split(matrix.blocks[n + k].y)};
        multiply_add_tf32(sums[n], lows, b[0].high, b[1].high);
        multiply_add_tf32(sums[n], highs, b[0].low, b[1].low);
        multiply_add_tf32(sums[n], highs, b[0].high, b[1].high);
      }
    }
  }
};

// The state of a warp's channels. Each channel's is held times a power of two, which follows a
// bound on its length, so that a copy in f16 neither overflows nor vanishes. Recalling never
// lengthens it, so the bound follows from the values alone, and waits for no product.
class CarriedState {
 public:
  __device__ CarriedState(const DeltaRule& task, int head, int channel, int32_t slot)
      : task_(task),
        offset_((head * task.value_dim + channel) * task.key_dim),
        key_dim_(channel < task.value_dim ? task.key_dim : 0) {
    float sizes[2] = {};
    for_quads(slot, [&](int c, int step, const float4* from) {
      const float4 quad = *from;
      float* low = sums_[2 * step] + 2 * c;
      float* high = sums_[2 * step + 1] + 2 * c;
      low[0] = quad.x, low[1] = quad.y, high[0] = quad.z, high[1] = quad.w;
      sizes[c] += 2 * peak(quad);
    });
    for (float& size : sizes) size = warp_reduce<4>(size, Sum());
    fade(1, sizes);
  }

  // What turns a channel's products with the state, as it is now, into true ones.
  __device__ float2 scales() const { return {scales_[0], scales_[1]}; }

  // For 16 key channels.
  __device__ SplitWords narrowed(int step) const {
    SplitWords words;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const float* pair = sums_[2 * step + i / 2] + i % 2 * 2;
      words.set(i, pair[0], pair[1]);
    }
    return words;
  }

  // Decays it, and makes room for each channel to grow by that much.
  __device__ void fade(float decay, const float (&growths)[2]) {
#pragma unroll
    for (int c = 0; c < 2; ++c) {
      bounds_[c] = fmaf(bounds_[c], decay, growths[c]);
      const HalfRange range(bounds_[c]);
      const float factor = decay * scales_[c] * range.into;
      scales_[c] = range.back;
#pragma unroll
      for (float* sums : sums_) sums[2 * c] *= factor, sums[2 * c + 1] *= factor;
    }
  }

  __device__ void add(ByToken changes, ByToken gains, const TileVectors& keys) {
    ByToken::for_each(
        [&](int i, int c, int /*token*/) { changes[i] *= gains[i] * HalfRange(bounds_[c]).into; });
    SplitWords narrow;
    for (int i = 0; i < 4; ++i) narrow.set(i, changes[2 * i], changes[2 * i + 1]);
#pragma unroll
    for (int step = 0; step < kKeySteps; ++step) {
      const SplitWords transposed = load_vectors</*kTransposed=*/true>(keys, step);
      multiply_add(sums_[2 * step], narrow, transposed, 0, 1);
      multiply_add(sums_[2 * step + 1], narrow, transposed, 2, 3);
    }
  }

  __device__ void save(int32_t slot) const {
    for_quads(slot, [&](int c, int step, float4* to) {
      const float* low = sums_[2 * step] + 2 * c;
      const float* high = sums_[2 * step + 1] + 2 * c;
      __stcs(to, float4{low[0], low[1], high[0], high[1]} * scales_[c]);
    });
  }

 private:
  template <typename Visit>
  __device__ void for_quads(int32_t slot, Visit visit) const {
    if (slot == kNoSlot) return;
    float* start = task_.slots.row(slot) + offset_;
#pragma unroll
    for (int i = 0; i < 2 * kKeySteps; ++i) {
      const int column = i / 2 * 16 + lane_index() % 4 * 4;
      if (column < key_dim_)
        visit(i % 2, i / 2, reinterpret_cast<float4*>(start + i % 2 * key_dim_ + column));
    }
  }

  const DeltaRule& task_;
  int offset_;
  int key_dim_;
  float sums_[2 * kKeySteps][4] = {};
  float bounds_[2] = {};
  float scales_[2] = {1, 1};
};

// Gives the outputs. `on_loaded` is called once the loads that are needed first are under way.
template <bool kScans>
__device__ ByToken absorb_tile(const DeltaTile& tile, const DeltaHead& head, ByToken values,
                               CarriedState& state, auto on_loaded) {
  ByToken changes = ByToken::of(tile.value_gains);
  ByToken to_end = ByToken::of(tile.to_end);
  ByToken recall_gains = ByToken::of(tile.recall_gains);
  ByToken answer_gains = ByToken::of(tile.answer_gains);
  const TriangleWords solution(tile.solution);
  const TriangleWords scores(tile.scores);
  const float decay = tile.decay;
  const float2 scales = state.scales();

  float growths[2] = {};
  ByToken::for_each([&](int i, int c, int /*token*/) {
    changes[i] *= values[i];
    growths[c] += fabsf(changes[i]) * to_end[i];
  });
  for (float& growth : growths) growth = warp_reduce<4>(growth, Sum());
  on_loaded();

  ByToken recalled;
  ByToken out;
#pragma unroll
  for (int step = 0; step < kKeySteps; ++step) {
    const SplitWords narrow = state.narrowed(step);
    if constexpr (!kScans) recalled.add_product(narrow, load_vectors(tile.keys, step));
    out.add_product(narrow, load_vectors(tile.queries, step));
  }
  state.fade(decay, growths);
  ByToken::for_each([&](int i, int c, int /*token*/) {
    const float scale = c == 0 ? scales.x : scales.y;
    out[i] *= scale * answer_gains[i];
    if constexpr (kScans) out[i] += head.skip * values[i];
    if constexpr (!kScans) changes[i] -= recalled[i] * (scale * recall_gains[i]);
  });
  if constexpr (!kScans) changes.add_product(changes, solution);
  state.add(changes, to_end, tile.keys);
  out.add_product(changes, scores);
  return out;
}

template <bool kScans>
__device__ void carry_state(const ChunkedLaunch& task, const DeltaHead& head, const Span& span,
                            int index) {
  const int channel = task.first_channel() + index * kWarpChannels + lane_index() / 4 * 2;
  const int column = head.index * task.value_dim + min(channel, task.value_dim - 2);
  const float* values = task.values.row(span.first_row) + column;
  float* out = task.out.row(span.first_row) + column;
  int left = span.length;
  const auto load_values = [&] {
    ByToken loaded;
    ByToken::for_each([&](int i, int c, int token) {
      const auto* from = reinterpret_cast<const float2*>(values + token * task.values.stride);
      const float2 pair = c == 0 && token < left ? *from : float2{};
      if (c == 0) loaded[i] = pair.x, loaded[i + 2] = pair.y;
    });
    return loaded;
  };
  CarriedState state(task, head.index, channel, task.chunks[span.chunk].slot);
  await_inputs();

  ByToken next_values = load_values();
#pragma unroll 1
  for (int number = 0; left > 0; ++number) {
    if (number % kBatchTiles == 0) {
      if (task.batches == 1 && number > 0) task.hand_over_batch();
      task.hand_over_batch();
    }
    const DeltaTile& tile = shared_memory<DeltaTile>()[number & (task.batches * kBatchTiles - 1)];
    const int length = tile.length;
    const int32_t save_slot = tile.save_slot;
    ByToken result = absorb_tile<kScans>(tile, head, next_values, state, [&] {
      values += length * task.values.stride;
      left -= length;
      next_values = load_values();
    });
    const int written = channel < task.value_dim ? length : 0;
    ByToken::for_each([&](int i, int c, int token) {
      auto* to = reinterpret_cast<float2*>(out + token * task.out.stride);
      if (c == 0 && token < written) __stwb(to, float2{result[i], result[i + 2]});
    });
    out += length * task.out.stride;
    state.save(save_slot);
  }
}

template <bool kScans>
__global__ void __launch_bounds__((kBatchTiles + kMaxCarriers) * kWarp, 1)
    apply_chunked_delta(const __grid_constant__ ChunkedLaunch task) {
  let_next_kernel_start();
  if (blockIdx.z >= *task.long_chunk_count.actual) return await_inputs();
  const Span span = task.long_chunks[blockIdx.z];
  const DeltaHead head = delta_head<kScans>(task, blockIdx.y);
  // Warps go to an SM's four schedulers in turn. Two carriers have one each to themselves.
  const int warp = warp_index();
  const bool is_full = task.carriers == kMaxCarriers;
  const int index = is_full ? warp % 4 : warp / 4 * 2 + warp % 2;
  if (is_full ? warp < 4 : warp % 4 >= 2) return prepare_tiles<kScans>(task, head, span, index);
  if (index >= task.carriers) return await_inputs();
  carry_state<kScans>(task, head, span, index);
}

}  // namespace

bool enqueue_chunked_delta(Queue& queue, const DeltaRule& task) {
  const Floats arrays[] = {task.queries, task.keys, task.values, task.out};
  if (task.decay_rate == nullptr || task.key_dim % 4 != 0 || task.value_dim % 2 != 0 ||
      !std::ranges::all_of(arrays, has_aligned_quads<float>)) {
    return false;
  }
  const int narrow_blocks = ceil_div(task.value_dim, 2 * kWarpChannels) * task.value_heads *
                            task.long_chunk_count.maximum;
  const int carriers = narrow_blocks <= queue.device.sm_count ? 2 : kMaxCarriers;
  const dim3 grid(ceil_div(task.value_dim, carriers * kWarpChannels), task.value_heads,
                  task.long_chunk_count.maximum);
  const int batches = 2 * int{sizeof(Batch)} <= queue.device.shared_bytes ? 2 : 1;
  launch(queue, task.skip != nullptr ? apply_chunked_delta<true> : apply_chunked_delta<false>, grid,
         (kBatchTiles + kMaxCarriers) * kWarp, batches * sizeof(Batch),
         ChunkedLaunch{DeltaLaunch(task), carriers, batches});
  return true;
}

}  // namespace hf2q::cuda
