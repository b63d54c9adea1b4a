// A lock on a file of the Hub cache, of the kind that the official client takes.
#pragma once

#include <filesystem>
#include <string_view>

namespace hf2q::hub {

class FileLock {
 public:
  // Waits for any other holder, and logs that it waits for `subject`. A file system without locks
  // goes unguarded.
  FileLock(const std::filesystem::path& path, std::string_view subject);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_ = -1;
};

}  // namespace hf2q::hub
