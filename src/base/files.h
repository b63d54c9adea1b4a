// Reading files. A file that is missing, unreadable or a Git LFS pointer is an InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace hf2q {

// A file that is read in pieces, from any thread. Unlike a mapping, it keeps no pages resident.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::filesystem::path& path() const { return path_; }
  uint64_t size() const { return size_; }

  // Fills `bytes`, or throws if the file ends first.
  void read_at(uint64_t offset, std::span<std::byte> bytes) const;

 private:
  friend class MappedFile;

  std::filesystem::path path_;
  int descriptor_ = -1;
  uint64_t size_ = 0;
};

// A text file as UTF-8. Its byte-order mark is dropped, and UTF-16 that has one is converted. Line
// ends stay as they are. Pipes work too.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace hf2q
