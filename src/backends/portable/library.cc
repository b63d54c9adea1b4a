#include "backends/portable/library.h"

#include <fmt/ranges.h>

#include "backends/portable/code_tables.h"
#include "backends/portable/queue.h"
#include "base/log.h"
#include "base/stopwatch.h"

namespace hf2q::portable {

struct Library::Shared {
  struct Entry {
    std::mutex mutex;
    std::unique_ptr<Pipeline> pipeline;
  };

  std::unique_ptr<Device> device;
  CodeTables tables;
  std::unique_ptr<gpu::Buffer> table_memory;
  std::mutex table_mutex;
  bool has_tables = false;
  std::mutex mutex;  // for the map, and for every library's choices
  std::map<Kernel, Entry> pipelines;
};

Library::Library(std::unique_ptr<Device> device) : shared_(std::make_shared<Shared>()) {
  shared_->device = std::move(device);
  shared_->table_memory =
      shared_->device->allocate(std::span(shared_->tables.words).size_bytes(), gpu::Heap::kDevice);
}

Library::Library(const Library& other) : shared_(other.shared_) {
  const std::lock_guard lock(shared_->mutex);
  choices_ = other.choices_;
}

Device& Library::device() const { return *shared_->device; }

const Pipeline& Library::pipeline(const Kernel& kernel) {
  std::unique_lock lock(shared_->mutex);
  Shared::Entry& entry = shared_->pipelines[kernel];
  lock.unlock();
  const std::lock_guard own_lock(entry.mutex);
  if (!entry.pipeline) {
    const Stopwatch stopwatch;
    entry.pipeline = device().compile(kernel);
    log::debug("compiled {} {} in {:.2f} s", kernel.name, kernel.constants, stopwatch.seconds());
  }
  return *entry.pipeline;
}

void Library::choose(const Choices& choices) {
  const std::lock_guard lock(shared_->mutex);
  for (const auto& [use, variant] : choices) choices_[use] = variant;
}

Variant Library::variant(const std::string& use, const std::vector<Variant>& variants) const {
  const std::lock_guard lock(shared_->mutex);
  const auto chosen = choices_.find(use);
  return chosen != choices_.end() ? chosen->second : variants.front();
}

// The upload runs a kernel, so it must not come before the self-check.
gpu::Buffer* Library::tables() {
  const std::lock_guard lock(shared_->table_mutex);
  if (!shared_->has_tables) {
    const std::span<const uint32_t> words = shared_->tables.words;
    const std::unique_ptr<gpu::CommandQueue> queue = make_queue(*this);
    queue->write({shared_->table_memory.get()}, words.data(), {words.size_bytes()});
    queue->finish();
    shared_->has_tables = true;
  }
  return shared_->table_memory.get();
}

const uint32_t* Library::table(DType type) {
  const auto start = shared_->tables.starts.find(type);
  if (start == shared_->tables.starts.end()) return nullptr;
  return (gpu::Operand<uint32_t>{tables()} + start->second).address();
}

const float* Library::quad_of_ones() { return gpu::Operand<float>{tables()}.address(); }

}  // namespace hf2q::portable
