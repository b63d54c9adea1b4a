// Hashes that tell whether files and options are the same as before: XXH3, 128 bits, in
// hexadecimal.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/thread_pool.h"

struct XXH3_state_s;

namespace hf2q {

class Hasher {
 public:
  Hasher();

  void add(std::span<const std::byte> bytes);
  void add(std::string_view text) { add(std::as_bytes(std::span(text))); }
  std::string finish() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

struct FileDigest {
  std::string name;
  uint64_t size = 0;
  std::string hash;
};

// Each digest has its file's name, without folders.
std::vector<FileDigest> digest_files(std::span<const std::filesystem::path> paths,
                                     ThreadPool& threads);

}  // namespace hf2q
