#include "convert/calibration/sliced_model.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/overloaded.h"
#include "convert/policy/policy.h"
#include "convert/source/weight_reader.h"
#include "convert/write/encode_weights.h"
#include "graph/fields.h"
#include "graph/ngrams.h"

namespace hf2q {
namespace {

Tensor read_tensor(const SourceModel& source, size_t weight, DType type, ThreadPool& threads) {
  const WeightSpec& spec = source.declaration.weights[weight];
  if (spec.shape.back() % info(type).block_size != 0) type = DType::kBF16;
  const Tensor outline = {spec.name, fixed_type(spec).value_or(type), spec.shape};
  std::vector<std::byte> bytes(outline.byte_size());
  const RowBatches batches({&outline, 1});
  std::vector<BatchEncoder> encoders(threads.size());
  threads.for_each(batches.size(), [&](int64_t index, int worker) {
    const RowBatch batch = batches[index];
    std::byte* const place = &bytes[stored_bytes(outline.type, batch.first_value)];
    if (outline.type != DType::kQ8_0) {
      std::ranges::copy(encoders[worker].run(source.weights[weight], outline, batch), place);
      return;
    }
    std::vector<float> values(batch.values);
    read_rows(source.weights[weight], outline, batch, values);
    round_to_nearest_q8_0(values, place);
  });
  return tensor_in_memory(spec.name, outline.type, spec.shape, std::move(bytes));
}

std::map<std::string, size_t> index_by_name(const std::vector<WeightSpec>& weights) {
  std::map<std::string, size_t> index;
  for (size_t i = 0; i < weights.size(); ++i) index[weights[i].name] = i;
  return index;
}

// Gives vectors their values, and matrices none.
class VectorsOnly final : public WeightProvider {
 public:
  VectorsOnly(const SourceModel& source, ThreadPool& threads)
      : source_(source), threads_(threads), index_(index_by_name(source.declaration.weights)) {}

  bool has(const WeightSpec& spec) override { return index_.contains(spec.name); }
  void ignore(const WeightSpec& /*spec*/) override {}

  Tensor provide(const WeightSpec& spec) override {
    if (spec.role == Role::kVector)
      return read_tensor(source_, index_.at(spec.name), DType::kF32, threads_);
    return {spec.name, fixed_type(spec).value_or(DType::kBF16), spec.shape};
  }

 private:
  const SourceModel& source_;
  ThreadPool& threads_;
  std::map<std::string, size_t> index_;
};

// Copies ops into a new graph, whose arrays are numbered afresh.
class GraphCopy {
 public:
  explicit GraphCopy(const Graph& original) { graph.state = original.state; }

  bool has(int array) const { return copies_.contains(array); }
  Value operator[](const Value& value) const {
    return copies_.at(value.id).slice(value.offset, value.width);
  }

  // Whoever reads `out` gets x instead.
  void bypass(const Value& x, const Value& out) { copies_[out.id] = (*this)[x]; }

  void add(Node node) {
    const Fields all = fields(node.op);
    for (Value* input : all.inputs) {
      if (*input) *input = (*this)[*input];
    }
    for (Value* output : all.outputs) {
      if (!*output) continue;
      Value& copy = copies_[output->id];
      output->id = static_cast<int>(graph.arrays.size());
      output->domain = Domain::kTokens;
      graph.arrays.push_back(copy = *output);
    }
    graph.nodes.push_back(std::move(node));
  }

  Graph graph;

 private:
  std::map<int, Value> copies_;
};

// A small change can flip a rounding of the cache, and that noise would hide the change itself.
Graph record_for_calibration(const SourceModel& source, ThreadPool& threads) {
  VectorsOnly weights(source, threads);
  const Graph recorded = record_model(source.metadata, weights).graph;
  GraphCopy copy(recorded);
  for (const Node& node : recorded.nodes) {
    std::visit(Overloaded{[&](const GatherOutputs& op) { copy.bypass(op.x, op.out); },
                          [&](const Round& op) { copy.bypass(op.x, op.out); },
                          [&](const auto&) { copy.add(node); }},
               node.op);
  }
  copy.graph.logits = copy[recorded.logits];
  return std::move(copy.graph);
}

std::vector<Matrix*> matrices_of(Op& op) {
  using List = std::vector<Matrix*>;
  return std::visit(
      Overloaded{[](Embed& op) { return List{&op.table}; },
                 [](Linear& op) { return List{&op.weight}; },
                 [](Route& op) { return op.table ? List{&op.table} : List{}; },
                 [](Experts& op) {
                   return op.up ? List{&op.gate, &op.up, &op.down} : List{&op.gate, &op.down};
                 },
                 [](auto&) { return List{}; }},
      op);
}

}  // namespace

SlicedModel::SlicedModel(const SourceModel& source, ThreadPool& threads)
    : source_(source),
      graph_(record_for_calibration(source, threads)),
      wiring_(graph_),
      weights_by_name_(index_by_name(source.declaration.weights)),
      use_counts_(source.weights.size()),
      last_matmuls_(source.weights.size()),
      last_readers_(graph_.arrays.size()) {
  std::set<std::pair<size_t, int>> multiplied;  // weights, and their first rows
  for (int index = 0; index < std::ssize(graph_.nodes); ++index) {
    const Node& node = graph_.nodes[index];
    if (slices_.empty() || slices_.back().layer != node.layer)
      slices_.push_back({node.layer, index});
    slices_.back().end = index + 1;

    const Operands touched = operands(node.op);
    for (const Value& input : touched.inputs) last_readers_[input.id] = index;
    for (const PagedState& rows : touched.rows_written) stores_[rows.id] = index;
    for (const PagedState& rows : touched.rows_read) {
      if (!stores_.contains(rows.id)) continue;
      last_readers_[std::get<Store>(graph_.nodes[stores_[rows.id]].op).x.id] = index;
    }
    for (const Matrix& matrix : touched.matrices) {
      const size_t weight = weight_of(*matrix.tensor);
      ++use_counts_[weight];
      if (!std::holds_alternative<Linear>(node.op) && !std::holds_alternative<Experts>(node.op))
        continue;
      last_matmuls_[weight] = index;
      if (!multiplied.emplace(weight, matrix.first_row).second) looped_.insert(weight);
    }
    for (const Vector& vector : touched.vectors) {
      if (weights_by_name_.contains(vector.tensor->name)) ++use_counts_[weight_of(*vector.tensor)];
    }
  }
}

std::set<int> SlicedModel::results_of(const Slice& slice) const {
  std::set<int> results;
  for (int node = slice.first; node < slice.end; ++node) {
    for (const Value& output : operands(graph_.nodes[node].op).outputs) {
      if (outlives(output.id, slice)) results.insert(output.id);
    }
  }
  return results;
}

SliceWeights SlicedModel::load(const Slice& slice, const std::set<int>& wanted, DType type,
                               ThreadPool& threads) const {
  SliceWeights weights;
  for (const int node : nodes_for(slice, wanted)) {
    for (const Matrix& matrix : operands(graph_.nodes[node].op).matrices) {
      const size_t weight = weight_of(*matrix.tensor);
      if (!weights.contains(weight)) weights[weight] = read_tensor(source_, weight, type, threads);
    }
  }
  return weights;
}

HostMatrix SlicedModel::read(const WeightPart& part) const {
  const WeightSpec& spec = source_.declaration.weights[part.weight];
  // An entry of a vector counts as a row, but a vector that multiplies is a row itself.
  const bool is_vector = spec.shape.size() == 1;
  const auto columns = static_cast<int>(spec.shape.back());
  std::vector<float> values(int64_t{part.rows} * columns);
  read_rows(
      source_.weights[part.weight], {spec.name, DType::kF32, spec.shape},
      {.matrix = part.matrix, .first_row = part.first_row, .rows = is_vector ? columns : part.rows},
      values);
  HostMatrix rows(part.rows, columns);
  for (int64_t row = 0; row < part.rows; ++row) {
    std::copy_n(&values[row * columns], columns, rows[static_cast<int>(row)].data());
  }
  return rows;
}

HostMatrix SlicedModel::read(const WeightPart& part, ThreadPool& threads) const {
  constexpr int kRowsAtOnce = 16;
  HostMatrix rows(part.rows,
                  static_cast<int>(source_.declaration.weights[part.weight].shape.back()));
  threads.for_each(ceil_div(part.rows, kRowsAtOnce), [&](int64_t index, int /*worker*/) {
    const int first = static_cast<int>(index) * kRowsAtOnce;
    rows.row_range(first, kRowsAtOnce).assign(read(part.row_range(first, kRowsAtOnce)));
  });
  return rows;
}

HostMatrix SlicedModel::embed_ngrams(const NgramEmbed& op,
                                     std::span<const std::span<const Token>> sequences) const {
  const int width = op.table.columns();
  const HostMatrix out(static_cast<int>(sequences.size() * sequences.front().size()), op.out.width);
  int row = 0;
  for (const std::span<const Token> sequence : sequences) {
    std::vector<float> recent(op.tokens.width);
    for (const Token token : sequence) {
      std::shift_right(recent.begin(), recent.end(), 1);
      recent[0] = static_cast<float>(token + 1);
      for (int head = 0; head < op.out.width / width; ++head) {
        const HostMatrix entry =
            read({weight_of(*op.table.tensor), 0, ngram_row(op.hash, recent, head), 1});
        std::ranges::copy(entry[0], out[row].begin() + head * width);
      }
      ++row;
    }
  }
  return out;
}

bool SlicedModel::is_supplied(int array, const Slice& slice) const {
  const int writer = wiring_.writer[array];
  return writer < slice.first || std::holds_alternative<NgramEmbed>(graph_.nodes[writer].op);
}

// Rows that an earlier slice stored are stored again.
std::vector<int> SlicedModel::nodes_for(const Slice& slice, const std::set<int>& wanted,
                                        const std::set<int>& given) const {
  std::set<int> needed;
  std::vector<int> pending;
  const auto need = [&](int node) {
    if (needed.insert(node).second) pending.push_back(node);
  };
  const auto need_array = [&](int array) {
    if (!is_supplied(array, slice) && !given.contains(array)) need(wiring_.writer[array]);
  };
  for (const int array : wanted) need_array(array);
  while (!pending.empty()) {
    const Operands touched = operands(graph_.nodes[pending.back()].op);
    pending.pop_back();
    for (const PagedState& rows : touched.rows_read) need(stores_.at(rows.id));
    for (const Value& input : touched.inputs) need_array(input.id);
  }
  return {needed.begin(), needed.end()};
}

Excerpt SlicedModel::excerpt(const Slice& slice, const SliceWeights& weights, std::set<int> wanted,
                             const std::set<int>& given) const {
  std::erase_if(wanted,
                [&](int array) { return is_supplied(array, slice) || given.contains(array); });
  Excerpt excerpt{.emitted = {wanted.begin(), wanted.end()}};
  GraphCopy copy(graph_);
  Graph& graph = copy.graph;
  std::map<size_t, std::shared_ptr<Tensor>> tensors;
  for (const int index : nodes_for(slice, wanted, given)) {
    Node node = graph_.nodes[index];
    for (const Value& input : operands(node.op).inputs) {
      if (copy.has(input.id)) continue;
      const Value& whole = graph_.arrays[input.id];
      copy.add({Supplied{.first_channel = graph.supplied_width, .out = whole}, slice.layer});
      graph.supplied_width += whole.width;
      excerpt.supplied.push_back(input.id);
    }
    for (Matrix* matrix : matrices_of(node.op)) {
      const size_t weight = weight_of(*matrix->tensor);
      std::shared_ptr<Tensor>& tensor = tensors[weight];
      if (!tensor) tensor = std::make_shared<Tensor>(weights.at(weight));
      tensor->shape = matrix->tensor->shape;
      matrix->tensor = tensor;
    }
    if (auto* norm = std::get_if<RmsNorm>(&node.op); norm != nullptr && norm->weight) {
      const auto weight = weights_by_name_.find(norm->weight.tensor->name);
      if (weight != weights_by_name_.end() && weights.contains(weight->second)) {
        norm->weight.tensor = std::make_shared<Tensor>(weights.at(weight->second));
      }
    }
    copy.add(std::move(node));
  }
  graph.features.domain = Domain::kTokens;
  for (const int array : wanted) {
    copy.add({Emit{graph_.arrays[array], graph.features.width}, slice.layer});
    graph.features.width += graph_.arrays[array].width;
  }
  excerpt.graph = std::move(graph);
  return excerpt;
}

}  // namespace hf2q
