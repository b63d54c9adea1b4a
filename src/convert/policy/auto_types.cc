// The types of the `auto` recipe: those that cost least KL divergence within the target.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "convert/calibration/allocation.h"
#include "convert/plan.h"
#include "quant/codebook_codec.h"

namespace hf2q {
namespace {

// Tables suffer as other matrices would with two bits less.
constexpr double kGuessedTableKlCost = 16;

// Until there is a sensitivity analysis, every weight is taken to matter alike.
KlCosts guess_kl_costs(const WeightSpec& spec, bool with_codebooks) {
  const bool is_table = spec.role == Role::kEmbedding || spec.role == Role::kOutput;
  KlCosts kl_costs;
  for (const DType type : candidate_types(spec.shape.back())) {
    if (!with_codebooks && quant::has_codebook(type)) continue;
    const double bits = 8.0 * info(type).block_bytes / info(type).block_size;
    kl_costs[type] = static_cast<double>(element_count(spec.shape)) * std::pow(4, -bits) *
                     (is_table ? kGuessedTableKlCost : 1);
  }
  return kl_costs;
}

// A tensor that the analysis lacks keeps its type.
std::vector<std::vector<TypeOption>> menus_for(const ConversionPlan& plan,
                                               const SensitivityAnalysis& analysis) {
  std::vector<std::vector<TypeOption>> menus;
  for (size_t i = 0; i < plan.tensors.size(); ++i) {
    const Tensor& tensor = plan.tensors[i];
    std::vector<TypeOption>& menu = menus.emplace_back();
    if (const auto kl_costs = analysis.find(tensor.name);
        plan.types[i].is_open && kl_costs != analysis.end()) {
      for (const DType type : candidate_types(tensor.shape.back())) {
        if (!kl_costs->second.contains(type)) continue;
        menu.push_back(
            {type, stored_bytes(type, element_count(tensor.shape)), kl_costs->second.at(type)});
      }
    }
    if (menu.empty()) menu.push_back({tensor.type, tensor.byte_size()});
  }
  return menus;
}

// Two targets may lead to the same guess, and the receipt must still tell them apart.
MetadataEntry target_entry(uint64_t bytes) {
  return {.key = "hf2q.target_bytes",
          .type = ValueType::kU64,
          .integers = {static_cast<int64_t>(bytes)}};
}

void spend(ConversionPlan& plan, const std::vector<std::vector<TypeOption>>& menus,
           uint64_t budget) {
  const std::vector<TypeOption> chosen = allocate_bytes(menus, budget);
  for (size_t i = 0; i < chosen.size(); ++i) {
    if (menus[i].size() > 1) plan.types[i].wanted = chosen[i].type;
    plan.types[i].stored = plan.tensors[i].type = chosen[i].type;
  }
  plan.source.metadata.set_integer("general.file_type", file_type_of(plan.tensors));
  plan.layout =
      lay_out_gguf(plan.output, plan.source.metadata, plan.tensors, plan.options.split_size);
}

}  // namespace

ConversionPlan with_measured_types(ConversionPlan plan, const SensitivityAnalysis& analysis) {
  const std::vector<std::vector<TypeOption>> menus = menus_for(plan, analysis);
  const bool counts_bits = plan.options.calibration.target_bpw.has_value();
  // What headers and padding take is known only once the types are.
  for (uint64_t budget = plan.target_bytes;;) {
    spend(plan, menus, budget);
    const uint64_t size = counts_bits ? tensor_bytes(plan) : plan.layout.total_size();
    if (size <= plan.target_bytes) return plan;
    const uint64_t spent = tensor_bytes(plan);
    if (spent > budget) {
      throw UsageError(
          "the target is too small: this model takes at least {} bytes, or {:.2f} bits per weight",
          plan.layout.total_size(), std::ceil(100 * bits_per_weight(plan)) / 100);
    }
    budget = spent - std::min(spent, size - plan.target_bytes);
  }
}

ConversionPlan with_guessed_types(ConversionPlan plan) {
  const CalibrationOptions& options = plan.options.calibration;
  plan.source.metadata.set(target_entry(0));
  plan.layout =
      lay_out_gguf(plan.output, plan.source.metadata, plan.tensors, plan.options.split_size);
  plan.target_bytes =
      options.target_bpw
          ? static_cast<uint64_t>(*options.target_bpw * static_cast<double>(weight_count(plan)) / 8)
          : options.target_size.value_or(plan.layout.total_size());
  plan.source.metadata.set(target_entry(plan.target_bytes));
  const auto guess = [&](bool with_codebooks) {
    SensitivityAnalysis analysis;
    for (const WeightSpec& spec : plan.source.declaration.weights) {
      analysis[spec.name] = guess_kl_costs(spec, with_codebooks);
    }
    return with_measured_types(plan, analysis);
  };
  // Receipts hash the guess, so it has the IQ2 and IQ3 types only where no others are small enough.
  try {
    return guess(false);
  } catch (const UsageError&) {
    return guess(true);
  }
}

}  // namespace hf2q
