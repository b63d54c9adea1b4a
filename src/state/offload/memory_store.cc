#include <map>
#include <mutex>
#include <set>

#include "base/error.h"
#include "state/offload/store.h"

namespace hf2q {
namespace {

class MemoryStore final : public RecordStore {
 public:
  explicit MemoryStore(uint64_t budget) : budget_(budget) {}

  uint64_t room() const override { return budget_; }

  void put(const RecordName& name, Record record, Time used) override {
    if (record.size() > budget_) throw Error("a record is larger than the host cache");
    const std::lock_guard lock(mutex_);
    erase(name);
    while (bytes_ + record.size() > budget_) erase(by_age_.begin()->second);
    bytes_ += record.size();
    entries_[name] = {std::make_shared<const Record>(std::move(record)), used};
    by_age_.emplace(used, name);
  }

  bool touch(const RecordName& name, Time used) override {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(name);
    if (found == entries_.end()) return false;
    by_age_.erase({std::exchange(found->second.used, used), name});
    by_age_.emplace(used, name);
    return true;
  }

  std::shared_ptr<const Record> get(const RecordName& name, uint64_t /*most*/) const override {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : found->second.record;
  }

  std::vector<RecordName> list(const std::string& folder) const override {
    const std::lock_guard lock(mutex_);
    std::vector<RecordName> names;
    for (auto entry = entries_.lower_bound({folder, ""});
         entry != entries_.end() && entry->first.folder == folder; ++entry) {
      names.push_back(entry->first);
    }
    return names;
  }

  void remove(const RecordName& name) override {
    const std::lock_guard lock(mutex_);
    erase(name);
  }

 private:
  struct Entry {
    std::shared_ptr<const Record> record;
    Time used;
  };

  void erase(const RecordName& name) {
    const auto found = entries_.find(name);
    if (found == entries_.end()) return;
    bytes_ -= found->second.record->size();
    by_age_.erase({found->second.used, found->first});
    entries_.erase(found);
  }

  const uint64_t budget_;
  mutable std::mutex mutex_;
  std::map<RecordName, Entry> entries_;
  std::set<std::pair<Time, RecordName>> by_age_;
  uint64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<RecordStore> make_memory_store(uint64_t budget) {
  return std::make_unique<MemoryStore>(budget);
}

}  // namespace hf2q
