#include "self_check/cases.h"

#include <algorithm>

#include "backends/gpu/encoder.h"
#include "base/overloaded.h"

namespace hf2q::self_check {
namespace {

using portable::args::Rule;

constexpr std::array kRuleNames = {"DeltaNet", "DeltaNet by channel", "selective scan"};

int bits_of(DType type) { return gpu::pool_shape({.id = 0, .spec = {.type = type}}).bits; }

class CaseList {
 public:
  CaseList() {
    for (const Case& basic : std::initializer_list<Case>{{Subject::kProbe},
                                                         {Subject::kLookup},
                                                         {Subject::kLookup, DType::kF32, true},
                                                         {Subject::kRows},
                                                         {Subject::kSampling},
                                                         {.subject = Subject::kAttention,
                                                         .type = DType::kF16,
                                                         .head_dim = 64,
                                                         .value_dim = 64,
                                                         .group = 2}}) {
      add(basic);
    }
  }

  void add(const Case& wanted) {
    const std::string name = wanted.name();
    const auto same = std::ranges::find(cases_, name, &Case::name);
    if (same == cases_.end()) return cases_.push_back(wanted);
    if (bytes_of(wanted.weights) > bytes_of(same->weights)) same->weights = wanted.weights;
  }

  // A ragged case also meets matrices that are not.
  void add_reader(Subject subject, DType type, const Matrix& weights = {},
                  bool may_be_ragged = false) {
    add({.subject = subject, .type = type, .weights = weights});
    if (may_be_ragged)
      add({.subject = subject, .type = type, .is_ragged = true, .weights = weights});
  }

  void add_matmuls(DType type, const Matrix& weights = {}, bool may_be_ragged = false) {
    add_reader(Subject::kGemv, type, weights, may_be_ragged);
    add_reader(Subject::kGemm, type, weights, may_be_ragged);
    weight_counts_[type] +=
        weights ? bytes_of(weights) * info(type).block_size / info(type).block_bytes : 0;
  }

  void add(const Task& task, const Schedule& schedule) {
    const Operands touched = operands(task);
    const auto is_odd = [&](const Value& value) {
      return value.offset % 4 != 0 || value.width % 4 != 0 ||
             schedule.locate(value).stride % 4 != 0;
    };
    const auto may_be_ragged = [&](const Matrix& matrix, std::initializer_list<Value> values) {
      return matrix.columns() % 32 != 0 || std::ranges::any_of(values, [&](const Value& value) {
               return value && is_odd(value);
             });
    };
    std::visit(Overloaded{[&](const Embed& op) {
                            add_reader(Subject::kLookup, op.table.type(), op.table,
                                       may_be_ragged(op.table, {op.out}));
                          },
                          [&](const Projection& each) {
                            for (const Matmul& matmul : each.matmuls) {
                              const bool is_ragged =
                                  matmul.weight.rows / each.groups % 4 != 0 ||
                                  may_be_ragged(matmul.weight, {each.x, matmul.addend, matmul.out});
                              for (const Matrix& matrix : {matmul.weight, matmul.up}) {
                                if (matrix) add_matmuls(matrix.type(), matrix, is_ragged);
                              }
                            }
                          },
                          [&](const ExpertSum& sum) {
                            for (const Matrix& matrix : touched.matrices) {
                              add_matmuls(
                                  matrix.type(), matrix,
                                  matrix.rows % 4 != 0 || may_be_ragged(matrix, {sum.experts.x}));
                            }
                          },
                          [&](const Attend& op) {
                            add({.subject = Subject::kAttention,
                                 .type = op.sources[0].keys.spec.type,
                                 .head_dim = op.head_dim,
                                 .value_dim = op.value_dim,
                                 .group = op.heads() / op.kv_heads()});
                          },
                          [&](const SelectRows& op) {
                            add({.subject = Subject::kSelection,
                                 .type = op.keys.spec.type,
                                 .head_dim = op.keys.spec.width});
                          },
                          [&](const GatedDelta& op) {
                            add({.subject = Subject::kDelta,
                                 .head_dim = op.key_dim(),
                                 .rule = op.skip                  ? Rule::kScan
                                         : op.decays_by_channel() ? Rule::kDeltaByChannel
                                                                  : Rule::kDelta});
                          },
                          [](const auto& /*op*/) {}},
               task);
  }

  std::vector<Case> finish() {
    if (weight_counts_.empty()) add_matmuls(DType::kQ4_K);
    const DType type = std::ranges::max_element(weight_counts_, {}, [](const auto& entry) {
                         return entry.second;
                       })->first;
    Case model = *std::ranges::find(cases_, portable::gemv_use(type, false), &Case::name);
    model.subject = Subject::kModel;
    add(model);
    return cases_;
  }

 private:
  static uint64_t bytes_of(const Matrix& matrix) {
    return matrix ? matrix.row_bytes() * matrix.rows * matrix.count() : 0;
  }

  std::vector<Case> cases_;
  std::map<DType, uint64_t> weight_counts_;
};

}  // namespace

std::string Case::name() const {
  switch (subject) {
    case Subject::kProbe: return "lanes and copies";
    case Subject::kLookup:
      return fmt::format("lookup {}{}", info(type).name, is_ragged ? ", ragged" : "");
    case Subject::kRows: return "row ops";
    case Subject::kSampling: return "sampling";
    case Subject::kGemv: return portable::gemv_use(type, is_ragged);
    case Subject::kGemm: return portable::gemm_use(type, is_ragged);
    case Subject::kAttention:
      return portable::attention_use(head_dim, value_dim, group, bits_of(type));
    case Subject::kSelection: return portable::selection_use(head_dim, bits_of(type));
    case Subject::kDelta: return fmt::format("{} {}", kRuleNames[static_cast<int>(rule)], head_dim);
    case Subject::kModel: break;
  }
  return fmt::format("a small {} model", info(type).name);
}

std::vector<portable::Variant> Case::variants(const portable::Traits& traits) const {
  switch (subject) {
    case Subject::kGemv: return portable::gemv_variants(traits);
    case Subject::kGemm: return portable::gemm_variants(traits);
    case Subject::kAttention:
    case Subject::kSelection: return portable::tile_variants(traits);
    default: return {portable::Variant()};
  }
}

std::vector<Case> cases_of(const Graph& graph) {
  CaseList list;
  const Schedule schedule = make_schedule(graph, {});
  for (const Stage& stage : schedule.stages) {
    for (const Task& task : stage.tasks) list.add(task, schedule);
  }
  return list.finish();
}

std::vector<Case> usual_cases() {
  CaseList list;
  for (const DType type : {DType::kQ4_K, DType::kQ6_K}) list.add_matmuls(type);
  list.add({.subject = Subject::kAttention,
            .type = DType::kF16,
            .head_dim = 128,
            .value_dim = 128,
            .group = 4});
  return list.finish();
}

}  // namespace hf2q::self_check
