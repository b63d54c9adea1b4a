#include "base/mapped_file.h"

#include <sys/mman.h>

#include <csignal>
#include <map>
#include <mutex>

namespace hf2q {
namespace {

// Turns a SIGBUS inside a mapping into zeros and a flag. The signal comes to the thread that read
// the page, which is never one that holds the lock, so the handler may take it.
class BusErrorGuard {
 public:
  // Never destroyed, since threads may outlive `main`.
  static BusErrorGuard& instance() {
    static auto* const guard = new BusErrorGuard;
    return *guard;
  }

  void add(std::span<const std::byte> bytes, std::atomic<bool>& spoilt) {
    const std::lock_guard lock(mutex_);
    by_end_[bytes.data() + bytes.size()] = {bytes, &spoilt};
  }

  void remove(std::span<const std::byte> bytes) {
    const std::lock_guard lock(mutex_);
    by_end_.erase(bytes.data() + bytes.size());
  }

 private:
  struct Mapping {
    std::span<const std::byte> bytes;
    std::atomic<bool>* spoilt = nullptr;
  };

  BusErrorGuard() {
    struct sigaction action {};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int signal, siginfo_t* info, void* /*context*/) {
      // macOS on Arm calls every bus error one of alignment.
      const bool is_fault = info->si_code == BUS_ADRERR || info->si_code == BUS_ADRALN;
      if (is_fault && instance().zero_mapping_at(info->si_addr)) return;
      sigaction(signal, &instance().previous_, nullptr);
      raise(signal);
    };
    sigaction(SIGBUS, &action, &previous_);
  }

  bool zero_mapping_at(const void* address) {
    const std::lock_guard lock(mutex_);
    const auto found = by_end_.upper_bound(address);
    if (found == by_end_.end() || by_end_.key_comp()(address, found->second.bytes.data())) {
      return false;
    }
    const auto& [bytes, spoilt] = found->second;
    *spoilt = true;
    return mmap(const_cast<std::byte*>(bytes.data()), bytes.size(), PROT_READ,
                MAP_FIXED | MAP_PRIVATE | MAP_ANON, -1, 0) != MAP_FAILED;
  }

  std::mutex mutex_;
  std::map<const void*, Mapping> by_end_;
  struct sigaction previous_ {};
};

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& path)
    : file_(path), stamp_(stamp_of_descriptor(file_.descriptor_)) {
  if (stamp_.size == 0) return;
  const void* address = mmap(nullptr, stamp_.size, PROT_READ, MAP_SHARED, file_.descriptor_, 0);
  if (address == MAP_FAILED) throw Error("cannot map {}: {}", path.string(), system_error_text());
  bytes_ = {static_cast<const std::byte*>(address), stamp_.size};
  BusErrorGuard::instance().add(bytes_, spoilt_);
}

MappedFile::~MappedFile() {
  if (bytes_.empty()) return;
  BusErrorGuard::instance().remove(bytes_);
  munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

// A write moves the times before it moves any byte. One whose mtime was put back, as by `cp -p`,
// shows as a new ctime that neither new attributes nor a renaming explain.
bool MappedFile::is_intact() const {
  const FileStamp now = stamp_of_descriptor(file_.descriptor_);
  if (now.size != stamp_.size || now.modified != stamp_.modified ||
      (now.changed != stamp_.changed && now.attributes == stamp_.attributes &&
       stamp_of(path()) == now)) {
    spoilt_ = true;
  }
  return !spoilt_;
}

void MappedFile::check_intact() const {
  if (is_intact()) return;
  throw FileChanged("{} was overwritten, cut short or unreadable while in use", path().string());
}

void check_intact(const MappedFiles& files) {
  for (const auto& file : files) file->check_intact();
}

}  // namespace hf2q
