#include "formats/gguf.h"

#include <algorithm>
#include <unordered_set>

#include "base/arithmetic.h"
#include "base/error.h"
#include "formats/byte_reader.h"
#include "formats/gguf_format.h"
#include "formats/gguf_header.h"
#include "formats/stored_array.h"

namespace hf2q {
namespace {

// In a large file the bytes left are a weak bound on what a damaged count could allocate.
constexpr uint64_t kMaxItems = 1 << 24;
constexpr uint64_t kMaxStringBytes = 1 << 28;
constexpr uint32_t kMaxDimensions = 4;

// A count of items that each take at least `min_bytes`.
uint64_t read_count(ByteReader& reader, uint64_t min_bytes, std::string_view what) {
  const auto count = reader.number<uint64_t>();
  if (count > std::min(kMaxItems, reader.left() / min_bytes)) {
    throw CutShort("it is cut short or damaged: it has no room for {} {}", count, what);
  }
  return count;
}

std::string read_string(ByteReader& reader) {
  const std::string_view text = reader.text(reader.number<uint64_t>());
  if (text.size() > kMaxStringBytes) throw InputError("it has a {}-byte string", text.size());
  return std::string(text);
}

void read_value(ByteReader& reader, MetadataEntry& entry) {
  switch (entry.type) {
    case ValueType::kU8: return entry.integers.push_back(reader.number<uint8_t>());
    case ValueType::kI8: return entry.integers.push_back(reader.number<int8_t>());
    case ValueType::kU16: return entry.integers.push_back(reader.number<uint16_t>());
    case ValueType::kI16: return entry.integers.push_back(reader.number<int16_t>());
    case ValueType::kU32: return entry.integers.push_back(reader.number<uint32_t>());
    case ValueType::kI32: return entry.integers.push_back(reader.number<int32_t>());
    case ValueType::kU64:
    case ValueType::kI64: return entry.integers.push_back(reader.number<int64_t>());
    case ValueType::kBool: return entry.integers.push_back(reader.number<uint8_t>() != 0 ? 1 : 0);
    case ValueType::kF32: return entry.reals.push_back(reader.number<float>());
    case ValueType::kF64: return entry.reals.push_back(reader.number<double>());
    case ValueType::kString: return entry.strings.push_back(read_string(reader));
  }
}

MetadataEntry read_entry(ByteReader& reader) {
  MetadataEntry entry{.key = read_string(reader)};
  auto type = reader.number<uint32_t>();
  entry.is_array = type == gguf::kArrayType;
  if (entry.is_array) type = reader.number<uint32_t>();
  if (type == gguf::kArrayType || type > static_cast<uint32_t>(ValueType::kF64)) {
    throw InputError("metadata key {} has the unsupported value type {}", entry.key, type);
  }
  entry.type = static_cast<ValueType>(type);
  const uint64_t count =
      entry.is_array ? read_count(reader, gguf::value_size(entry.type), "values in " + entry.key)
                     : 1;
  for (uint64_t i = 0; i < count; ++i) read_value(reader, entry);
  return entry;
}

constexpr uint32_t kI64Number = 27;

std::string unsupported_type_name(uint32_t number) {
  constexpr std::pair<uint32_t, std::string_view> kNames[] = {
      {24, "I8"}, {25, "I16"}, {kI64Number, "I64"}, {28, "F64"}};
  for (const auto& [known, name] : kNames) {
    if (known == number) return std::string(name);
  }
  return fmt::format("number {}", number);
}

// Its offset still counts from the start of the data.
Tensor read_tensor_header(ByteReader& reader) {
  Tensor tensor{.name = read_string(reader)};
  const auto dimensions = reader.number<uint32_t>();
  if (dimensions < 1 || dimensions > kMaxDimensions) {
    throw InputError("tensor {} has {} dimensions, not 1 to {}", tensor.name, dimensions,
                     kMaxDimensions);
  }
  tensor.shape.resize(dimensions);
  for (size_t i = dimensions; i-- > 0;) tensor.shape[i] = reader.number<int64_t>();
  check_shape(tensor.name, tensor.shape);
  if (element_count(tensor.shape) == 0) throw InputError("tensor {} is empty", tensor.name);

  const auto number = reader.number<uint32_t>();
  // A drafter lists its tokens as I64, which no kernel reads. Each is taken as two words.
  if (number == kI64Number && tensor.name == "d2t") {
    tensor.type = DType::kI32;
    tensor.shape = {element_count(tensor.shape), 2};
    check_shape(tensor.name, tensor.shape);
    tensor.offset = reader.number<uint64_t>();
    return tensor;
  }
  const std::optional<DType> type = dtype_from_number(number);
  if (!type) {
    throw InputError("tensor {} has type {}, which is not supported", tensor.name,
                     unsupported_type_name(number));
  }
  tensor.type = *type;
  if (tensor.shape.back() % info(*type).block_size != 0) {
    throw InputError("tensor {} has rows of {} values, which are not whole {} blocks", tensor.name,
                     tensor.shape.back(), info(*type).name);
  }
  tensor.offset = reader.number<uint64_t>();
  return tensor;
}

// Forks of llama.cpp have given two numbers to other layouts, and only a tensor's extent tells.
void refuse_namesake(const Tensor& tensor, uint64_t extent, uint64_t alignment) {
  constexpr DTypeInfo kNamesakes[] = {{DType::kQ2_0, "the older Q2_0 with blocks of 128", 128, 34},
                                      {DType::kF8_E4M3, "MXFP8", 32, 33}};
  if (extent >= tensor.byte_size() && extent <= round_up(tensor.byte_size(), alignment)) return;
  for (const DTypeInfo& other : kNamesakes) {
    const uint64_t size = element_count(tensor.shape) / other.block_size * other.block_bytes;
    if (other.type != tensor.type || extent < size) continue;
    throw InputError(
        "tensor {} takes {} bytes, but as {} it would take {}; it may be {}, which has the same "
        "type number and is not supported",
        tensor.name, extent, info(tensor.type).name, tensor.byte_size(), other.name);
  }
}

void check_placement(std::vector<Tensor> tensors, uint64_t data_size, uint64_t alignment) {
  std::stable_sort(tensors.begin(), tensors.end(),
                   [](const Tensor& a, const Tensor& b) { return a.offset < b.offset; });
  for (size_t i = 0; i < tensors.size() && tensors[i].offset <= data_size; ++i) {
    const uint64_t next = i + 1 < tensors.size() ? tensors[i + 1].offset : data_size;
    refuse_namesake(tensors[i], std::min(next, data_size) - tensors[i].offset, alignment);
  }
  uint64_t end = 0;
  for (const Tensor& tensor : tensors) {
    if (tensor.offset > data_size || tensor.byte_size() > data_size - tensor.offset) {
      throw InputError("it is cut short or damaged: tensor {} runs past the end", tensor.name);
    }
    if (tensor.offset % alignment != 0) {
      throw InputError("tensor {} is not aligned to {} bytes", tensor.name, alignment);
    }
    if (tensor.offset < end) throw InputError("tensor {} overlaps another", tensor.name);
    end = tensor.offset + tensor.byte_size();
  }
}

void read_signature(ByteReader& reader) {
  if (reader.left() < gguf::kMagic.size() || reader.text(gguf::kMagic.size()) != gguf::kMagic) {
    throw InputError("it is not a GGUF file");
  }
  // Version 2 differs only in having no big-endian form.
  const auto version = reader.number<uint32_t>();
  if (version == gguf::kVersion << 24) throw InputError("big-endian GGUF is not supported");
  if (version != 2 && version != gguf::kVersion) {
    throw InputError("it has GGUF version {}, not 2 or 3", version);
  }
}

GgufFile read_part(const std::filesystem::path& path) {
  const auto mapping = std::make_shared<const MappedFile>(path);
  try {
    GgufFile file = parse_gguf_header(mapping->bytes(), mapping->bytes().size());
    mapping->check_intact();
    for (Tensor& tensor : file.tensors) tensor.buffer = mapping;
    file.mappings = {mapping};
    file.paths = {path};
    return file;
  } catch (const InputError& error) {
    throw InputError("cannot read {}: {}", path.string(), error.what());
  }
}

int64_t integer_or(const Metadata& metadata, std::string_view key, int64_t absent) {
  return metadata.contains(key) ? metadata.integer(key) : absent;
}

// llama.cpp's merging tool leaves a count of 0 in a whole file.
int64_t part_count(const GgufFile& file) {
  return std::max<int64_t>(1, integer_or(file.metadata, gguf::kPartCountKey, 1));
}

void check_tensor_set(const GgufFile& file, const std::filesystem::path& path) {
  const auto found = static_cast<int64_t>(file.tensors.size());
  const int64_t expected = integer_or(file.metadata, gguf::kTensorCountKey, found);
  if (file.paths.size() > 1 && found != expected) {
    throw InputError("the parts of {} hold {} tensors, not {}", path.string(), found, expected);
  }
  std::unordered_set<std::string_view> names;
  for (const Tensor& tensor : file.tensors) {
    if (!names.insert(tensor.name).second) {
      throw InputError("cannot read {}: tensor {} appears twice", path.string(), tensor.name);
    }
  }
}

}  // namespace

const Tensor* GgufFile::find(std::string_view name) const {
  const auto found = std::find_if(tensors.begin(), tensors.end(),
                                  [&](const Tensor& tensor) { return tensor.name == name; });
  return found == tensors.end() ? nullptr : &*found;
}

GgufFile parse_gguf_header(std::span<const std::byte> start, uint64_t file_size) {
  constexpr uint64_t kMinTensorBytes = 32;
  constexpr uint64_t kMinEntryBytes = 13;
  ByteReader reader(start);
  read_signature(reader);
  const uint64_t tensor_count = read_count(reader, kMinTensorBytes, "tensors");
  const uint64_t entry_count = read_count(reader, kMinEntryBytes, "metadata keys");

  GgufFile file;
  for (uint64_t i = 0; i < entry_count; ++i) {
    MetadataEntry entry = read_entry(reader);
    if (file.metadata.contains(entry.key)) throw InputError("key {} appears twice", entry.key);
    file.metadata.set(std::move(entry));
  }
  for (uint64_t i = 0; i < tensor_count; ++i) file.tensors.push_back(read_tensor_header(reader));

  const uint64_t alignment = gguf::alignment(file.metadata);
  const uint64_t data_start = std::min(round_up(reader.position(), alignment), file_size);
  check_placement(file.tensors, file_size - data_start, alignment);
  for (Tensor& tensor : file.tensors) tensor.offset += data_start;
  return file;
}

GgufFile read_gguf(const std::filesystem::path& path) {
  GgufFile file = read_part(path);
  const int64_t count = part_count(file);
  if (count == 1) {
    check_tensor_set(file, path);
    return file;
  }
  if (count > UINT16_MAX) throw InputError("{} claims to have {} parts", path.string(), count);
  std::vector<std::filesystem::path> paths;
  for (int64_t i = 0; i < count; ++i) paths.push_back(gguf::part_path(path, i, count));
  return read_gguf_parts(paths);
}

GgufFile read_gguf_parts(const std::vector<std::filesystem::path>& paths) {
  std::vector<GgufFile> parts;
  parts.reserve(paths.size());
  for (const std::filesystem::path& path : paths) parts.push_back(read_part(path));
  return join_gguf_parts(std::move(parts));
}

GgufFile join_gguf_parts(std::vector<GgufFile> parts) {
  GgufFile file;
  const int64_t count = std::ssize(parts);
  for (int64_t i = 0; i < count; ++i) {
    GgufFile& part = parts[i];
    if (part_count(part) != count || integer_or(part.metadata, gguf::kPartIndexKey, 0) != i) {
      throw InputError("{} is not part {} of {}", part.paths.front().string(), i + 1, count);
    }
    if (i == 0) file.metadata = std::move(part.metadata);
    file.tensors.insert(file.tensors.end(), part.tensors.begin(), part.tensors.end());
    file.mappings.insert(file.mappings.end(), part.mappings.begin(), part.mappings.end());
    file.paths.push_back(part.paths.front());
  }
  check_tensor_set(file, file.paths.front());
  return file;
}

}  // namespace hf2q
