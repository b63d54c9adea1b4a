// One repository's part of the Hub cache, laid out as the official client does, so that the two
// share downloads:
//
//   models--OWNER--NAME/blobs/HASH               only ever whole and checked
//   models--OWNER--NAME/snapshots/COMMIT/FILE    a link to its blob
//   models--OWNER--NAME/refs/REVISION            a commit
//
// The official client may make a blob a link into a store that all repositories share:
//
//   blobs/XX/HASH                                with HASH.refs and HASH.lock beside it
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q::hub {

class Cache {
 public:
  Cache(const std::filesystem::path& root, const std::string& repo);

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path refs() const { return folder_ / "refs"; }
  std::filesystem::path snapshot(std::string_view commit) const {
    return folder_ / "snapshots" / commit;
  }
  std::filesystem::path blob(std::string_view hash) const { return folder_ / "blobs" / hash; }
  std::filesystem::path unfinished_blob(const std::string& hash) const {
    return blob(hash + ".incomplete");
  }

  // The file that whoever writes a blob holds a lock on.
  std::filesystem::path lock(const std::string& hash) const { return locks_ / (hash + ".lock"); }

  void add_to_snapshot(std::string_view commit, std::string_view name, std::string_view hash) const;

  // Deletes a snapshot's file, and its blob unless another file has it too. Returns the bytes
  // freed.
  uint64_t remove(const std::filesystem::path& file) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path locks_;
};

// As sorted relative paths.
std::vector<std::string> files_in_snapshot(const std::filesystem::path& folder);

// The shared blobs that a repository's folder links to.
std::set<std::filesystem::path> shared_blobs_of(const std::filesystem::path& repository);

// Deletes one of those unless a repository in `cache` still links to it. Returns the bytes freed.
uint64_t remove_if_unused(const std::filesystem::path& cache,
                          const std::filesystem::path& shared_blob);

// The commit that `revision` stands for, in a folder of refs. A commit stands for itself.
std::optional<std::string> read_ref(const std::filesystem::path& refs, std::string_view revision);
void write_ref(const std::filesystem::path& refs, std::string_view revision,
               std::string_view commit);

}  // namespace hf2q::hub
