// A model on a back end, ready for steps.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/model_file.h"
#include "engine/storage_proof.h"
#include "graph/backend.h"

namespace hf2q {

struct CompiledModel {
  std::shared_ptr<Backend> backend;
  std::unique_ptr<Program> program;
  StateLayout state;
  Limits limits;
  int vocabulary = 0;
  // Never sampled: those that only pad the embedding, and those that the file names. Sorted.
  std::vector<Token> suppressed_tokens;
  std::string kv_scales;  // see `scale_kv`; empty for nearly every model
  StorageProof storage;
};

// Throws an InputError for the first use of a matrix that the back end has no route for.
void check_routes(const Graph& graph, const Backend& backend);

// Checks the routes, compiles, and proves that the graph's matrices are the file's. Each step of
// the program then checks that the file has not changed; see `file_guard.h`.
CompiledModel compile_graph(const GgufFile& file, const Graph& graph,
                            std::shared_ptr<Backend> backend, const Limits& limits);

// The same, and notes the vocabulary.
CompiledModel compile_model(const ModelFile& file, std::shared_ptr<Backend> backend,
                            const Limits& limits);

}  // namespace hf2q
