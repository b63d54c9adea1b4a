// LoRA adapters that run unmerged, each for the sequences that choose it; see `Step::adapters`.
//
// They need no op of their own. For each weight, the factors of all adapters are stacked along the
// rank, and W x becomes W x + B (s * A x). A token's s has its adapter's scale at that adapter's
// ranks, and zeros at all others. One lookup along kAdapterAxis gives s for every weight.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace hf2q {

// A matrix's values, row by row.
struct Factor {
  int rows = 0;
  int columns = 0;
  std::vector<float> values;

  std::span<const float> row(int index) const {
    return std::span(values).subspan(static_cast<size_t>(index) * columns, columns);
  }
  Factor transposed() const;
};

// Adds scale * up * down to a weight, whose order of rows and columns the factors have.
struct LowRankUpdate {
  std::string weight;      // its name in the GGUF
  bool is_lookup = false;  // for an Embed, and not a Linear; a tied embedding serves both
  Factor up;               // [rows, rank]
  Factor down;             // [groups * rank, columns], for a Linear with that many groups
  float scale = 1;

  int rank() const { return up.columns; }
};

struct Adapter {
  std::string name;
  std::vector<LowRankUpdate> updates;  // at most one for each use of a weight
};

// The first adapter gets number 1. With none, the graph stays as it is. An update that fits no op
// is an InputError, which names it.
void apply_adapters(Graph& graph, std::span<const Adapter> adapters);

// Whether `apply_adapters` made the matrix of this name. Such a one is in memory, and in no file.
bool is_adapter_matrix(std::string_view name);

}  // namespace hf2q
