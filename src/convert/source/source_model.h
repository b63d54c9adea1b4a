// A model as the converter understands it before any type is chosen: the GGUF's metadata, and for
// each weight, where its values come from.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "convert/source/quantization_scheme.h"
#include "convert/source/source_tensor.h"
#include "loader/declaration.h"

namespace hf2q {

struct WeightSource {
  std::vector<SourceTensorPtr> tensors;  // one for the whole weight, or one for each expert
  int part = 0;                          // as in `Source`
  int parts = 1;
  Transform transform;
};

struct Origin {
  std::string name;  // the repository's, or else the folder's
  std::string repo;  // these two are empty unless the folder is a snapshot in a Hub cache
  std::string commit;
};

struct SourceModel {
  Origin origin;
  Metadata metadata;
  DeclaredModel declaration;
  std::vector<WeightSource> weights;         // one for each declared, or none in an outline
  std::vector<std::filesystem::path> files;  // those that the values depend on
  std::vector<std::string> notices;          // what the user should hear before converting
  std::shared_ptr<SourceModel> projector;    // its vision tower, if that is converted too
  std::shared_ptr<SourceModel> drafter;      // if its checkpoint holds one too
  std::optional<UsualTypes> packing;         // if its weights are packed integers or FP4
  bool is_gguf = false;                      // and so never has a tower of its own
};

}  // namespace hf2q
