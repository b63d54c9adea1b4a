// Rounds the matrices that read one input, so that their outputs change least.
//
// A row's error e costs e H e^T, where H is the input's covariance. The columns are cut into spans,
// and H is factored once, from the last span back. Each span then knows where the errors of the
// spans before it should move its values, and what its own errors will cost once later columns have
// made up for them.
#pragma once

#include <vector>

#include "convert/calibration/host_matrix.h"
#include "quant/feedback.h"

namespace hf2q {

class Rounder {
 public:
  // `inputs` is [tokens, columns]. The fewer the tokens, the less their correlations are trusted;
  // with none, this rounds as `encode` does.
  Rounder(const HostMatrix& inputs, ThreadPool& threads);

  // Returns the stored rows, and sets `rows` to what they decode to. Any thread may call this.
  std::vector<std::byte> round(DType type, const HostMatrix& rows) const;

 private:
  struct Span {
    int first = 0;
    HostMatrix
        pulls;  // [its columns, first]: how far each earlier column's error moves each of its own
    std::vector<float> importance;
    std::vector<float> gains;
  };

  std::vector<float> energies_;
  std::vector<Span> spans_;
};

}  // namespace hf2q
