// One commit of a repository on the Hub, seen through the local cache.
//
// The revision is resolved once, and every later request names the commit, so files never come from
// two versions. With no connection, or in offline mode, the repository is what the cache holds.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "hub/cache.h"
#include "hub/client.h"
#include "hub/reference.h"
#include "hub/settings.h"

namespace hf2q::hub {

class Repository {
 public:
  explicit Repository(ModelReference reference,
                      const Settings& settings = settings_from_environment());

  const ModelReference& reference() const { return reference_; }
  const std::string& commit() const { return commit_; }

  // Where downloaded files appear, under their names in the repository.
  std::filesystem::path folder() const { return cache_.snapshot(commit_); }

  // Every file's name. Empty if the server, as some mirrors do, will not list them.
  const std::vector<std::string>& listing() const { return listing_; }

  bool contains(const std::string& name);

  bool is_cached(const std::string& name) const { return std::filesystem::exists(folder() / name); }

  // Of a file that it contains.
  uint64_t size_of(const std::string& name);

  // That file's bytes from `offset` up to `end` or its own. They are neither checked nor cached.
  std::string read(const std::string& name, uint64_t offset, uint64_t end);

  // Brings the files into `folder()`, after checking that they all exist and fit on the disk.
  void download(const std::vector<std::string>& names);

  // Makes this commit the one that the revision means offline. Call it once a model is whole.
  void remember_revision() const;

  // An error's words for a file that is not here.
  std::string lacks(std::string_view what) const;

 private:
  void pin_from_server(Patience patience);
  bool pin_from_cache();
  const std::optional<RemoteFile>& describe(const std::string& name);

  ModelReference reference_;
  Client client_;
  Cache cache_;
  bool offline_;
  std::string commit_;
  std::vector<std::string> listing_;
  std::map<std::string, std::optional<RemoteFile>> described_;
};

}  // namespace hf2q::hub
