#include "convert/policy/recipes.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/spelling.h"
#include "base/strings.h"

namespace hf2q {
namespace {

using enum DType;
using Rules = std::vector<Recipe::Rule>;

constexpr unsigned kTables = kHeadGroup | kEmbeddingGroup;
constexpr unsigned kDown = kDenseDownGroup | kSharedDownGroup | kExpertDownGroup;
constexpr unsigned kShared = kSharedInGroup | kSharedDownGroup;
constexpr unsigned kExperts = kExpertInGroup | kExpertDownGroup;

template <int kCount>
bool among_first(const WeightPlace& place) {
  return place.index < kCount;
}

template <int kParts>
bool in_first_part_of(const WeightPlace& place) {
  return place.index < place.count / kParts;
}

template <int kDistance>
bool near_an_end(const WeightPlace& place) {
  return place.layer < kDistance || place.layer >= place.layers - kDistance;
}

template <bool kHasImportance>
bool in_first_eighth_if(const WeightPlace& place) {
  return place.has_importance == kHasImportance && in_first_part_of<8>(place);
}

// The first and last eighths, and every third one between them.
bool sensitive(const WeightPlace& place) {
  const int past_first_eighth = place.index - place.count / 8;
  return past_first_eighth < 0 || place.index >= 7 * place.count / 8 || past_first_eighth % 3 == 2;
}

// In the next three kinds of model, attention's matrices are small enough to afford more bits.
bool few_kv_heads(const WeightPlace& place) {
  return place.model.heads >= 4 * place.model.kv_heads;
}

bool eight_experts(const WeightPlace& place) { return place.model.experts == 8; }

bool llama_70b_shape(const WeightPlace& place) {
  return place.model.layers == 80 && place.model.heads != place.model.kv_heads;
}

// A recipe of llama.cpp's, with the rules that all of them from 2 to 6 bits share.
Recipe standard(std::string_view name, int file_type, DType base, const Rules& own = {}) {
  Rules rules = {{kHeadGroup, kQ6_K}, {kKeyGroup | kValueGroup, kQ8_0, eight_experts}};
  rules.insert(rules.end(), own.begin(), own.end());
  return {std::string(name), file_type, base, rules};
}

std::vector<Recipe> fixed_recipes() {
  const Recipe::Rule mixtral_output = {kAttentionOutputGroup, kQ5_K, eight_experts};
  const Recipe::Rule values_70b = {kValueGroup, kQ5_K, llama_70b_shape};
  const Rules nonlinear = {{kValueGroup, kQ5_K, few_kv_heads},
                           {kDown, kQ5_K, in_first_eighth_if<false>},
                           mixtral_output};
  return {
      {"f32", 0, kF32},
      {"f16", 1, kF16},
      {"bf16", 32, kBF16},
      {"q8_0", 7, kQ8_0},
      standard("q6_k", 18, kQ6_K),
      standard("q5_k_m", 17, kQ5_K, {{kValueGroup | kDown, kQ6_K, sensitive}}),
      standard("q5_k_s", 16, kQ5_K),
      standard("q5_1", 9, kQ5_1),
      standard("q5_0", 8, kQ5_0, {{kDown, kQ5_1, in_first_eighth_if<true>}}),
      standard("q4_k_m", 15, kQ4_K,
               {{kValueGroup | kDown, kQ6_K, sensitive}, values_70b, mixtral_output}),
      standard("q4_k_s", 14, kQ4_K,
               {{kValueGroup, kQ5_K, among_first<4>},
                {kDown, kQ5_K, in_first_part_of<8>},
                values_70b,
                mixtral_output}),
      standard("q4_1", 3, kQ4_1),
      standard("q4_0", 2, kQ4_0, {{kDown, kQ4_1, in_first_eighth_if<true>}}),
      standard("iq4_nl", 25, kIQ4_NL, nonlinear),
      standard("iq4_xs", 30, kIQ4_XS, nonlinear),
      standard("q3_k_l", 13, kQ3_K,
               {{kAttentionOutputGroup, kQ3_K, eight_experts},
                {kValueGroup | kDown | kAttentionOutputGroup, kQ5_K}}),
      standard("q3_k_m", 12, kQ3_K,
               {values_70b,
                mixtral_output,
                {kValueGroup, kQ5_K, among_first<2>},
                {kDown, kQ5_K, in_first_part_of<16>},
                {kValueGroup | kDown | kAttentionOutputGroup, kQ4_K}}),
      standard("q3_k_s", 11, kQ3_K, {values_70b, mixtral_output}),
      standard("q2_k", 10, kQ2_K,
               {values_70b,
                mixtral_output,
                {kValueGroup, kQ4_K, few_kv_heads},
                {kValueGroup | kDown | kAttentionOutputGroup, kQ3_K}}),
      {"mxfp4", 38, kQ8_0, {{kExperts, kMXFP4}}},
      {std::string(kNativeRecipe), 7, kQ8_0},  // for the matrices that no type holds exactly

      // The APEX tiers are the published recipe of mudler/apex-quant.
      {"apex-quality",
       18,
       kQ6_K,
       {{kExperts, kQ6_K, near_an_end<5>},
        {kExperts, kQ5_K, near_an_end<10>},
        {kExperts, kIQ4_XS},
        {kShared, kQ8_0}},
       true},
      {"apex-balanced",
       18,
       kQ6_K,
       {{kExperts, kQ6_K, near_an_end<5>}, {kExperts, kQ5_K}, {kShared, kQ8_0}},
       true},
      {"apex-compact",
       15,
       kQ4_K,
       {{kExperts, kQ4_K, near_an_end<5>}, {kExperts, kQ3_K}, {kShared | kTables, kQ6_K}},
       true},
      {"apex-mini",
       12,
       kQ3_K,
       {{kExperts, kQ3_K, near_an_end<10>},
        {kExperts, kIQ2_S},
        {kShared, kQ5_K, near_an_end<5>},
        {kShared, kQ4_K},
        {kTables, kQ6_K},
        {~0U, kQ4_K, near_an_end<3>}},
       true},
      {"deepseek4-agentic-q2",
       10,
       kQ8_0,
       {{kExpertInGroup | kSharedInGroup, kQ2_K}, {kExpertDownGroup | kSharedDownGroup, kQ3_K}},
       true},
  };
}

// At 6 bits and above, there is too little error left for calibration to be worth its time.
bool has_type_below_6_bits(const Recipe& recipe) {
  const auto is_small = [](DType type) {
    return 8 * info(type).block_bytes < 6 * info(type).block_size;
  };
  return is_small(recipe.base) || std::ranges::any_of(recipe.rules, is_small, &Recipe::Rule::type);
}

// `auto` starts from the default recipe, whose size is its default target.
std::vector<Recipe> make_recipes() {
  std::vector<Recipe> recipes = fixed_recipes();
  for (Recipe& recipe : recipes) {
    if (has_type_below_6_bits(recipe)) recipe.guidance = Guidance::kBuiltInText;
  }
  for (Recipe recipe : fixed_recipes()) {
    const bool is_apex = recipe.name.starts_with("apex-");
    if (!is_apex && recipe.name != kDefaultRecipe) continue;
    recipe.name = is_apex ? replace_all(recipe.name, "apex-", "apex-i-") : "auto";
    recipe.guidance = is_apex ? Guidance::kImportance : Guidance::kSensitivity;
    recipes.push_back(std::move(recipe));
  }
  return recipes;
}

}  // namespace

DType Recipe::type_for(WeightGroup group, const WeightPlace& place) const {
  for (const Rule& rule : rules) {
    if ((rule.groups & group) != 0 && (rule.applies == nullptr || rule.applies(place))) {
      return rule.type;
    }
  }
  return base;
}

const std::vector<Recipe>& all_recipes() {
  static const std::vector<Recipe> recipes = make_recipes();
  return recipes;
}

// Rounding reorders a search's results long before it spoils a reply, and such models are small.
std::string_view default_recipe(ModelTask task, int64_t weights, bool is_packed) {
  constexpr int64_t kLarge = 1'000'000'000;
  if (task == ModelTask::kGenerate) return is_packed ? kNativeRecipe : kDefaultRecipe;
  return weights > kLarge || task == ModelTask::kDraft ? "q8_0" : "f16";
}

int file_type_of(std::span<const Tensor> tensors) {
  std::map<DType, int64_t> counts;
  for (const Tensor& tensor : tensors) counts[tensor.type] += element_count(tensor.shape);
  std::vector<std::pair<DType, int>> names;
  for (const Recipe& recipe : all_recipes()) names.emplace_back(recipe.base, recipe.file_type);
  names.insert(names.end(), {{kMXFP4, 38},
                             {kNVFP4, 39},
                             {kF8_E4M3, 42},
                             {kIQ2_XXS, 19},
                             {kIQ2_XS, 20},
                             {kIQ2_S, 29},
                             {kIQ3_XXS, 23},
                             {kIQ3_S, 26}});
  return std::ranges::max(names, {}, [&](const auto& name) { return counts[name.first]; }).second;
}

const Recipe& recipe_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Recipe& recipe : all_recipes()) {
    if (recipe.name == ascii_lower(name)) return recipe;
    names.push_back(recipe.name);
  }
  throw UsageError("there is no recipe \"{}\"; choose from {}{}", name, join(names, ", "),
                   did_you_mean(name, names));
}

}  // namespace hf2q
