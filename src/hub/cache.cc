#include "hub/cache.h"

#include <algorithm>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "hub/file_lock.h"
#include "hub/reference.h"

namespace hf2q::hub {

namespace fs = std::filesystem;

Cache::Cache(const fs::path& root, const std::string& repo)
    : folder_(root / ("models--" + replace_all(repo, "/", "--"))),
      locks_(root / ".locks" / folder_.filename()) {}

std::vector<std::string> files_in_snapshot(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(folder).string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

void Cache::add_to_snapshot(std::string_view commit, std::string_view name,
                            std::string_view hash) const {
  const fs::path link = snapshot(commit) / name;
  fs::create_directories(link.parent_path());
  if (fs::exists(link)) return;
  fs::remove(link);  // its blob may have been deleted
  std::error_code error;
  fs::create_symlink(blob(hash).lexically_relative(link.parent_path()), link, error);
  // Some file systems, such as exFAT on an external disk, have no links.
  if (error && error != std::errc::file_exists) fs::rename(blob(hash), link);
}

uint64_t Cache::remove(const fs::path& file) const {
  if (!fs::exists(file)) return 0;
  const uint64_t bytes = fs::file_size(file);
  const fs::path content = fs::canonical(file);
  const fs::path own = fs::is_symlink(file) ? blob(fs::read_symlink(file).filename().string()) : "";
  const bool is_shared = shared_blobs_of(folder_).contains(content);
  fs::remove(file);
  if (own.empty()) return bytes;
  for (const fs::path& other : fs::recursive_directory_iterator(folder_ / "snapshots")) {
    if (fs::weakly_canonical(other) == content) return 0;
  }
  if (!fs::remove(own)) return 0;
  return is_shared ? remove_if_unused(folder_.parent_path(), content) : bytes;
}

std::set<fs::path> shared_blobs_of(const fs::path& repository) {
  std::set<fs::path> blobs;
  if (!fs::is_directory(repository / "blobs")) return blobs;
  const fs::path shared = fs::weakly_canonical(repository.parent_path() / "blobs");
  for (const fs::directory_entry& entry : fs::directory_iterator(repository / "blobs")) {
    if (!entry.is_symlink() || !entry.is_regular_file()) continue;
    const fs::path target = fs::canonical(entry.path());
    if (target.parent_path().parent_path() == shared) blobs.insert(target);
  }
  return blobs;
}

// The links themselves are the evidence. The official client makes one only under the blob's lock.
uint64_t remove_if_unused(const fs::path& cache, const fs::path& shared_blob) {
  const FileLock lock(shared_blob.string() + ".lock", shared_blob.filename().string());
  if (!fs::exists(shared_blob)) return 0;
  for (const fs::directory_entry& repository : fs::directory_iterator(cache)) {
    if (shared_blobs_of(repository.path()).contains(shared_blob)) return 0;
  }
  const uint64_t bytes = fs::file_size(shared_blob);
  fs::remove(shared_blob);
  fs::remove(shared_blob.string() + ".refs");
  return bytes;
}

std::optional<std::string> read_ref(const fs::path& refs, std::string_view revision) {
  if (is_commit(revision)) return std::string(revision);
  require_relative_name(revision, "the revision");
  if (!fs::is_regular_file(refs / revision)) return std::nullopt;
  std::string commit(trim(read_text_file(refs / revision)));
  if (!is_commit(commit)) return std::nullopt;
  return commit;
}

void write_ref(const fs::path& refs, std::string_view revision, std::string_view commit) {
  if (read_ref(refs, revision) != commit) write_file_atomically(refs / revision, commit);
}

}  // namespace hf2q::hub
