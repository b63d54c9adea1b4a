#include "quant/grid_points.h"

#include <cmath>

#include "quant/bit_plane.h"
#include "quant/blocks.h"
#include "quant/half.h"
#include "quant/scheme.h"
#include "quant/small_float.h"

namespace hf2q {
namespace {

void pack_integers(const quant::Format& format, const GridPoint* points, std::byte* block) {
  quant::Fields fields = {.scale = float_to_f16(points->step), .min = float_to_f16(points->offset)};
  for (int i = 0; i < format.scheme.block_size(); ++i) {
    fields.codes[i] = static_cast<int>(points[i].level) - format.scheme.levels.lowest;
  }
  format.pack(fields, block);
}

// The FP4 types have no sign in their scales.
template <typename Block, int kStride>
Block with_fp4_levels(const GridPoint* points) {
  uint8_t codes[Block::kValues];
  for (int i = 0; i < Block::kValues; ++i) {
    codes[i] = float_to_e2m1(points[i].step < 0 ? -points[i].level : points[i].level);
  }
  Block block = {};
  quant::BitPlane<4, kStride>::pack(codes, block.nibbles);
  return block;
}

void pack_mxfp4(const GridPoint* points, std::byte* bytes) {
  auto block = with_fp4_levels<BlockMXFP4, 16>(points);
  block.exponent = float_to_e8m0_up(points->step);
  std::memcpy(bytes, &block, sizeof block);
}

void pack_nvfp4(const GridPoint* points, std::byte* bytes) {
  auto block = with_fp4_levels<BlockNVFP4, 8>(points);
  for (uint8_t& scale : block.group_scales) {
    scale = float_to_e4m3(std::abs(points->step));
    points += BlockNVFP4::kGroupValues;
  }
  std::memcpy(bytes, &block, sizeof block);
}

}  // namespace

bool is_quantized(DType type) { return info(type).block_bytes < 2 * info(type).block_size; }

std::vector<DType> types_for_integers(int lowest, int highest, bool has_offset) {
  using enum DType;
  std::vector<DType> types = {kQ4_0, kQ4_1, kQ5_0, kQ5_1, kQ8_0};
  std::erase_if(types, [&](DType type) {
    const quant::Scheme& scheme = quant::block_format(type).scheme;
    return lowest < scheme.levels.lowest || highest > scheme.levels.highest ||
           (has_offset && !scheme.has_min);
  });
  return types;
}

void encode_points(DType type, std::span<const GridPoint> points, std::span<std::byte> bytes) {
  HF2Q_CHECK(bytes.size() == stored_bytes(type, std::ssize(points)));
  const DTypeInfo& layout = info(type);
  std::byte* block = bytes.data();
  for (size_t i = 0; i < points.size(); i += layout.block_size, block += layout.block_bytes) {
    switch (type) {
      case DType::kF8_E4M3: *block = std::byte{float_to_e4m3(points[i].level)}; break;
      case DType::kMXFP4: pack_mxfp4(&points[i], block); break;
      case DType::kNVFP4: pack_nvfp4(&points[i], block); break;
      default: pack_integers(quant::block_format(type), &points[i], block);
    }
  }
}

}  // namespace hf2q
