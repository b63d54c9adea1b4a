// Copies a program's pages and recurrent slots to and from host memory, as the back end holds them.
// The bytes mean the same to any program with the same `format` and the same weights.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "graph/state_layout.h"

namespace hf2q {

// Stands for a group where recurrent slots are meant, and not pages.
constexpr int kSlotGroup = -1;

// `count` pieces of `bytes` each, which lie a stride apart on each side.
struct StridedCopy {
  std::byte* to = nullptr;
  uint64_t to_stride = 0;
  const std::byte* from = nullptr;
  uint64_t from_stride = 0;
  uint64_t bytes = 0;
  int count = 0;
  bool is_load = false;  // `to` is the back end's side, and not `from`
};

void copy_on_host(const StridedCopy& copy);

class StateMemory {
 public:
  using Locator = std::function<std::byte*(int32_t number)>;  // of a page or slot
  using Copier = std::function<void(const StridedCopy&)>;     // done when it returns

  // `arrangement` names how the back end orders its bytes, with a version.
  explicit StateMemory(std::string arrangement, Copier copier = copy_on_host);

  // A back end adds each of its pools.
  void add(const PagedState& rows, Locator locate);
  void add_slots(uint64_t slot_bytes, Locator locate);

  // Takes on the pools of a program that runs other layers of the same model.
  void join(const StateMemory& other);

  // The same memory, with the format and the bytes that it would have without its last pools of
  // rows, which are a drafter's. A `load` clears the same pages in those.
  StateMemory without_last_rows(int count) const;

  // The same, as stored records have it if an MTP head kept its last hidden state in each slot. The
  // last three pools must be the head's keys, its values and the rows that now hold that state.
  StateMemory with_state_in_slots(uint64_t state_bytes) const;

  const std::string& format() const { return format_; }

  // Of one page or slot, over all the pools of its group.
  uint64_t bytes(int group) const;

  // The host's side holds one page or slot after another. Any thread may save those of a
  // snapshot. A step may meanwhile write rows past the snapshot's end, whose bytes mean nothing.
  void save(int group, std::span<const int32_t> numbers, std::span<std::byte> out) const;
  void load(int group, std::span<const int32_t> numbers, std::span<const std::byte> in) const;

 private:
  struct PoolMemory {
    int group = 0;
    uint64_t bytes = 0;
    Locator locate;
    Copier copy;
    std::string format;
  };

  // Neighbours in one pool. The first lies `offset` bytes into the host's side.
  struct Run {
    const PoolMemory* pool = nullptr;
    std::byte* start = nullptr;
    uint64_t offset = 0;
    int count = 0;
  };

  std::vector<Run> runs(int group, std::span<const int32_t> numbers) const;

  std::string format_;
  std::string arrangement_;  // of the last program that joined
  Copier copier_;
  std::vector<PoolMemory> pools_;
  std::vector<PoolMemory> cleared_pools_;
};

}  // namespace hf2q
