#include "backends/metal/residency.h"

#include "backends/metal/constants.h"

namespace hf2q::metal {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kRequestInterval(500);
constexpr std::chrono::minutes kIdleResidency(10);

}  // namespace

Residency::Residency(Id device, Id queue) {
  if (class_named("MTLResidencySetDescriptor") == nullptr) return;
  const AutoreleasePool pool;
  Id error = nullptr;
  set_.reset(send<Id>(device, "newResidencySetWithDescriptor:error:",
                      make_object("MTLResidencySetDescriptor").get(), &error));
  if (!set_) return;
  send(queue, "addResidencySet:", set_.get());
  thread_ = std::thread([this] { keep_alive(); });
}

Residency::~Residency() {
  if (!set_) return;
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Residency::add(Id buffer, bool is_writable) {
  const std::lock_guard lock(mutex_);
  (is_writable ? writable_ : read_only_).push_back(buffer);
  if (!set_) return;
  send(set_.get(), "addAllocation:", buffer);
  send(set_.get(), "commit");
}

void Residency::remove(Id buffer) {
  const std::lock_guard lock(mutex_);
  std::erase(writable_, buffer);
  std::erase(read_only_, buffer);
  if (!set_) return;
  send(set_.get(), "removeAllocation:", buffer);
  send(set_.get(), "commit");
}

void Residency::declare(Id encoder) {
  const std::lock_guard lock(mutex_);
  const auto use = [&](const std::vector<Id>& buffers, uint64_t usage) {
    if (!buffers.empty())
      send(encoder, "useResources:count:usage:", buffers.data(), uint64_t{buffers.size()}, usage);
  };
  use(writable_, kResourceUsageRead | kResourceUsageWrite);
  use(read_only_, kResourceUsageRead);
  const Clock::time_point now = Clock::now();
  if (wanted_until_ <= now) changed_.notify_all();
  wanted_until_ = now + kIdleResidency;
}

void Residency::keep_alive() {
  std::unique_lock lock(mutex_);
  const auto is_wanted = [&] { return !is_closing_ && Clock::now() < wanted_until_; };
  while (true) {
    changed_.wait(lock, [&] { return is_closing_ || is_wanted(); });
    if (is_closing_) return;
    for (; is_wanted(); changed_.wait_for(lock, kRequestInterval)) {
      const AutoreleasePool pool;
      send(set_.get(), "requestResidency");
    }
    const AutoreleasePool pool;
    send(set_.get(), "endResidency");
  }
}

}  // namespace hf2q::metal
