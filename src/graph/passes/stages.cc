#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "graph/passes/passes.h"

namespace hf2q {
namespace {

// "attn_q" for "blk.3.attn_q.weight".
std::string short_name(const Matrix& matrix) {
  std::string_view name = matrix.tensor->name;
  consume_prefix(name, kDrafterPrefix);
  if (consume_prefix(name, "blk.")) name.remove_prefix(name.find('.') + 1);
  return std::string(name.substr(0, name.rfind(".weight")));
}

std::string stage_name(const Stage& stage) {
  std::vector<std::string> names;
  const auto mention = [&](std::string name) {
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  };
  for (const Task& task : stage.tasks) {
    const Operands touched = operands(task);
    if (std::holds_alternative<Projection>(task)) {
      for (const Matrix& matrix : touched.matrices) mention(short_name(matrix));
    } else {
      mention(std::string(touched.name));
    }
  }
  return join(names, " + ");
}

bool is_pipeline(const Task& task) { return std::holds_alternative<RowPipeline>(task); }

// A GPU runs the pipelines of a stage in one launch. So a store that would have a launch to itself
// waits until just before its rows are read, if other pipelines run then.
void defer_lone_store(std::vector<Stage>& stages, size_t from, size_t to, const PagedState& rows) {
  std::vector<Task>& early = stages[from].tasks;
  if (std::ranges::count_if(early, is_pipeline) > 1 ||
      std::ranges::none_of(stages[to].tasks, is_pipeline))
    return;
  const auto store = std::ranges::find_if(early, is_pipeline);
  if (store == early.end() || std::get<RowPipeline>(*store).rows.id != rows.id) return;
  stages[to].tasks.push_back(std::move(*store));
  early.erase(store);
}

}  // namespace

std::vector<Stage> group_into_stages(std::vector<LayerTask> tasks, const Graph& graph) {
  // The first stage that may read each array and each pool of rows.
  std::vector<size_t> array_ready(graph.arrays.size());
  std::vector<size_t> rows_ready(graph.state.rows.size());
  std::vector<bool> has_reader(graph.state.rows.size());
  std::vector<Stage> stages;
  int section = 0;
  size_t first_stage = 0;  // of that section
  size_t stage = 0;
  for (auto& [task, layer] : tasks) {
    const int own = layer < graph.drafter.first_layer ? 0 : 1 + graph.drafter.pass_of(layer);
    if (own != std::exchange(section, own)) {
      first_stage = stages.size();
      std::ranges::fill(rows_ready, 0);
    }
    const Operands touched = operands(task);
    // Every layer of a loop can read the pass before as soon as that ends. If all did so then,
    // their results would be in memory at once.
    if (!std::holds_alternative<DepthAttend>(task)) stage = first_stage;
    for (const Value& value : touched.inputs) stage = std::max(stage, array_ready[value.id]);
    for (const PagedState& rows : touched.rows_read) stage = std::max(stage, rows_ready[rows.id]);
    for (const PagedState& rows : touched.rows_read) {
      size_t& ready = rows_ready[rows.id];
      if (!has_reader[rows.id] && ready > 0 && ready < stage) {
        defer_lone_store(stages, ready - 1, stage - 1, rows);
        ready = stage;
      }
      has_reader[rows.id] = true;
    }
    for (const Value& value : touched.outputs) array_ready[value.id] = stage + 1;
    for (const PagedState& rows : touched.rows_written) rows_ready[rows.id] = stage + 1;
    if (stage == stages.size()) stages.push_back({.layer = layer});
    stages[stage].tasks.push_back(std::move(task));
  }
  for (Stage& stage : stages) stage.name = stage_name(stage);
  return stages;
}

}  // namespace hf2q
