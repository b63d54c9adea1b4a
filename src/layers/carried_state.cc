#include "layers/carried_state.h"

namespace hf2q {

CarriedState::CarriedState(const Binder& binder, int width)
    : history_(binder.rows({.width = width,
                            .type = DType::kF32,
                            .retention = {.window = 2, .history_only = true}})) {
  std::vector<float> filter(2 * static_cast<size_t>(width));
  for (size_t i = 0; i < filter.size(); i += 2) filter[i] = 1;
  filter_ = make_vector("the token before", filter);
}

}  // namespace hf2q
