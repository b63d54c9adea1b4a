// Which of a server's models are in memory, and whose turn it is. Safe to use from any thread.
//
// - The models in memory stay within the budget. Idle ones leave for another, and only once that is
//   known to make enough room. A busy or failed one never leaves.
// - Switches are served in order. The first holds back later requests for the models that it must
//   evict, so those fall idle. A model that has loaded takes every request that waited for it.
// - A model whose files have changed gets no new request. It leaves once it is idle, and loads
//   again for the next.
// - A model that has been idle for its set time leaves too, and likewise loads again.
// - One model loads at a time, on the thread that wants it. The others keep serving meanwhile.
#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/awake_clock.h"
#include "base/function_ref.h"
#include "server/pool/model_table.h"

namespace hf2q::server {

// While any copy lives, the model stays in memory. The pool must outlive it.
using ModelLease = std::shared_ptr<const ServedModel>;

class ModelPool {
 public:
  // A load waits up to `wait_seconds` for busy models to fall idle.
  ModelPool(ModelCatalog catalog, double wait_seconds);

  // Loads the named models, and looks for the others. Call once, before anything else.
  void open();

  // Picks up files that have come and gone.
  void rescan();

  // Unloads the idle models whose files have changed, or whose time is up.
  void unload_idle();

  // If the model is in memory, it leaves once it has been idle for so long.
  void keep_for(const std::string& id, double seconds);

  // Until the model leaves, if no request comes. For `for_each`'s visitor.
  double seconds_left(const PooledModel& model) const;

  // The id of the model that a request for `name` reaches, among those for a task. Where there is
  // only one, any name reaches it but that of a model that has gone; an empty name reaches the one
  // last activated or named. With no task, a name may pick any model, and else generators are
  // preferred. Throws a 404, or a 400 if no model is for the task.
  std::string select(std::optional<ModelTask> task, const std::string& name);

  // The same, but a name must be the model's own. Throws a 400 if that is for another task.
  std::string select_exactly(std::optional<ModelTask> task, const std::string& name);

  // Whether `name` is one of that model's own.
  bool answers_to(const std::string& id, const std::string& name);

  // The id of the model that has this name. Throws a 404.
  std::string identify(const std::string& name);

  // Loads the model if it must. Throws an HttpError if that fails, or if there is no room.
  ModelLease lease(const std::string& id);

  // The models that `lease` would now evict. Throws the HttpError that it would if there is no
  // room.
  std::vector<std::string> evictions_for(const std::string& id);

  // As `lease`, and requests that name no model reach this one from now on. Returns what left.
  std::vector<std::string> activate(const std::string& id);

  // Ends every wait with an error.
  void close();

  // `visit` runs under the pool's lock, which no load or step holds, and must not call the pool.
  void for_each(FunctionRef<void(const PooledModel&)> visit) const;

  // False once any model has failed or hung: they share a device.
  bool healthy() const;

  // Whether every model has changed into files that cannot be loaded, and not changed since.
  bool has_lost_every_model() const;

  const ModelCatalog& catalog() const { return catalog_; }
  std::optional<uint64_t> budget() const { return catalog_.budget; }
  uint64_t bytes_in_use() const;

 private:
  using Models = std::vector<PooledModel*>;
  using Lock = std::unique_lock<std::mutex>;

  struct Waiter {
    std::string id;
    uint64_t arrived_at = 0;
    std::optional<AwakeClock::time_point> first_since;  // when its switch became the first
    PooledModel* granted = nullptr;
  };

  ModelLease lease(const std::string& id, std::vector<std::string>& evicted);
  void rescan_for(const std::string& name);
  void refresh(const std::string& id);
  void replan(const std::string& id);
  ModelLease wait_in_line(const std::string& id, std::vector<std::string>& evicted);
  void take_turn(Waiter& waiter, std::vector<std::string>& evicted, Lock& lock);
  const Waiter* first_switch();
  bool is_held_back(const Waiter& waiter, const PooledModel& model);
  void grant(Waiter& waiter, PooledModel& model);
  void check_fits(const PooledModel& model) const;
  void check_can_wait() const;
  void pause(Lock& lock);
  void load(PooledModel& model, const Models& victims, Lock& lock);
  void unload(PooledModel& model, Lock& lock);

  const ModelCatalog catalog_;
  const double wait_seconds_;
  std::mutex scan_mutex_;  // taken before the other

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  ModelTable table_;
  std::list<Waiter> line_;  // in order of arrival
  uint64_t ticks_ = 0;
  bool in_transit_ = false;  // any model
  bool closed_ = false;
};

}  // namespace hf2q::server
