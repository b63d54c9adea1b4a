// What the encoder needs to know of an IQ2 or IQ3 type. codebook_blocks.h gives the layouts.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "quant/codebook_blocks.h"
#include "quant/dtype.h"

namespace hf2q::quant {

constexpr int kCodebookBlock = 256;  // values
constexpr int kCodebookRuns = kCodebookBlock / CodebookRun::kValues;

// One block, unpacked.
struct CodebookFields {
  uint16_t scale = 0;  // f16
  CodebookRun runs[kCodebookRuns] = {};
};

struct CodebookPoint {
  // Each half's digits as one number, with its first value as the lowest digit.
  std::array<uint8_t, 2> halves;
  std::array<uint8_t, CodebookRun::kValues> levels;
};

struct CodebookFormat {
  std::span<const CodebookPoint> points;  // a power of two of them; the first is all lowest levels
  std::span<const uint8_t> levels;
  int point_values;     // 8 or 4
  int group_runs;       // that share a group scale
  bool has_even_signs;  // in each run
  float unit;
  float peak_level;  // near which a group's largest value is best put
  void (*pack)(const CodebookFields& fields, std::byte* block);
};

// Null for any other type.
const CodebookFormat* codebook_format(DType type);

}  // namespace hf2q::quant
