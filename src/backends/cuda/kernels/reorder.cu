// From a file's blocks to the layout of weights.h. A warp writes one slab.
#include "backends/cuda/kernels/formats.cuh"

namespace hf2q::cuda {
namespace {

// One stored value. Signed codes and group scales are raised by the layout's zeros.
struct Fields {
  uint32_t code = 0;
  uint32_t scale = 0;
  uint32_t min = 0;
  uint32_t group_scale = 0;
  uint32_t group_min = 0;
  CodebookRun run = {};  // that it is in, in place of a code
};

// The code of value i where each run of `stride` bytes holds `stride` codes in its lowest `bits`
// bits, the next `stride` in the bits above, and so on.
__device__ uint32_t bits_of(const uint8_t* bytes, int i, int bits, int stride) {
  const int per_run = stride * 8 / bits;
  return bytes[i / per_run * stride + i % stride] >> (i % per_run / stride * bits) &
         ((1 << bits) - 1);
}

template <typename Block>
__device__ Fields small_block_fields(const std::byte* bytes, int i) {
  const auto& block = *reinterpret_cast<const Block*>(bytes);
  Fields fields = {.code = bits_of(block.nibbles, i, 4, 16), .scale = block.scale};
  if constexpr (requires { block.min; }) fields.min = block.min;
  if constexpr (requires { block.fifth_bits; }) {
    fields.code |= bits_of(block.fifth_bits, i, 1, 1) << 4;
  }
  return fields;
}

template <typename Block>
__device__ Fields scales_and_mins_fields(const std::byte* bytes, int i) {
  const auto& block = *reinterpret_cast<const Block*>(bytes);
  Fields fields = {bits_of(block.nibbles, i, 4, 32), block.scale, block.min,
                   static_cast<uint32_t>(block.groups.scale(i / 32)),
                   static_cast<uint32_t>(block.groups.min(i / 32))};
  if constexpr (requires { block.fifth_bits; }) {
    fields.code |= bits_of(block.fifth_bits, i, 1, 32) << 4;
  }
  return fields;
}

template <typename Block>
__device__ Fields codebook_fields(const std::byte* bytes, int i) {
  const auto& block = *reinterpret_cast<const Block*>(bytes);
  const CodebookRun run = block.run(i / CodebookRun::kValues);
  return {.scale = block.scale, .group_scale = static_cast<uint32_t>(run.group_scale), .run = run};
}

// The code is the level's place among those of its type.
template <typename Block>
__device__ Fields level_fields(const std::byte* bytes, int i) {
  const auto& block = *reinterpret_cast<const Block*>(bytes);
  const int step = std::is_same_v<Block, BlockQ1_0> ? 2 : 1;
  return {static_cast<uint32_t>((block.level(i) + 1) / step), block.scale};
}

// The code is the point of the value's run, and above it the run's shift.
template <typename Block>
__device__ Fields iq1_fields(const std::byte* bytes, int i) {
  const auto& block = *reinterpret_cast<const Block*>(bytes);
  const Iq1Run run = block.run(i / Iq1Run::kValues);
  return {.code = static_cast<uint32_t>(run.point | run.shifts_down << 11),
          .scale = block.f16_scale(),
          .group_scale = static_cast<uint32_t>(run.group_scale)};
}

// Value i of a block.
__device__ Fields block_fields(DType type, const std::byte* bytes, int i) {
  switch (type) {
    case DType::kF32:
    case DType::kI32: return {*reinterpret_cast<const uint32_t*>(bytes)};
    case DType::kF16:
    case DType::kBF16: return {*reinterpret_cast<const uint16_t*>(bytes)};
    case DType::kF8_E4M3: return {*reinterpret_cast<const uint8_t*>(bytes)};
    case DType::kQ1_0: return level_fields<BlockQ1_0>(bytes, i);
    case DType::kQ2_0: return level_fields<BlockQ2_0>(bytes, i);
    case DType::kTQ1_0: return level_fields<BlockTQ1_0>(bytes, i);
    case DType::kTQ2_0: return level_fields<BlockTQ2_0>(bytes, i);
    case DType::kIQ1_S: return iq1_fields<BlockIQ1_S>(bytes, i);
    case DType::kIQ1_M: return iq1_fields<BlockIQ1_M>(bytes, i);
    case DType::kQ4_0: return small_block_fields<BlockQ4_0>(bytes, i);
    case DType::kQ4_1: return small_block_fields<BlockQ4_1>(bytes, i);
    case DType::kQ5_0: return small_block_fields<BlockQ5_0>(bytes, i);
    case DType::kQ5_1: return small_block_fields<BlockQ5_1>(bytes, i);
    case DType::kIQ4_NL: return small_block_fields<BlockIQ4_NL>(bytes, i);
    case DType::kQ4_K: return scales_and_mins_fields<BlockQ4_K>(bytes, i);
    case DType::kQ5_K: return scales_and_mins_fields<BlockQ5_K>(bytes, i);
    case DType::kIQ2_XXS: return codebook_fields<BlockIQ2_XXS>(bytes, i);
    case DType::kIQ2_XS: return codebook_fields<BlockIQ2_XS>(bytes, i);
    case DType::kIQ2_S: return codebook_fields<BlockIQ2_S>(bytes, i);
    case DType::kIQ3_XXS: return codebook_fields<BlockIQ3_XXS>(bytes, i);
    case DType::kIQ3_S: return codebook_fields<BlockIQ3_S>(bytes, i);
    case DType::kQ8_0: {
      const auto& block = *reinterpret_cast<const BlockQ8_0*>(bytes);
      return {block.codes[i] + 128U, block.scale};
    }
    case DType::kMXFP4: {
      const auto& block = *reinterpret_cast<const BlockMXFP4*>(bytes);
      return {bits_of(block.nibbles, i, 4, 16), block.exponent};
    }
    case DType::kNVFP4: {
      const auto& block = *reinterpret_cast<const BlockNVFP4*>(bytes);
      const uint32_t scale = block.group_scales[i / BlockNVFP4::kGroupValues];
      return {bits_of(block.nibbles, i, 4, 8), scale == 0x7F ? 0 : scale & 0x7F};
    }
    case DType::kQ2_K: {
      const auto& block = *reinterpret_cast<const BlockQ2_K*>(bytes);
      const uint32_t group = block.groups[i / 16];
      return {bits_of(block.crumbs, i, 2, 32), block.scale, block.min, group & 15, group >> 4};
    }
    case DType::kQ3_K: {
      const auto& block = *reinterpret_cast<const BlockQ3_K*>(bytes);
      return {bits_of(block.crumbs, i, 2, 32) | bits_of(block.third_bits, i, 1, 32) << 2,
              block.scale, 0, block.group_scale(i / 16) + 32U};
    }
    case DType::kQ6_K: {
      const auto& block = *reinterpret_cast<const BlockQ6_K*>(bytes);
      return {bits_of(block.nibbles, i, 4, 64) | bits_of(block.crumbs, i, 2, 32) << 4, block.scale,
              0, block.group_scales[i / 16] + 128U};
    }
    case DType::kIQ4_XS: {
      const auto& block = *reinterpret_cast<const BlockIQ4_XS*>(bytes);
      return {bits_of(block.nibbles, i, 4, 16), block.scale, 0, block.group_scale(i / 32) + 32U};
    }
  }
  return {};
}

// The values of one lane in one slab.
struct LaneValues {
  const Reordering& task;
  Layout layout;
  int tile;
  int slab;

  // `lower` picks row g + 8 over row g, and `column` counts within the lane's 16.
  __device__ Fields at(int unit, int lower, int column) const {
    const int block_shift = __ffs(task.block_size) - 1;
    const int row = tile * kTileRows + lane_index() / 4 + 8 * lower;
    column += (slab * layout.slab_units() + unit) * kUnitColumns + lane_index() % 4 * 16;
    if (column >= task.columns) return {};
    const std::byte* block =
        task.rows + int64_t{row} * task.row_bytes + (column >> block_shift) * task.block_bytes;
    return block_fields(task.type, block, column & ((1 << block_shift) - 1));
  }

  // Value `half` of pair p.
  __device__ Fields in_pair(int unit, int p, int half) const {
    return at(unit, p % 2, p / 2 * 2 + half);
  }

  // Byte i of the lane's six, or of its tail, goes where Format's loads find it.
  __device__ void write_unit_byte(std::byte* slab, int unit, int i, uint32_t value) const {
    const int place = i < 4 ? 4 * lane_index() + i : 4 * kWarp + 2 * lane_index() + i - 4;
    slab[unit * layout.code_bytes() + place] = static_cast<std::byte>(value);
  }
  __device__ void write_tail_byte(std::byte* slab, int i, uint32_t value) const {
    const int place = layout.tail_bytes == 4 ? 4 * lane_index() + i
                      : i < 2                ? 2 * lane_index() + i
                                             : 2 * kWarp + lane_index();
    slab[layout.tail_at() + place] = static_cast<std::byte>(value);
  }
};

// Writes a unit's words where Format::load_codes reads them.
__device__ void write_words(const Layout& layout, const uint32_t* words, std::byte* unit) {
  const int low = layout.low_bits();
  const int high = layout.high_bits();
  auto* out = reinterpret_cast<uint32_t*>(unit);
  for (int i = 0; i < low; ++i) out[word_place(low, lane_index(), i)] = words[i];
  for (int i = 0; i < high; ++i)
    out[low * kWarp + word_place(high, lane_index(), i)] = words[low + i];
}

// The inverse of Format::pair.
__device__ void write_codes(const LaneValues& share, int unit, std::byte* slab) {
  const int low = share.layout.low_bits();
  const int high = share.layout.high_bits();
  const int field = share.layout.field_bits();
  uint32_t words[32] = {};
#pragma unroll 1
  for (int i = 0; i < 32; ++i) {
    const int p = i / 2;
    const uint32_t code = share.in_pair(unit, p, i % 2).code;
    const int index = p * field / 16;
    const int place = p * field % 16 + i % 2 * 16;
    if (field == 32) {
      words[i] = code;
    } else if (share.layout.book == CodeBook::kFp4) {
      words[index / 2] |= e2m1_bits(code, index % 2 == 1) << place;
    } else if (share.layout.book == CodeBook::kIq4) {
      words[index / 2] |= code << (index % 2 * 16 + place / 2);
    } else if (high > 0) {
      words[index / 2] |= (code & ((1 << low) - 1)) << (place + index % 2 * low);
      words[low + index * high / field] |= code >> low << (place + (index * high & (field - 1)));
    } else {
      words[index] |= code << place;
    }
  }
  write_words(share.layout, words, slab + unit * share.layout.code_bytes());
}

// The inverse of CodebookUnit.
__device__ void write_runs(const LaneValues& share, int unit, std::byte* slab) {
  const Layout& layout = share.layout;
  const int run_points = layout.code_bits - 1;
  uint32_t words[3] = {};
  uint32_t high_byte = 0;
#pragma unroll 1
  for (int r = 0; r < 4; ++r) {
    const CodebookRun run = share.at(unit, r % 2, r / 2 * 8).run;
    for (int j = 0; j < run_points; ++j) {
      const int i = r * run_points + j;
      words[i / 4] |= (run.points[j] & 255U) << i % 4 * 8;
      high_byte |= run.points[j] >> 8 << i * (layout.index_bits - 8);
    }
    uint32_t signs = run.signs;
    if (layout.derives_signs) {
      const uint32_t spare =
          layout.group_bits > 0 ? high_byte : share.at(unit, lane_index() % 2, 0).group_scale;
      signs = (signs & 127) | (spare >> r & 1) << 7;
    }
    for (int i = 0; i < 8; ++i) words[run_points] |= (signs >> i & 1) << sign_place(r, i);
  }
  write_words(layout, words, slab + unit * layout.code_bytes());
  if (layout.tail_bytes > 0) share.write_tail_byte(slab, unit, high_byte);
}

// The inverse of TritUnit, for a whole slab.
__device__ void write_trits(const LaneValues& share, std::byte* slab) {
  constexpr int kUnitBytes = 6;
#pragma unroll 1
  for (int i = 0; i < kStepUnits * kUnitBytes + 2; ++i) {
    const int unit = i / kUnitBytes;
    const bool is_tail = unit == kStepUnits;
    uint32_t number = 0;
#pragma unroll 1
    for (int place = 0; place < TritUnit::kDigits; ++place) {
      const int p = is_tail ? TritUnit::kTailPair : i % kUnitBytes / 2 * TritUnit::kDigits + place;
      // The tail's fifth digit is never read.
      number = 3 * number + share.in_pair(is_tail ? place % kStepUnits : unit, p, i % 2).code;
    }
    const uint32_t fraction = ceil_div(number * 256, 243U);
    is_tail ? share.write_tail_byte(slab, i % 2, fraction)
            : share.write_unit_byte(slab, unit, i % kUnitBytes, fraction);
  }
}

// The inverse of Iq1Unit, for a whole slab.
__device__ void write_iq1_runs(const LaneValues& share, std::byte* slab) {
  uint32_t tail = 0;
#pragma unroll 1
  for (int unit = 0; unit < kStepUnits; ++unit) {
    const Fields shared = share.at(unit, lane_index() % 2, 0);
    const uint32_t group = shared.group_scale | shared.code >> 11 << 3;
    uint32_t nibbles = 0;
#pragma unroll 1
    for (int r = 0; r < 4; ++r) {
      const Fields run = share.at(unit, r % 2, r / 2 * 8);
      const uint32_t spare = share.layout.tail_bytes > 0 ? run.code >> 11 : group >> r & 1;
      share.write_unit_byte(slab, unit, r, run.code);
      nibbles |= ((run.code >> 8 & 7) | spare << 3) << 4 * r;
      tail |= run.group_scale << 3 * (2 * unit + r % 2);
    }
    share.write_unit_byte(slab, unit, 4, nibbles);
    share.write_unit_byte(slab, unit, 5, nibbles >> 8);
  }
  for (int i = 0; i < share.layout.tail_bytes; ++i) share.write_tail_byte(slab, i, tail >> 8 * i);
}

// Writes two values of `bits` bits each as entry `owner` of a plane.
__device__ void write_owned(std::byte* plane, int owner, int bits, const uint32_t (&values)[2]) {
  const uint32_t both = values[0] | values[1] << bits;
  if (bits == 8) reinterpret_cast<uint16_t*>(plane)[owner] = both;
  if (bits == 16) reinterpret_cast<uint32_t*>(plane)[owner] = both;
}

// The inverse of Format::load_header, for the scales or for the mins.
__device__ void write_header(const LaneValues& share, int mins, std::byte* slab) {
  const Layout& layout = share.layout;
  const int high_bits = max(layout.group_bits - 4, 0);
  uint32_t block[2] = {};
  uint32_t low[2] = {};
  uint32_t high[2] = {};
#pragma unroll 1
  for (int i = 0; i < 2 * layout.slab_units(); ++i) {
    const Fields fields = share.at(i / 2, i % 2, 0);
    const uint32_t group = mins ? fields.group_min : fields.group_scale;
    block[i % 2] = mins ? fields.min : fields.scale;
    low[i % 2] |= (group & 15) << i / 2 * 4;
    high[i % 2] |= group >> 4 << i / 2 * high_bits;
  }
  if (lane_index() % layout.lanes_per_scale() == 0) {
    write_owned(slab + layout.scales_at() + mins * layout.scale_bytes(),
                lane_index() / layout.lanes_per_scale(), layout.scale_bits(), block);
  }
  if (layout.group_bits > 0 && lane_index() % layout.lanes_per_group() == 0) {
    std::byte* groups = slab + layout.groups_at() + mins * layout.group_bytes();
    const int owner = lane_index() / layout.lanes_per_group();
    write_owned(groups, owner, 16, low);
    write_owned(groups + kWarp / layout.lanes_per_group() * 4, owner, 4 * high_bits, high);
  }
}

constexpr int kWarps = 4;

constexpr int slabs_per_tile(const Reordering& task) {
  return ceil_div(task.columns, kUnitColumns * layout_of(task.type).slab_units());
}

__global__ void reorder(const __grid_constant__ Reordering task) {
  await_inputs();
  const Layout layout = layout_of(task.type);
  const int slabs = slabs_per_tile(task);
  const int index = blockIdx.x * kWarps + warp_index();
  if (index >= task.tiles * slabs) return;
  const LaneValues share = {task, layout, index / slabs, index % slabs};
  std::byte* slab = task.out + int64_t{index} * layout.slab_bytes();
  if (layout.packing == Packing::kTrits) write_trits(share, slab);
  if (layout.packing == Packing::kIq1) write_iq1_runs(share, slab);
  for (int unit = 0; layout.packing == Packing::kFields && unit < layout.slab_units(); ++unit) {
    layout.is_codebook() ? write_runs(share, unit, slab) : write_codes(share, unit, slab);
  }
  if (layout.is_float()) return;
#pragma unroll 1
  for (int mins = 0; mins <= layout.has_min; ++mins) write_header(share, mins, slab);
}

}  // namespace

void enqueue(Queue& queue, const Reordering& task) {
  launch(queue, reorder, ceil_div(task.tiles * slabs_per_tile(task), kWarps), kWarps * kWarp, 0,
         task);
  queue.ends_with_kernel = false;  // matmuls read weights without waiting
}

}  // namespace hf2q::cuda
