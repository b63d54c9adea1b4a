// Where converted models are kept:
//
//   models/v1/hub/OWNER/NAME/COMMIT/NAME-QUANT.gguf
//   models/v1/hub/OWNER/NAME/refs/REVISION            the commit that was converted last
//   models/v1/hub/OWNER/NAME/picks/REVISION           the quantization for when none is named
//   models/v1/local/FINGERPRINT/NAME-QUANT.gguf
//   models/v1/local/FINGERPRINT/pick                  the same for a folder
//
// A path names its exact source, so a file that is there needs no converting again. The version
// changes when older files must not be served.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hub/reference.h"

namespace hf2q::hub {

struct StoredModel {
  // "owner/name:quant" for a repository's main revision, "owner/name@COMMIT:quant" for another, and
  // "name-quant" for a folder, whose conversions over time all share it.
  std::string id;
  std::string repo;            // empty for a folder
  std::filesystem::path path;  // of its first part
};

// Its parts, and what lies beside them: receipts, a projector and a drafter.
std::vector<std::filesystem::path> files_of(const StoredModel& model);

// `state_root`, or if that is empty, "hf2q" in the XDG data folder.
std::filesystem::path data_folder(const std::filesystem::path& state_root);

// Of a folder's path, and of the names, sizes and times of its files and those one level down.
std::string fingerprint(const std::filesystem::path& folder);

class ModelStore {
 public:
  explicit ModelStore(const std::filesystem::path& state_root);

  const std::filesystem::path& root() const { return root_; }

  // Where the conversion of a repository's commit belongs.
  std::filesystem::path path_for(const ModelReference& reference, std::string_view commit,
                                 std::string_view quant) const;

  // Where the conversion of a folder belongs. It changes when a file in the folder does.
  std::filesystem::path path_for(const std::filesystem::path& checkpoint,
                                 std::string_view quant) const;

  // Call this once a conversion is in place, so that `find` sees it.
  void remember(const ModelReference& reference, std::string_view commit) const;

  // The stored conversion of a reference's revision. This never uses the network.
  std::optional<std::filesystem::path> find(const ModelReference& reference,
                                            std::string_view quant) const;

  // Every conversion, the newest first.
  std::vector<StoredModel> list() const;

  // What conversions left when they were killed.
  std::vector<std::filesystem::path> unfinished_files() const;

  // Notes that a repository was run, perhaps from a GGUF that it hosts, and which quantization was
  // picked for it, if one was.
  void remember_use(const ModelReference& reference, std::string_view picked_quant) const;
  std::optional<std::string> picked_quant(const ModelReference& reference) const;

  // Call this after deleting the model `id` of a repository, or with no id its downloads. The pick
  // outlives the repository's other models, and the checkpoint of its own.
  void forget_pick_of(const std::string& repo, std::string_view id) const;

  void remember_folder_pick(const std::filesystem::path& checkpoint, std::string_view quant) const;
  std::optional<std::string> folder_pick(const std::filesystem::path& checkpoint) const;

  // Every repository that was ever converted or run, in order.
  std::vector<std::string> repositories() const;

 private:
  std::filesystem::path root_;
};

}  // namespace hf2q::hub
