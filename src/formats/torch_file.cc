#include "formats/torch_file.h"

#include "base/error.h"
#include "base/mapped_file.h"
#include "formats/byte_reader.h"
#include "formats/pickle.h"
#include "formats/zip.h"

namespace hf2q {
namespace {

using Kind = PickleObject::Kind;

constexpr size_t kMaxDimensions = 8;

// Older types have a storage class each; newer ones are named beside an untyped storage.
ElementType element_type(const std::string& tensor, const std::string& type_name) {
  using enum ElementType;
  constexpr std::pair<std::string_view, ElementType> kTypes[] = {
      {"torch.DoubleStorage", kF64},    {"torch.FloatStorage", kF32},
      {"torch.HalfStorage", kF16},      {"torch.BFloat16Storage", kBF16},
      {"torch.LongStorage", kI64},      {"torch.IntStorage", kI32},
      {"torch.ShortStorage", kI16},     {"torch.CharStorage", kI8},
      {"torch.ByteStorage", kU8},       {"torch.BoolStorage", kBool},
      {"torch.float8_e4m3fn", kF8E4M3}, {"torch.float8_e5m2", kF8E5M2},
      {"torch.float8_e8m0fnu", kF8E8M0}};
  for (const auto& [name, type] : kTypes) {
    if (name == type_name) return type;
  }
  throw InputError("tensor {} has type {}, which is not supported", tensor, type_name);
}

std::vector<int64_t> integers(const PickleObject& tuple) {
  if (tuple.items.size() > kMaxDimensions) throw InputError("a tensor has too many dimensions");
  std::vector<int64_t> values;
  for (const PickleObject* item : tuple.items)
    values.push_back(item->expect(Kind::kInteger).integer);
  return values;
}

bool fits(const StoredArray& view, int64_t first, int64_t storage_elements) {
  if (view.strides.size() != view.shape.size() || first < 0 || first > storage_elements)
    return false;
  if (element_count(view.shape) == 0) return true;
  int64_t room = storage_elements - first - 1;
  for (size_t axis = 0; axis < view.shape.size() && room >= 0; ++axis) {
    const int64_t steps = view.shape[axis] - 1;
    if (view.strides[axis] < 0 || (steps > 0 && view.strides[axis] > room / steps)) return false;
    room -= steps * view.strides[axis];
  }
  return room >= 0;
}

bool is_row_major(const StoredArray& view) {
  int64_t expected = 1;
  for (size_t axis = view.shape.size(); axis-- > 0; expected *= view.shape[axis]) {
    if (view.shape[axis] > 1 && view.strides[axis] != expected) return false;
  }
  return true;
}

class TorchArchive {
 public:
  explicit TorchArchive(std::span<const std::byte> bytes) : bytes_(bytes) {
    if (!bytes.empty() && bytes[0] == std::byte{0x80}) {
      throw InputError(
          "it is a bare pickle, as before PyTorch 1.6; save it again with a later one");
    }
    // Every name starts with one folder, which is called after the file as it was first saved.
    for (const auto& [name, entry] : read_zip_directory(bytes)) {
      entries_[name.substr(name.find('/') + 1)] = entry;
    }
    if (entries_.contains("byteorder") && ByteReader(content("byteorder")).text(1) != "l") {
      throw InputError("big-endian files are not supported");
    }
  }

  const ZipEntry& entry(const std::string& name) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) throw InputError("it has no entry {}", name);
    return found->second;
  }

  std::span<const std::byte> content(const std::string& name) const {
    return bytes_.subspan(entry(name).offset, entry(name).size);
  }

 private:
  std::span<const std::byte> bytes_;
  std::map<std::string, ZipEntry> entries_;
};

// A tensor is a call with its storage, first element, shape and strides; version 3 has its type
// three arguments later. A storage is a reference that holds a tag, its class and its entry's name.
StoredArray read_tensor(const std::string& name, const PickleObject& value,
                        const TorchArchive& archive) {
  const bool is_parameter = value.text.starts_with("torch._utils._rebuild_parameter");
  const PickleObject& call = is_parameter ? value.item(0, Kind::kCall) : value;
  if (call.text == "torch._utils._rebuild_meta_tensor_no_storage") {
    throw InputError("tensor {} has no data: it was saved from the meta device", name);
  }
  const bool names_its_type = call.text == "torch._utils._rebuild_tensor_v3";
  if (!names_its_type && call.text != "torch._utils._rebuild_tensor_v2") {
    throw InputError("{} is not a tensor{}", name,
                     call.kind == Kind::kCall ? ", but a call of " + call.text : "");
  }
  const PickleObject& storage = call.item(0, Kind::kPersistent);
  const PickleObject& type =
      names_its_type ? call.item(6, Kind::kName) : storage.item(1, Kind::kName);
  StoredArray array{.name = name,
                    .type = element_type(name, type.text),
                    .shape = integers(call.item(2, Kind::kSequence)),
                    .strides = integers(call.item(3, Kind::kSequence))};
  check_shape(name, array.shape);

  const ZipEntry& data = archive.entry("data/" + storage.item(2, Kind::kText).text);
  const int64_t first = call.item(1, Kind::kInteger).integer;
  const int element_bytes = info(array.type).bytes;
  if (!fits(array, first, static_cast<int64_t>(data.size / element_bytes))) {
    throw InputError("tensor {} reaches outside its storage", name);
  }
  array.offset = data.offset + first * element_bytes;
  if (is_row_major(array)) array.strides.clear();
  return array;
}

std::vector<StoredArray> parse(std::span<const std::byte> bytes) {
  const TorchArchive archive(bytes);
  const Pickle pickle(archive.content("data.pkl"));
  const std::vector<const PickleObject*>& entries = pickle.root().entries;
  if (entries.empty() || entries.size() % 2 != 0) throw InputError("it holds no state dict");
  std::vector<StoredArray> arrays;
  for (size_t i = 0; i < entries.size(); i += 2) {
    arrays.push_back(read_tensor(entries[i]->expect(Kind::kText).text, *entries[i + 1], archive));
  }
  return arrays;
}

}  // namespace

std::vector<StoredArray> read_torch_file(const std::filesystem::path& path) {
  const MappedFile mapping(path);
  std::vector<StoredArray> arrays;
  try {
    arrays = parse(mapping.bytes());
  } catch (const InputError& error) {
    throw InputError("cannot read {}: {}", path.string(), error.what());
  }
  mapping.check_intact();
  const auto file = std::make_shared<const InputFile>(path);
  for (StoredArray& array : arrays) array.file = file;
  return arrays;
}

}  // namespace hf2q
