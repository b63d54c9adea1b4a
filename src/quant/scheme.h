// What the integer block formats share. A block is groups of values, and each value is
//
//   scale * group scale * level - min * group min
//
// A format is a Scheme, which says what those fields can hold, and a way to pack them into bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/error.h"
#include "quant/dtype.h"

namespace hf2q::quant {

constexpr int kCodeBookSize = 16;

// The integers that a code can stand for.
struct Levels {
  int lowest;
  int highest;
  // kCodeBookSize rising levels, indexed by code. Without one, the level is lowest + code.
  const int8_t* code_book = nullptr;

  // Kernels negate 8-bit levels, which -128 does not survive.
  int lowest_written() const { return lowest == -128 ? -127 : lowest; }

  int of(int code) const { return code_book != nullptr ? code_book[code] : lowest + code; }
};

struct Scheme {
  int group_size;  // 16 or 32 values
  int groups;      // in a block; a lone group has a group scale of 1 and a group min of -1
  Levels levels;
  // Group scales and mins run from 0 to this if there is a min. Otherwise scales run from
  // -(this + 1).
  int largest_group_scale = 1;
  bool has_min = false;

  int block_size() const { return group_size * groups; }
  int lowest_group_scale() const { return has_min ? 0 : -largest_group_scale - 1; }
};

// One block, unpacked.
struct Fields {
  uint16_t scale = 0;  // f16
  uint16_t min = 0;    // f16
  int8_t group_scales[16] = {1};
  int8_t group_mins[16] = {-1};
  uint8_t codes[256] = {};
};

struct Format {
  Scheme scheme;
  void (*unpack)(const std::byte* block, Fields& fields);
  void (*pack)(const Fields& fields, std::byte* block);
};

// Q4_0, Q4_1, Q5_0, Q5_1, Q8_0 and IQ4_NL; null for any other type.
const Format* small_block_format(DType type);

// Q2_K to Q6_K and IQ4_XS; null for any other type.
const Format* super_block_format(DType type);

// Of a type that one of those two knows.
inline const Format& block_format(DType type) {
  const Format* format = small_block_format(type);
  if (format == nullptr) format = super_block_format(type);
  HF2Q_CHECK(format != nullptr);
  return *format;
}

template <typename Block>
constexpr bool kHasMin = requires(Block block) {
  block.min;
};

template <typename Block>
constexpr bool kHasFifthBits = requires(Block block) {
  block.fifth_bits;
};

// Makes a Format from functions on a struct of blocks.h. Stored bytes need not be aligned.
template <typename Block, void (*kUnpack)(const Block&, Fields&),
          void (*kPack)(const Fields&, Block&)>
constexpr Format make_format(Scheme scheme) {
  return {.scheme = scheme,
          .unpack =
              [](const std::byte* bytes, Fields& fields) {
                Block block;
                std::memcpy(&block, bytes, sizeof block);
                kUnpack(block, fields);
              },
          .pack =
              [](const Fields& fields, std::byte* bytes) {
                Block block = {};
                kPack(fields, block);
                std::memcpy(bytes, &block, sizeof block);
              }};
}

}  // namespace hf2q::quant
