#include "convert/write/file_digests.h"

#include "base/digest.h"
#include "base/progress.h"

namespace hf2q {

namespace fs = std::filesystem;

std::vector<FileDigest> digest_files(std::span<const fs::path> paths, ThreadPool& threads) {
  uint64_t total = 0;
  for (const fs::path& path : paths) total += InputFile(path).size();
  Progress progress("hashing", total);
  std::vector<FileDigest> digests(paths.size());
  threads.for_each(std::ssize(paths), [&](int64_t index, int /*worker*/) {
    const InputFile file(paths[index]);
    Digest digest = Digest::xxh3();
    digest.add_file(file, [&](size_t bytes) { progress.advance(bytes); });
    digests[index] = {file.path().filename().string(), file.size(), digest.finish()};
  });
  return digests;
}

}  // namespace hf2q
