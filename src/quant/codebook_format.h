// What the encoder needs to know of an IQ2 or IQ3 type. codebook_blocks.h gives the layouts.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "quant/codebook_blocks.h"
#include "quant/dtype.h"

namespace hf2q::quant {

constexpr int kCodebookBlock = 256;  // values
constexpr int kRunValues = CodebookRun::kValues;
constexpr int kCodebookRuns = kCodebookBlock / kRunValues;
constexpr int kLargestCodebookScale = 15;  // of a group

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
  CodebookFields (*unpack)(const std::byte* block);

  // For each unit of the block's scale.
  float step(int group_scale) const { return unit * static_cast<float>(2 * group_scale + 1); }

  float signed_level(const CodebookRun& run, int place) const {
    const bool is_second = place >= point_values;
    const int level =
        points[run.points[is_second ? 1 : 0]].levels[is_second ? place - point_values : place];
    return static_cast<float>((run.signs >> place & 1) != 0 ? -level : level);
  }
};

// Null for any other type.
const CodebookFormat* codebook_format(DType type);

}  // namespace hf2q::quant
