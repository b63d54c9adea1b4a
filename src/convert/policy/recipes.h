// Quantization recipes, as data: which type a matrix should get, from its role and its place in the
// model. The standard ones give the types that llama.cpp's quantizer gives under the same name.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "layers/weight_spec.h"
#include "models/model.h"

namespace hf2q {

constexpr std::string_view kDefaultRecipe = "q4_k_m";

// Gives each matrix the smallest type that holds it as its checkpoint does.
constexpr std::string_view kNativeRecipe = "native";

// The groups that recipes tell apart. They are bits, so that a rule can name several.
enum WeightGroup : unsigned {
  kHeadGroup = 1 << 0,  // the output matrix, and embeddings when there is none
  kEmbeddingGroup = 1 << 1,
  kKeyGroup = 1 << 2,
  kValueGroup = 1 << 3,  // with fused query, key and value
  kAttentionOutputGroup = 1 << 4,
  kDenseDownGroup = 1 << 5,
  kSharedInGroup = 1 << 6,  // gate and up
  kSharedDownGroup = 1 << 7,
  kExpertInGroup = 1 << 8,
  kExpertDownGroup = 1 << 9,
  kOtherGroup = 1 << 10,
};

// Where a matrix stands. Its index is its layer, except that value matrices are numbered among
// themselves, since some layers have none.
struct WeightPlace {
  int index = 0;
  int count = 0;
  int layer = 0;
  int layers = 0;
  const ModelFacts& model;
  bool has_importance = false;
};

// What a recipe learns from text before it rounds.
enum class Guidance {
  kNone,
  kBuiltInText,  // an importance matrix from a short text, which changes no type
  kImportance,   // an importance matrix that the user asks for
  kSensitivity,  // each matrix's type, and how its inputs vary together
};

struct Recipe {
  struct Rule {
    unsigned groups;
    DType type;
    bool (*applies)(const WeightPlace&) = nullptr;  // everywhere if null
  };

  std::string name;
  int file_type;            // for general.file_type
  DType base;               // where no rule applies
  std::vector<Rule> rules;  // the first that applies wins
  bool needs_experts = false;
  Guidance guidance = Guidance::kNone;

  DType type_for(WeightGroup group, const WeightPlace& place) const;
};

const std::vector<Recipe>& all_recipes();

// For a model of this many weights, where the user names none. A packed one has integers or FP4.
std::string_view default_recipe(ModelTask task, int64_t weights, bool is_packed = false);

// For general.file_type, which other programs show as the name of a mix: that of its commonest
// type.
int file_type_of(std::span<const Tensor> tensors);

// Takes any letter case. Throws a UsageError that lists the names if there is none.
const Recipe& recipe_named(std::string_view name);

}  // namespace hf2q
