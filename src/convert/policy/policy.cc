#include "convert/policy/policy.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/option.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "text/name_pattern.h"

namespace hf2q {
namespace {

NamePattern pattern_of(const TypeOverride& entry) {
  try {
    return NamePattern(entry.pattern);
  } catch (const InputError& error) {
    throw UsageError("{}: \"{}\" is not a regular expression: {}", Option::kTensorType,
                     entry.pattern, error.what());
  }
}

WeightGroup group_of(Role role, bool is_tied) {
  switch (role) {
    case Role::kEmbedding:
    case Role::kLayerEmbedding: return is_tied ? kHeadGroup : kEmbeddingGroup;
    case Role::kOutput: return kHeadGroup;
    case Role::kKey: return kKeyGroup;
    case Role::kValue:
    case Role::kQueryKeyValue: return kValueGroup;
    case Role::kAttentionOutput: return kAttentionOutputGroup;
    case Role::kDown: return kDenseDownGroup;
    case Role::kSharedGate:
    case Role::kSharedUp: return kSharedInGroup;
    case Role::kSharedDown: return kSharedDownGroup;
    case Role::kExpertGate:
    case Role::kExpertUp:
    case Role::kExpertGateUp: return kExpertInGroup;
    case Role::kExpertDown: return kExpertDownGroup;
    default: return kOtherGroup;
  }
}

// Blocks of 256 give way to blocks of 32 that are at least as exact, and those to F16.
DType fallback(DType type) {
  switch (type) {
    case DType::kQ2_K:
    case DType::kQ3_K: return DType::kQ4_0;
    case DType::kQ4_K: return DType::kQ5_0;
    case DType::kQ5_K: return DType::kQ5_1;
    case DType::kQ6_K: return DType::kQ8_0;
    case DType::kIQ2_XXS:
    case DType::kIQ2_XS:
    case DType::kIQ2_S:
    case DType::kIQ3_XXS:
    case DType::kIQ3_S:
    case DType::kIQ4_XS: return DType::kIQ4_NL;
    default: return DType::kF16;
  }
}

std::vector<TypeChoice> types_from_recipe(const DeclaredModel& model, const Recipe& recipe,
                                          bool has_importance) {
  const std::vector<WeightSpec>& weights = model.weights;
  const bool is_tied = model.is_tied();
  int layers = 0;
  int value_matrices = 0;
  for (const WeightSpec& spec : weights) {
    layers = std::max(layers, spec.layer + 1);
    if (group_of(spec.role, is_tied) == kValueGroup) ++value_matrices;
  }

  std::vector<TypeChoice> types;
  int values_seen = 0;
  for (const WeightSpec& spec : weights) {
    const WeightGroup group = group_of(spec.role, is_tied);
    const bool is_value = group == kValueGroup;
    const WeightPlace place = {is_value ? values_seen++ : spec.layer,
                               is_value ? value_matrices : layers,
                               spec.layer,
                               layers,
                               model.facts,
                               has_importance};
    const std::optional<DType> fixed = fixed_type(spec);
    types.push_back({.wanted = fixed.value_or(recipe.type_for(group, place)), .is_open = !fixed});
  }
  return types;
}

// Returns the patterns that decided nothing.
std::vector<std::string> apply_overrides(const std::vector<WeightSpec>& weights,
                                         const std::vector<TypeOverride>& overrides,
                                         std::vector<TypeChoice>& types) {
  std::vector<std::string> idle_patterns;
  for (const TypeOverride& entry : overrides) {
    const NamePattern pattern = pattern_of(entry);
    bool is_used = false;
    for (size_t i = 0; i < weights.size(); ++i) {
      if (!types[i].is_open || !pattern.is_in(weights[i].name)) continue;
      types[i] = {.wanted = entry.type};
      is_used = true;
    }
    if (!is_used) idle_patterns.push_back(entry.pattern);
  }
  return idle_patterns;
}

}  // namespace

std::optional<DType> fixed_type(const WeightSpec& spec) {
  if (spec.role == Role::kTable) return DType::kI32;
  if (spec.role == Role::kVector || spec.role == Role::kRouter || spec.role == Role::kPositions ||
      spec.shape.size() < 2) {
    return DType::kF32;
  }
  return std::nullopt;
}

TypeOverride parse_type_override(std::string_view text) {
  const size_t equals = text.rfind('=');
  if (equals == 0 || equals == std::string_view::npos) {
    throw UsageError("{} takes PATTERN=TYPE, not \"{}\"", Option::kTensorType, text);
  }
  const std::string_view name = text.substr(equals + 1);
  const std::optional<DType> type = dtype_from_name(name);
  if (type && info(*type).has_encoder) return {std::string(text.substr(0, equals)), *type};

  std::vector<std::string> names;
  for (const DTypeInfo& entry : all_dtypes()) {
    if (entry.has_encoder) names.emplace_back(entry.name);
  }
  throw UsageError("{}: there is no matrix type \"{}\" to write; choose from {}{}",
                   Option::kTensorType, name, join(names, ", "), did_you_mean(name, names));
}

TypeChoices choose_types(const DeclaredModel& model, const Recipe& recipe,
                         const std::vector<TypeOverride>& overrides, bool has_importance) {
  if (recipe.needs_experts && model.facts.experts == 0) {
    throw UsageError("{} is a recipe for mixtures of experts, and this model has none",
                     recipe.name);
  }
  TypeChoices choices{.types = types_from_recipe(model, recipe, has_importance)};
  choices.idle_patterns = apply_overrides(model.weights, overrides, choices.types);
  for (size_t i = 0; i < choices.types.size(); ++i) {
    DType& stored = choices.types[i].stored = choices.types[i].wanted;
    while (model.weights[i].shape.back() % info(stored).block_size != 0) stored = fallback(stored);
  }
  return choices;
}

}  // namespace hf2q
