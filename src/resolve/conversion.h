// From a model as people name it to a converted file: finds or downloads the source, chooses the
// output's place, and runs the converter.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "convert/convert.h"
#include "convert/source/checkpoint.h"
#include "hub/repository.h"

namespace hf2q {

using ModelLocation = std::variant<std::filesystem::path, hub::ModelReference>;

// A path that exists wins over a repository of the same name.
ModelLocation locate_model(const std::string& model);

struct Conversion {
  std::string state_root;
  CheckpointOptions checkpoint;
  PlanOptions plan;
  bool has_named_recipe = false;  // otherwise the plan's is chosen to suit the model
  bool may_requantize = false;    // a GGUF that is already quantized
  ConvertOptions convert;
  std::filesystem::path output;  // empty for the model store
  bool dry_run = false;          // print the plan instead
};

// Both return the output's path, or that of its first part. `source` is a folder or a GGUF.
std::filesystem::path convert_local(const std::filesystem::path& source, const Conversion& asked);
std::filesystem::path convert_repository(hub::Repository& repository, const Conversion& asked);

}  // namespace hf2q
