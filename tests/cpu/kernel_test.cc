// Every kernel of every instruction set that this processor has, against plain arithmetic in
// double. It needs little of the project, so that it can be cross-compiled and emulated.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <numeric>
#include <optional>
#include <random>

#include "backends/cpu/instruction_sets.h"
#include "backends/cpu/kernels/kernels.h"
#include "base/arithmetic.h"
#include "base/lazy_memory.h"
#include "quant/codec.h"
#include "quant/half.h"

namespace hf2q::cpu {
namespace {

using Floats = std::vector<float>;
using Bytes = std::vector<std::byte>;

constexpr int kOddWidths[] = {1, 3, 4, 15, 16, 17, 50, 129};

// A copy of some bytes that ends where reading on would crash.
class FencedBytes {
 public:
  explicit FencedBytes(const Bytes& bytes) {
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const size_t size = round_up(bytes.size(), page);
    memory_ = LazyMemory(size + page);
    mprotect(memory_.data() + size, page, PROT_NONE);
    data = memory_.data() + size - bytes.size();
    std::memcpy(data, bytes.data(), bytes.size());
  }

  std::byte* data;

 private:
  LazyMemory memory_;
};

Bytes encoded(DType type, const Floats& values) {
  Bytes bytes(stored_bytes(type, std::ssize(values)));
  encode(type, values, bytes);
  return bytes;
}

Floats decoded(DType type, const Bytes& bytes) {
  Floats values(bytes.size() / info(type).block_bytes * info(type).block_size);
  decode(type, bytes, values);
  return values;
}

double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

class KernelTest : public testing::TestWithParam<InstructionSet> {
 protected:
  Floats numbers(int count, float spread = 1) {
    Floats values(count);
    for (float& value : values) value = spread * (static_cast<float>(random() >> 8) * 0x1p-23F - 1);
    return values;
  }

  // Any bytes at all, or all `fill` but for a few, so long as they decode to modest numbers.
  Bytes random_weights(DType type, int count, std::optional<uint8_t> fill = {}) {
    if (info(type).block_size == 1) return encoded(type, numbers(count));
    Bytes bytes;
    while (bytes.size() < stored_bytes(type, count)) {
      Bytes block(info(type).block_bytes);
      for (std::byte& byte : block) byte = std::byte(fill && random() % 8 != 0 ? *fill : random());
      const Floats values = decoded(type, block);
      if (std::all_of(values.begin(), values.end(), [](float x) { return std::abs(x) < 1e9; })) {
        bytes.insert(bytes.end(), block.begin(), block.end());
      }
    }
    return bytes;
  }

  // Gives [tokens.count, rows]. Block weights change x into the values that its bytes stand for.
  Floats multiply(DType type, const Bytes& weights, int columns, Floats& x, TokenRange tokens) {
    const int x_rows = static_cast<int>(x.size()) / columns;
    std::vector<ByteSpan> spans(x_rows * ceil_div(columns, kSpanSize));
    for (int t = 0; info(type).block_size > 1 && t < x_rows; ++t) {
      kernels.quantize(&x[t * columns], columns, &spans[t], x_rows);
      for (int i = 0; i < columns; ++i) {
        const ByteGroup& group = spans[i / kSpanSize * x_rows + t].groups[i % kSpanSize / 32];
        x[t * columns + i] = group.scale * static_cast<float>(group.codes[i % 32]);
      }
    }
    const size_t row_bytes = stored_bytes(type, columns);
    const int rows = static_cast<int>(weights.size() / row_bytes);
    Floats out(tokens.count * rows);
    kernels.multiply({type, FencedBytes(weights).data, row_bytes, rows, columns},
                     {{x.data(), columns}, spans.data(), x_rows}, tokens, {out.data(), rows});
    return out;
  }

  void expect_exact_matmul(DType type, const Bytes& weights, int columns, Floats x) {
    const int tokens = static_cast<int>(x.size()) / columns;
    const Floats out = multiply(type, weights, columns, x, {nullptr, 0, tokens});
    const Floats w = decoded(type, weights);
    const size_t rows = w.size() / columns;
    for (size_t i = 0; i < out.size(); ++i) {
      double sum = 0;
      double size = 0;
      for (int c = 0; c < columns; ++c) {
        const double term = double{w[i % rows * columns + c]} * x[i / rows * columns + c];
        sum += term;
        size += std::abs(term);
      }
      ASSERT_NEAR(out[i], sum, 4e-6 * size + 1e-30)
          << info(type).name << ": output " << i << " of " << tokens << " x " << rows;
    }
  }

  static std::vector<DType> matrix_types() {
    std::vector<DType> types;
    for (const DTypeInfo& entry : all_dtypes()) {
      if (entry.type != DType::kI32) types.push_back(entry.type);
    }
    return types;
  }

  // More than a span, and not a whole number of them where the type allows.
  static int odd_columns(DType type) { return round_up(259, info(type).block_size); }

  const Kernels& kernels = kernels_for(GetParam());
  std::mt19937 random{5};
};

TEST_P(KernelTest, MultipliesEveryTypeAtOddSizes) {
  for (const DType type : matrix_types()) {
    const int narrowest = info(type).block_size;
    const int shapes[][3] = {{1, narrowest, 1}, {37, odd_columns(type), 3}, {5, narrowest, 96}};
    for (const auto& [rows, columns, tokens] : shapes) {
      expect_exact_matmul(type, random_weights(type, rows * columns), columns,
                          numbers(tokens * columns));
    }
  }
}

TEST_P(KernelTest, DoesNotSaturateOnTheLargestCodes) {
  for (const DType type : matrix_types()) {
    for (const uint8_t fill : {0x00, 0x77, 0x7F, 0x80, 0xFF}) {
      Floats x(2 * 256, 3);
      std::fill(x.begin() + 256, x.end(), -3);
      expect_exact_matmul(type, random_weights(type, 8 * 256, fill), 256, x);
    }
  }
}

TEST_P(KernelTest, ATokensMatmulDoesNotDependOnItsCompany) {
  constexpr int32_t kOrder[] = {4, 12, 0, 7, 7, 1, 9, 3, 11, 2, 5, 8, 6};
  constexpr int kRows = 9;
  for (const DType type : matrix_types()) {
    const int columns = odd_columns(type);
    const Bytes weights = random_weights(type, kRows * columns);
    const Floats x = numbers(13 * columns);
    const auto matmul = [&](TokenRange tokens) {
      Floats copy = x;
      return multiply(type, weights, columns, copy, tokens);
    };
    const Floats all = matmul({nullptr, 0, 13});
    for (int count = 1; count <= 9; ++count) {
      const Floats some = matmul({kOrder, 1, count});
      for (int i = 0; i < count * kRows; ++i) {
        ASSERT_EQ(some[i], all[kOrder[1 + i / kRows] * kRows + i % kRows]) << info(type).name;
      }
    }
  }
}

TEST_P(KernelTest, RoundsEachGroupOfActivationsByItsOwnPeak) {
  Floats x;
  for (const float spread : {1.0F, 0.0F, 3e38F, 1e-30F, 1e-42F, 1e4F, 1.0F, 1.0F}) {
    for (const float value : numbers(kGroupSize, spread)) x.push_back(value);
  }
  x[6 * kGroupSize + 5] = NAN;
  x[7 * kGroupSize + 9] = -INFINITY;
  ByteSpan span;
  kernels.quantize(x.data(), kSpanSize, &span, 1);
  for (int g = 0; g < 6; ++g) {
    const ByteGroup& group = span.groups[g];
    int sums[2] = {};
    for (int i = 0; i < kGroupSize; ++i) {
      const double scale = group.scale;
      EXPECT_NEAR(scale * group.codes[i], x[g * kGroupSize + i], 0.5001 * scale + 1e-36);
      EXPECT_GE(group.codes[i], -127);
      sums[i / 16] += group.codes[i];
    }
    EXPECT_EQ(group.negated_half_sums[0], -sums[0]);
    EXPECT_EQ(group.negated_half_sums[1], -sums[1]);
    EXPECT_EQ(group.negated_sum, -sums[0] - sums[1]);
  }
  EXPECT_TRUE(std::isnan(span.groups[6].scale));
  EXPECT_TRUE(std::isinf(span.groups[7].scale));
}

TEST_P(KernelTest, AttendsBlockByBlockAsOneSoftmaxDoes) {
  constexpr int kQueries = 11;
  constexpr int kFirst = 35;  // so the first block is hidden altogether
  constexpr int kEnd = 101;
  for (const DType type : {DType::kF16, DType::kF32}) {
    for (const int width : {6, 32, 100}) {
      const Bytes stored = encoded(type, numbers(128 * width, 3));
      const FencedBytes fenced(stored);
      const Floats rows = decoded(type, stored);
      const Floats queries = numbers(kQueries * width, 4);
      const int stride = round_up(width, kBlockRows);
      Floats scores(kQueries * kBlockRows);
      Floats sums(kQueries * stride);
      std::vector<Softmax> softmaxes(kQueries, {-3e38F, 0});
      std::vector<const float*> query_rows;
      std::vector<const float*> score_rows;
      for (int q = 0; q < kQueries; ++q) {
        query_rows.push_back(&queries[q * width]);
        score_rows.push_back(&scores[q * kBlockRows]);
      }
      for (int first = 0; first < 128; first += kBlockRows) {
        RowBlock block = {.type = type, .width = width};
        for (int r = 0; r < kBlockRows; ++r) {
          block.rows[r] = fenced.data + (first + r) * stored_bytes(type, width);
        }
        kernels.score_rows(block, query_rows.data(), kQueries, scores.data());
        kernels.weigh_scores({scores.data(), kQueries, kFirst - first, kEnd - first, 0.25F},
                             softmaxes.data(), {sums.data(), stride});
        kernels.mix_rows(block, score_rows.data(), kQueries, {sums.data(), stride});
      }
      for (int q = 0; q < kQueries; ++q) {
        std::vector<double> expected(width);
        double total = 0;
        for (int r = kFirst; r < kEnd; ++r) {
          const float* row = &rows[r * width];
          const double weight =
              std::exp(std::inner_product(row, row + width, query_rows[q], 0.0) / 4);
          total += weight;
          for (int i = 0; i < width; ++i) expected[i] += weight * row[i];
        }
        for (int i = 0; i < width; ++i) {
          ASSERT_NEAR(sums[q * stride + i] / softmaxes[q].total, expected[i] / total, 1e-4);
        }
      }
    }
  }
}

// One-hot queries read the keys back, and one-hot weights the values.
TEST_P(KernelTest, ReadsCompressedRowsBackWithinHalfAStep) {
  constexpr int kWidth = 96;
  Floats identity(kWidth * kWidth);
  std::vector<const float*> picks;
  for (int i = 0; i < kWidth; ++i) {
    identity[i * kWidth + i] = 1;
    picks.push_back(&identity[i * kWidth]);
  }
  for (const auto& [type, steps] : {std::pair(DType::kQ8_0, 128.0F), {DType::kQ4_0, 8.0F}}) {
    Floats rows = numbers(kBlockRows * kWidth, 0.9F);
    for (int block = 0; block < std::ssize(rows) / 32; ++block)
      rows[block * 32 + block % 32] = block % 2 == 0 ? 1 : -1;
    std::fill_n(rows.begin(), 32, 0);
    const FencedBytes stored(Bytes(stored_bytes(type, std::ssize(rows))));
    kernels.compress(type, rows.data(), stored.data, kBlockRows * kWidth);
    RowBlock block = {.type = type, .width = kWidth};
    for (int r = 0; r < kBlockRows; ++r)
      block.rows[r] = stored.data + r * stored_bytes(type, kWidth);
    Floats keys(rows.size());
    Floats values(rows.size());
    kernels.score_rows(block, picks.data(), kWidth, keys.data());
    kernels.mix_rows(block, picks.data(), kBlockRows, {values.data(), kWidth});
    for (int i = 0; i < std::ssize(rows); ++i) {
      ASSERT_NEAR(values[i], rows[i], 0.5 / steps) << i;
      ASSERT_EQ(keys[i % kWidth * kBlockRows + i / kWidth], values[i]) << i;
    }
  }
}

TEST_P(KernelTest, MultipliesBySylvestersHadamardMatrix) {
  for (int size = 1; size <= 128; size *= 2) {
    const Floats x = numbers(3 * size);
    Floats out = x;
    kernels.hadamard(out.data(), size, 3 * size);
    for (int i = 0; i < 3 * size; ++i) {
      double sum = 0;
      for (int j = 0; j < size; ++j)
        sum += (__builtin_parity(i & j) ? -1.0 : 1.0) * x[i / size * size + j];
      ASSERT_NEAR(out[i], sum / std::sqrt(size), 1e-6) << i << " of " << size;
    }
  }
}

TEST_P(KernelTest, FollowsTheDeltaRule) {
  for (const auto& [key_dim, channels] : {std::pair(5, 3), {20, 41}, {32, 64}}) {
    Floats state(key_dim * kDeltaStrip);
    std::vector<std::vector<double>> memory(channels, std::vector<double>(key_dim));
    const auto dot = [](const auto& a, const auto& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    for (int token = 0; token < 6; ++token) {
      const Floats query = numbers(key_dim);
      const Floats key = numbers(key_dim);
      const Floats values = numbers(channels);
      Floats out(channels);
      kernels.update_delta({query.data(), key.data(), key_dim, values.data(), channels, 0.875F,
                            0.75F, state.data(), state.data(), out.data()});
      const double key_length = std::sqrt(dot(key, key) + 1e-6);
      for (int i = 0; i < channels; ++i) {
        for (double& entry : memory[i]) entry *= 0.875;
        const double change = 0.75 * (values[i] - dot(memory[i], key) / key_length);
        for (int k = 0; k < key_dim; ++k) memory[i][k] += change * key[k] / key_length;
        const double divisor = std::sqrt((dot(query, query) + 1e-6) * key_dim);
        ASSERT_NEAR(out[i], dot(memory[i], query) / divisor, 1e-6);
      }
    }
  }
}

TEST_P(KernelTest, GatesAndCapsOverTheWholeRange) {
  Floats x = numbers(201, 12);
  x.insert(x.end(), {0, 1e-20F, 86, -86, 89, -89, 1e4F, -1e4F, 1e30F, -1e30F});
  const Floats up = numbers(211, 12);
  Floats out(x.size());
  const auto expect = [&](auto formula, double tolerance) {
    for (size_t i = 0; i < x.size(); ++i) {
      const double expected = formula(double{x[i]}, double{up[i]});
      // Far below zero, a sigmoid stops falling at 6e-39.
      const double floor = tolerance + 1e-37 * std::abs(x[i]);
      ASSERT_NEAR(out[i], expected, 2e-6 * std::abs(expected) + floor) << "at " << x[i];
    }
  };
  kernels.gate({Activation::kSigmoid}, x.data(), nullptr, out.data(), 211);
  expect([](double g, double) { return sigmoid(g); }, 1e-37);
  kernels.gate({Activation::kSilu, 10}, x.data(), up.data(), out.data(), 211);
  expect(
      [](double g, double u) {
        return std::min(g, 10.0) * sigmoid(std::min(g, 10.0)) * std::clamp(u, -10.0, 10.0);
      },
      0);
  kernels.gate({Activation::kGeluTanh}, x.data(), up.data(), out.data(), 211);
  expect(
      [](double g, double u) {
        return g / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (g + 0.044715 * g * g * g))) * u;
      },
      1e-6);
  kernels.gate({Activation::kGeluErf}, x.data(), nullptr, out.data(), 211);
  expect([](double g, double) { return g / 2 * std::erfc(-g / std::sqrt(2.0)); }, 1e-6);
  kernels.soft_cap(x.data(), 30, out.data(), 211);
  expect([](double g, double) { return 30 * std::tanh(g / 30); }, 1e-5);

  x[0] = NAN;
  kernels.gate({Activation::kSigmoid, 10}, x.data(), up.data(), out.data(), 1);
  EXPECT_TRUE(std::isnan(out[0]));
}

TEST_P(KernelTest, WorksAlongRowsOfAnyWidthAndWritesNoFurther) {
  for (const int width : kOddWidths) {
    const Floats x = numbers(width, 9);
    const Floats y = numbers(width);
    const auto expect = [&](auto change, auto formula) {
      Floats out = x;
      out.push_back(77);
      change(out.data());
      for (int i = 0; i < width; ++i) ASSERT_NEAR(out[i], formula(i), 4e-6) << i << " of " << width;
      EXPECT_EQ(out.back(), 77);
    };
    const double rms =
        std::sqrt(std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / width + 0.5);
    double total = 0;
    for (const float value : x) total += std::exp(double{value});
    expect([&](float* out) { kernels.normalize(out, y.data(), 0.5F, out, width); },
           [&](int i) { return x[i] / rms * y[i]; });
    expect([&](float* out) { kernels.scale_add(out, 2, y.data(), out, width); },
           [&](int i) { return 2.0 * x[i] + y[i]; });
    expect([&](float* out) { kernels.add_matmuls(y.data(), y.data(), out, width); },
           [&](int i) { return x[i] + double{y[i]} * y[i]; });
    expect([&](float* out) { kernels.softmax(out, width); },
           [&](int i) { return std::exp(double{x[i]}) / total; });

    const int pairs = width / 2;
    const Floats sines = numbers(width);
    for (const Pairing pairing : {Pairing::kAdjacent, Pairing::kHalves}) {
      expect([&](float* out) { kernels.rotate(out, y.data(), sines.data(), pairing, pairs); },
             [&](int i) -> double {
               if (i == 2 * pairs) return x[i];
               const int partner =
                   pairing == Pairing::kAdjacent ? i ^ 1 : (i + pairs) % (2 * pairs);
               return double{x[i]} * y[i] + double{x[partner]} * sines[i];
             });
    }
  }
}

TEST_P(KernelTest, NarrowsAndWidensAsTheFormatDefines) {
  Floats x = numbers(45, 100);
  x.insert(x.end(), {0, 65504, 65520, -1e9F, 0x1p-24F, 0x1p-25F, 1 + 0x1p-11F, 1 + 0x3p-11F});
  const int width = static_cast<int>(x.size());
  const FencedBytes halves(Bytes(2 * x.size()));
  Floats back(width);
  kernels.narrow(x.data(), halves.data, width);
  kernels.upcast(halves.data, back.data(), width);
  for (int i = 0; i < width; ++i) EXPECT_EQ(back[i], f16_to_float(float_to_f16(x[i])));
}

TEST_P(KernelTest, StreamsEveryWord) {
  std::vector<uint32_t> words(16 * 9);
  uint32_t expected = 0;
  for (uint32_t& word : words) expected ^= word = random();
  EXPECT_EQ(kernels.stream(reinterpret_cast<std::byte*>(words.data()), 4 * words.size()), expected);
}

INSTANTIATE_TEST_SUITE_P(, KernelTest, testing::ValuesIn(usable_instruction_sets()),
                         [](const testing::TestParamInfo<InstructionSet>& set) {
                           std::string name(instruction_set_name(set.param));
                           std::erase_if(name, [](char c) { return std::isalnum(c) == 0; });
                           return name;
                         });

}  // namespace
}  // namespace hf2q::cpu
