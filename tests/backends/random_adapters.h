// LoRA adapters for any graph.
#pragma once

#include <cmath>
#include <numeric>
#include <random>

#include "graph/adapters.h"
#include "quant/codec.h"
#include "support/runner.h"

namespace hf2q {

// The weight of a Linear or an Embed, or else null.
inline Matrix* adaptable_weight(Op& op) {
  if (auto* linear = std::get_if<Linear>(&op)) return &linear->weight;
  auto* embed = std::get_if<Embed>(&op);
  return embed != nullptr ? &embed->table : nullptr;
}

inline std::vector<float> values_of(const Matrix& matrix) {
  std::vector<float> values(element_count(matrix.tensor->shape));
  decode(matrix.type(), matrix.tensor->bytes(), values);
  return values;
}

// It updates every `stride`th weight, by about a tenth of that weight's size. Ranks start at `rank`
// and vary, and so do the scales. The factors are values of `type`.
inline Adapter random_adapter(Graph graph, int rank, int stride, DType type = DType::kF32) {
  std::mt19937 random(rank);
  const auto factor = [&](int rows, int columns, float size) {
    Factor made = {rows, columns, std::vector<float>(static_cast<size_t>(rows) * columns)};
    for (float& value : made.values) value = size * (static_cast<float>(random()) * 0x1p-31F - 1);
    std::vector<std::byte> bytes(stored_bytes(type, std::ssize(made.values)));
    encode(type, made.values, bytes);
    decode(type, bytes, made.values);
    return made;
  };
  Adapter adapter = {.name = "random"};
  int seen = 0;
  for (Node& node : graph.nodes) {
    const Matrix* weight = adaptable_weight(node.op);
    if (weight == nullptr || seen++ % stride != 0) continue;
    const std::vector<float> values = values_of(*weight);
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    const auto* linear = std::get_if<Linear>(&node.op);
    const int own_rank = rank + seen % 3;
    const auto size = static_cast<float>(std::sqrt(squares / std::ssize(values) / own_rank));
    adapter.updates.push_back(
        {.weight = weight->tensor->name,
         .is_lookup = linear == nullptr,
         .up = factor(weight->rows, own_rank, size),
         .down = factor((linear ? linear->groups : 1) * own_rank, weight->columns(), 1),
         .scale = seen % 2 == 0 ? 0.3F : 0.4F});
  }
  return adapter;
}

// For every sequence of the runner's steps.
inline void choose_adapter(Runner& runner, int adapter) {
  runner.before_each_step([=](Step& step) { step.adapters.assign(step.chunks.size(), adapter); });
}

}  // namespace hf2q
