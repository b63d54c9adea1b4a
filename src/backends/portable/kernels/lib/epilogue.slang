// What GEMVs and GEMMs do with their sums.
#pragma once
#include "maths.slang"
#include "views.slang"

extension Epilogue {
  // For the outputs from `column` on; `count` and `is_ragged` are as for `load_quad`. The biases
  // have been added.
  void write(int row, int column, float4 sums, float4 up_sums, int count, bool is_ragged) {
    const Ptr<float> to = out.row(row) + column;
    float4 result = sums;
    if (role != Role.kPlain) {
      const float4 gates = role == Role.kUp ? load_quad(to, count, is_ragged) : sums;
      const float4 ups = role == Role.kUp ? sums : role == Role.kGate ? 1 : up_sums;
      [ForceUnroll] for (int i = 0; i < 4; ++i) result[i] = apply_gating(gating, gates[i], ups[i]);
    }
    if (addends[0].exists()) result += load_quad(addends[0].row(row) + column, count, is_ragged);
    if (addends[1].exists()) result += load_quad(addends[1].row(row) + column, count, is_ragged);
    store_quad(to, result, count, is_ragged);
  }
}
