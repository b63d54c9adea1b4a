// Records by name, within a budget: those that were used longest ago make way for new ones. A store
// does not look inside a record. Any thread may use it.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "state/offload/record.h"

namespace hf2q {

class RecordStore {
 public:
  using Time = std::filesystem::file_time_type;

  virtual ~RecordStore() = default;

  // The most that one sequence's records may take.
  virtual uint64_t room() const = 0;

  // Throws an Error if the record could not be kept.
  virtual void put(const RecordName& name, Record record, Time used) = 0;

  // False if there is no such record.
  virtual bool touch(const RecordName& name, Time used) = 0;

  // Null if there is none that can be read. Bytes after the first `maximum` may be left out.
  virtual std::shared_ptr<const Record> get(const RecordName& name, uint64_t maximum) const = 0;

  virtual std::vector<RecordName> list(const std::string& folder) const = 0;
  virtual void remove(const RecordName& name) = 0;
};

std::unique_ptr<RecordStore> make_memory_store(uint64_t budget);

// Files below `folder` that only their owner can read. Any number of processes may share the folder
// and its budget. Throws an Error if it cannot be used.
std::unique_ptr<RecordStore> make_disk_store(const std::filesystem::path& folder, uint64_t budget);

}  // namespace hf2q
