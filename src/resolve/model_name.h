// What a MODEL stands for, found without the network.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "base/error.h"
#include "hub/ollama_store.h"
#include "hub/reference.h"

namespace hf2q {

class UnknownModel : public InputError {
 public:
  using InputError::InputError;
};

using NamedLocation = std::variant<std::filesystem::path, hub::ModelReference, hub::OllamaModel>;

// The first of: a path that exists, a folder's conversion in the store, a repository that hf2q has
// run before, a model in Ollama's store, and any other repository. Else an UnknownModel.
NamedLocation locate_named(const std::string& model, const std::string& state_root);

// Logs what of the Modelfile does not take effect, or only in `hf2q run`.
void explain_modelfile(const hub::OllamaModel& model);

}  // namespace hf2q
