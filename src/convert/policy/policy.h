// Gives each weight its stored type: by its role, then the user's overrides, then the recipe, and
// last by what its rows can hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/policy/recipes.h"
#include "loader/declaration.h"

namespace hf2q {

// The user's type for the matrices whose names match.
struct TypeOverride {
  std::string pattern;  // a regular expression, searched for in GGUF names
  DType type = DType::kF32;
};

// Reads "PATTERN=TYPE", or throws a UsageError.
TypeOverride parse_type_override(std::string_view text);

// The type of a weight that no recipe may change.
std::optional<DType> fixed_type(const WeightSpec& spec);

struct TypeChoice {
  DType wanted = DType::kF32;
  DType stored = DType::kF32;  // a fallback, when a row is not whole blocks of the wanted type
  bool is_open = false;        // it is the recipe's choice, and neither its role's nor the user's
};

struct TypeChoices {
  std::vector<TypeChoice> types;           // one for each weight
  std::vector<std::string> idle_patterns;  // of the overrides that decided nothing
};

// The first override that matches a matrix wins.
TypeChoices choose_types(const DeclaredModel& model, const Recipe& recipe,
                         const std::vector<TypeOverride>& overrides, bool has_importance);

}  // namespace hf2q
