#include "server/model_pool.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/log.h"
#include "base/strings.h"
#include "server/http/error.h"
#include "server/http/socket.h"
#include "server/outages.h"

namespace hf2q::server {
namespace {

HttpError not_found(const std::string& message) {
  return {404, message + "; GET /v1/models lists them", "model_not_found", "model"};
}

HttpError no_room() {
  return {429, "the memory for that model is held by others that are busy", "models_busy"};
}

bool has_failed(const PooledModel& model) { return model.loaded && !model.loaded->healthy(); }

// A cancelled request stays in its engine for a step after its lease has ended.
bool can_leave(const PooledModel& model) {
  if (!model.loaded || model.leases > 0 || has_failed(model)) return false;
  const EngineStatistics now = model.loaded->statistics();
  return now.running + now.waiting == 0;
}

bool is_same_model(const ModelSource& a, const ModelSource& b) {
  std::error_code missing;
  return a.task == b.task && std::filesystem::equivalent(a.path, b.path, missing);
}

}  // namespace

std::string_view task_name(ModelTask task) {
  constexpr std::array<std::string_view, 3> kNames = {"generation", "embedding", "reranking"};
  return kNames.at(static_cast<size_t>(task));
}

bool PooledModel::answers_to(std::string_view name) const {
  return source.id == name || std::count(source.aliases.begin(), source.aliases.end(), name) > 0;
}

ModelPool::ModelPool(ModelCatalog catalog, double wait_seconds)
    : catalog_(std::move(catalog)), wait_seconds_(wait_seconds) {}

void ModelPool::open() {
  std::vector<ModelSource> sources = catalog_.named();
  uint64_t bytes = 0;
  for (const ModelSource& source : sources) bytes += source.bytes;
  if (bytes > budget().value_or(bytes)) {
    throw Error("the named models need {}, but --memory-budget is {}", format_bytes(bytes),
                format_bytes(*budget()));
  }
  for (ModelSource& source : sources) {
    auto loaded = std::make_unique<ServedModel>(source.load());
    const std::lock_guard lock(mutex_);
    while (find(loaded->id)) loaded->id += "-2";
    source.id = loaded->id;
    source.task = loaded->facts.task;
    source.path = loaded->path;
    source.created = unix_time();
    models_.push_back({.source = std::move(source),
                       .named = true,
                       .loaded = std::move(loaded),
                       .activated_at = 1});
    ticks_ = 1;
  }
  rescan();
}

void ModelPool::rescan() {
  if (!catalog_.scan) return;
  const std::lock_guard scanning(scan_mutex_);
  std::vector<ModelSource> sources = catalog_.scan();
  const std::lock_guard lock(mutex_);
  const auto is_settled = [](const PooledModel& model) {
    return model.named || model.loaded || model.loading;
  };
  models_.remove_if([&](const PooledModel& model) {
    const auto has_its_id = [&](const ModelSource& each) { return each.id == model.source.id; };
    return !is_settled(model) && std::none_of(sources.begin(), sources.end(), has_its_id);
  });
  for (ModelSource& source : sources) {
    const auto twin = std::find_if(models_.begin(), models_.end(), [&](const PooledModel& model) {
      return model.source.id == source.id || (model.named && is_same_model(model.source, source));
    });
    if (twin == models_.end()) {
      models_.push_back({.source = std::move(source)});
    } else if (!is_settled(*twin)) {
      twin->source = std::move(source);
    } else if (!twin->answers_to(source.id)) {
      twin->source.aliases.push_back(source.id);
    }
  }
}

std::string ModelPool::select(std::optional<ModelTask> task, const std::string& name) {
  std::unique_lock lock(mutex_);
  if (catalog_.scan && !name.empty() && !find(name)) {
    lock.unlock();
    rescan();
    lock.lock();
  }
  if (const PooledModel* model = choose(task, name)) return model->source.id;
  const std::string_view work = task_name(task.value_or(ModelTask::kGenerate));
  if (for_task(task.value_or(ModelTask::kGenerate)).empty()) {
    throw HttpError(400,
                    fmt::format("this route needs a model for {}, and the server has none", work),
                    "model_not_found", "model");
  }
  if (name.empty()) throw not_found("this server has several models, so name one as `model`");
  throw not_found(fmt::format("no model for {} has that id", work));
}

std::string ModelPool::identify(const std::string& name) {
  rescan();
  const std::lock_guard lock(mutex_);
  return with_id(name).source.id;
}

ModelLease ModelPool::lease(const std::string& id) {
  std::vector<std::string> evicted;
  return lease(id, evicted);
}

std::vector<std::string> ModelPool::evictions_for(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const std::optional<Models> victims = victims_for(with_id(id));
  if (!victims) throw no_room();
  std::vector<std::string> ids;
  for (const PooledModel* victim : *victims) ids.push_back(victim->source.id);
  return ids;
}

std::vector<std::string> ModelPool::activate(const std::string& id) {
  std::vector<std::string> evicted;
  const ModelLease held = lease(id, evicted);
  const std::lock_guard lock(mutex_);
  with_id(id).activated_at = ++ticks_;
  return evicted;
}

void ModelPool::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void ModelPool::for_each(FunctionRef<void(const PooledModel&)> visit) const {
  const std::lock_guard lock(mutex_);
  for (const PooledModel& model : models_) visit(model);
}

bool ModelPool::healthy() const {
  const std::lock_guard lock(mutex_);
  return std::none_of(models_.begin(), models_.end(), has_failed);
}

uint64_t ModelPool::bytes_in_use() const {
  uint64_t bytes = 0;
  for_each([&](const PooledModel& model) {
    if (model.loaded || model.loading) bytes += model.source.bytes;
  });
  return bytes;
}

// An id beats another model's alias.
PooledModel* ModelPool::find(std::string_view name) {
  PooledModel* found = nullptr;
  for (PooledModel& model : models_) {
    if (model.source.id == name) return &model;
    if (!found && model.answers_to(name)) found = &model;
  }
  return found;
}

PooledModel& ModelPool::with_id(const std::string& id) {
  if (PooledModel* model = find(id)) return *model;
  throw not_found("no model has that id");
}

ModelPool::Models ModelPool::for_task(ModelTask task) {
  Models models;
  for (PooledModel& model : models_) {
    if (model.source.task == task) models.push_back(&model);
  }
  return models;
}

PooledModel* ModelPool::choose(std::optional<ModelTask> task, const std::string& name) {
  PooledModel* named = find(name);
  if (named && named->source.task == task.value_or(named->source.task)) return named;
  if (!task && models_.size() == 1) return &models_.front();
  const Models able = for_task(task.value_or(ModelTask::kGenerate));
  if (able.size() == 1) return able.front();
  if (!name.empty()) return nullptr;
  PooledModel* active = nullptr;
  for (PooledModel* model : able) {
    if (model->activated_at > (active ? active->activated_at : 0)) active = model;
  }
  return active;
}

// Nothing, if even all the idle models would leave too little room.
std::optional<ModelPool::Models> ModelPool::victims_for(const PooledModel& wanted) {
  if (wanted.loaded || wanted.loading || !budget()) return Models();
  if (wanted.source.bytes > *budget()) {
    throw HttpError(400,
                    fmt::format("that model needs {}, but --memory-budget is {}",
                                format_bytes(wanted.source.bytes), format_bytes(*budget())),
                    "model_too_large", "model");
  }
  uint64_t needed = wanted.source.bytes;
  Models idle;
  for (PooledModel& model : models_) {
    if (model.loaded || model.loading) needed += model.source.bytes;
    if (can_leave(model)) idle.push_back(&model);
  }
  std::stable_sort(idle.begin(), idle.end(), [](const PooledModel* a, const PooledModel* b) {
    return a->used_at < b->used_at;
  });
  Models victims;
  for (size_t next = 0; needed > *budget(); ++next) {
    if (next == idle.size()) return std::nullopt;
    victims.push_back(idle[next]);
    needed -= idle[next]->source.bytes;
  }
  return victims;
}

ModelLease ModelPool::lease(const std::string& id, std::vector<std::string>& evicted) {
  // An engine does not say when its last cancelled request has gone, so the wait looks again.
  constexpr double kLookAgainSeconds = 0.05;
  const Deadline deadline = seconds_from_now(wait_seconds_);
  std::unique_lock lock(mutex_);
  while (!with_id(id).loaded) {
    if (closed_) throw shutting_down();
    if (std::any_of(models_.begin(), models_.end(), has_failed)) throw device_failed();
    if (!loading_) {
      if (const std::optional<Models> victims = victims_for(with_id(id))) {
        for (const PooledModel* victim : *victims) evicted.push_back(victim->source.id);
        load(with_id(id), *victims, lock);
        break;
      }
      if (Deadline::clock::now() >= deadline) throw no_room();
    }
    changed_.wait_until(lock, seconds_from_now(kLookAgainSeconds));
  }
  PooledModel& model = with_id(id);
  ++model.leases;
  model.used_at = ++ticks_;
  lock.unlock();
  return {model.loaded.get(), [this, &model](const ServedModel*) {
            const std::lock_guard ending(mutex_);
            --model.leases;
            model.used_at = ++ticks_;
            changed_.notify_all();
          }};
}

// Gives up the lock for the slow parts.
void ModelPool::load(PooledModel& model, const Models& victims,
                     std::unique_lock<std::mutex>& lock) {
  std::vector<std::unique_ptr<ServedModel>> leaving;
  for (PooledModel* victim : victims) leaving.push_back(std::move(victim->loaded));
  loading_ = model.loading = true;
  const ModelSource source = model.source;
  lock.unlock();

  for (const auto& victim : leaving) log::info("unloading {}", victim->id);
  leaving.clear();
  std::unique_ptr<ServedModel> loaded;
  try {
    log::info("loading {}", source.id);
    loaded = std::make_unique<ServedModel>(source.load());
    loaded->id = source.id;
  } catch (const std::exception& error) {
    log::error("cannot load {}: {}", source.id, error.what());
  }

  lock.lock();
  model.loaded = std::move(loaded);
  loading_ = model.loading = false;
  changed_.notify_all();
  if (!model.loaded) {
    throw HttpError(500, "the model could not be loaded; the server's log says why",
                    "model_load_failed", "model");
  }
}

}  // namespace hf2q::server
