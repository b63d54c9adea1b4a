#include "formats/gguf_patch.h"

#include <deque>

#include "base/atomic_file.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "formats/gguf_writer.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// Only the first part has metadata.
std::vector<Tensor> tensors_of_first_part(const GgufFile& file) {
  const std::span<const std::byte> part = file.mappings.front()->bytes();
  std::vector<Tensor> tensors = file.tensors;
  std::erase_if(tensors, [&](const Tensor& tensor) {
    const std::byte* start = tensor.bytes().data();
    return std::less()(start, part.data()) || !std::less()(start, part.data() + part.size());
  });
  return tensors;
}

void copy(std::span<const std::byte> bytes, AtomicFile& file, uint64_t offset, Progress& progress) {
  constexpr size_t kPieceBytes = size_t{64} << 20;
  for (size_t done = 0; done < bytes.size(); done += kPieceBytes) {
    throw_if_interrupted();
    const auto piece = bytes.subspan(done, std::min(kPieceBytes, bytes.size() - done));
    file.write_at(offset + done, piece);
    progress.advance(piece.size());
  }
}

}  // namespace

void write_patched_gguf(const GgufFile& file, const std::vector<fs::path>& paths) {
  const std::vector<Tensor> tensors = tensors_of_first_part(file);
  const GgufLayout layout = lay_out_gguf(paths.front(), file.metadata, tensors);
  const bool in_place = paths == file.paths;
  const size_t part_count = in_place ? 1 : paths.size();
  std::deque<AtomicFile> outputs;
  uint64_t bytes = 0;
  for (size_t i = 0; i < part_count; ++i) {
    outputs.emplace_back(paths[i]);
    bytes += i == 0 ? layout.total_size() : file.mappings[i]->bytes().size();
  }
  require_free_disk(paths.front(), bytes);

  Progress progress("writing", bytes);
  AtomicFile& first = outputs.front();
  if (in_place) fs::permissions(first.partial_path(), fs::status(paths.front()).permissions());
  first.resize(layout.total_size());
  copy(std::as_bytes(std::span(layout.parts.front().header)), first, 0, progress);
  for (size_t i = 0; i < tensors.size(); ++i) {
    copy(tensors[i].bytes(), first, layout.places[i].offset, progress);
  }
  for (size_t i = 1; i < part_count; ++i) copy(file.mappings[i]->bytes(), outputs[i], 0, progress);
  check_intact(file.mappings);
  for (size_t i = part_count; i-- > 0;) outputs[i].commit();
}

}  // namespace hf2q
