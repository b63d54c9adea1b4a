// Which of a repository's files a checkpoint needs.
#pragma once

#include <filesystem>

#include "hub/repository.h"

namespace hf2q::hub {

bool has_checkpoint(Repository& repository);

// Downloads all of a checkpoint but its weights, and returns its folder.
std::filesystem::path download_checkpoint_settings(Repository& repository);

// Downloads the weights too.
std::filesystem::path download_checkpoint(Repository& repository);

}  // namespace hf2q::hub
