#include "formats/gguf_writer.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "formats/gguf_format.h"

namespace hf2q {
namespace {

template <typename Number>
void put(std::string& out, Number value, size_t size = sizeof(Number)) {
  out.append(reinterpret_cast<const char*>(&value), size);
}

void put_string(std::string& out, std::string_view text) {
  put<uint64_t>(out, text.size());
  out += text;
}

void put_entry(std::string& out, const MetadataEntry& entry) {
  put_string(out, entry.key);
  if (entry.is_array) put(out, gguf::kArrayType);
  put(out, entry.type);
  if (entry.is_array) {
    put<uint64_t>(out, entry.integers.size() + entry.reals.size() + entry.strings.size());
  }
  for (const int64_t value : entry.integers) put(out, value, gguf::value_size(entry.type));
  for (const double value : entry.reals) {
    entry.type == ValueType::kF32 ? put(out, static_cast<float>(value)) : put(out, value);
  }
  for (const std::string& value : entry.strings) put_string(out, value);
}

void put_tensor_header(std::string& out, const Tensor& tensor, uint64_t offset) {
  put_string(out, tensor.name);
  put(out, static_cast<uint32_t>(tensor.shape.size()));
  for (size_t i = tensor.shape.size(); i-- > 0;) put(out, tensor.shape[i]);
  put(out, tensor.type);
  put(out, offset);
}

void add_part(GgufLayout& layout, std::filesystem::path path, const Metadata& metadata,
              std::span<const Tensor> tensors) {
  const uint64_t alignment = gguf::alignment(metadata);
  std::string header(gguf::kMagic);
  put(header, gguf::kVersion);
  put<uint64_t>(header, tensors.size());
  put<uint64_t>(header, metadata.entries().size());
  for (const MetadataEntry& entry : metadata.entries()) put_entry(header, entry);
  uint64_t data_offset = 0;
  for (const Tensor& tensor : tensors) {
    put_tensor_header(header, tensor, data_offset);
    data_offset += round_up(tensor.byte_size(), alignment);
  }

  auto size = round_up<uint64_t>(header.size(), alignment);
  for (const Tensor& tensor : tensors) {
    layout.places.push_back({layout.parts.size(), size, tensor.byte_size()});
    size += round_up(tensor.byte_size(), alignment);
  }
  layout.parts.push_back({std::move(path), std::move(header), size});
}

std::vector<std::span<const Tensor>> split(std::span<const Tensor> tensors, uint64_t split_size) {
  std::vector<std::span<const Tensor>> runs;
  do {
    size_t count = 0;
    for (uint64_t bytes = 0; count < tensors.size(); ++count) {
      bytes += tensors[count].byte_size();
      if (count > 0 && bytes > split_size) break;
    }
    runs.push_back(tensors.first(count));
    tensors = tensors.subspan(count);
  } while (!tensors.empty());
  return runs;
}

void set_scalar(Metadata& metadata, std::string_view key, ValueType type, size_t value) {
  metadata.set({.key = std::string(key), .type = type, .integers = {static_cast<int64_t>(value)}});
}

}  // namespace

uint64_t GgufLayout::total_size() const {
  uint64_t total = 0;
  for (const Part& part : parts) total += part.size;
  return total;
}

GgufLayout lay_out_gguf(const std::filesystem::path& path, const Metadata& metadata,
                        std::span<const Tensor> tensors, uint64_t split_size) {
  const std::vector<std::span<const Tensor>> runs = split(tensors, split_size);
  GgufLayout layout;
  if (runs.size() == 1) {
    add_part(layout, path, metadata, tensors);
    return layout;
  }
  for (size_t i = 0; i < runs.size(); ++i) {
    Metadata keys = i == 0 ? metadata : Metadata();
    set_scalar(keys, gguf::kPartIndexKey, ValueType::kU16, i);
    set_scalar(keys, gguf::kPartCountKey, ValueType::kU16, runs.size());
    set_scalar(keys, gguf::kTensorCountKey, ValueType::kI32, tensors.size());
    add_part(layout, gguf::part_path(path, i, runs.size()), keys, runs[i]);
  }
  return layout;
}

GgufWriter::GgufWriter(GgufLayout layout) : layout_(std::move(layout)) {
  // Opening comes first because it frees the room that a killed run's partial files took.
  for (const GgufLayout::Part& part : layout_.parts) files_.emplace_back(part.path);
  require_free_disk(layout_.parts.front().path, layout_.total_size());
  for (size_t i = 0; i < files_.size(); ++i) {
    files_[i].resize(layout_.parts[i].size);
    files_[i].write_at(0, std::as_bytes(std::span(layout_.parts[i].header)));
  }
}

void GgufWriter::write(size_t tensor, uint64_t offset, std::span<const std::byte> bytes) {
  const GgufLayout::Place& place = layout_.places.at(tensor);
  HF2Q_CHECK(offset + bytes.size() <= place.size);
  files_[place.part].write_at(place.offset + offset, bytes);
}

GgufFile GgufWriter::read_back() const {
  std::vector<std::filesystem::path> paths;
  for (const AtomicFile& file : files_) paths.push_back(file.partial_path());
  return read_gguf_parts(paths);
}

void GgufWriter::commit(Durability durability) {
  // The first part is the one that people open, so it appears last.
  for (size_t i = files_.size(); i-- > 0;) files_[i].commit(durability);
}

void write_gguf(const std::filesystem::path& path, const Metadata& metadata,
                std::span<const Tensor> tensors) {
  GgufWriter writer(lay_out_gguf(path, metadata, tensors));
  for (size_t i = 0; i < tensors.size(); ++i) writer.write(i, 0, tensors[i].bytes());
  writer.commit();
}

}  // namespace hf2q
