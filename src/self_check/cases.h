// What the self-check tries. A case is a use of the kernels, such as a GEMV on one type, and its
// trials run every pipeline that such a use can take.
#pragma once

#include <string>
#include <vector>

#include "backends/portable/kernels/arguments.h"
#include "backends/portable/variants.h"
#include "graph/graph.h"

namespace hf2q::self_check {

enum class Subject {
  kProbe,
  kLookup,
  kRows,
  kSampling,
  kGemv,
  kGemm,
  kAttention,
  kSelection,
  kDelta,
  kModel
};

struct Case {
  Subject subject = Subject::kProbe;
  DType type = DType::kF32;  // of weights, or of keys
  bool is_ragged = false;    // whether sizes and offsets are ones that rule out wide loads
  int head_dim = 0;
  int value_dim = 0;
  int group = 0;  // query heads for each KV head
  portable::args::Rule rule = portable::args::Rule::kDelta;
  Matrix weights;  // real ones of the type, if there are any

  // For a kernel that has variants, the name of its use.
  std::string name() const;
  std::vector<portable::Variant> variants(const portable::Traits& traits) const;
};

struct Candidate {
  Case tried;
  portable::Variant variant;
};

// All that a graph needs, each after those that its trials rely on. The last runs a small model, on
// the type that most of the graph's weights have.
std::vector<Case> cases_of(const Graph& graph);

// Those of a model in the usual quantization.
std::vector<Case> usual_cases();

}  // namespace hf2q::self_check
