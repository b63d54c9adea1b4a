#include "convert/policy/importance.h"

#include <set>

#include "base/error.h"
#include "convert/write/row_batches.h"

namespace hf2q {
namespace {

// The mean of a layer's experts counts as this many of each one's own tokens.
constexpr float kBorrowedTokens = 8;

bool is_expert_input(Role role) {
  return role == Role::kExpertGate || role == Role::kExpertUp || role == Role::kExpertGateUp;
}

// Gate and up see the same input, and one file may keep them apart where another fuses them.
std::vector<std::string> names_for(const WeightSpec& spec) {
  std::vector<std::string> names = {spec.name};
  if (!is_expert_input(spec.role)) return names;
  for (const char* part : {"gate", "up", "gate_up"}) {
    names.push_back(fmt::format("blk.{}.ffn_{}_exps.weight", spec.layer, part));
  }
  return names;
}

// Text never runs through an MTP head, so no matrix has figures for one.
bool marks_mtp_block(const WeightSpec& spec) {
  return spec.name.ends_with(".nextn.eh_proj.weight");
}

}  // namespace

std::vector<float> weigh_columns(ColumnEnergy energy, const WeightSpec& spec) {
  const auto columns = static_cast<size_t>(spec.shape.back());
  const auto matrices = static_cast<size_t>(spec.shape.size() < 3 ? 1 : spec.shape.front());
  // The older format does not say where one matrix ends, and a grouped matmul has an entry for
  // each group.
  if (energy.counts.size() == 1 && energy.sums.size() == matrices * columns) {
    energy.counts.resize(matrices, energy.counts.front());
  }
  if (matrices == 1 && spec.role == Role::kAttentionOther) energy = energy.pooled();
  if (energy.counts.size() != matrices || energy.columns() != columns) {
    throw InputError("it has {} values for {}, which is {}", energy.sums.size(), spec.name,
                     format_shape(spec.shape));
  }

  const ColumnEnergy all = energy.pooled();
  const float borrowed = kBorrowedTokens / std::max(1.0F, all.counts.front());
  for (size_t i = 0; i < energy.sums.size(); ++i) {
    energy.sums[i] += borrowed * all.sums[i % columns];
  }
  return std::move(energy.sums);
}

void ColumnEnergy::add(const ColumnEnergy& more) {
  sums.resize(more.sums.size());
  counts.resize(more.counts.size());
  for (size_t i = 0; i < sums.size(); ++i) sums[i] += more.sums[i];
  for (size_t i = 0; i < counts.size(); ++i) counts[i] += more.counts[i];
}

ColumnEnergy ColumnEnergy::pooled() const {
  ColumnEnergy all{.sums = std::vector<float>(columns()), .counts = {0}};
  for (size_t i = 0; i < sums.size(); ++i) all.sums[i % all.sums.size()] += sums[i];
  for (const float count : counts) all.counts.front() += count;
  return all;
}

Importances importances_of(const ImportanceMatrix& matrix, const DeclaredModel& model) {
  Importances all;
  std::set<std::string> used;
  std::set<int> layers;  // that are accounted for
  for (const WeightSpec& spec : model.weights) {
    if (marks_mtp_block(spec)) layers.insert(spec.layer);
    for (const std::string& name : names_for(spec)) {
      if (!matrix.energies.contains(name)) continue;
      all.emplace(spec.name, weigh_columns(matrix.energies.at(name), spec));
      used.insert(name);
      layers.insert(spec.layer);
    }
  }
  for (const auto& [name, energy] : matrix.energies) {
    if (!used.contains(name)) throw InputError("this model has no tensor {}", name);
  }
  for (int layer = 0; layer < model.facts.layers; ++layer) {
    if (!layers.contains(layer)) throw InputError("it has nothing for layer {}", layer);
  }
  return all;
}

}  // namespace hf2q
