// The models that a server knows, and which of them a name reaches. A name is only ever a key of
// this table: never a path, and never a download. The pool's lock guards it.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/awake_clock.h"
#include "base/file_stamp.h"
#include "server/pool/model_catalog.h"
#include "server/pool/served_model.h"

namespace hf2q::server {

// As in "embedding".
std::string_view task_name(ModelTask task);

struct PooledModel {
  bool takes_memory() const { return loaded || in_transit; }

  ModelSource source;
  bool named = false;                   // on the command line
  std::unique_ptr<ServedModel> loaded;  // null while it is not in memory
  bool in_transit = false;              // it is being loaded, or unloaded
  int leases = 0;
  // Ticks of the pool's counter; 0 is never.
  uint64_t leased_at = 0;
  uint64_t used_at = 0;
  uint64_t activated_at = 0;
  AwakeClock::time_point idle_since = AwakeClock::now();
  std::optional<double> idle_seconds;  // as a request has set them, until it is unloaded
  // From when it left because one of these changed or it was idle, until it has loaded again.
  std::vector<std::filesystem::path> changed_files;
  std::optional<std::vector<FileStamp>> good_stamps;     // theirs, if it left with none changed
  std::optional<std::vector<FileStamp>> refused_stamps;  // theirs, when they last could not be used
};

class ModelTable {
 public:
  // An entry is removed only while it takes no memory.
  std::list<PooledModel>& models() { return models_; }
  const std::list<PooledModel>& models() const { return models_; }

  // Adds, updates and removes the models that are not named, after a scan.
  void merge(std::vector<ModelSource> found);

  // By an id, an alias, or a repository's name as the command line takes it, with or without
  // Ollama's tag `:latest`. Null if there is none.
  PooledModel* find(const std::string& name);

  // The same, but throws a 404 that lists the ids.
  PooledModel& at(const std::string& name);

  // As ModelPool::select.
  PooledModel& select(std::optional<ModelTask> task, const std::string& name);

 private:
  PooledModel* find_exactly(const std::string& name);
  PooledModel* find_by_reference(const hub::ModelReference& reference);
  void check_not_departed(const std::string& name) const;
  [[noreturn]] void fail(const std::string& complaint, std::optional<ModelTask> task = {}) const;

  std::list<PooledModel> models_;
  // The names of models that were listed once. They must not fall through to another model.
  std::set<std::string> departed_;
};

}  // namespace hf2q::server
