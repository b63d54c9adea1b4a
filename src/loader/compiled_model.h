// A model on a back end, ready for steps.
#pragma once

#include <memory>
#include <vector>

#include "graph/backend.h"
#include "loader/model_file.h"
#include "loader/storage_proof.h"
#include "state/capacity.h"

namespace hf2q {

struct CompiledModel {
  std::shared_ptr<Backend> backend;
  std::unique_ptr<Program> program;
  StateLayout state;
  Limits limits;
  DrafterLayers drafter;
  int vocabulary = 0;
  std::vector<Token> suppressed_tokens;  // the program never samples them
  std::vector<float> kv_scales;          // by the id of the rows; see `scale_kv`
  StorageProof storage;
};

// The tokens that only pad the embedding, and those that the file says must never be sampled.
std::vector<Token> suppressed_tokens(const ModelFile& file);

// Checks that the back end supports the graph, scales keys and values that need it, compiles, and
// proves that the graph's matrices are the file's.
//
// The program's `complete` throws a FileChanged, in place of any result or routing failure, unless
// the file stayed intact until the step's end. So nothing that was computed from other bytes is
// delivered, committed or cached.
CompiledModel compile_graph(const GgufFile& file, Graph graph, std::shared_ptr<Backend> backend,
                            const Limits& limits);

// The same, with the vocabulary and its suppressed tokens.
CompiledModel compile_model(const ModelFile& file, std::shared_ptr<Backend> backend,
                            const Limits& limits);

// The limits with which an EncoderRunner never lacks pages. `outputs` is the most that a step asks
// for.
Limits encoder_limits(const Graph& graph, const Workload& workload, int outputs);

}  // namespace hf2q
