#include "hub/blob_download.h"

#include <unistd.h>

#include <cstdio>

#include "base/digest.h"
#include "hub/file_lock.h"
#include "hub/ranged_download.h"

namespace hf2q::hub {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail_to_write(const fs::path& path) {
  throw Error("cannot write {}: {}", path.string(), system_error_text());
}

File open_to_append(const fs::path& path) {
  std::error_code ignored;  // opening fails too, and says why
  fs::create_directories(path.parent_path(), ignored);
  File file(std::fopen(path.c_str(), "ab"));
  if (!file) fail_to_write(path);
  return file;
}

uint64_t size_or_zero(const fs::path& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

bool has_blob(const Cache& cache, const RemoteFile& file) {
  return fs::exists(cache.blob(file.hash)) && size_or_zero(cache.blob(file.hash)) == file.size;
}

// Appends what `path` lacks of the file, and says whether the whole has the right hash.
bool complete(Client& client, const std::string& commit, const RemoteFile& remote,
              const fs::path& path, Progress& progress) {
  const File file = open_to_append(path);
  Digest digest =
      remote.hash.size() == kSha256Digits ? Digest::sha256() : Digest::git_blob(remote.size);
  const InputFile so_far(path);
  digest.add_file(so_far);
  if (so_far.size() < remote.size) {
    download_in_ranges(client, commit, remote, so_far.size(), [&](std::string_view bytes) {
      if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
        fail_to_write(path);
      digest.add(bytes);
      progress.advance(bytes.size());
    });
  }
  if (std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) fail_to_write(path);
  return digest.finish() == remote.hash;
}

}  // namespace

uint64_t bytes_to_download(const Cache& cache, const RemoteFile& file) {
  if (has_blob(cache, file)) return 0;
  return file.size - std::min(file.size, size_or_zero(cache.unfinished_blob(file.hash)));
}

void download_blob(Client& client, const Cache& cache, const std::string& commit,
                   const RemoteFile& file, Progress& progress) {
  const FileLock lock(cache.lock(file.hash), file.name);
  if (has_blob(cache, file)) return;
  const fs::path unfinished = cache.unfinished_blob(file.hash);
  // What an earlier run left may be the damaged part, so it earns a second try from the start.
  for (int tries = size_or_zero(unfinished) > 0 ? 2 : 1; tries > 0; --tries) {
    if (complete(client, commit, file, unfinished, progress)) {
      fs::rename(unfinished, cache.blob(file.hash));
      return;
    }
    fs::remove(unfinished);
  }
  throw Error("{} arrived damaged: its hash is not {}; nothing of it was kept", file.name,
              file.hash);
}

}  // namespace hf2q::hub
