// Hashes that tell whether files are the same as before.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/thread_pool.h"

namespace hf2q {

struct FileDigest {
  std::string name;
  uint64_t size = 0;
  std::string hash;  // see `Digest::xxh3`
};

// Each digest has its file's name, without folders.
std::vector<FileDigest> digest_files(std::span<const std::filesystem::path> paths,
                                     ThreadPool& threads);

}  // namespace hf2q
