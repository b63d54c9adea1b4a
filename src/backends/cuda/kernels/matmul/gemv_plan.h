// How GEMVs are cut into blocks. The host works out all that it can, since these
// kernels last only microseconds and every warp pays for each instruction of its set-up.
#pragma once

#include "backends/cuda/kernels/matmul/ring_plan.h"

namespace hf2q::cuda {

constexpr int kGemvWarps = 20;

// It comes before each narrowed step of a row of x, and its size staggers the banks.
struct alignas(16) StepStatistics {
  float scale;  // of the narrowed values
  float squares;
};

// An instance is numbered by two indices, and its operands lie at multiples of both.
struct Strides {
  int outer = 0;
  int inner = 0;
};

// A block takes consecutive tiles of one instance: a group and a batch of tokens, a token and one
// of its choices, or a token alone, by the matmul's kind. It reads them from one stream of weights
// or several: gate and up, or a token's experts. A team of warps takes one tile at a time, with a
// warp for each part of the columns of each stream. Only the parts decide the order in which a sum
// is added up.
struct GemvPlan : Gemv {
  int instances = 1;
  Divisor inner_count;
  int tokens = 1;  // that an instance has at most
  Strides first_token;
  Strides first_out_row;
  Strides first_x;     // in floats
  Strides first_id;    // among the choices
  int group_rows = 0;  // 0 unless the matmul is dense

  int tiles = 0;
  int units = 0;
  Divisor steps;
  Divisor instance_blocks;
  Divisor block_tiles;
  Divisor streams;
  Divisor parts;
  Divisor part_steps;
  int teams = 1;

  // Narrowed x is [steps, rows]: statistics, halves, and remainders if a matrix is F32. Each block
  // narrows all of it into shared memory, unless a kernel before has left it in `staged`. There the
  // first steps of all parts come first, and a block copies `phase_steps` of each part at a time,
  // into two buffers in turn.
  int x_rows = 1;
  int x_row_bytes = 0;
  int x_part_stride = 0;
  int x_step_stride = 0;
  int phase_steps = 0;
  int phases = 1;
  std::byte* staged = nullptr;

  // Shared memory holds x, then these.
  int sums_at = 0;
  WeightRingPlan ring;

  constexpr bool is_dense() const { return kind == Kind::kDense; }
  constexpr bool has_x_per_stream() const { return kind == Kind::kOutOfExperts; }
  constexpr int team_warps() const { return streams.value * parts.value; }
  constexpr int x_step_bytes() const { return x_rows * x_row_bytes; }
  constexpr int staged_bytes() const { return part_steps.value * x_step_stride; }  // an instance's
};

struct GemvLaunch {
  int block_ends[kMatmulsPerLaunch] = {};
  GemvPlan plans[kMatmulsPerLaunch];
};

// See Driver::gemv_passes.
int gemv_passes(const Device& device, const Gemv& matmul);

// Whether it has so few rows, and so many columns, that it had better take gemv_thin.cu.
bool is_thin(const Gemv& matmul);
void enqueue_thin(Queue& queue, const Gemv& matmul, Partials partials);

// Fills `staged` for the plans that have it.
void enqueue_staging(Queue& queue, const GemvLaunch& all);

void enqueue(Queue& queue, const GemvLaunch& all, int blocks, int shared_bytes);

}  // namespace hf2q::cuda
