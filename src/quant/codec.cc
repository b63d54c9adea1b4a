#include "quant/codec.h"

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "quant/codebook_codec.h"
#include "quant/fit.h"
#include "quant/fp4.h"
#include "quant/half.h"
#include "quant/small_float.h"
#include "quant/ternary_blocks.h"
#include "quant/tile.h"

namespace hf2q {
namespace {

using quant::Fields;
using quant::Format;
using quant::Scheme;

template <float (*kUpcast)(uint16_t)>
void decode_halves(std::span<const std::byte> bytes, std::span<float> values) {
  for (size_t i = 0; i < values.size(); ++i) {
    uint16_t half;
    std::memcpy(&half, &bytes[i * sizeof half], sizeof half);
    values[i] = kUpcast(half);
  }
}

template <uint16_t (*kNarrow)(float)>
void encode_halves(std::span<const float> values, std::span<std::byte> bytes) {
  for (size_t i = 0; i < values.size(); ++i) {
    const uint16_t half = kNarrow(values[i]);
    std::memcpy(&bytes[i * sizeof half], &half, sizeof half);
  }
}

// For the blocks of ternary_blocks.h.
template <typename Block>
void decode_levels(std::span<const std::byte> bytes, std::span<float> values) {
  for (size_t first = 0; first < values.size(); first += Block::kValues) {
    Block block;
    std::memcpy(&block, &bytes[first / Block::kValues * sizeof block], sizeof block);
    const float unit = f16_to_float(block.f16_scale()) * Block::kUnit;
    for (int i = 0; i < Block::kValues; ++i) {
      values[first + i] = unit * static_cast<float>(block.level(i));
    }
  }
}

void decode_fields(const Scheme& scheme, const Fields& fields, float* __restrict values) {
  const quant::Levels levels = scheme.levels;
  const uint8_t* codes = fields.codes;
  for (int group = 0; group < scheme.groups; ++group) {
    const float step = f16_to_float(fields.scale) * static_cast<float>(fields.group_scales[group]);
    const float min = scheme.has_min
                          ? f16_to_float(fields.min) * static_cast<float>(fields.group_mins[group])
                          : 0;
    for (int i = 0; i < scheme.group_size; ++i) {
      values[i] = step * static_cast<float>(levels.of(codes[i])) - min;
    }
    codes += scheme.group_size;
    values += scheme.group_size;
  }
}

void decode_blocks(DType type, std::span<const std::byte> bytes, std::span<float> values) {
  const Format& format = quant::block_format(type);
  const size_t block_size = format.scheme.block_size();
  const size_t block_bytes = info(type).block_bytes;
  Fields fields;
  for (size_t block = 0; block < values.size() / block_size; ++block) {
    format.unpack(&bytes[block * block_bytes], fields);
    decode_fields(format.scheme, fields, &values[block * block_size]);
  }
}

void encode_blocks(DType type, std::span<const float> values, std::span<std::byte> bytes,
                   std::span<const float> importance) {
  const Format& format = quant::block_format(type);
  const size_t block_size = format.scheme.block_size();
  const size_t block_bytes = info(type).block_bytes;
  const size_t blocks = values.size() / block_size;
  const size_t blocks_per_tile = quant::kLanes / format.scheme.groups;
  Fields fields[quant::kLanes];
  for (size_t first = 0; first < blocks; first += blocks_per_tile) {
    const size_t count = std::min(blocks_per_tile, blocks - first);
    quant::Tile tile(format.scheme, values.subspan(first * block_size, count * block_size));
    if (!importance.empty()) tile.weigh(importance, first * block_size % importance.size());
    fit_blocks(format.scheme, tile, {fields, count});
    for (size_t i = 0; i < count; ++i) format.pack(fields[i], &bytes[(first + i) * block_bytes]);
  }
}

}  // namespace

void decode(DType type, std::span<const std::byte> bytes, std::span<float> values) {
  HF2Q_CHECK(bytes.size() == stored_bytes(type, std::ssize(values)));
  switch (type) {
    case DType::kF32:
      std::copy_n(bytes.data(), bytes.size(), std::as_writable_bytes(values).data());
      break;
    case DType::kF16: decode_halves<f16_to_float>(bytes, values); break;
    case DType::kBF16: decode_halves<bf16_to_float>(bytes, values); break;
    case DType::kF8_E4M3:
      std::ranges::transform(bytes, values.begin(), [](std::byte code) {
        return e4m3_to_float(static_cast<uint8_t>(code));
      });
      break;
    case DType::kMXFP4: quant::decode_mxfp4(bytes, values); break;
    case DType::kNVFP4: quant::decode_nvfp4(bytes, values); break;
    case DType::kQ1_0: decode_levels<BlockQ1_0>(bytes, values); break;
    case DType::kQ2_0: decode_levels<BlockQ2_0>(bytes, values); break;
    case DType::kTQ1_0: decode_levels<BlockTQ1_0>(bytes, values); break;
    case DType::kTQ2_0: decode_levels<BlockTQ2_0>(bytes, values); break;
    case DType::kIQ1_S: decode_levels<BlockIQ1_S>(bytes, values); break;
    case DType::kIQ1_M: decode_levels<BlockIQ1_M>(bytes, values); break;
    default:
      if (quant::has_codebook(type)) return quant::decode_codebook_blocks(type, bytes, values);
      decode_blocks(type, bytes, values);
  }
}

void encode(DType type, std::span<const float> values, std::span<std::byte> bytes,
            std::span<const float> importance) {
  HF2Q_CHECK(bytes.size() == stored_bytes(type, std::ssize(values)));
  HF2Q_CHECK(importance.size() % info(type).block_size == 0);
  switch (type) {
    case DType::kF32: std::copy_n(std::as_bytes(values).data(), bytes.size(), bytes.data()); break;
    case DType::kF16: encode_halves<float_to_f16>(values, bytes); break;
    case DType::kBF16: encode_halves<float_to_bf16>(values, bytes); break;
    case DType::kF8_E4M3:
      std::ranges::transform(values, bytes.begin(),
                             [](float value) { return std::byte{float_to_e4m3(value)}; });
      break;
    case DType::kMXFP4: quant::encode_mxfp4(values, bytes, importance); break;
    default:
      if (quant::has_codebook(type))
        return quant::encode_codebook_blocks(type, values, bytes, importance);
      encode_blocks(type, values, bytes, importance);
  }
}

}  // namespace hf2q
