#include "base/file_stamp.h"

#include <sys/stat.h>

namespace hf2q {
namespace {

int64_t nanoseconds(const timespec& time) {
  return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

FileStamp from_status(const struct stat& status) {
  return {
    .device = static_cast<uint64_t>(status.st_dev), .inode = status.st_ino,
    .size = static_cast<uint64_t>(status.st_size),
#if defined(__APPLE__)
    .modified = nanoseconds(status.st_mtimespec), .changed = nanoseconds(status.st_ctimespec),
#else
    .modified = nanoseconds(status.st_mtim), .changed = nanoseconds(status.st_ctim),
#endif
    .attributes = {
      status.st_nlink,
      status.st_mode,
      status.st_uid,
      status.st_gid
    }
  };
}

}  // namespace

FileStamp stamp_of(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? from_status(status) : FileStamp();
}

FileStamp stamp_of_descriptor(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? from_status(status) : FileStamp();
}

}  // namespace hf2q
