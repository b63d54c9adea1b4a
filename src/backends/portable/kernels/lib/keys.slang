// The rows that attention meets, a tile of kKeyTile at a time. Thread t of a group reads octet t %
// 8 of each 64 channels, for keys t / 8, t / 8 + 16, and so on.
#pragma once
#include "maths.slang"
#include "pools.slang"

[vk::constant_id(1)] const int kHeadDim = 128;
[vk::constant_id(2)] const int kValueDim = 128;
[vk::constant_id(3)] const int kBits = 16;

static const int kKeysPerThread = 4;

// Rows of a source, or entries in its list of selected rows.
struct KeyRange {
  int first;
  int end;

  int tiles() { return ceil_div(end - first, kKeyTile); }
}

extension KeySource {
  // For the token at `index` of its sequence, and in `row` of the step.
  KeyRange visible(int index, int row, int lookahead) {
    if (!keys.exists()) return {0, 0};
    const KeyRange all = {keys.first_visible(index), keys.visible_end(index)};
    if (!selected.exists()) return {all.first, all.end + lookahead};
    // A list of tokens may end a few short.
    int count = min(all.end - all.first, max_selected);
    while (count > 0 && selected.row(row)[count - 1] < 0) --count;
    return {0, count};
  }

  // Gives -1 from `end` on.
  int place(int chunk, int row, int key, int end) {
    if (key >= end) return -1;
    return keys.locate(chunk, selected.exists() ? selected.row(row)[key] : key);
  }
}

extension AttentionArgs {
  int lookahead_of(int row) { return min(read_or(lookahead, row, 0), max_lookahead); }

  bool has_bias() { return relative_bias != nullptr || bias_rank > 0; }

  // In powers of two, as scores are. `distance` is the key's index less the query's.
  float bias(int row, int head, int distance) {
    const int entry =
        head * (2 * bias_reach + 1) + bias_reach + clamp(distance, -bias_reach, bias_reach);
    float sum = read_or(relative_bias, entry, 0.0);
    const int terms = distance <= 0 && -distance < bias_extent ? bias_rank : 0;
    for (int i = 0; i < terms; ++i) {
      sum = fma(bias_states.row(row)[head * bias_rank + i],
                bias_profiles[-distance * bias_rank + i], sum);
    }
    return kLog2E * sum;
  }

  // What a head's sums are multiplied by at the end, if they and `total` are relative to `peak`.
  float final_factor(int row, int head, float peak, float total) {
    const float sink = read_or(sinks.data, row * sinks.stride + head, negative_infinity());
    return 1 / (total + exp2(min(kLog2E * sink - peak, 100)));
  }
}
