#include "server/pool/eviction.h"

#include <algorithm>

namespace hf2q::server {

// A cancelled request stays in its engine for a step after its lease has ended.
bool is_idle(const PooledModel& model) {
  if (!model.loaded || model.leases > 0 || model.loaded->has_failed()) return false;
  const EngineStatistics now = model.loaded->statistics();
  return now.running + now.waiting == 0;
}

std::vector<PooledModel*> victims_for(const PooledModel& wanted, std::list<PooledModel>& models,
                                      std::optional<uint64_t> budget) {
  if (wanted.takes_memory() || !budget) return {};
  uint64_t needed = wanted.source.plan.bytes;
  std::vector<std::pair<std::pair<bool, uint64_t>, PooledModel*>> ranked;
  for (PooledModel& model : models) {
    if (model.takes_memory()) needed += model.source.plan.bytes;
    if (!model.loaded) continue;
    const bool busy = !is_idle(model);
    ranked.push_back({{busy, busy ? model.leased_at : model.used_at}, &model});
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });

  std::vector<PooledModel*> victims;
  for (const auto& [rank, model] : ranked) {
    if (needed <= *budget) break;
    victims.push_back(model);
    needed -= model->source.plan.bytes;
  }
  for (size_t i = victims.size(); i-- > 0;) {
    if (needed + victims[i]->source.plan.bytes > *budget) continue;
    needed += victims[i]->source.plan.bytes;
    victims.erase(victims.begin() + static_cast<ptrdiff_t>(i));
  }
  return victims;
}

}  // namespace hf2q::server
