// What the matrices of a slice multiply. It is read off the graph, so that every family and every
// route of every back end is covered: dense, grouped and expert matmuls alike.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "base/function_ref.h"
#include "convert/calibration/slice_runner.h"

namespace hf2q {

// One activation, and the rows that read it.
struct MatrixInput {
  Value x;
  std::vector<WeightPart> readers;

  // For an expert, only the tokens that chose it count. Its last matrix reads not x, but what the
  // first two make of x.
  const Experts* experts = nullptr;
  int expert = 0;
  bool is_hidden = false;
};

WeightPart part_of(const SlicedModel& model, const Matrix& matrix, int index = 0);

// No two readers share a row.
std::vector<MatrixInput> matrix_inputs(const SlicedModel& model, const Slice& slice);

// The arrays that a batch needs for `gather`, and for the slices to come.
std::set<int> arrays_to_observe(const SlicedModel& model, const Slice& slice,
                                std::span<const MatrixInput> inputs);

enum class TokenWeights {
  kEqual,
  // An expert's token counts as much as its router says. And the few tokens that carry enormous
  // values, such as a text's first, count no more than a large ordinary one: the next norm scales
  // their errors down with them.
  kByEffect,
};

// [tokens, columns].
HostMatrix gather(const SlicedModel& model, const MatrixInput& input,
                  std::span<const TextBatch> batches, TokenWeights weights, ThreadPool& threads);

// Runs the op on the host, a few experts at a time, and adds its result to the batches. `observe`
// gets the rows of each of the experts' inputs, on several threads at once.
void run_experts(const SlicedModel& model, const Experts& op, std::span<TextBatch> batches,
                 ThreadPool& threads,
                 FunctionRef<void(const MatrixInput& input, const HostMatrix& x)> observe);

// Gives each input's index, and the threads to work on it with. Experts are many and small, so each
// gets one thread, and several run at once.
void for_each_input(std::span<const MatrixInput> inputs, ThreadPool& threads,
                    FunctionRef<void(size_t index, ThreadPool& team)> visit);

}  // namespace hf2q
