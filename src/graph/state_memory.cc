#include "graph/state_memory.h"

#include <cstring>

#include "base/error.h"

namespace hf2q {

void copy_on_host(const StridedCopy& copy) {
  for (int i = 0; i < copy.count; ++i) {
    std::memcpy(copy.to + i * copy.to_stride, copy.from + i * copy.from_stride, copy.bytes);
  }
}

StateMemory::StateMemory(std::string arrangement, Copier copier)
    : format_(arrangement), arrangement_(std::move(arrangement)), copier_(std::move(copier)) {}

void StateMemory::add(const PagedState& rows, Locator locate) {
  const PagedStateSpec& spec = rows.spec;
  const int page_rows = spec.retention.page_rows();
  pools_.push_back(
      {rows.group, page_rows * stored_bytes(spec.type, spec.width), std::move(locate), copier_,
       fmt::format("; {}: {}x{} {}", rows.group, page_rows, spec.width, info(spec.type).name)});
  format_ += pools_.back().format;
}

void StateMemory::add_slots(uint64_t slot_bytes, Locator locate) {
  format_ += fmt::format("; slot: {}", slot_bytes);
  pools_.push_back({kSlotGroup, slot_bytes, std::move(locate), copier_});
}

void StateMemory::join(const StateMemory& other) {
  format_ += fmt::format("; then {}", other.format_);
  arrangement_ = other.arrangement_;
  pools_.insert(pools_.end(), other.pools_.begin(), other.pools_.end());
}

StateMemory StateMemory::without_last_rows(int count) const {
  StateMemory own = *this;
  for (auto pool = own.pools_.end(); std::ssize(own.cleared_pools_) < count;) {
    if ((--pool)->group == kSlotGroup) continue;
    own.format_.erase(own.format_.rfind(pool->format), pool->format.size());
    own.cleared_pools_.push_back(std::move(*pool));
    pool = own.pools_.erase(pool);
  }
  return own;
}

StateMemory StateMemory::with_state_in_slots(uint64_t state_bytes) const {
  StateMemory own = without_last_rows(3);
  std::string head = arrangement_;
  for (int i = 0; i < 2; ++i) {
    const PoolMemory& pool = own.pools_.emplace_back(std::move(own.cleared_pools_.back()));
    own.cleared_pools_.pop_back();
    head += "; 0" + pool.format.substr(pool.format.find(':'));
  }
  own.format_ += fmt::format("; with {0}: ({1}); with {0}: (last state; slot: {2})",
                             own.pools_.back().group, head, state_bytes);
  own.pools_.push_back({kSlotGroup, state_bytes, [](int32_t /*slot*/) { return nullptr; },
                        [](const StridedCopy& /*passed_over*/) {}});
  return own;
}

uint64_t StateMemory::bytes(int group) const {
  uint64_t total = 0;
  for (const PoolMemory& pool : pools_) total += pool.group == group ? pool.bytes : 0;
  return total;
}

std::vector<StateMemory::Run> StateMemory::runs(int group, std::span<const int32_t> numbers) const {
  const uint64_t stride = bytes(group);
  std::vector<Run> all;
  uint64_t offset = 0;
  for (const PoolMemory& pool : pools_) {
    if (pool.group != group) continue;
    for (size_t i = 0; i < numbers.size(); ++i) {
      std::byte* const start = pool.locate(numbers[i]);
      if (i == 0 || start != all.back().start + all.back().count * pool.bytes) {
        all.push_back({&pool, start, offset + i * stride});
      }
      ++all.back().count;
    }
    offset += pool.bytes;
  }
  return all;
}

void StateMemory::save(int group, std::span<const int32_t> numbers,
                       std::span<std::byte> out) const {
  const uint64_t stride = bytes(group);
  HF2Q_CHECK(out.size() == numbers.size() * stride);
  for (const Run& run : runs(group, numbers)) {
    const uint64_t size = run.pool->bytes;
    run.pool->copy({out.data() + run.offset, stride, run.start, size, size, run.count});
  }
}

void StateMemory::load(int group, std::span<const int32_t> numbers,
                       std::span<const std::byte> in) const {
  const uint64_t stride = bytes(group);
  HF2Q_CHECK(in.size() == numbers.size() * stride);
  for (const Run& run : runs(group, numbers)) {
    const uint64_t size = run.pool->bytes;
    run.pool->copy({run.start, size, in.data() + run.offset, stride, size, run.count, true});
  }
  for (const PoolMemory& pool : cleared_pools_) {
    if (pool.group != group) continue;
    const std::vector<std::byte> zeros(pool.bytes);
    for (const int32_t number : numbers) {
      pool.copy({pool.locate(number), pool.bytes, zeros.data(), pool.bytes, pool.bytes, 1, true});
    }
  }
}

}  // namespace hf2q
