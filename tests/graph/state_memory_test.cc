#include "graph/state_memory.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace hf2q {
namespace {

// The names of stored records follow from these formats, so they must not change.
TEST(StateMemory, ReadsRecordsThatHoldAnMtpHeadOtherwiseOrNotAtAll) {
  constexpr Retention kHistory = {.window = 2, .history_only = true};
  StateLayout layout;
  layout.add({.width = 3, .type = DType::kF32, .retention = {.window = 4, .history_only = true}});
  for (const int width : {1, 2, 2}) layout.add({.width = width});
  layout.add({.width = 5, .type = DType::kF32, .retention = kHistory});
  std::array<std::vector<std::byte>, 6> pools;
  for (std::vector<std::byte>& pool : pools) pool.assign(256, std::byte{9});
  StateMemory memory("cpu 1");
  for (const PagedState& rows : layout.rows)
    memory.add(rows, [&, id = rows.id](int32_t /*page*/) { return pools[id].data(); });
  memory.add_slots(8, [&](int32_t /*slot*/) { return pools[5].data(); });
  const auto load = [](const StateMemory& into, int group, int value) {
    into.load(group, std::array{0}, std::vector(into.bytes(group), static_cast<std::byte>(value)));
  };
  const auto count = [&](int pool, int value) {
    return std::ranges::count(pools[pool], static_cast<std::byte>(value));
  };

  const StateMemory alone = memory.without_last_rows(3);
  EXPECT_EQ(alone.format(), "cpu 1; 0: 4x3 F32; 1: 64x1 F16; slot: 8");
  load(alone, 1, 1);
  EXPECT_EQ(count(1, 1), 128);
  EXPECT_EQ(count(2, 0) + count(3, 0), 512);

  const StateMemory in_slots = memory.with_state_in_slots(20);
  EXPECT_EQ(in_slots.format(), alone.format() +
                                   "; with 1: (cpu 1; 0: 64x2 F16; 0: 64x2 F16)"
                                   "; with 1: (last state; slot: 20)");
  EXPECT_EQ(in_slots.bytes(kSlotGroup), 28);
  for (const int group : {1, 2, kSlotGroup}) load(in_slots, group, 2);
  EXPECT_EQ(count(2, 2) + count(3, 2), 512);
  EXPECT_EQ(count(4, 0), 80);
  EXPECT_EQ(count(5, 2), 8);
}

}  // namespace
}  // namespace hf2q
