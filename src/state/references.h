// Counted references to the numbered pages or slots of a pool. The memory itself is a back end's.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace hf2q {

// Hands out the numbers below its capacity. A number that was given back goes out again before a
// new one does, so memory is touched only as far as it was ever needed at once.
class CountedPool {
 public:
  explicit CountedPool(int capacity) : capacity_(capacity) {}

  int capacity() const { return capacity_; }
  int used() const { return static_cast<int>(counts_.size() - free_.size()); }

 private:
  friend class Reference;

  int capacity_;
  std::vector<int32_t> counts_;  // of each number that has ever been out
  std::vector<int32_t> free_;
};

// Keeps a number out of its pool, which must outlive it. A copy shares the number.
class Reference {
 public:
  Reference() = default;

  // Empty if the pool has run out.
  static Reference take(CountedPool& pool) {
    Reference taken;
    if (pool.used() == pool.capacity()) return taken;
    taken.pool_ = &pool;
    if (pool.free_.empty()) {
      taken.number_ = static_cast<int32_t>(pool.counts_.size());
      pool.counts_.push_back(0);
    } else {
      taken.number_ = pool.free_.back();
      pool.free_.pop_back();
    }
    pool.counts_[taken.number_] = 1;
    return taken;
  }

  Reference(const Reference& other) : pool_(other.pool_), number_(other.number_) {
    if (pool_) ++pool_->counts_[number_];
  }

  Reference(Reference&& other) noexcept
      : pool_(std::exchange(other.pool_, nullptr)), number_(std::exchange(other.number_, -1)) {}

  Reference& operator=(Reference other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(number_, other.number_);
    return *this;
  }

  ~Reference() {
    if (pool_ && --pool_->counts_[number_] == 0) pool_->free_.push_back(number_);
  }

  explicit operator bool() const { return pool_ != nullptr; }

  // kNoPage or kNoSlot when empty.
  int32_t number() const { return number_; }

  bool shared() const { return pool_->counts_[number_] > 1; }

 private:
  CountedPool* pool_ = nullptr;
  int32_t number_ = -1;
};

}  // namespace hf2q
