// Reading files. A file that is missing, unreadable or a Git LFS pointer is an InputError.
#pragma once

#include <filesystem>
#include <string>

#include "base/buffer.h"

namespace hf2q {

// A whole file, mapped read-only.
class MappedFile final : public Buffer {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() override;

  std::span<const std::byte> bytes() const override { return bytes_; }

 private:
  std::span<const std::byte> bytes_;
};

// A text file as UTF-8. Its byte-order mark is dropped, and UTF-16 that has one is converted. Line
// ends stay as they are. Pipes work too.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace hf2q
