// Matmuls, for dense layers and experts alike: activations are rounded to bytes once, and
// the threads share out the weight rows of all the matmuls that are ready.
#pragma once

#include "backends/cpu/processor.h"
#include "graph/schedule.h"

namespace hf2q::cpu {

// Block weights meet byte activations. Float weights meet the activations as they are.
bool takes_bytes(const Matrix& matrix);

// Of the first matrix in a stack. Its data is null for an absent matrix.
WeightRows weight_rows(const Matrix& matrix);

// Room for rows of activations as bytes.
class ByteRows {
 public:
  // With a width of 0 it takes no room and does no work.
  ByteRows(Processor& processor, int max_rows, int width);

  // Rounds one of the `rows` rows of this step.
  void set(int row, int rows, const float* values) const {
    kernels_->quantize(values, width_, spans_.get() + row, rows);
  }

  MatmulInput input(Array values, int rows) const { return {values, spans_.get(), rows}; }

 private:
  const Kernels* kernels_;
  int width_;
  Scratch<ByteSpan> spans_;
};

// A Matmul, for some tokens. Row t of `out` and of `addend` belongs to the t-th of them.
struct MatmulJob {
  WeightRows weight;
  WeightRows up;
  float scale = 1;  // of the weight
  float up_scale = 1;
  Gating gating = {Activation::kIdentity};  // of the two results, each with its bias
  MatmulInput input;
  TokenRange tokens;
  const float* bias;
  const float* up_bias;
  Array addend;
  Array out;
};

// A job with the matmul's weights, for the rows of one of its groups.
MatmulJob job_for(const Matmul& matmul, int group = 0, int groups = 1);

// Whether any of its weights meet byte activations.
bool takes_bytes(const Projection& task);

// One row of an Embed op.
void look_up(const Kernels& kernels, const Embed& op, int key, float* out);

class MatmulQueue {
 public:
  // Between runs it takes `max_jobs` jobs, which have at most `max_tokens` tokens in all.
  MatmulQueue(Processor& processor, int max_jobs, int64_t max_tokens);

  void add(const MatmulJob& job);
  void run();

 private:
  // A job with few enough tokens for one kernel call. Its units are blocks of weight rows.
  struct Part {
    MatmulJob job;
    int64_t first_unit;
    int64_t end_unit;
  };

  // Rows of one job, few enough that their results are finished while still in the cache.
  struct Slice {
    const MatmulJob* job = nullptr;
    int first_row = 0;
    int rows = 0;
  };

  class Claims;

  void work(Claims claims, int worker) const;
  void run_slice(const Slice& slice, const std::byte* upcoming, int worker) const;

  const Processor* processor_;
  Scratch<Part> parts_;
  Scratch<float> up_results_;
  int part_count_ = 0;
  int64_t unit_count_ = 0;
};

}  // namespace hf2q::cpu
