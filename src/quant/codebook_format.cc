#include "quant/codebook_format.h"

#include <cstring>

#include "quant/codebook_codec.h"

namespace hf2q::quant {
namespace {

// The inverse of `packed_field`, for bytes that are zero or have that value there.
void set_field(uint8_t* bytes, int bits, int i, int value) {
  bytes[i * bits / 8] |= value << i * bits % 8;
}

void set_signs_and_scale(SignsAndScale& packed, int r, const CodebookRun& run) {
  const uint32_t word = (run.signs & 127U) << 7 * (r % 4) | static_cast<uint32_t>(run.group_scale)
                                                                << 28;
  packed.halves[0] |= word & 0xFFFF;
  packed.halves[1] |= word >> 16;
}

void set_run(BlockIQ2_XXS& block, int r, const CodebookRun& run) {
  block.groups[r / 4].points[r % 4] = run.points[0];
  set_signs_and_scale(block.groups[r / 4].rest, r, run);
}

void set_run(BlockIQ2_XS& block, int r, const CodebookRun& run) {
  block.runs[r] = run.points[0] | (run.signs & 127) << 9;
  set_field(block.group_scales, 4, r / 2, run.group_scale);
}

void set_run(BlockIQ2_S& block, int r, const CodebookRun& run) {
  block.points[r] = run.points[0] & 255;
  block.signs[r] = run.signs;
  set_field(block.points_high, 2, r, run.points[0] >> 8);
  set_field(block.group_scales, 4, r / 2, run.group_scale);
}

void set_run(BlockIQ3_XXS& block, int r, const CodebookRun& run) {
  for (const int i : {0, 1}) block.points[2 * r + i] = run.points[i];
  set_signs_and_scale(block.groups[r / 4], r, run);
}

void set_run(BlockIQ3_S& block, int r, const CodebookRun& run) {
  for (const int i : {0, 1}) {
    block.points[2 * r + i] = run.points[i] & 255;
    set_field(block.points_high, 1, 2 * r + i, run.points[i] >> 8);
  }
  block.signs[r] = run.signs;
  set_field(block.group_scales, 4, r / 4, run.group_scale);
}

template <typename Block>
void pack_runs(const CodebookFields& fields, std::byte* bytes) {
  Block block = {.scale = fields.scale};
  for (int r = 0; r < kCodebookRuns; ++r) set_run(block, r, fields.runs[r]);
  std::memcpy(bytes, &block, sizeof block);
}

template <typename Block>
CodebookFields unpack_runs(const std::byte* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  CodebookFields fields = {block.scale};
  for (int r = 0; r < kCodebookRuns; ++r) fields.runs[r] = block.run(r);
  return fields;
}

template <typename Block>
constexpr int kLevelCount = Block::kCodebook.kPointValues == 8 ? 3 : 8;

template <typename Block>
constexpr auto kPointsOf = [] {
  constexpr const auto& kCodebook = Block::kCodebook;
  std::array<CodebookPoint, kCodebook.kPoints> points{};
  for (int point = 0; point < kCodebook.kPoints; ++point) {
    for (int i = kCodebook.kPointValues; i-- > 0;) {
      uint8_t& half = points[point].halves[2 * i / kCodebook.kPointValues];
      half = half * kLevelCount<Block> + kCodebook.digit(point, i);
      points[point].levels[i] = kCodebook.levels[kCodebook.digit(point, i)];
    }
  }
  return points;
}();

template <typename Block>
constexpr CodebookFormat describe(int group_values, bool has_even_signs, float peak_level) {
  return {.points = kPointsOf<Block>,
          .levels = {Block::kCodebook.levels, kLevelCount<Block>},
          .point_values = Block::kCodebook.kPointValues,
          .group_runs = group_values / CodebookRun::kValues,
          .has_even_signs = has_even_signs,
          .unit = Block::kUnit,
          .peak_level = peak_level,
          .pack = pack_runs<Block>,
          .unpack = unpack_runs<Block>};
}

constexpr CodebookFormat kIq2Xxs = describe<BlockIQ2_XXS>(32, true, 43);
constexpr CodebookFormat kIq2Xs = describe<BlockIQ2_XS>(16, true, 43);
constexpr CodebookFormat kIq2S = describe<BlockIQ2_S>(16, false, 43);
constexpr CodebookFormat kIq3Xxs = describe<BlockIQ3_XXS>(32, true, 56);
constexpr CodebookFormat kIq3S = describe<BlockIQ3_S>(32, false, 14);

}  // namespace

const CodebookFormat* codebook_format(DType type) {
  switch (type) {
    case DType::kIQ2_XXS: return &kIq2Xxs;
    case DType::kIQ2_XS: return &kIq2Xs;
    case DType::kIQ2_S: return &kIq2S;
    case DType::kIQ3_XXS: return &kIq3Xxs;
    case DType::kIQ3_S: return &kIq3S;
    default: return nullptr;
  }
}

bool has_codebook(DType type) { return codebook_format(type) != nullptr; }

}  // namespace hf2q::quant
