#include "server/pool/model_pool.h"

#include <algorithm>
#include <thread>

#include "base/error.h"
#include "base/json.h"
#include "base/log.h"
#include "base/strings.h"
#include "base/work_scope.h"
#include "server/http/socket.h"
#include "server/outages.h"
#include "server/pool/eviction.h"

namespace hf2q::server {
namespace {

namespace fs = std::filesystem;

// Nothing says when an engine's last cancelled request has gone, so a wait looks again.
constexpr std::chrono::milliseconds kLookAgain(50);

// Files that have not changed for this long count as written.
constexpr std::chrono::milliseconds kStillness(500);

HttpError no_room() {
  return {429, "the memory for that model is held by others that are busy", "models_busy"};
}

HttpError busy_with_old_file(const std::string& id) {
  return {429,
          fmt::format("a file of the model {} has changed, and the model reloads once its earlier "
                      "requests have ended",
                      json_quote(id)),
          "models_busy"};
}

HttpError load_failed(const std::string& id) {
  return {
      500,
      fmt::format("the model {} could not be loaded; the server's log says why", json_quote(id)),
      "model_load_failed", "model"};
}

bool has_failed(const PooledModel& model) { return model.loaded && model.loaded->has_failed(); }

// A model that was named on the command line outlives the deletion of its files.
bool is_outdated(const PooledModel& model) {
  const auto is_good = [&](const std::shared_ptr<const MappedFile>& file) {
    return file->is_current() ||
           (model.named && file->is_intact() && stamp_of(file->path()) == FileStamp());
  };
  return model.loaded && !std::ranges::all_of(model.loaded->files, is_good);
}

bool has_current_files(const ServedModel& model) {
  return std::ranges::all_of(model.files, &MappedFile::is_current);
}

bool is_being_renewed(const PooledModel& model) {
  return model.in_transit && !model.changed_files.empty();
}

bool are_idle(const std::vector<PooledModel*>& models) {
  return std::ranges::all_of(models, [](const PooledModel* model) { return is_idle(*model); });
}

std::vector<FileStamp> stamps_of(const std::vector<fs::path>& paths) {
  std::vector<FileStamp> stamps;
  stamps.reserve(paths.size());
  for (const fs::path& path : paths) stamps.push_back(stamp_of(path));
  return stamps;
}

bool is_known_unusable(const PooledModel& model) {
  return model.refused_stamps == stamps_of(model.changed_files);
}

// A copy that is under way would not load, or would load as a mixture of two models.
bool wait_until_written(const std::vector<fs::path>& paths, Deadline deadline) {
  do {
    throw_if_wait_cancelled();
    const std::vector<FileStamp> before = stamps_of(paths);
    std::this_thread::sleep_for(kStillness);
    if (stamps_of(paths) == before) return true;
  } while (Deadline::clock::now() < deadline);
  return false;
}

}  // namespace

ModelPool::ModelPool(ModelCatalog catalog, double wait_seconds)
    : catalog_(std::move(catalog)), wait_seconds_(wait_seconds) {}

void ModelPool::open() {
  std::vector<ModelSource> sources = catalog_.named();
  uint64_t bytes = 0;
  for (const ModelSource& source : sources) bytes += source.plan.bytes;
  if (bytes > budget().value_or(bytes)) {
    throw Error("the named models need {}, but --memory-budget is {}", format_bytes(bytes),
                format_bytes(*budget()));
  }
  for (ModelSource& source : sources) {
    auto loaded = std::make_unique<ServedModel>(source.plan.load());
    const std::lock_guard lock(mutex_);
    if (!source.id.empty()) source.aliases.push_back(std::exchange(loaded->id, source.id));
    while (table_.find(loaded->id)) loaded->id += "-2";
    source.id = loaded->id;
    for (const std::string& name : source.adapters) {
      if (name != source.id && std::ranges::count(source.aliases, name) == 0) continue;
      throw UsageError("--lora cannot name an adapter \"{}\", which is a name of its model", name);
    }
    source.plan.task = loaded->facts.task;
    source.plan.takes_images = loaded->images != nullptr;
    source.path = loaded->path;
    source.created = unix_time();
    table_.models().push_back({.source = std::move(source),
                               .named = true,
                               .loaded = std::move(loaded),
                               .activated_at = 1});
    ticks_ = 1;
  }
  rescan();
}

void ModelPool::rescan() {
  if (!catalog_.scan) return;
  const UngovernedScope for_all_requests;
  unload_idle();
  const std::lock_guard scanning(scan_mutex_);
  std::vector<ModelSource> sources = catalog_.scan();
  const std::lock_guard lock(mutex_);
  table_.merge(std::move(sources));
}

void ModelPool::unload_idle() {
  Lock lock(mutex_);
  for (PooledModel& model : table_.models()) {
    if (!in_transit_ && is_idle(model) && (is_outdated(model) || seconds_left(model) <= 0)) {
      unload(model, lock);
    }
  }
}

void ModelPool::keep_for(const std::string& id, double seconds) {
  const std::lock_guard lock(mutex_);
  if (PooledModel& model = table_.at(id); model.loaded) model.idle_seconds = seconds;
}

double ModelPool::seconds_left(const PooledModel& model) const {
  // One that has outlived its files could not come back.
  const bool can_return = !model.source.loads_once && has_current_files(*model.loaded);
  const double seconds = model.idle_seconds.value_or(catalog_.idle_seconds);
  if (!can_return || seconds >= kForever) return kForever;
  const std::chrono::duration<double> idle = AwakeClock::now() - model.idle_since;
  return seconds - (model.leases > 0 ? 0 : idle.count());
}

std::string ModelPool::select(std::optional<ModelTask> task, const std::string& name) {
  rescan_for(name);
  const std::lock_guard lock(mutex_);
  return table_.select(task, name).source.id;
}

std::string ModelPool::select_exactly(std::optional<ModelTask> task, const std::string& name) {
  if (name.empty()) return select(task, name);
  rescan_for(name);
  const std::lock_guard lock(mutex_);
  const ModelSource& source = table_.at(name).source;
  if (task && source.plan.task != task) {
    throw HttpError(
        400,
        fmt::format("the model {} is for {}, and this route needs one for {}",
                    json_quote(source.id), task_name(source.plan.task), task_name(*task)),
        "model_not_found", "model");
  }
  return source.id;
}

bool ModelPool::answers_to(const std::string& id, const std::string& name) {
  const std::lock_guard lock(mutex_);
  const PooledModel* model = table_.find(name);
  return model && model->source.id == id;
}

void ModelPool::rescan_for(const std::string& name) {
  Lock lock(mutex_);
  if (!catalog_.scan || name.empty() || table_.find(name)) return;
  lock.unlock();
  rescan();
}

std::string ModelPool::identify(const std::string& name) {
  rescan();
  const std::lock_guard lock(mutex_);
  return table_.at(name).source.id;
}

ModelLease ModelPool::lease(const std::string& id) {
  std::vector<std::string> evicted;
  return lease(id, evicted);
}

std::vector<std::string> ModelPool::evictions_for(const std::string& id) {
  const std::lock_guard lock(mutex_);
  check_fits(table_.at(id));
  const Models victims = victims_for(table_.at(id), table_.models(), budget());
  if (!are_idle(victims)) throw no_room();
  std::vector<std::string> ids;
  for (const PooledModel* victim : victims) ids.push_back(victim->source.id);
  return ids;
}

std::vector<std::string> ModelPool::activate(const std::string& id) {
  std::vector<std::string> evicted;
  const ModelLease held = lease(id, evicted);
  const std::lock_guard lock(mutex_);
  table_.at(id).activated_at = ++ticks_;
  return evicted;
}

void ModelPool::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void ModelPool::for_each(FunctionRef<void(const PooledModel&)> visit) const {
  const std::lock_guard lock(mutex_);
  for (const PooledModel& model : table_.models()) visit(model);
}

bool ModelPool::healthy() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::none_of(table_.models(), has_failed);
}

bool ModelPool::has_lost_every_model() const {
  const std::lock_guard lock(mutex_);
  return !catalog_.scan && std::ranges::all_of(table_.models(), is_known_unusable);
}

uint64_t ModelPool::bytes_in_use() const {
  uint64_t bytes = 0;
  for_each([&](const PooledModel& model) {
    if (model.takes_memory()) bytes += model.source.plan.bytes;
  });
  return bytes;
}

// A file may change again while its request waits in line.
ModelLease ModelPool::lease(const std::string& id, std::vector<std::string>& evicted) {
  constexpr int kAttempts = 3;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    refresh(id);
    ModelLease held = wait_in_line(id, evicted);
    const std::lock_guard lock(mutex_);
    if (!is_outdated(table_.at(id))) return held;
  }
  throw model_changed(id);
}

// Unloads the model if it is outdated. If it is then not loaded, looks at its files afresh.
void ModelPool::refresh(const std::string& id) {
  const Deadline deadline = seconds_from_now(wait_seconds_);
  Lock lock(mutex_);
  while (is_outdated(table_.at(id)) || is_being_renewed(table_.at(id))) {
    check_can_wait();
    if (!in_transit_ && is_idle(table_.at(id))) {
      unload(table_.at(id), lock);
    } else if (!in_transit_ && Deadline::clock::now() >= deadline) {
      throw busy_with_old_file(id);
    } else {
      pause(lock);
    }
  }
  const PooledModel& model = table_.at(id);
  if (model.loaded) return;
  const bool is_settled =
      is_known_unusable(model) || model.good_stamps == stamps_of(model.changed_files);
  const auto written = is_settled ? std::vector<fs::path>() : model.changed_files;
  const fs::path path = model.source.path;
  lock.unlock();

  if (!written.empty() && !wait_until_written(written, seconds_from_now(wait_seconds_))) {
    throw model_changed(id);
  }
  if (stamp_of(path) == FileStamp()) rescan();
  replan(id);
}

void ModelPool::replan(const std::string& id) {
  const std::lock_guard scanning(scan_mutex_);
  Lock lock(mutex_);
  const std::function<LoadPlan()> make_plan = table_.at(id).source.replan;
  if (!make_plan) return;
  lock.unlock();
  LoadPlan plan;
  try {
    plan = make_plan();
  } catch (const std::exception& error) {
    log::error("cannot load {}: {}", id, error.what());
    throw load_failed(id);
  }
  lock.lock();
  PooledModel& model = table_.at(id);
  if (!model.takes_memory()) model.source.plan = std::move(plan);
}

ModelLease ModelPool::wait_in_line(const std::string& id, std::vector<std::string>& evicted) {
  Lock lock(mutex_);
  const auto waiter = line_.insert(line_.end(), {.id = id, .arrived_at = ++ticks_});
  try {
    while (!waiter->granted) take_turn(*waiter, evicted, lock);
  } catch (...) {
    line_.erase(waiter);
    changed_.notify_all();
    throw;
  }
  PooledModel& model = *waiter->granted;
  line_.erase(waiter);
  lock.unlock();
  return {model.loaded.get(), [this, &model](const ServedModel*) {
            const std::lock_guard ending(mutex_);
            --model.leases;
            model.used_at = ++ticks_;
            model.idle_since = AwakeClock::now();
            changed_.notify_all();
          }};
}

// A model that evicts nothing may load out of turn.
void ModelPool::take_turn(Waiter& waiter, std::vector<std::string>& evicted, Lock& lock) {
  PooledModel& model = table_.at(waiter.id);
  if (model.loaded && !is_held_back(waiter, model)) return grant(waiter, model);
  check_can_wait();
  if (model.loaded || in_transit_) return pause(lock);

  check_fits(model);
  const Models victims = victims_for(model, table_.models(), budget());
  if (!victims.empty() && first_switch()->id != waiter.id) return pause(lock);
  if (are_idle(victims)) {
    for (const PooledModel* victim : victims) evicted.push_back(victim->source.id);
    return load(model, victims, lock);
  }
  if (!waiter.first_since) waiter.first_since = AwakeClock::now();
  if (*waiter.first_since <= seconds_from_now(-wait_seconds_)) throw no_room();
  pause(lock);
}

const ModelPool::Waiter* ModelPool::first_switch() {
  for (const Waiter& waiter : line_) {
    const PooledModel* model = table_.find(waiter.id);
    if (model && !model->takes_memory()) return &waiter;
  }
  return nullptr;
}

// A victim may be in one long request. So a switch that has used half its time takes any model.
bool ModelPool::is_held_back(const Waiter& waiter, const PooledModel& model) {
  const Waiter* first = first_switch();
  if (!first || first->arrived_at > waiter.arrived_at) return false;
  if (first->first_since && *first->first_since <= seconds_from_now(-wait_seconds_ / 2))
    return true;
  const Models victims = victims_for(table_.at(first->id), table_.models(), budget());
  return std::ranges::find(victims, &model) != victims.end();
}

void ModelPool::grant(Waiter& waiter, PooledModel& model) {
  waiter.granted = &model;
  ++model.leases;
  model.leased_at = model.used_at = ++ticks_;
}

void ModelPool::check_fits(const PooledModel& model) const {
  if (!budget() || model.source.plan.bytes <= *budget()) return;
  throw HttpError(400,
                  fmt::format("that model needs {}, but --memory-budget is {}",
                              format_bytes(model.source.plan.bytes), format_bytes(*budget())),
                  "model_too_large", "model");
}

void ModelPool::check_can_wait() const {
  if (closed_) throw shutting_down();
  if (std::ranges::any_of(table_.models(), has_failed)) throw device_failed();
  throw_if_wait_cancelled();
}

void ModelPool::pause(Lock& lock) { changed_.wait_for(lock, kLookAgain); }

// Gives up the lock for the slow parts.
void ModelPool::load(PooledModel& model, const Models& victims, Lock& lock) {
  std::vector<std::unique_ptr<ServedModel>> leaving;
  for (PooledModel* victim : victims) {
    leaving.push_back(std::move(victim->loaded));
    victim->idle_seconds.reset();
  }
  in_transit_ = model.in_transit = true;
  const ModelSource source = model.source;
  const std::vector<FileStamp> stamps = stamps_of(model.changed_files);
  lock.unlock();

  for (const auto& victim : leaving) log::info("unloading {}", victim->id);
  leaving.clear();
  std::unique_ptr<ServedModel> loaded;
  bool is_files_fault = false;
  try {
    log::info("loading {}", source.id);
    const UngovernedScope for_all_its_requests;
    loaded = std::make_unique<ServedModel>(source.plan.load());
    loaded->id = source.id;
  } catch (const std::exception& error) {
    log::error("cannot load {}: {}", source.id, error.what());
    is_files_fault = dynamic_cast<const InputError*>(&error) != nullptr;
  }

  lock.lock();
  model.loaded = std::move(loaded);
  in_transit_ = model.in_transit = false;
  changed_.notify_all();
  model.refused_stamps = is_files_fault ? std::optional(stamps) : std::nullopt;
  if (!model.loaded) throw load_failed(source.id);
  model.changed_files.clear();
  model.source.plan.task = model.loaded->facts.task;
  model.source.plan.takes_images = model.loaded->images != nullptr;
  for (Waiter& waiter : line_) {
    if (waiter.id == source.id) grant(waiter, model);
  }
}

// Likewise.
void ModelPool::unload(PooledModel& model, Lock& lock) {
  std::unique_ptr<ServedModel> leaving = std::move(model.loaded);
  for (const auto& file : leaving->files) model.changed_files.push_back(file->path());
  const bool is_unchanged = has_current_files(*leaving);
  model.good_stamps = is_unchanged ? std::optional(stamps_of(model.changed_files)) : std::nullopt;
  model.idle_seconds.reset();
  in_transit_ = model.in_transit = true;
  lock.unlock();

  if (is_unchanged) log::info("unloading {}, which is idle", leaving->id);
  for (const auto& file : leaving->files) {
    if (file->is_current()) continue;
    log::warning("unloading {}, since {} has changed", leaving->id, file->path().string());
  }
  leaving.reset();

  lock.lock();
  in_transit_ = model.in_transit = false;
  changed_.notify_all();
}

}  // namespace hf2q::server
