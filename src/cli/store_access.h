// What the clients of `serve` may do to the model store, if the operator allows it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "runtime/options.h"

namespace hf2q {

// Fetches a repository for these options. Pulls run one at a time, and never read a local path.
std::function<void(const std::string&)> store_puller(const RuntimeOptions& options);

// Deletes the model at a path. False if that is not one of the store's.
std::function<bool(const std::filesystem::path&)> store_remover(const RuntimeOptions& options);

}  // namespace hf2q
