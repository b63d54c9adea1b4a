// A whole file, mapped read-only. Another process can change the bytes at any time, so a reader
// calls `check_intact` after it has read, and before it uses what it made of them.
//
// Reading a page that the file no longer has does not end the process with SIGBUS. From then on the
// mapping holds zeros, and is not intact.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <vector>

#include "base/buffer.h"
#include "base/error.h"
#include "base/file_stamp.h"
#include "base/files.h"

namespace hf2q {

class FileChanged : public Error {
 public:
  using Error::Error;
};

// Safe to use from any thread.
class MappedFile final : public Buffer {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  ~MappedFile() override;

  std::span<const std::byte> bytes() const override { return bytes_; }
  const std::filesystem::path& path() const { return file_.path(); }

  // False for good once the bytes may differ from those that were mapped. Deleting the file, or
  // renaming another over it, leaves them intact.
  bool is_intact() const;

  // Throws a FileChanged unless they are.
  void check_intact() const;

  // Whether the path still leads to this file, and nothing about it has changed.
  bool is_current() const { return is_intact() && stamp_of(path()) == stamp_; }

 private:
  InputFile file_;
  FileStamp stamp_;
  std::span<const std::byte> bytes_;
  mutable std::atomic<bool> spoilt_ = false;
};

using MappedFiles = std::vector<std::shared_ptr<const MappedFile>>;

void check_intact(const MappedFiles& files);

}  // namespace hf2q
