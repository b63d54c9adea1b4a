#include "formats/safetensors.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"

namespace hf2q {
namespace {

constexpr uint64_t kMaxHeaderBytes = 100'000'000;  // the format's own limit

std::vector<int64_t> read_sizes(const std::string& name, const Json& entry, const char* key) {
  const auto is_size = [](const Json& value) {
    return value.is_number_unsigned() && value.get<uint64_t>() <= INT64_MAX;
  };
  const auto list = entry.find(key);
  if (list == entry.end() || !list->is_array() ||
      !std::all_of(list->begin(), list->end(), is_size)) {
    throw InputError("the {} of tensor {} must be a list of whole numbers", key, name);
  }
  return list->get<std::vector<int64_t>>();
}

void read_type(const Json& entry, StoredArray& array) {
  const auto dtype = entry.find("dtype");
  if (dtype == entry.end() || !dtype->is_string()) {
    throw InputError("tensor {} has no dtype", array.name);
  }
  const auto& name = dtype->get_ref<const std::string&>();
  if (name == "F4" && !array.shape.empty() && array.shape.back() % 2 == 0) {
    array.type = ElementType::kU8;
    array.shape.back() /= 2;
    return;
  }
  for (const ElementInfo& element : all_element_types()) {
    if (element.name != name) continue;
    array.type = element.type;
    return;
  }
  throw InputError("tensor {} has dtype {}, which is not supported", array.name, name);
}

uint64_t byte_size(const StoredArray& array) {
  return element_count(array.shape) * info(array.type).bytes;
}

// Its offset still counts from the start of the data.
StoredArray read_entry(const std::string& name, const Json& entry) {
  StoredArray array{.name = name, .shape = read_sizes(name, entry, "shape")};
  check_shape(name, array.shape);
  read_type(entry, array);
  const std::vector<int64_t> range = read_sizes(name, entry, "data_offsets");
  if (range.size() != 2 || static_cast<uint64_t>(range[1] - range[0]) != byte_size(array)) {
    throw InputError("tensor {} is {} {}, which takes {} bytes, but its data_offsets are {}", name,
                     info(array.type).name, format_shape(array.shape), byte_size(array),
                     format_shape(range));
  }
  array.offset = range[0];
  return array;
}

void check_placement(std::vector<StoredArray>& arrays, uint64_t data_size) {
  std::stable_sort(arrays.begin(), arrays.end(),
                   [](const StoredArray& a, const StoredArray& b) { return a.offset < b.offset; });
  uint64_t end = 0;
  for (const StoredArray& array : arrays) {
    if (array.offset + byte_size(array) > data_size) {
      throw InputError("it is cut short or damaged: tensor {} runs past the end", array.name);
    }
    if (byte_size(array) == 0) continue;
    if (array.offset < end) throw InputError("tensor {} overlaps another", array.name);
    end = array.offset + byte_size(array);
  }
}

std::vector<StoredArray> parse(const std::shared_ptr<const InputFile>& file) {
  uint64_t header_size = 0;
  if (file->size() < sizeof header_size) throw InputError("it is cut short");
  file->read_at(0, std::as_writable_bytes(std::span(&header_size, 1)));
  if (header_size > std::min(kMaxHeaderBytes, file->size() - sizeof header_size)) {
    throw InputError("it is cut short, or is not a safetensors file: its header claims {} bytes",
                     header_size);
  }
  std::string text(header_size, '\0');
  file->read_at(sizeof header_size, std::as_writable_bytes(std::span(text)));
  const Json header = parse_json(text, "its header");
  if (!header.is_object()) throw InputError("its header is not a JSON object");

  std::vector<StoredArray> arrays;
  for (const auto& [name, entry] : header.get_ref<const Json::object_t&>()) {
    if (name != "__metadata__") arrays.push_back(read_entry(name, entry));
  }
  const uint64_t data_start = sizeof header_size + header_size;
  check_placement(arrays, file->size() - data_start);
  for (StoredArray& array : arrays) {
    array.file = file;
    array.offset += data_start;
  }
  return arrays;
}

}  // namespace

std::vector<StoredArray> read_safetensors(const std::filesystem::path& path) {
  const auto file = std::make_shared<const InputFile>(path);
  try {
    return parse(file);
  } catch (const InputError& error) {
    throw InputError("cannot read {}: {}", path.string(), error.what());
  }
}

}  // namespace hf2q
