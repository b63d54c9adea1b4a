// The models that a server can serve, and which of them are in memory. Safe to use from any thread.
//
// - A name is only ever a key of this table: never a path, and never a download.
// - The models in memory stay within the budget. Idle ones leave for another, least recently used
//   first, and only once that is known to make enough room. A busy or failed one never leaves.
// - One model loads at a time, on the thread that wants it. The others keep serving meanwhile.
#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "server/model_catalog.h"
#include "server/served_model.h"

namespace hf2q::server {

// While any copy lives, the model stays in memory. The pool must outlive it.
using ModelLease = std::shared_ptr<const ServedModel>;

// As in "embedding".
std::string_view task_name(ModelTask task);

struct PooledModel {
  bool answers_to(std::string_view name) const;

  ModelSource source;
  bool named = false;                   // on the command line
  std::unique_ptr<ServedModel> loaded;  // null while it is not in memory
  bool loading = false;
  int leases = 0;
  // Ticks of the pool's counter; 0 is never.
  uint64_t used_at = 0;
  uint64_t activated_at = 0;
};

class ModelPool {
 public:
  // A load waits up to `wait_seconds` for busy models to fall idle.
  ModelPool(ModelCatalog catalog, double wait_seconds);

  // Loads the named models, and looks for the others. Call once, before anything else.
  void open();

  // Picks up files that have come and gone.
  void rescan();

  // The id of the model that a request for `name` reaches, among those for a task. Where there is
  // only one, any name reaches it; an empty name reaches the one last activated or named. With no
  // task, a name may pick any model, and else generators are preferred. Throws a 404, or a 400 if
  // no model is for the task.
  std::string select(std::optional<ModelTask> task, const std::string& name);

  // The id of the model with exactly this name. Throws a 404.
  std::string identify(const std::string& name);

  // Loads the model if it must. Throws an HttpError if that fails, or if there is no room.
  ModelLease lease(const std::string& id);

  // The models that `lease` would now evict. Throws the HttpError that it would if there is no
  // room.
  std::vector<std::string> evictions_for(const std::string& id);

  // As `lease`, and requests that name no model reach this one from now on. Returns what left.
  std::vector<std::string> activate(const std::string& id);

  // Ends every wait for room with an error.
  void close();

  // `visit` runs under the pool's lock, which no load or step holds, and must not call the pool.
  void for_each(FunctionRef<void(const PooledModel&)> visit) const;

  // False once any model has failed or hung: they share a device.
  bool healthy() const;

  std::optional<uint64_t> budget() const { return catalog_.budget; }
  uint64_t bytes_in_use() const;

 private:
  using Models = std::vector<PooledModel*>;

  PooledModel* find(std::string_view name);
  PooledModel& with_id(const std::string& id);
  PooledModel* choose(std::optional<ModelTask> task, const std::string& name);
  Models for_task(ModelTask task);
  std::optional<Models> victims_for(const PooledModel& wanted);
  ModelLease lease(const std::string& id, std::vector<std::string>& evicted);
  void load(PooledModel& model, const Models& victims, std::unique_lock<std::mutex>& lock);

  const ModelCatalog catalog_;
  const double wait_seconds_;
  std::mutex scan_mutex_;  // taken before the other

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::list<PooledModel> models_;  // an entry is removed only while it is not loaded or loading
  uint64_t ticks_ = 0;
  bool loading_ = false;
  bool closed_ = false;
};

}  // namespace hf2q::server
