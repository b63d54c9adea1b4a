#include "base/atomic_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/strings.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr const char* kPartialExtension = ".partial";

bool has_name(int descriptor, const fs::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor, &held) == 0 && lstat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

}  // namespace

AtomicFile::AtomicFile(fs::path path)
    : path_(std::move(path)), partial_path_(path_.string() + kPartialExtension) {
  std::error_code error;
  if (fs::exists(path_, error) && !fs::is_regular_file(path_, error)) {
    throw UsageError("cannot write {}: it is not an ordinary file", path_.string());
  }
  fs::create_directories(fs::absolute(path_).parent_path(), error);
  if (error) throw Error("cannot make the folder of {}: {}", path_.string(), error.message());

  constexpr std::chrono::milliseconds kPause(50);
  constexpr int kQuietAttempts = 20;
  for (int attempt = 0; !try_to_claim(); ++attempt) {
    if (attempt == kQuietAttempts) log::info("waiting for another writer of {}", path_.string());
    throw_if_interrupted();
    std::this_thread::sleep_for(kPause);
  }
}

bool AtomicFile::try_to_claim() {
  descriptor_ = open(partial_path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (descriptor_ < 0) fail();
  // On a file system with no locks, the file is taken to be free.
  const bool is_busy = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // The last holder may have renamed or removed the file since it was opened here.
  if (is_busy || !has_name(descriptor_, partial_path_)) {
    close(descriptor_);
    return false;
  }
  resize(0);
  return true;
}

AtomicFile::~AtomicFile() {
  if (!committed_) unlink(partial_path_.c_str());
  close(descriptor_);
}

void AtomicFile::fail() const {
  throw Error("cannot write {}: {}", path_.string(), system_error_text());
}

void AtomicFile::resize(uint64_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail();
}

void AtomicFile::write_at(uint64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail();
    bytes = bytes.subspan(static_cast<size_t>(count));
    offset += static_cast<uint64_t>(count);
  }
}

void AtomicFile::commit(Durability durability) {
  if (durability == Durability::kOnDisk && fsync(descriptor_) != 0) fail();
  if (std::rename(partial_path_.c_str(), path_.c_str()) != 0) fail();
  committed_ = true;
}

void write_file_atomically(const fs::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write_at(0, std::as_bytes(std::span(content)));
  file.commit();
}

bool is_partial_file(const fs::path& path) { return path.extension() == kPartialExtension; }

bool is_abandoned_file(const fs::path& path) {
  if (!is_partial_file(path)) return false;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool is_held = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(descriptor);
  return !is_held;
}

void require_free_disk(const fs::path& path, uint64_t bytes) {
  std::error_code error;
  fs::path existing = fs::absolute(path);
  while (!fs::exists(existing, error) && existing.has_relative_path()) {
    existing = existing.parent_path();
  }
  const fs::space_info space = fs::space(existing, error);
  if (!error && space.available < bytes) {
    throw Error("not enough free disk for {}: it needs {}, and {} is free", path.string(),
                format_bytes(bytes), format_bytes(space.available));
  }
}

}  // namespace hf2q
