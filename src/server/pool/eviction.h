// Which models of a pool make room for another.
#pragma once

#include <list>
#include <vector>

#include "server/pool/model_table.h"

namespace hf2q::server {

// Loaded, and with no request in it.
bool is_idle(const PooledModel& model);

// The loaded models that must leave before `wanted` fits the budget, and none that could stay. Idle
// ones come first, the least recently used first. Busy ones follow in an order that stays the same
// while they are given no new request.
std::vector<PooledModel*> victims_for(const PooledModel& wanted, std::list<PooledModel>& models,
                                      std::optional<uint64_t> budget);

}  // namespace hf2q::server
