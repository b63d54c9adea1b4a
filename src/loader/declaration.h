// What a model asks for, found by building it with no weights. The loader builds it the same way.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/description.h"
#include "models/model.h"

namespace hf2q {

struct DeclaredModel {
  ModelFacts facts;
  std::vector<WeightSpec> weights;  // in file order
  std::vector<WeightSpec> ignored;  // a source may hold these, but the model does not use them

  // Whether the embedding serves as the head too.
  bool is_tied() const;

  int64_t weight_count() const;
};

// `has` says whether there is an optional weight with a given GGUF name.
DeclaredModel declare(const Metadata& metadata, const std::function<bool(const std::string&)>& has);

DeclaredModel declare(const Description& description);

}  // namespace hf2q
