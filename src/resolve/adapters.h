// LoRA adapters as people name them, and the models that they were trained on.
#pragma once

#include <filesystem>

#include "resolve/conversion.h"
#include "runtime/options.h"

namespace hf2q {

// Whether it has a PEFT adapter, and no model.
bool is_adapter(const std::filesystem::path& folder);
bool is_adapter(hub::Repository& repository);

// Downloads the adapter with its tokenizer and chat template, and returns its folder.
std::filesystem::path download_adapter(hub::Repository& repository);

// Where the model is that the adapter's config names. Only an adapter that `is_local` may name a
// folder.
ModelLocation locate_base(const std::filesystem::path& adapter, bool is_local);

// Gives each of the options' adapters an absolute path, and downloads those that name a repository.
void resolve_adapters(RuntimeOptions& options);

}  // namespace hf2q
