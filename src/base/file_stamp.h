// What the file system says of a file, to tell later whether it has changed.
#pragma once

#include <cstdint>
#include <filesystem>

namespace hf2q {

// All zeros for a file that is not there.
struct FileStamp {
  struct Attributes {
    uint64_t links = 0;
    uint32_t mode = 0;
    uint32_t owner = 0;
    uint32_t group = 0;

    bool operator==(const Attributes&) const = default;
  };

  uint64_t device = 0;
  uint64_t inode = 0;
  uint64_t size = 0;
  int64_t modified = 0;  // mtime in nanoseconds, which a writer can set back
  int64_t changed = 0;   // ctime, which it cannot; renaming and new attributes move it too
  Attributes attributes;

  bool operator==(const FileStamp&) const = default;
};

// Follows symbolic links.
FileStamp stamp_of(const std::filesystem::path& path);
FileStamp stamp_of_descriptor(int descriptor);

}  // namespace hf2q
