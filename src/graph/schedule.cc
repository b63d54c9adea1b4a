#include "graph/schedule.h"

#include <algorithm>

#include "base/overloaded.h"
#include "graph/passes/passes.h"

namespace hf2q {
namespace {

Operands of(const Projection& task) {
  Operands all = {"projection", {task.x}, {task.normed}};
  if (task.norm) all.vectors.push_back(task.norm->weight);
  for (const Matmul& matmul : task.matmuls) {
    all.inputs.push_back(matmul.addend);
    all.outputs.push_back(matmul.out);
    all.matrices.push_back(matmul.weight);
    all.matrices.push_back(matmul.up);
    all.vectors.push_back(matmul.bias);
  }
  return all;
}

Operands of(const RowPipeline& task) {
  Operands all = {.name = task.rows   ? "store"
                          : task.rope ? "rope"
                          : task.norm ? "rms_norm"
                                      : "row_ops",
                  .inputs = {task.x, task.tail ? task.tail->x : Value(), task.gate, task.addend},
                  .outputs = {task.out},
                  .rows_written = {task.rows}};
  if (task.norm) all.vectors.push_back(task.norm->weight);
  if (task.rope) all.vectors.insert(all.vectors.end(), {task.rope->frequencies, task.rope->axes});
  return all;
}

Operands of(const ExpertSum& task) {
  Operands all = operands(Op(task.experts));
  all.inputs.insert(all.inputs.end(), task.addends.begin(), task.addends.end());
  all.inputs.push_back(task.addend_gate);
  return all;
}

Operands of(const Routing& task) { return operands(Op(task.route)); }

Operands of(const Op& op) { return operands(op); }

bool lasts_without_outputs(const Task& task) {
  if (const auto* emit = std::get_if<Emit>(&task)) return emit->x.domain == Domain::kTokens;
  return std::holds_alternative<GatedDelta>(task) || !operands(task).rows_written.empty();
}

// A pass of a drafter that samples nothing is there for the pass after it, so it runs whole.
std::vector<PassStages> divide_into_passes(const std::vector<Stage>& stages, const Graph& graph) {
  std::vector<PassStages> passes = {{.logits = graph.logits}};
  for (size_t i = 0; i < stages.size(); ++i) {
    const int pass = graph.drafter.pass_of(stages[i].layer);
    if (pass == std::ssize(passes)) passes.push_back({.first = i, .logits = graph.logits_of(pass)});
    passes.back().end = i + 1;
    if (pass > 0 || std::ranges::any_of(stages[i].tasks, lasts_without_outputs))
      passes.back().lasting_end = i + 1;
  }
  return passes;
}

}  // namespace

Operands operands(const Task& task) {
  Operands all = std::visit([](const auto& each) { return of(each); }, task);
  all.drop_absent();
  return all;
}

bool is_on_host(const Task& task) {
  return std::visit(
      Overloaded{[](const Projection& each) { return each.matmuls.front().weight.on_host; },
                 [](const ExpertSum& each) { return each.experts.down.on_host; },
                 [](const Embed& each) { return each.table.on_host; },
                 [](const NgramEmbed& /*each*/) { return true; },
                 [](const auto& /*each*/) { return false; }},
      task);
}

Schedule make_schedule(const Graph& recorded, const Limits& limits) {
  const Graph graph = recorded.keeps_last_layer_whole ? recorded : narrow_to_outputs(recorded);
  Schedule schedule = {.stages = group_into_stages(fuse(graph), graph),
                       .logits = graph.logits,
                       .features = graph.features,
                       .supplied_width = graph.supplied_width,
                       .suppressed_tokens = graph.suppressed_tokens};
  for (const Node& node : graph.nodes) {
    if (std::holds_alternative<Route>(node.op)) schedule.status_layers.push_back(node.layer);
  }
  schedule.passes = divide_into_passes(schedule.stages, graph);
  place_arrays(schedule, graph, limits);
  return schedule;
}

}  // namespace hf2q
