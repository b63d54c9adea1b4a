#include "engine/speculation/drafter.h"

#include <algorithm>

namespace hf2q {

bool DrafterNeeds::are_met_by(const Graph& model) const {
  const bool has_taps = tapped_width == 0 || (model.features.width == tapped_width &&
                                              model.features.domain == Domain::kTokens);
  const bool has_pages = std::ranges::all_of(state.groups, [&](const Retention& group) {
    return std::ranges::count(model.state.groups, group) > 0;
  });
  return has_taps && has_pages && (state.recurrent.empty() || !model.state.recurrent.empty());
}

StateLayout DrafterNeeds::added_to(StateLayout model) const {
  for (const PagedState& rows : state.rows) model.add(rows.spec);
  for (const Recurrent& slot : state.recurrent) model.add_recurrent(slot.size);
  return model;
}

}  // namespace hf2q
