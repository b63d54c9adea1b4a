// A file that appears whole or not at all. It is written as "<path>.partial" and then renamed, so
// whatever had the name before stays until the new file is complete.
//
// The writer holds a lock on the partial file. A second writer waits for it, and one that finds a
// partial file with no lock, which a killed process left, takes it over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace hf2q {

enum class Durability {
  kOnDisk,  // the file is whole even after a power cut
  kCached,  // quicker, for a file that can be made again
};

class AtomicFile {
 public:
  // Makes the parent folders if need be.
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Removes the partial file unless it was committed.
  ~AtomicFile();

  const std::filesystem::path& partial_path() const { return partial_path_; }

  // Sets the size. Bytes that are never written are zero.
  void resize(uint64_t size);

  // Any number of threads may write different ranges at once.
  void write_at(uint64_t offset, std::span<const std::byte> bytes);

  // Gives the file its name.
  void commit(Durability durability = Durability::kOnDisk);

 private:
  [[noreturn]] void fail() const;
  bool try_to_claim();

  std::filesystem::path path_;
  std::filesystem::path partial_path_;
  int descriptor_ = -1;
  bool committed_ = false;
};

void write_file_atomically(const std::filesystem::path& path, std::string_view content);

// Whether the name is one that an AtomicFile has until it is committed.
bool is_partial_file(const std::filesystem::path& path);

// Whether it is such a file, and its writer is gone.
bool is_abandoned_file(const std::filesystem::path& path);

// Throws an Error unless `bytes` more fit on the disk of `path`, which need not exist yet.
void require_free_disk(const std::filesystem::path& path, uint64_t bytes);

}  // namespace hf2q
