#include "quant/codec.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include "quant/blocks.h"
#include "quant/feedback.h"
#include "quant/refit.h"

namespace hf2q {
namespace {

using Bytes = std::vector<std::byte>;
using Values = std::vector<float>;

Bytes encoded(DType type, std::span<const float> values, const Values& importance = {}) {
  Bytes bytes(stored_bytes(type, std::ssize(values)));
  encode(type, values, bytes, importance);
  return bytes;
}

Values round_trip(DType type, const Values& values, const Values& importance = {}) {
  Values result(values.size());
  decode(type, encoded(type, values, importance), result);
  return result;
}

Values noise(size_t count, float mean, float deviation) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  Values values(count);
  for (float& value : values) value = mean + deviation * normal(random);
  return values;
}

double relative_error(const Values& values, const Values& result) {
  double error = 0;
  double energy = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    error += std::pow(double{values[i]} - result[i], 2);
    energy += std::pow(values[i], 2);
  }
  return std::sqrt(error / energy);
}

std::vector<DType> block_types() {
  std::vector<DType> types;
  for (const DTypeInfo& entry : all_dtypes()) {
    if (entry.block_size > 1 && entry.has_encoder) types.push_back(entry.type);
  }
  return types;
}

class BlockCodec : public testing::TestWithParam<DType> {};

INSTANTIATE_TEST_SUITE_P(Every, BlockCodec, testing::ValuesIn(block_types()),
                         [](const auto& test) { return std::string(hf2q::info(test.param).name); });

TEST_P(BlockCodec, ZerosStayZero) {
  const Values zeros(256, 0);
  EXPECT_EQ(round_trip(GetParam(), zeros), zeros);
}

TEST_P(BlockCodec, ABlocksBytesDoNotDependOnItsNeighbours) {
  const size_t size = info(GetParam()).block_size;
  const Values values = noise(19 * size, 0, 0.05F);
  Bytes one_by_one;
  for (size_t start = 0; start < values.size(); start += size) {
    const Bytes block = encoded(GetParam(), std::span(values).subspan(start, size));
    one_by_one.insert(one_by_one.end(), block.begin(), block.end());
  }
  EXPECT_EQ(encoded(GetParam(), values), one_by_one);
}

TEST_P(BlockCodec, BytesNeedNoAlignment) {
  const Values values = noise(256, 0, 1);
  Bytes storage(1 + stored_bytes(GetParam(), 256));
  Values result(256);
  encode(GetParam(), values, std::span(storage).subspan(1));
  decode(GetParam(), std::span(storage).subspan(1), result);
  EXPECT_EQ(result, round_trip(GetParam(), values));
}

TEST_P(BlockCodec, ConstantsSurvive) {
  for (const float constant : {-3.0F, 0.75F}) {
    const Values values(256, constant);
    EXPECT_LT(relative_error(values, round_trip(GetParam(), values)), 2e-3) << constant;
  }
}

TEST_P(BlockCodec, TheErrorKeepsItsProportionAtEveryUsualMagnitude) {
  const Values unit = noise(4096, 0, 1);
  const double expected = relative_error(unit, round_trip(GetParam(), unit));
  for (const float deviation : {0x1p-9F, 0x1p-5F, 0x1p10F}) {
    const Values values = noise(4096, 0, deviation);
    EXPECT_LT(relative_error(values, round_trip(GetParam(), values)), 1.05 * expected) << deviation;
  }
}

TEST_P(BlockCodec, ValuesOutOfRangeDecodeFiniteAndNoWorseThanZero) {
  for (int exponent = -148; exponent <= 124; exponent += 4) {
    const Values values = noise(256, 0, std::ldexp(1.0F, exponent));
    const Values result = round_trip(GetParam(), values);
    ASSERT_TRUE(
        std::all_of(result.begin(), result.end(), [](float x) { return std::isfinite(x); }));
    EXPECT_LE(relative_error(values, result), 1) << exponent;
  }
  const Values largest(256, std::numeric_limits<float>::max());
  EXPECT_TRUE(std::isfinite(round_trip(GetParam(), largest)[0]));
}

TEST_P(BlockCodec, ImportanceLowersTheWeightedError) {
  const Values values = noise(8 * 512, 0, 1);
  Values importance = noise(512, 0, 2);
  for (float& weight : importance) weight = std::exp(weight);
  const auto weighted_error = [&](const Values& result) {
    double error = 0;
    for (size_t i = 0; i < values.size(); ++i) {
      error += importance[i % 512] * std::pow(values[i] - result[i], 2);
    }
    return error;
  };
  const double min_gain = GetParam() == DType::kMXFP4 ? 1 : 0.9;  // it has two scales to try
  EXPECT_LT(weighted_error(round_trip(GetParam(), values, importance)),
            min_gain * weighted_error(round_trip(GetParam(), values)));
}

TEST_P(BlockCodec, ExtremeImportancesSpoilNoValue) {
  const Values values = noise(1024, 0, 1);
  const double plain = relative_error(values, round_trip(GetParam(), values));
  for (const float rest : {0.0F, 1e-38F, 1.0F}) {
    Values importance(512, rest);
    importance[7] = 1e29F;
    EXPECT_LT(relative_error(values, round_trip(GetParam(), values, importance)), 1.5 * plain)
        << rest;
  }
}

// Each column's error is taken whole from the next, which keeps a row's alternating sum.
TEST(Feedback, KeepsWhatItIsToldToKeepAndReportsWhatItStored) {
  constexpr size_t kWidth = kLongestFeedback;
  constexpr size_t kRows = 19;
  const Values importance(kWidth, 1);
  Values gains(kWidth * kWidth);
  for (size_t i = 0; i + 1 < kWidth; ++i) gains[i * kWidth + i + 1] = -1;
  const Values values = noise(kRows * kWidth, 0, 1);
  const auto error_of_sums = [&](const Values& result) {
    Values sums(kRows);
    for (size_t i = 0; i < values.size(); ++i)
      sums[i / kWidth] = values[i] - result[i] - sums[i / kWidth];
    return std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0);
  };
  for (const DType type : block_types()) {
    if (!takes_feedback(type)) continue;
    Values reported = values;
    Bytes bytes(stored_bytes(type, std::ssize(values)));
    encode_with_feedback(type, reported, bytes, {importance, gains});
    Values decoded(values.size());
    decode(type, bytes, decoded);
    EXPECT_EQ(decoded, reported) << info(type).name;
    EXPECT_LT(error_of_sums(decoded), 0.1 * error_of_sums(round_trip(type, values)))
        << info(type).name;
  }
}

// The targets are too near the stored values to move a code or a group's scale.
TEST(Refit, KeepsExactRowsAndMendsABlocksScale) {
  constexpr int kWidth = kLongestFeedback;
  constexpr float kStretch = 0.003F;
  Values identity(size_t{kWidth} * kWidth);
  for (int i = 0; i < kWidth; ++i) identity[i * kWidth + i] = 1;
  for (const DType type :
       {DType::kQ4_0, DType::kQ8_0, DType::kQ3_K, DType::kIQ4_XS, DType::kIQ2_XS, DType::kIQ3_S}) {
    Bytes bytes = encoded(type, noise(size_t{19} * kWidth, 0, 1));
    const Bytes exact = bytes;
    Values values(size_t{19} * kWidth);
    refit(type, bytes, values, identity, kWidth);
    EXPECT_EQ(bytes, exact) << info(type).name;

    decode(type, bytes, values);
    Values pulls = values;
    for (size_t i = 0; i < values.size(); ++i) values[i] += pulls[i] *= kStretch;
    refit(type, bytes, pulls, identity, kWidth);
    Values result(values.size());
    decode(type, bytes, result);
    EXPECT_LT(relative_error(values, result), 0x1p-11) << info(type).name;
  }
}

TEST(Codec, Q8NeverUsesTheLevelThatCannotBeNegated) {
  const Bytes bytes = encoded(DType::kQ8_0, noise(32 * 2048, 0, 1));
  for (size_t i = 0; i < bytes.size(); ++i) {
    const bool is_code = i % sizeof(BlockQ8_0) >= offsetof(BlockQ8_0, codes);
    ASSERT_FALSE(is_code && bytes[i] == std::byte{0x80});
  }
}

TEST(Codec, ValuesOnTheMxfp4GridAreKept) {
  std::mt19937 random(2);
  Values values;
  for (int exponent = 0; exponent <= 252; ++exponent) {
    for (unsigned magnitudes = 1; magnitudes <= 8; ++magnitudes) {
      for (int i = 0; i < BlockMXFP4::kValues; ++i) {
        const int level = kMxfp4Values[random() % magnitudes + random() % 2 * 8];
        values.push_back(std::ldexp(static_cast<float>(level), exponent - 128));
      }
    }
  }
  EXPECT_EQ(round_trip(DType::kMXFP4, values), values);
}

}  // namespace
}  // namespace hf2q
