#include "backends/reference/reference_backend.h"

#include <numeric>
#include <set>

#include "backends/reference/ops.h"
#include "base/error.h"
#include "base/stopwatch.h"
#include "base/system.h"

namespace hf2q {
namespace {

class ReferenceProgram final : public Program {
 public:
  explicit ReferenceProgram(Graph graph)
      : graph_(std::move(graph)),
        wiring_(graph_),
        machine_(graph_),
        status_layers_(1 + graph_.drafter.passes.size()) {
    for (const Node& node : graph_.nodes) {
      if (std::holds_alternative<Route>(node.op))
        status_layers_[graph_.drafter.pass_of(node.layer)].push_back(node.layer);
    }
  }

  void launch(const Step& step) override {
    machine_.begin(step);
    for (int node = 0; node < std::ssize(graph_.nodes); ++node) {
      if (pass_of(node) == step.pass) run_node(node);
    }
  }

  void sample(std::span<const SampleRequest> requests) override {
    samples_.clear();
    for (int row = 0; row < std::ssize(requests); ++row) {
      samples_.push_back(
          sample_output(machine_.row(logits(), row), graph_.suppressed_tokens, requests[row]));
    }
  }

  StepResult complete() override {
    check_routing(machine_.statuses, status_layers_[machine_.step().pass]);
    return {samples_, samples_.empty() ? reference::Floats() : machine_.whole(logits()),
            machine_.step().keep_features ? machine_.features() : reference::Floats()};
  }

  Sample sample_kept(std::span<const float> logits, const SampleRequest& request) override {
    return sample_output(logits, graph_.suppressed_tokens, request);
  }

  std::vector<StageTime> profile(const Step& step) override {
    machine_.begin(step);
    std::vector<StageTime> times;
    for (int node = 0; node < std::ssize(graph_.nodes); ++node) {
      if (pass_of(node) != step.pass) continue;
      const Stopwatch stopwatch;
      run_node(node);
      times.push_back({std::string(operands(graph_.nodes[node].op).name), stopwatch.seconds()});
    }
    return times;
  }

  std::vector<Residence> residences() const override {
    std::set<const Tensor*> seen;
    std::vector<Residence> all;
    for (const Node& node : graph_.nodes) {
      for (const Matrix& matrix : operands(node.op).matrices) {
        const Tensor* tensor = matrix.tensor.get();
        if (!seen.insert(tensor).second) continue;
        all.push_back({tensor, tensor->bytes().data(), tensor->byte_size()});
      }
    }
    return all;
  }

  StateMemory state_memory() override {
    const auto start = [](reference::Floats values) {
      return std::as_writable_bytes(values).data();
    };
    std::string arrangement = "reference 1";
    const std::span<const PagedState> all = graph_.state.rows;
    for (const PagedState& rows : all.first(all.size() - graph_.drafter.pools))
      arrangement += fmt::format(" {}", info(rows.spec.type).name);
    StateMemory memory(arrangement);
    for (PagedState rows : graph_.state.rows) {
      rows.spec.type = DType::kF32;
      memory.add(rows, [=, this](int32_t page) { return start(machine_.page(rows, page)); });
    }
    for (const Recurrent& state : graph_.state.recurrent) {
      memory.add_slots(sizeof(float) * state.size,
                       [=, this](int32_t slot) { return start(machine_.slot(state, slot)); });
    }
    return memory;
  }

 private:
  int pass_of(int node) const { return graph_.drafter.pass_of(graph_.nodes[node].layer); }
  const Value& logits() const { return graph_.logits_of(machine_.step().pass); }

  void run_node(int node) {
    const Op& op = graph_.nodes[node].op;
    std::visit([&](const auto& each) { reference::run(each, machine_); }, op);
    for (const Value& input : operands(op).inputs) {
      if (wiring_.readers[input.id].back() == node &&
          pass_of(wiring_.writer[input.id]) == pass_of(node))
        machine_.release(input);
    }
  }

  const Graph graph_;
  const Wiring wiring_;
  reference::Machine machine_;
  std::vector<std::vector<int>> status_layers_;  // by pass
  std::vector<Sample> samples_;
};

class ReferenceBackend final : public Backend {
 public:
  DeviceInfo device() const override { return {{DeviceKind::kReference}}; }
  std::string description() const override { return "reference"; }

  Support supports(const Task& task) const override { return supports_types(task); }

  AttentionRange attention_range() const override {
    AttentionRange range = Backend::attention_range();
    range.halves = std::numeric_limits<float>::infinity();  // it holds them as f32
    return range;
  }

  uint64_t free_memory() const override { return available_memory(); }

  uint64_t memory_needed(const Graph& graph, const Limits& limits) const override {
    StateLayout in_f32 = graph.state;
    for (PagedState& rows : in_f32.rows) rows.spec.type = DType::kF32;
    return in_f32.bytes(limits.state) + sizeof(float) * graph.logits.width * limits.outputs;
  }

  double measure_bandwidth() override {
    const std::vector<uint64_t> words(size_t{32} << 20, 1);
    const Stopwatch stopwatch;
    const volatile uint64_t count = std::reduce(words.begin(), words.end());
    return static_cast<double>(count * sizeof(uint64_t)) / stopwatch.seconds();
  }

  std::unique_ptr<Program> compile(const Graph& graph, const Limits& /*limits*/) override {
    return std::make_unique<ReferenceProgram>(graph);
  }
};

}  // namespace

std::unique_ptr<Backend> make_reference_backend() { return std::make_unique<ReferenceBackend>(); }

}  // namespace hf2q
