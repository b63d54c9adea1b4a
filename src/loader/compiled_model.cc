#include "loader/compiled_model.h"

#include <algorithm>
#include <set>

#include "base/log.h"
#include "base/overloaded.h"
#include "base/strings.h"
#include "base/system.h"
#include "graph/kv_scaling.h"
#include "loader/file_guard.h"

namespace hf2q {
namespace {

// Nothing for a routing table, which no activation meets.
std::optional<MatrixUse> matrix_use(const Op& op) {
  using Use = std::optional<MatrixUse>;
  return std::visit(Overloaded{
                        [](const Embed&) -> Use { return MatrixUse::kLookup; },
                        [](const Linear& linear) -> Use {
                          return linear.groups > 1 ? MatrixUse::kGrouped : MatrixUse::kMatmul;
                        },
                        [](const Experts&) -> Use { return MatrixUse::kExperts; },
                        [](const auto&) -> Use { return std::nullopt; },
                    },
                    op);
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

void check_routes(const Graph& graph, const Backend& backend) {
  for (const Node& node : graph.nodes) {
    const std::optional<MatrixUse> use = matrix_use(node.op);
    if (!use) continue;
    const Operands touched = operands(node.op);
    for (const Matrix& matrix : touched.matrices) {
      if (backend.route(matrix, *use)) continue;
      throw InputError("{} has no {} kernel for tensor {}, which is {} {}", backend.description(),
                       touched.name, matrix.tensor->name, info(matrix.type()).name,
                       format_shape(matrix.tensor->shape));
    }
  }
}

CompiledModel compile_graph(const GgufFile& file, Graph graph, std::shared_ptr<Backend> backend,
                            const Limits& limits) {
  check_routes(graph, *backend);
  CompiledModel model{.backend = std::move(backend),
                      .state = graph.state,
                      .limits = limits,
                      .suppressed_tokens = graph.suppressed_tokens};
  {
    ThreadPool threads(default_thread_count());
    model.kv_scales = scale_kv(graph, model.backend->attention_range(), threads);
  }
  if (const auto scaled = std::ssize(model.kv_scales) - std::ranges::count(model.kv_scales, 1.0F)) {
    log::info("{} pools of keys or values are scaled, to stay within the range of f16", scaled);
  }
  model.program = guard_files(model.backend->compile(graph, limits), file.mappings);
  model.storage = prove_storage(file, graph, model.program->residences());

  const StorageProof& proof = model.storage;
  log::info("storage: {} matrices, {} stored, {} mapped, {} on the device, {} anonymous",
            proof.matrices, format_bytes(proof.stored_bytes), format_bytes(proof.mapped_bytes),
            format_bytes(proof.device_bytes), format_bytes(proof.anonymous_bytes));
  return model;
}

CompiledModel compile_model(const ModelFile& file, std::shared_ptr<Backend> backend,
                            const Limits& limits) {
  Graph graph = file.graph;
  graph.suppressed_tokens = suppressed_tokens(file);
  CompiledModel model = compile_graph(file.gguf, std::move(graph), std::move(backend), limits);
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
