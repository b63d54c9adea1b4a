// Small graphs that exercise a case's kernels. Their inputs are rows of random tables, looked up by
// token, and their matrices repeat the blocks of the case's weights.
#pragma once

#include "self_check/cases.h"

namespace hf2q::self_check {

constexpr int kTableRows = 61;

struct TrialGraph {
  Graph graph;
  std::vector<int> steps;  // their sizes
  double tolerance = 0;    // as a share of a row's length
};

// Those whose results are held to the reference's.
std::vector<TrialGraph> trial_graphs(const Case& tried);

// One step whose time stands for a variant's speed. `size` is a power of two from 256 on.
struct TimedGraph {
  Graph graph;
  int tokens = 0;
  double work = 0;  // bytes of weights for a GEMV, and floating-point operations for the rest
};

// Nothing for a case that is not timed.
std::optional<TimedGraph> timed_graph(const Case& tried, int size);

// Some blocks from all over a matrix, or if it is absent, random ones. None has a value that is not
// finite.
Matrix sample_blocks(const Matrix& weights, DType type);

}  // namespace hf2q::self_check
