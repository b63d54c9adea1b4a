#include "loader/compiled_model.h"

#include <algorithm>
#include <set>

#include "base/log.h"
#include "base/strings.h"
#include "base/system.h"
#include "graph/kv_scaling.h"

namespace hf2q {
namespace {

class FileGuard final : public ProgramWrapper {
 public:
  FileGuard(std::unique_ptr<Program> program, MappedFiles files)
      : ProgramWrapper(std::move(program)), files_(std::move(files)) {}

  StepResult complete() override {
    try {
      const StepResult result = ProgramWrapper::complete();
      check_intact(files_);
      return result;
    } catch (const RoutingFailure&) {
      check_intact(files_);
      throw;
    }
  }

 private:
  MappedFiles files_;
};

// The tensors and mappings of the model and of its drafter.
GgufFile weights_of(const ModelFile& file) {
  GgufFile all;
  all.tensors = file.gguf.tensors;
  all.mappings = file.gguf.mappings;
  if (!file.graph.drafter || !file.drafter_file) return all;
  const GgufFile& drafter = file.drafter_file->gguf;
  for (const Tensor& tensor : drafter.tensors)
    all.tensors.emplace_back(tensor).name.insert(0, kDrafterPrefix);
  all.mappings.insert(all.mappings.end(), drafter.mappings.begin(), drafter.mappings.end());
  return all;
}

}  // namespace

// The file's list may name ids beyond the vocabulary, which could not be sampled anyway.
std::vector<Token> suppressed_tokens(const ModelFile& file) {
  const int vocabulary = file.facts.vocabulary;
  std::set<Token> tokens;
  for (Token token = 0; file.tokenizer && token < vocabulary; ++token) {
    if (file.tokenizer->kind(token) == TokenKind::kUnused) tokens.insert(token);
  }
  if (const char* key = "tokenizer.ggml.suppress_tokens"; file.gguf.metadata.contains(key)) {
    for (const int64_t token : file.gguf.metadata.integers(key)) {
      if (token >= 0 && token < vocabulary) tokens.insert(static_cast<Token>(token));
    }
  }
  return {tokens.begin(), tokens.end()};
}

CompiledModel compile_graph(const GgufFile& file, Graph graph, std::shared_ptr<Backend> backend,
                            const Limits& limits) {
  require_support(*backend, graph);
  CompiledModel model{.backend = std::move(backend),
                      .state = graph.state,
                      .limits = limits,
                      .drafter = graph.drafter,
                      .suppressed_tokens = graph.suppressed_tokens};
  {
    ThreadPool threads(default_thread_count());
    model.kv_scales = scale_kv(graph, model.backend->attention_range(), threads);
  }
  if (const auto scaled = std::ssize(model.kv_scales) - std::ranges::count(model.kv_scales, 1.0F)) {
    log::info("{} pools of keys or values are scaled, to stay within the range of f16", scaled);
  }
  model.program = std::make_unique<FileGuard>(model.backend->compile(graph, limits), file.mappings);
  model.storage = prove_storage(file, graph, model.program->residences());

  const StorageProof& proof = model.storage;
  log::info("storage: {} matrices, {} stored, {} mapped, {} on the device, {} anonymous",
            proof.matrices, format_bytes(proof.stored_bytes), format_bytes(proof.mapped_bytes),
            format_bytes(proof.device_bytes), format_bytes(proof.anonymous_bytes));
  if (proof.adapter_bytes > 0) {
    log::info("storage: {} of LoRA factors, copied from their files",
              format_bytes(proof.adapter_bytes));
  }
  if (proof.cached_bytes > 0) {
    log::info("storage: the expert cache holds up to {} of the mapped matrices",
              format_bytes(proof.cached_bytes));
  }
  return model;
}

CompiledModel compile_model(const ModelFile& file, std::shared_ptr<Backend> backend,
                            const Limits& limits) {
  Graph graph = file.graph;
  graph.suppressed_tokens = suppressed_tokens(file);
  CompiledModel model =
      compile_graph(weights_of(file), std::move(graph), std::move(backend), limits);
  model.vocabulary = file.facts.vocabulary;
  return model;
}

Limits encoder_limits(const Graph& graph, const Workload& workload, int outputs) {
  return {.rows = workload.step_rows,
          .chunks = workload.sequences,
          .outputs = outputs,
          .context = workload.context,
          .state = packed_capacity(graph.state, workload)};
}

}  // namespace hf2q
