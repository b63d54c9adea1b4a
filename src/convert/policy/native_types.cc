#include "convert/policy/native_types.h"

#include <algorithm>

#include "convert/source/weight_reader.h"
#include "loader/conventions.h"
#include "loader/tensor_checks.h"

namespace hf2q {
namespace {

DType usual_type(const WeightSpec& spec, const UsualTypes& usual) {
  if (spec.layer < 0) return usual.tables;
  return spec.shape.size() == 3 ? usual.experts : usual.matrices;
}

// llama.cpp refuses a file that has a scale for any other matrix. Beside merged gate and up experts
// it ignores the scale of the down experts, unless the model has one anyway.
bool may_have_scale(const WeightSpec& spec, const std::vector<WeightSpec>& all) {
  constexpr std::string_view kNames[] = {
      "output",         "attn_q",       "attn_k",         "attn_v",        "attn_qkv",
      "attn_gate",      "attn_output",  "ffn_gate",       "ffn_up",        "ffn_down",
      "ffn_gate_shexp", "ffn_up_shexp", "ffn_down_shexp", "ffn_gate_exps", "ffn_up_exps",
      "ffn_down_exps",  "ssm_in",       "ssm_out",        "ssm_alpha",     "ssm_beta"};
  const std::string layer = spec.layer < 0 ? "" : fmt::format("blk.{}.", spec.layer);
  const auto has = [&](const char* name) {
    return std::ranges::count(all, layer + name, &WeightSpec::name) > 0;
  };
  if (spec.role == Role::kExpertDown && has("ffn_gate_up_exps.weight"))
    return has("ffn_down_exps.scale");
  return std::ranges::any_of(
      kNames, [&](auto name) { return spec.name == fmt::format("{}{}.weight", layer, name); });
}

// A model that has a weight of the same name, as Gemma 4 has for its experts, gets the product.
void add_scales(size_t weight, std::vector<float> scales, SourceModel& source,
                std::vector<TypeChoice>& types) {
  std::vector<WeightSpec>& specs = source.declaration.weights;
  const WeightSpec spec = {.name = scale_name(specs[weight].name),
                           .shape = {std::ssize(scales)},
                           .layer = specs[weight].layer};
  const size_t place = std::ranges::find(specs, spec.name, &WeightSpec::name) - specs.begin();
  if (place == specs.size()) {
    specs.push_back(spec);
    source.weights.emplace_back();
    types.emplace_back();
  } else {
    std::vector<float> own(scales.size());
    read_rows(source.weights[place], {spec.name, DType::kF32, spec.shape}, {.rows = spec.shape[0]},
              own);
    for (size_t i = 0; i < own.size(); ++i) scales[i] *= own[i];
  }
  source.weights[place] = {{computed_tensor(spec.name, spec.shape, std::move(scales))}};
}

}  // namespace

void choose_native_types(SourceModel& source, std::vector<TypeChoice>& types) {
  std::vector<std::string> rounded;
  for (size_t i = 0; i < types.size(); ++i) {
    if (!types[i].is_open) continue;
    const WeightSpec& spec = source.declaration.weights[i];
    const Grid grid = source.weights.empty()
                          ? Grid{{usual_type(spec, source.packing.value_or(UsualTypes()))}}
                          : grid_of(source.weights[i], spec.shape);
    if (grid.types.empty() || spec.shape.back() % info(grid.types.front()).block_size != 0 ||
        (!grid.scales.empty() && !may_have_scale(spec, source.declaration.weights))) {
      rounded.push_back(spec.name);
      continue;
    }
    types[i].wanted = types[i].stored = grid.types.front();
    if (!grid.scales.empty()) add_scales(i, grid.scales, source, types);
  }
  if (rounded.empty()) return;
  source.notices.push_back(
      "no small type holds these matrices exactly, so they are rounded to Q8_0: " +
      list_some(std::move(rounded)));
}

}  // namespace hf2q
