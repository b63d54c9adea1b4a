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
  int vocabulary = 0;
  std::vector<Token> suppressed_tokens;  // the program never samples them
  std::vector<float> kv_scales;          // by the id of the rows; see `scale_kv`
  StorageProof storage;
};

// Throws an InputError for the first use of a matrix that the back end has no route for.
void check_routes(const Graph& graph, const Backend& backend);

// The tokens that only pad the embedding, and those that the file says must never be sampled.
std::vector<Token> suppressed_tokens(const ModelFile& file);

// Checks the routes, scales keys and values that need it, compiles, and proves that the graph's
// matrices are the file's. Each step of the program then checks that the file has not changed; see
// `file_guard.h`.
CompiledModel compile_graph(const GgufFile& file, Graph graph, std::shared_ptr<Backend> backend,
                            const Limits& limits);

// The same, with the vocabulary and its suppressed tokens.
CompiledModel compile_model(const ModelFile& file, std::shared_ptr<Backend> backend,
                            const Limits& limits);

// The limits with which an EncoderRunner never lacks pages. `outputs` is the most that a step asks
// for.
Limits encoder_limits(const Graph& graph, const Workload& workload, int outputs);

}  // namespace hf2q
