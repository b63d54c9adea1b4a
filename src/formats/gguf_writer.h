// Writing GGUF files. Every offset is fixed before any data exists, so tensors are filled in
// pieces, in any order and from any thread. The output appears whole or not at all.
#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "base/atomic_file.h"
#include "formats/gguf.h"

namespace hf2q {

struct GgufLayout {
  struct Part {
    std::filesystem::path path;
    std::string header;
    uint64_t size = 0;
  };
  struct Place {
    size_t part = 0;
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  std::vector<Part> parts;
  std::vector<Place> places;  // one for each tensor

  uint64_t total_size() const;
};

// Reads only the tensors' names, types and shapes. With a `split_size` that the tensors exceed,
// the parts are named as llama.cpp names them, and each holds at most that many bytes of tensors,
// or a single larger tensor.
GgufLayout lay_out_gguf(const std::filesystem::path& path, const Metadata& metadata,
                        std::span<const Tensor> tensors, uint64_t split_size = UINT64_MAX);

class GgufWriter {
 public:
  // Checks that the disk has room.
  explicit GgufWriter(GgufLayout layout);

  // Writes at byte `offset` of tensor number `tensor`.
  void write(size_t tensor, uint64_t offset, std::span<const std::byte> bytes);

  // The unfinished output, for checking before `commit`.
  GgufFile read_back() const;

  void commit(Durability durability = Durability::kOnDisk);

 private:
  GgufLayout layout_;
  std::deque<AtomicFile> files_;
};

// Writes tensors that are already in memory or mapped.
void write_gguf(const std::filesystem::path& path, const Metadata& metadata,
                std::span<const Tensor> tensors);

}  // namespace hf2q
