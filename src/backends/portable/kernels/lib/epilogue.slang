// What GEMVs and GEMMs do with their sums.
#pragma once
#include "maths.slang"
#include "views.slang"

extension Addends {
  float4 add_to(float4 sums, int row, int column, int count, bool is_ragged) {
    if (first.exists()) {
      float factor = 1;
      if (gate.exists()) factor = sigmoid(gate.row(row)[0]);
      sums = fma(float4(factor), load_quad(first.row(row) + column, count, is_ragged), sums);
    }
    if (second.exists()) sums += load_quad(second.row(row) + column, count, is_ragged);
    return sums;
  }
}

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
    store_quad(to, addends.add_to(result, row, column, count, is_ragged), count, is_ragged);
  }
}
