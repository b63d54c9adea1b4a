// The formats with 32 values and one f16 scale.
#include "quant/bit_plane.h"
#include "quant/blocks.h"
#include "quant/scheme.h"

namespace hf2q::quant {
namespace {

using Nibbles = BitPlane<4, 16>;
using FifthBits = BitPlane<1, 1, 4>;

template <typename Block>
void unpack(const Block& block, Fields& fields) {
  fields.scale = block.scale;
  if constexpr (kHasMin<Block>) fields.min = block.min;
  Nibbles::unpack(block.nibbles, fields.codes);
  if constexpr (kHasFifthBits<Block>) FifthBits::unpack(block.fifth_bits, fields.codes);
}

template <typename Block>
void pack(const Fields& fields, Block& block) {
  block.scale = fields.scale;
  if constexpr (kHasMin<Block>) block.min = fields.min;
  Nibbles::pack(fields.codes, block.nibbles);
  if constexpr (kHasFifthBits<Block>) FifthBits::pack(fields.codes, block.fifth_bits);
}

void unpack(const BlockQ8_0& block, Fields& fields) {
  fields.scale = block.scale;
  for (int i = 0; i < BlockQ8_0::kValues; ++i) fields.codes[i] = block.codes[i] + 128;
}

void pack(const Fields& fields, BlockQ8_0& block) {
  block.scale = fields.scale;
  for (int i = 0; i < BlockQ8_0::kValues; ++i) {
    block.codes[i] = static_cast<int8_t>(fields.codes[i] - 128);
  }
}

template <typename Block>
constexpr Format format_of(Levels levels) {
  return make_format<Block, unpack, pack>(
      {.group_size = Block::kValues, .groups = 1, .levels = levels, .has_min = kHasMin<Block>});
}

constexpr Format kQ4_0 = format_of<BlockQ4_0>({-8, 7});
constexpr Format kQ4_1 = format_of<BlockQ4_1>({0, 15});
constexpr Format kQ5_0 = format_of<BlockQ5_0>({-16, 15});
constexpr Format kQ5_1 = format_of<BlockQ5_1>({0, 31});
constexpr Format kQ8_0 = format_of<BlockQ8_0>({-128, 127});
constexpr Format kIQ4_NL = format_of<BlockIQ4_NL>({kIq4Values[0], kIq4Values[15], kIq4Values});

}  // namespace

const Format* small_block_format(DType type) {
  switch (type) {
    case DType::kQ4_0: return &kQ4_0;
    case DType::kQ4_1: return &kQ4_1;
    case DType::kQ5_0: return &kQ5_0;
    case DType::kQ5_1: return &kQ5_1;
    case DType::kQ8_0: return &kQ8_0;
    case DType::kIQ4_NL: return &kIQ4_NL;
    default: return nullptr;
  }
}

}  // namespace hf2q::quant
