// A graph around one op. Its inputs are rows of random tables, looked up by token.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>

#include "graph/builder.h"
#include "quant/codec.h"

namespace hf2q {

class OpGraph {
 public:
  static constexpr int kVocabulary = 97;

  // All state is declared before the first input.
  StateLayout state;

  Value input(int width, float spread = 1) { return graph().embed(table(width, spread)); }

  // Small whole numbers, which every back end holds and multiplies exactly.
  Value whole_numbers(int width, int largest) {
    std::vector<float> values = numbers(int64_t{kVocabulary} * width, static_cast<float>(largest));
    for (float& value : values) value = std::round(value);
    return graph().embed(stored(DType::kF32, {kVocabulary, width}, values));
  }

  Value lookup(DType type, int width) {
    return graph().embed(matrix(type, {kVocabulary, width}), 3);
  }

  Matrix matrix(DType type, const Shape& shape) {
    return stored(
        type, shape,
        numbers(element_count(shape), std::sqrt(3.0F / static_cast<float>(shape.back()))));
  }

  // Each run of 256 weights has a size of its own, within a factor of 4,096, and some are zero.
  Matrix uneven_matrix(DType type, const Shape& shape) {
    std::vector<float> values = numbers(element_count(shape), 1);
    float size = 0;
    for (size_t i = 0; i < values.size(); ++i) {
      if (i % 256 == 0)
        size = random_() % 8 == 0 ? 0 : std::ldexp(64.0F, -static_cast<int>(random_() % 13));
      values[i] *= size;
    }
    return stored(type, shape, values);
  }

  // The same as `matrix`, with a scale for each matrix, of about `size`.
  Matrix scaled_matrix(DType type, const Shape& shape, float size) {
    Tensor tensor = *matrix(type, shape).tensor;
    tensor.scales = numbers(shape.size() == 3 ? shape[0] : 1, size / 2);
    for (float& scale : tensor.scales) scale += size;
    return whole(std::move(tensor));
  }

  Vector vector(int size, float centre = 0, float spread = 1) {
    std::vector<float> values = numbers(size, spread);
    for (float& value : values) value += centre;
    return {std::make_shared<Tensor>(f32_tensor("vector", {size}, values))};
  }

  // Entries run from `minimum` to `maximum`.
  Matrix expert_table(int top_k, int minimum, int maximum) {
    std::vector<int32_t> ids(static_cast<size_t>(kVocabulary) * top_k);
    for (int32_t& id : ids) id = minimum + static_cast<int>(random_() % (maximum - minimum + 1));
    const auto bytes = std::as_bytes(std::span(ids));
    return whole(
        tensor_in_memory("table", DType::kI32, {kVocabulary, top_k}, {bytes.begin(), bytes.end()}));
  }

  GraphBuilder& graph() { return graph_ ? *graph_ : graph_.emplace(state); }

  Graph finish(Value result) { return graph().finish(gather_outputs(result)); }

 private:
  std::vector<float> numbers(int64_t count, float spread) {
    std::vector<float> values(count);
    for (float& value : values)
      value = spread * (static_cast<float>(random_() >> 8) * 0x1p-23F - 1);
    return values;
  }

  Matrix table(int width, float spread) {
    return stored(DType::kF32, {kVocabulary, width}, numbers(int64_t{kVocabulary} * width, spread));
  }

  static Matrix whole(Tensor tensor) {
    const auto rows = static_cast<int>(tensor.shape[tensor.shape.size() - 2]);
    return {.tensor = std::make_shared<Tensor>(std::move(tensor)), .rows = rows};
  }

  // Random blocks that reach about as far as `values`.
  void imitate(DType type, const std::vector<float>& values, std::span<std::byte> bytes) {
    const float wanted = std::ranges::max(values);
    std::vector<float> decoded(info(type).block_size);
    const auto is_within = [&](float limit) {
      return std::ranges::all_of(decoded, [&](float value) { return std::abs(value) <= limit; });
    };
    constexpr size_t kDistinct = 61;  // each takes many tries
    const size_t size = info(type).block_bytes;
    for (size_t i = 0; i < bytes.size() / size; ++i) {
      const std::span<std::byte> block = bytes.subspan(i * size, size);
      if (i >= kDistinct) {
        std::ranges::copy(bytes.subspan(random_() % kDistinct * size, size), block.begin());
        continue;
      }
      do {
        for (std::byte& byte : block) byte = std::byte(random_());
        // Four scales would seldom all be small by chance.
        for (int g = 0; type == DType::kNVFP4 && g < 4; ++g) block[g] &= std::byte{15};
        decode(type, block, decoded);
      } while (!is_within(2 * wanted) || is_within(wanted / 2));
    }
  }

  Matrix stored(DType type, const Shape& shape, const std::vector<float>& values) {
    std::vector<std::byte> bytes(stored_bytes(type, element_count(shape)));
    info(type).has_encoder || info(type).block_size == 1 ? encode(type, values, bytes)
                                                         : imitate(type, values, bytes);
    return whole(tensor_in_memory("matrix", type, shape, std::move(bytes)));
  }

  std::mt19937 random_{7};
  std::optional<GraphBuilder> graph_;
};

}  // namespace hf2q
