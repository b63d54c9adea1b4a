#include "convert/write/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/progress.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kReadBytes = 1 << 18;

FileDigest digest_file(const fs::path& path, Progress& progress) {
  const InputFile file(path);
  Hasher hasher;
  std::vector<std::byte> bytes;
  for (uint64_t offset = 0; offset < file.size(); offset += bytes.size()) {
    throw_if_interrupted();
    bytes.resize(std::min(kReadBytes, file.size() - offset));
    file.read_at(offset, bytes);
    hasher.add(bytes);
    progress.advance(bytes.size());
  }
  return {path.filename().string(), file.size(), hasher.finish()};
}

}  // namespace

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) { XXH3_128bits_reset(state_.get()); }

void Hasher::add(std::span<const std::byte> bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

std::string Hasher::finish() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::vector<FileDigest> digest_files(std::span<const fs::path> paths, ThreadPool& threads) {
  uint64_t total = 0;
  for (const fs::path& path : paths) total += InputFile(path).size();
  Progress progress("hashing", total);
  std::vector<FileDigest> digests(paths.size());
  threads.for_each(std::ssize(paths), [&](int64_t index, int /*worker*/) {
    digests[index] = digest_file(paths[index], progress);
  });
  return digests;
}

}  // namespace hf2q
