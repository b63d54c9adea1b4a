#include "hub/cache.h"

#include <algorithm>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "hub/reference.h"

namespace hf2q::hub {

namespace fs = std::filesystem;

Cache::Cache(const fs::path& root, const std::string& repo)
    : folder_(root / ("models--" + replace_all(repo, "/", "--"))),
      locks_(root / ".locks" / folder_.filename()) {}

std::vector<std::string> Cache::files_in_snapshot(std::string_view commit) const {
  const fs::path folder = snapshot(commit);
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
