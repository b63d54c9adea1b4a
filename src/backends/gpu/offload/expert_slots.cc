#include "backends/gpu/offload/expert_slots.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hf2q::gpu {
namespace {

// A use counts half after about 22 steps.
constexpr float kFading = 0.97F;

// A swap must gain this many uses. That spares most copies, and costs almost no hits.
constexpr float kMargin = 1;

// Keeps counts from becoming subnormal, which is slow.
constexpr float kLeastCount = 1e-20F;

}  // namespace

ExpertSlots::ExpertSlots(int experts, int slots)
    : slot_of_expert_(experts, kAbsent), counts_(experts), is_in_use_(experts) {
  std::iota(slot_of_expert_.begin(), slot_of_expert_.begin() + slots, 0);
}

void ExpertSlots::note(std::span<const int32_t> choices) {
  for (float& count : counts_) count = std::max(count * kFading, kLeastCount);
  std::fill(is_in_use_.begin(), is_in_use_.end(), false);
  for (const int32_t choice : choices) {
    const int32_t expert = choice < 0 ? ~choice : choice;
    counts_[expert] += 1;
    is_in_use_[expert] = true;
  }
}

std::optional<ExpertSlots::Swap> ExpertSlots::begin_swap() {
  if (swap_) return std::nullopt;
  int best = -1;
  int worst = -1;
  for (int expert = 0; expert < std::ssize(counts_); ++expert) {
    const bool is_held = slot_of_expert_[expert] != kAbsent;
    if (is_in_use_[expert] && !is_held && (best < 0 || counts_[expert] > counts_[best])) {
      best = expert;
    }
    if (!is_in_use_[expert] && is_held && (worst < 0 || counts_[expert] < counts_[worst])) {
      worst = expert;
    }
  }
  if (best < 0 || worst < 0 || counts_[best] <= counts_[worst] + kMargin) return std::nullopt;
  swap_ = {std::exchange(slot_of_expert_[worst], kAbsent), worst, best};
  return swap_;
}

void ExpertSlots::end_swap() {
  slot_of_expert_[swap_.value().admitted] = swap_.value().slot;
  swap_.reset();
}

}  // namespace hf2q::gpu
