#include "server/monitoring/hang_watch.h"

#include <vector>

#include "base/log.h"

namespace hf2q::server {

void HangWatch::look(double slept_seconds) {
  std::vector<std::string> newly_hung;
  pool_.for_each([&](const PooledModel& model) {
    if (!model.loaded) return;
    const EngineStatistics now = model.loaded->statistics();
    Stillness& seen = stillness_[model.source.id];
    const bool stands_still = now.running + now.waiting > 0 && now.steps == seen.steps;
    seen = {now.steps, stands_still ? seen.seconds + slept_seconds : 0};
    if (seen.seconds > step_seconds_ && !model.loaded->hung.exchange(true)) {
      newly_hung.push_back(model.source.id);
    }
  });
  for (const std::string& id : newly_hung) {
    found_a_hang_ = true;
    log::error("{} took no step for {} s, so every request fails from now on", id, step_seconds_);
  }
}

}  // namespace hf2q::server
