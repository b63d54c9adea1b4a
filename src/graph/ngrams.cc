#include "graph/ngrams.h"

#include "quant/codec.h"

namespace hf2q {

int ngram_row(const NgramHash& hash, std::span<const float> tokens, int head) {
  const auto heads_per_length = std::ssize(hash.first_rows) / (std::ssize(tokens) - 1);
  uint64_t mixed = 0;
  bool is_past_boundary = false;
  for (int back = 0; back < 2 + head / heads_per_length; ++back) {
    const auto token = static_cast<int>(tokens[back]) - 1;
    is_past_boundary |= back > 0 && (token < 0 || token == hash.boundary);
    mixed ^= static_cast<uint64_t>(is_past_boundary ? hash.boundary : token) *
             static_cast<uint64_t>(hash.multipliers[back]);
  }
  return static_cast<int>(hash.first_rows[head] +
                          mixed % static_cast<uint64_t>(hash.row_counts[head]));
}

void embed_ngrams(const NgramEmbed& op, const float* tokens, float* out) {
  const size_t width = op.table.columns();
  const float scale = op.table.scale();
  for (int head = 0; head < std::ssize(op.hash.first_rows); ++head) {
    const std::span values(out + head * width, width);
    const int row = ngram_row(op.hash, {tokens, op.hash.multipliers.size()}, head);
    decode(op.table.type(), op.table.row(row), values);
    for (float& value : values) value *= scale;
  }
}

}  // namespace hf2q
