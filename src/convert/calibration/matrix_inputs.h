// What the matrices of a slice multiply. It is read off the graph, so that every family and every
// route of every back end is covered: dense, grouped and expert matmuls alike.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <vector>

#include "base/function_ref.h"
#include "convert/calibration/algebra.h"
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

  int node = 0;  // of the first reader
};

WeightPart part_of(const SlicedModel& model, const Matrix& matrix, int index = 0);

// In the order of their nodes. No two readers share a row, and each expert has two inputs.
std::vector<MatrixInput> matrix_inputs(const SlicedModel& model, const Slice& slice);

// The arrays that a batch needs for `gather`, and for the slices to come.
std::set<int> arrays_to_observe(const SlicedModel& model, const Slice& slice,
                                std::span<const MatrixInput> inputs);

// What all the experts of an op read first, with no choice of tokens.
MatrixInput of_every_token(std::span<const MatrixInput> experts);

struct ChosenRow {
  int batch = 0;
  int row = 0;
  float weight = 1;  // that the router gave an expert
};

std::vector<ChosenRow> choose_rows(const MatrixInput& input, std::span<const TextBatch> batches);

HostMatrix gather_rows(const Value& x, std::span<const TextBatch> batches,
                       std::span<const ChosenRow> chosen, ThreadPool& threads);

using RowReader = std::function<HostMatrix(const WeightPart& part)>;
RowReader original_rows(const SlicedModel& model);

// What an expert's first matrices make of x.
HostMatrix hidden_of(const SlicedModel& model, const MatrixInput& input, const HostMatrix& x,
                     const RowReader& read, const Algebra& algebra);

// The factors that bring the few enormous rows down to large ordinary ones.
std::vector<float> outlier_cuts(const HostMatrix& x, ThreadPool& threads);

// How much each token of an input counts. An expert's counts as much as its router says. And the
// few that carry enormous values, such as a text's first, count no more than a large ordinary one:
// the next norm scales their errors down with them.
std::vector<float> effects_of(const HostMatrix& x, std::span<const ChosenRow> chosen,
                              ThreadPool& threads);

// [tokens, columns], with each token multiplied by its effect.
HostMatrix gather(const SlicedModel& model, const MatrixInput& input,
                  std::span<const TextBatch> batches, const Algebra& algebra);

// Runs the op on the host, a few experts at a time, and adds its result to the batches. `observe`
// gets the rows of each of the experts' inputs, on several threads at once.
void run_experts(const SlicedModel& model, const Experts& op, std::span<TextBatch> batches,
                 ThreadPool& threads,
                 FunctionRef<void(const MatrixInput& input, const HostMatrix& x)> observe);

// Gives each input's index, and the threads to work on it with. Experts are many and small, so each
// gets one thread, and several run at once.
void for_each_input(std::span<const MatrixInput> inputs, const Algebra& algebra,
                    FunctionRef<void(size_t index, const Algebra& own)> visit);

}  // namespace hf2q
