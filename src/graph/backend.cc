#include "graph/backend.h"

#include "base/option.h"

namespace hf2q {
namespace {

std::string describe(const Task& task, int layer) {
  const Operands touched = operands(task);
  std::string text = fmt::format("op {}", touched.name);
  if (layer >= 0) text += fmt::format(" in layer {}", layer);
  if (!touched.matrices.empty()) text += ", on tensor " + touched.matrices.front().tensor->name;
  return text;
}

}  // namespace

Support supports_types(const Task& task) {
  if (std::holds_alternative<Routing>(task)) return {};  // no activation meets its table
  for (const Matrix& matrix : operands(task).matrices) {
    if (matrix.type() != DType::kI32) continue;
    return {fmt::format("tensor {} is {} {}", matrix.tensor->name, info(matrix.type()).name,
                        format_shape(matrix.tensor->shape))};
  }
  return {};
}

Support supports(const Backend& backend, const Graph& graph) {
  for (const Stage& stage : make_schedule(graph, {}).stages) {
    for (const Task& task : stage.tasks) {
      const Support support = backend.supports(task);
      if (support) continue;
      return {fmt::format("{} has no kernel for {}: {}", backend.description(),
                          describe(task, stage.layer), support.obstacle)};
    }
  }
  return {};
}

void require_support(const Backend& backend, const Graph& graph) {
  const Support support = supports(backend, graph);
  if (support) {
    const Support sound = backend.verify(graph);
    if (!sound) throw Error("{}; try {} cpu", sound.obstacle, Option::kDevice);
    return;
  }
  if (!backend.device().is_gpu()) throw InputError("{}", support.obstacle);
  throw InputError("{}; try {} cpu", support.obstacle, Option::kDevice);
}

}  // namespace hf2q
