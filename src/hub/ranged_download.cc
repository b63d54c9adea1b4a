#include "hub/ranged_download.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "base/thread_pool.h"

namespace hf2q::hub {
namespace {

constexpr uint64_t kRangeBytes = 16 << 20;
constexpr int64_t kConnections = 8;

// Ends the transfer of a range that is no longer wanted.
class Abandoned : public std::exception {};

// Puts the ranges of several threads in order.
class Sequencer {
 public:
  Sequencer(uint64_t offset, const Sink& sink) : next_(offset), sink_(sink) {}

  uint64_t next() {
    const std::lock_guard lock(mutex_);
    return next_;
  }

  // Passes on what is new in `bytes`, and says so, unless earlier bytes have yet to come.
  bool offer(uint64_t offset, std::string_view bytes, bool waits) {
    std::unique_lock lock(mutex_);
    if (waits) moved_.wait(lock, [&] { return has_failed_ || offset <= next_; });
    if (has_failed_) throw Abandoned();
    if (offset > next_) return false;
    bytes.remove_prefix(std::min<uint64_t>(bytes.size(), next_ - offset));
    has_failed_ = true;  // if the sink throws, it may have taken a part
    sink_(bytes);
    has_failed_ = false;
    next_ += bytes.size();
    moved_.notify_all();
    return true;
  }

  void fail() {
    const std::lock_guard lock(mutex_);
    has_failed_ = true;
    moved_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  uint64_t next_;
  bool has_failed_ = false;
  const Sink& sink_;
};

void download_range(Client& client, const std::string& commit, const RemoteFile& file,
                    uint64_t offset, Sequencer& sequencer) {
  const uint64_t end = std::min(offset + kRangeBytes, file.size);
  if (sequencer.next() >= end) return;
  std::string held;  // from `offset` on
  client.read(commit, file, offset, end, [&](std::string_view bytes) {
    held += bytes;
    if (!sequencer.offer(offset, held, /*waits=*/held.size() > kRangeBytes)) {
      held.reserve(kRangeBytes);
      return;
    }
    offset += held.size();
    held.clear();
  });
  sequencer.offer(offset, held, /*waits=*/true);
}

}  // namespace

void download_in_ranges(Client& client, const std::string& commit, const RemoteFile& file,
                        uint64_t offset, const Sink& sink) {
  Sequencer sequencer(offset, sink);
  // The first range goes alone. It finds the storage, and a server with no ranges sends it all.
  download_range(client, commit, file, offset, sequencer);
  const uint64_t rest = sequencer.next();
  if (rest == file.size) return;

  const auto ranges = static_cast<int64_t>((file.size - rest + kRangeBytes - 1) / kRangeBytes);
  ThreadPool threads(static_cast<int>(std::min(ranges, kConnections)));
  std::vector<Client> clients(threads.size(), client);
  threads.for_each(ranges, [&](int64_t range, int worker) {
    try {
      download_range(clients[worker], commit, file, rest + range * kRangeBytes, sequencer);
    } catch (const Abandoned&) {
      return;  // the range that failed says why
    } catch (...) {
      sequencer.fail();
      throw;
    }
  });
}

}  // namespace hf2q::hub
