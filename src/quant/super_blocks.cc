// The formats with 256 values, whose groups have integer scales under one f16 scale.
#include <algorithm>

#include "quant/bit_plane.h"
#include "quant/blocks.h"
#include "quant/scheme.h"

namespace hf2q::quant {
namespace {

using Crumbs = BitPlane<2, 32>;

void unpack(const BlockQ2_K& block, Fields& fields) {
  fields.scale = block.scale;
  fields.min = block.min;
  for (int g = 0; g < 16; ++g) {
    fields.group_scales[g] = static_cast<int8_t>(block.groups[g] & 15);
    fields.group_mins[g] = static_cast<int8_t>(block.groups[g] >> 4);
  }
  Crumbs::unpack(block.crumbs, fields.codes);
}

void pack(const Fields& fields, BlockQ2_K& block) {
  block.scale = fields.scale;
  block.min = fields.min;
  for (int g = 0; g < 16; ++g) block.groups[g] = fields.group_scales[g] | fields.group_mins[g] << 4;
  Crumbs::pack(fields.codes, block.crumbs);
}

using ThirdBits = BitPlane<1, 32, 2>;

void unpack(const BlockQ3_K& block, Fields& fields) {
  fields.scale = block.scale;
  for (int g = 0; g < 16; ++g) fields.group_scales[g] = static_cast<int8_t>(block.group_scale(g));
  Crumbs::unpack(block.crumbs, fields.codes);
  ThirdBits::unpack(block.third_bits, fields.codes);
}

void pack(const Fields& fields, BlockQ3_K& block) {
  block.scale = fields.scale;
  for (int g = 0; g < 16; ++g) {
    const int stored = fields.group_scales[g] + 32;
    block.groups[g % 8] |= (stored & 15) << (g / 8 * 4);
    block.groups[8 + g % 4] |= (stored >> 4) << (g / 4 * 2);
  }
  Crumbs::pack(fields.codes, block.crumbs);
  ThirdBits::pack(fields.codes, block.third_bits);
}

using Nibbles = BitPlane<4, 32>;
using FifthBits = BitPlane<1, 32, 4>;

// Q4_K and Q5_K.
template <typename Block>
void unpack(const Block& block, Fields& fields) {
  fields.scale = block.scale;
  fields.min = block.min;
  for (int g = 0; g < 8; ++g) {
    fields.group_scales[g] = static_cast<int8_t>(block.groups.scale(g));
    fields.group_mins[g] = static_cast<int8_t>(block.groups.min(g));
  }
  Nibbles::unpack(block.nibbles, fields.codes);
  if constexpr (kHasFifthBits<Block>) FifthBits::unpack(block.fifth_bits, fields.codes);
}

template <typename Block>
void pack(const Fields& fields, Block& block) {
  block.scale = fields.scale;
  block.min = fields.min;
  const int8_t* scales = fields.group_scales;
  const int8_t* mins = fields.group_mins;
  for (int g = 0; g < 4; ++g) {
    block.groups.bytes[g] = scales[g] | (scales[g + 4] >> 4 << 6);
    block.groups.bytes[g + 4] = mins[g] | (mins[g + 4] >> 4 << 6);
    block.groups.bytes[g + 8] = (scales[g + 4] & 15) | (mins[g + 4] & 15) << 4;
  }
  Nibbles::pack(fields.codes, block.nibbles);
  if constexpr (kHasFifthBits<Block>) FifthBits::pack(fields.codes, block.fifth_bits);
}

using WideNibbles = BitPlane<4, 64>;
using HighCrumbs = BitPlane<2, 32, 4>;

void unpack(const BlockQ6_K& block, Fields& fields) {
  fields.scale = block.scale;
  std::copy_n(block.group_scales, 16, fields.group_scales);
  WideNibbles::unpack(block.nibbles, fields.codes);
  HighCrumbs::unpack(block.crumbs, fields.codes);
}

void pack(const Fields& fields, BlockQ6_K& block) {
  block.scale = fields.scale;
  std::copy_n(fields.group_scales, 16, block.group_scales);
  WideNibbles::pack(fields.codes, block.nibbles);
  HighCrumbs::pack(fields.codes, block.crumbs);
}

using NarrowNibbles = BitPlane<4, 16>;

void unpack(const BlockIQ4_XS& block, Fields& fields) {
  fields.scale = block.scale;
  for (int g = 0; g < 8; ++g) fields.group_scales[g] = static_cast<int8_t>(block.group_scale(g));
  NarrowNibbles::unpack(block.nibbles, fields.codes);
}

void pack(const Fields& fields, BlockIQ4_XS& block) {
  block.scale = fields.scale;
  for (int g = 0; g < 8; ++g) {
    const int stored = fields.group_scales[g] + 32;
    block.groups_low[g / 2] |= (stored & 15) << (g % 2 * 4);
    block.groups_high |= (stored >> 4) << (2 * g);
  }
  NarrowNibbles::pack(fields.codes, block.nibbles);
}

template <typename Block>
constexpr Format format_of(int group_size, Levels levels, int largest_group_scale) {
  return make_format<Block, unpack, pack>({.group_size = group_size,
                                           .groups = Block::kValues / group_size,
                                           .levels = levels,
                                           .largest_group_scale = largest_group_scale,
                                           .has_min = kHasMin<Block>});
}

constexpr Format kQ2_K = format_of<BlockQ2_K>(16, {0, 3}, 15);
constexpr Format kQ3_K = format_of<BlockQ3_K>(16, {-4, 3}, 31);
constexpr Format kQ4_K = format_of<BlockQ4_K>(32, {0, 15}, 63);
constexpr Format kQ5_K = format_of<BlockQ5_K>(32, {0, 31}, 63);
constexpr Format kQ6_K = format_of<BlockQ6_K>(16, {-32, 31}, 127);
constexpr Format kIQ4_XS =
    format_of<BlockIQ4_XS>(32, {kIq4Values[0], kIq4Values[15], kIq4Values}, 31);

}  // namespace

const Format* super_block_format(DType type) {
  switch (type) {
    case DType::kQ2_K: return &kQ2_K;
    case DType::kQ3_K: return &kQ3_K;
    case DType::kQ4_K: return &kQ4_K;
    case DType::kQ5_K: return &kQ5_K;
    case DType::kQ6_K: return &kQ6_K;
    case DType::kIQ4_XS: return &kIQ4_XS;
    default: return nullptr;
  }
}

}  // namespace hf2q::quant
