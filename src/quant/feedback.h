// Rounding with error feedback, as in GPTQ: columns are rounded in turn, and each one's error moves
// the later columns so that the product with typical inputs changes least. A group's grid is chosen
// only when its turn comes, for the values that it has by then.
#pragma once

#include <cstddef>
#include <span>

#include "quant/dtype.h"

namespace hf2q {

constexpr int kLongestFeedback = 256;  // columns; whole blocks of every type

struct Feedback {
  // For each column, what the square of its error costs once the later ones have made up for it.
  std::span<const float> importance;
  // [columns, columns]: column j moves by gains[i][j] times what column i lost. Read for j > i.
  std::span<const float> gains;
};

// Whether `encode_with_feedback` can write the type.
bool takes_feedback(DType type);

// `values` and `bytes` hold any number of rows, which are as long as the feedback and do not affect
// each other. The values become what the bytes decode to.
void encode_with_feedback(DType type, std::span<float> values, std::span<std::byte> bytes,
                          const Feedback& feedback);

}  // namespace hf2q
