#include "server/pool/model_table.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "hub/gguf_names.h"
#include "server/http/error.h"

namespace hf2q::server {
namespace {

constexpr size_t kMaxListedIds = 50;

bool has_alias(const ModelSource& source, const std::string& name) {
  return std::find(source.aliases.begin(), source.aliases.end(), name) != source.aliases.end();
}

bool is_same_model(const ModelSource& a, const ModelSource& b) {
  std::error_code missing;
  return a.plan.task == b.plan.task && std::filesystem::equivalent(a.path, b.path, missing);
}

std::optional<hub::ModelReference> as_reference(const std::string& name) {
  try {
    return hub::parse_model_reference(name);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// As the store spells its ids.
std::string spell(const hub::ModelReference& reference) {
  std::string name = reference.repo;
  if (reference.revision != hub::ModelReference().revision) name += "@" + reference.revision;
  return reference.quant.empty() ? name : name + ":" + reference.quant;
}

bool is_meant_by(const ModelSource& source, const hub::ModelReference& reference) {
  const std::string repo = ascii_lower(reference.repo);
  if (!reference.file.empty()) return source.origin == reference;
  if (!source.origin) {
    return reference.revision == hub::ModelReference().revision &&
           ascii_lower(source.id) == repo + "-" + reference.quant;
  }
  return ascii_lower(source.origin->repo) == repo &&
         source.origin->revision == reference.revision &&
         (reference.quant.empty() || hub::names_quant(source.path.string(), reference.quant));
}

}  // namespace

std::string_view task_name(ModelTask task) {
  constexpr std::array<std::string_view, 3> kNames = {"generation", "embedding", "reranking"};
  return kNames.at(static_cast<size_t>(task));
}

void ModelTable::merge(std::vector<ModelSource> found) {
  const auto is_settled = [](const PooledModel& model) {
    return model.named || model.takes_memory();
  };
  models_.remove_if([&](const PooledModel& model) {
    const auto has_its_id = [&](const ModelSource& each) { return each.id == model.source.id; };
    if (is_settled(model) || std::any_of(found.begin(), found.end(), has_its_id)) return false;
    // A scan leaves out a file that is still being written.
    if (!model.changed_files.empty() && stamp_of(model.source.path) != FileStamp()) return false;
    departed_.insert(model.source.id);
    departed_.insert(model.source.aliases.begin(), model.source.aliases.end());
    if (model.source.origin) departed_.insert(model.source.origin->repo);
    return true;
  });
  for (ModelSource& source : found) {
    const auto twin = std::find_if(models_.begin(), models_.end(), [&](const PooledModel& model) {
      return model.source.id == source.id || (model.named && is_same_model(model.source, source));
    });
    if (twin == models_.end()) {
      models_.push_back({.source = std::move(source)});
    } else if (!is_settled(*twin)) {
      twin->source = std::move(source);
    } else if (twin->source.id != source.id && !has_alias(twin->source, source.id)) {
      twin->source.aliases.push_back(source.id);
    }
  }
}

PooledModel* ModelTable::find(const std::string& name) {
  if (PooledModel* model = find_exactly(name)) return model;
  const std::string bare = without_default_tag(name);
  if (PooledModel* model = find_exactly(bare)) return model;
  const std::optional<hub::ModelReference> reference = as_reference(bare);
  return reference ? find_by_reference(*reference) : nullptr;
}

PooledModel& ModelTable::at(const std::string& name) {
  if (PooledModel* model = find(name)) return *model;
  check_not_departed(name);
  fail("that model was not found");
}

PooledModel& ModelTable::select(std::optional<ModelTask> task, const std::string& name) {
  PooledModel* named = find(name);
  if (named && (!task || named->source.plan.task == task)) return *named;
  if (!named) check_not_departed(name);
  if (!task && models_.size() == 1) return models_.front();

  const ModelTask wanted = task.value_or(ModelTask::kGenerate);
  std::vector<PooledModel*> able;
  for (PooledModel& model : models_) {
    if (model.source.plan.task == wanted) able.push_back(&model);
  }
  if (able.empty()) {
    throw HttpError(
        400,
        fmt::format("this route needs a model for {}, and the server has none", task_name(wanted)),
        "model_not_found", "model");
  }
  // With adapters there are several names, and a misspelt one must not reach the base model.
  if (able.size() == 1 && (name.empty() || able.front()->source.adapters.empty()))
    return *able.front();
  if (!name.empty()) fail(fmt::format("no model for {} has that id", task_name(wanted)), task);
  PooledModel* active = std::ranges::max(able, {}, &PooledModel::activated_at);
  if (active->activated_at == 0) {
    fail("this server has several models, so name one as `model`", task);
  }
  return *active;
}

// An id beats another model's alias.
PooledModel* ModelTable::find_exactly(const std::string& name) {
  PooledModel* found = nullptr;
  for (PooledModel& model : models_) {
    if (model.source.id == name || model.source.has_adapter(name)) return &model;
    if (!found && has_alias(model.source, name)) found = &model;
  }
  return found;
}

// A reference that could mean several models reaches none.
PooledModel* ModelTable::find_by_reference(const hub::ModelReference& reference) {
  PooledModel* found = reference.file.empty() ? find_exactly(spell(reference)) : nullptr;
  if (found) return found;
  for (PooledModel& model : models_) {
    if (is_meant_by(model.source, reference) && std::exchange(found, &model)) return nullptr;
  }
  return found;
}

void ModelTable::check_not_departed(const std::string& name) const {
  const std::optional<hub::ModelReference> reference = as_reference(name);
  if (departed_.contains(name) || departed_.contains(without_default_tag(name)) ||
      (reference &&
       (departed_.contains(spell(*reference)) || departed_.contains(reference->repo)))) {
    fail(fmt::format("the file of the model {} has gone, or can no longer be served",
                     json_quote(name)));
  }
}

void ModelTable::fail(const std::string& complaint, std::optional<ModelTask> task) const {
  std::vector<std::string> ids;
  for (const PooledModel& model : models_) {
    if (task && model.source.plan.task != task) continue;
    ids.push_back(json_quote(model.source.id));
    for (const std::string& adapter : model.source.adapters) ids.push_back(json_quote(adapter));
  }
  if (ids.size() > kMaxListedIds) {
    ids.resize(kMaxListedIds);
    ids.emplace_back("and more, which GET /v1/models lists");
  }
  throw HttpError(
      404, fmt::format("{}; the server has {}", complaint, ids.empty() ? "none" : join(ids, ", ")),
      "model_not_found", "model");
}

}  // namespace hf2q::server
