// Routed experts. Tokens are sorted by expert, so that each chosen expert's weights are read once.
#pragma once

#include <span>

#include "backends/cpu/matmuls.h"

namespace hf2q::cpu {

struct ExpertArrays {
  int rows = 0;
  Array x;
  const int32_t* ids = nullptr;  // a negative one is left out
  int64_t id_stride = 0;
  Array weights;
  Array addends[2] = {};  // either may be absent
  Array addend_gate;      // see ExpertSum
  Array out;
};

// Making one claims scratch, and allocates nothing.
class FusedMoe {
 public:
  FusedMoe(Processor& processor, const Experts& op, int max_rows);

  void run(const ExpertArrays& arrays);

 private:
  void sort_choices(const ExpertArrays& arrays) const;
  void read_chosen_ahead() const;
  void run_gate_and_up(const ExpertArrays& arrays, Array hidden);
  void run_down(int choices, Array hidden, Array results);
  void sum_results(const ExpertArrays& arrays, Array results) const;
  TokenRange choices_of(int expert) const;

  const Processor* processor_;
  const Experts* op_;
  int top_k_;
  // A choice is one of a row's experts. Its place is its number once all are sorted by expert.
  Scratch<int32_t> starts_;  // each expert's first place
  Scratch<int32_t> row_of_place_;
  Scratch<int32_t> place_of_choice_;
  Scratch<float> hidden_;
  Scratch<float> results_;
  ByteRows input_bytes_;
  ByteRows hidden_bytes_;
  MatmulQueue queue_;
};

}  // namespace hf2q::cpu
