// Decides which of one layer's experts a cache holds. It knows only their numbers.
//
// Each expert has a count of its uses, which fades with every step. A missed expert takes the slot
// of the one with the lowest count, if its own is clearly higher. On real routing this hits
// more often than LRU, with far fewer copies; see `bench/expert_hits.cc`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace hf2q::gpu {

class ExpertSlots {
 public:
  static constexpr int32_t kAbsent = -1;

  // It starts with the first experts.
  ExpertSlots(int experts, int slots);

  std::span<const int32_t> slot_of_expert() const { return slot_of_expert_; }

  // Notes the experts that a step chose. A hit is given as ~id.
  void note(std::span<const int32_t> choices);

  struct Swap {
    int slot = 0;
    int evicted = 0;
    int admitted = 0;
  };

  // Empties a slot that the latest step does not use, for the best of its misses. There is nothing
  // if no swap pays, or if one is still under way.
  std::optional<Swap> begin_swap();
  void end_swap();

 private:
  std::vector<int32_t> slot_of_expert_;
  std::vector<float> counts_;
  std::vector<bool> is_in_use_;
  std::optional<Swap> swap_;
};

}  // namespace hf2q::gpu
