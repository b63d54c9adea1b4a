#include "backends/split/split_backend.h"

#include <algorithm>

#include "backends/split/pipeline.h"
#include "base/error.h"
#include "base/strings.h"
#include "graph/partition.h"

namespace hf2q {
namespace {

class SplitBackend final : public Backend {
 public:
  explicit SplitBackend(std::vector<std::shared_ptr<Backend>> backends)
      : backends_(std::move(backends)), last_(*backends_.back()) {}

  DeviceInfo device() const override { return last_.device(); }
  uint64_t free_memory() const override { return last_.free_memory(); }
  double measure_bandwidth() override { return last_.measure_bandwidth(); }

  std::string description() const override {
    std::vector<std::string> names;
    for (const auto& backend : backends_) names.push_back(backend->description());
    return join(names, " + ");
  }

  Support supports(const Task& task) const override {
    for (const auto& backend : backends_) {
      if (Support support = backend->supports(task); !support) return support;
    }
    return {};
  }

  Support verify(const Graph& graph) const override {
    if (graph.parts.size() == 1) return last_.verify(graph);
    const std::vector<Graph> parts = partition(graph);
    for (size_t i = 0; i < parts.size(); ++i) {
      if (Support support = backends_.at(i)->verify(parts[i]); !support) return support;
    }
    return {};
  }

  int max_invariant_tokens() const override {
    int tokens = kUnbounded;
    for (const auto& one : backends_) tokens = std::min(tokens, one->max_invariant_tokens());
    return tokens;
  }

  AttentionRange attention_range() const override {
    AttentionRange all = last_.attention_range();
    for (const auto& backend : backends_) {
      const AttentionRange one = backend->attention_range();
      all = {std::min(all.queries, one.queries), std::min(all.halves, one.halves),
             std::min(all.bytes, one.bytes), std::min(all.nibbles, one.nibbles)};
    }
    return all;
  }

  uint64_t memory_needed(const Graph& graph, const Limits& limits) const override {
    return last_.memory_needed(partition(graph).back(), MicroBatcher(graph, limits).stage_limits());
  }

  std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) override {
    if (graph.parts.size() == 1) return last_.compile(graph, limits);
    HF2Q_CHECK(graph.parts.size() == backends_.size());
    MicroBatcher batcher(graph, limits);
    std::vector<PipelineStage> stages;
    for (const Graph& part : partition(graph)) {
      stages.push_back(
          {backends_[stages.size()]->compile(part, batcher.stage_limits()), part.features.width});
    }
    return make_pipeline(std::move(stages), std::move(batcher), graph.logits.width);
  }

 private:
  std::vector<std::shared_ptr<Backend>> backends_;
  Backend& last_;
};

}  // namespace

std::unique_ptr<Backend> make_split_backend(std::vector<std::shared_ptr<Backend>> backends) {
  return std::make_unique<SplitBackend>(std::move(backends));
}

}  // namespace hf2q
