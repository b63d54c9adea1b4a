// A graph around one op. Its inputs are rows of random tables, looked up by token.
#pragma once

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

  // Random blocks that reach about as far as `values`. Each begins with its f16 scale.
  void imitate(DType type, const std::vector<float>& values, std::span<std::byte> bytes) {
    const float highest_multiple = type == DType::kIQ3_S     ? 465
                                   : type == DType::kIQ3_XXS ? 480
                                                             : 167;
    for (std::byte& byte : bytes) byte = std::byte(random_());
    for (size_t block = 0; block < values.size() / 256; ++block) {
      const float scale[] = {4 * values[256 * block] / highest_multiple};
      encode(DType::kF16, scale, bytes.subspan(block * info(type).block_bytes, 2));
    }
  }

  Matrix stored(DType type, const Shape& shape, const std::vector<float>& values) {
    std::vector<std::byte> bytes(stored_bytes(type, element_count(shape)));
    info(type).has_encoder ? encode(type, values, bytes) : imitate(type, values, bytes);
    return whole(tensor_in_memory("matrix", type, shape, std::move(bytes)));
  }

  std::mt19937 random_{7};
  std::optional<GraphBuilder> graph_;
};

}  // namespace hf2q
