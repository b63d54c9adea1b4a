// Model files: whatever opens can be read to its end.
#include <algorithm>

#include "base/error.h"
#include "formats/gguf_writer.h"
#include "formats/pickle.h"
#include "formats/safetensors.h"
#include "formats/torch_file.h"
#include "formats/zip.h"
#include "fuzz/targets.h"
#include "quant/codec.h"
#include "support/files.h"

namespace hf2q::fuzz {
namespace {

using namespace std::string_literals;

std::string little_endian(uint64_t number, size_t size) {
  return {reinterpret_cast<const char*>(&number), size};
}

std::vector<std::string> gguf_seeds() {
  Metadata metadata;
  metadata.set_integer("general.alignment", 8);
  metadata.set_integer("split.count", 0);
  metadata.set_boolean("flag", true);
  metadata.set_strings("words", {"a", ""});
  metadata.set_reals("reals", {0.5, -2});
  metadata.set_integers("wide", {-1}, ValueType::kI64);
  std::vector<std::string> seeds;
  for (const DType type : {DType::kF16, DType::kQ4_0, DType::kQ2_K}) {
    const Tensor tensors[] = {{"a", DType::kF32, {3}}, {"b", type, {2, 1, info(type).block_size}}};
    GgufLayout::Part file = lay_out_gguf("seed.gguf", metadata, tensors).parts[0];
    file.header.resize(file.size, '\1');
    seeds.push_back(file.header);
  }
  return seeds;
}

void run_gguf(std::string_view input) {
  for (const Tensor& tensor : read_gguf(write_input("model.gguf", input)).tensors) {
    require(tensor.offset <= input.size() && tensor.byte_size() <= input.size() - tensor.offset,
            "a tensor lies inside its file");
    if (tensor.type == DType::kI32) continue;
    std::vector<float> values(element_count(tensor.shape));
    decode(tensor.type, tensor.bytes(), values);
  }
}

// A view can repeat its storage without end, so only its first and last elements are read.
void read_ends(const std::vector<StoredArray>& arrays) {
  for (const StoredArray& array : arrays) {
    const int64_t count = element_count(array.shape);
    std::vector<float> values(std::min<int64_t>(count, 64));
    try {
      array.read_floats(0, values);
      array.read_floats(count - std::ssize(values), values);
    } catch (const InputError&) {
      require(false, "an array lies inside its file");
    }
  }
}

std::vector<std::string> safetensors_seeds() {
  std::vector<std::string> seeds;
  for (
      const std::string header :
      {R"({"__metadata__":{"format":"pt"},"a":{"dtype":"BF16","shape":[2,4],"data_offsets":[0,16]}})",
       R"({"a":{"dtype":"F4","shape":[2,8],"data_offsets":[8,16]},
            "b":{"dtype":"I64","shape":[],"data_offsets":[0,8]},
            "c":{"dtype":"F8_E4M3","shape":[0,3],"data_offsets":[16,16]}})"}) {
    seeds.push_back(header + std::string(1, kPartEnd) + std::string(16, '\1'));
    seeds.push_back(little_endian(header.size(), 8) + header + std::string(16, '\1'));
  }
  return seeds;
}

// Takes a file, or a header and then data, so that the header's length can change.
void run_safetensors(std::string_view input) {
  std::string file;
  if (input.starts_with('{')) {
    const std::string_view header = take_part(input);
    file = little_endian(header.size(), 8).append(header);
  }
  read_ends(read_safetensors(write_input("model.safetensors", file.append(input))));
}

// An archive as `torch.save` lays it out, around a pickle and one storage.
std::string zip_around(std::string_view pickle, bool is_zip64) {
  const std::string storage(48, '\1');
  const std::pair<std::string_view, std::string_view> entries[] = {
      {"m/data.pkl", pickle}, {"m/byteorder", "little"}, {"m/data/0", storage}};
  const auto zeros = [](size_t count) { return std::string(count, '\0'); };
  std::string archive;
  std::string directory;
  for (const auto& [name, data] : entries) {
    const std::string size = little_endian(data.size(), 4);
    const std::string sizes_and_name = size + size + little_endian(name.size(), 2);
    const std::string extra = is_zip64 ? "\1\0\x08\0"s + little_endian(archive.size(), 8) : "";
    directory += fmt::format("PK\1\2{}{}{}{}{}{}{}", zeros(16), sizes_and_name,
                             little_endian(extra.size(), 2), zeros(10),
                             little_endian(is_zip64 ? UINT32_MAX : archive.size(), 4), name, extra);
    archive += fmt::format("PK\3\4{}{}{}{}{}", zeros(14), sizes_and_name, zeros(2), name, data);
  }
  const auto summary = [&](size_t count_bytes, size_t offset_bytes) {
    return little_endian(std::size(entries), count_bytes) +
           little_endian(directory.size(), offset_bytes) +
           little_endian(archive.size(), offset_bytes);
  };
  const std::string end64 =
      fmt::format("PK\6\6{}{}PK\6\7{}{}{}", zeros(28), summary(8, 8), zeros(4),
                  little_endian(archive.size() + directory.size(), 8), zeros(4));
  return fmt::format("{}{}{}PK\5\6{}{}{}", archive, directory, is_zip64 ? end64 : "", zeros(6),
                     summary(2, 4), zeros(2));
}

std::vector<std::string> pickle_seeds() {
  const auto text = [](std::string_view word) {
    return fmt::format("\x8C{}{}", static_cast<char>(word.size()), word);
  };
  // A transposed matrix; then a parameter of a newer type, which recalls the same storage.
  const std::string storage = "(" + text("storage") + "ctorch\nFloatStorage\n" + text("0") + "tQ";
  const std::string matrix = "ctorch._utils\n_rebuild_tensor_v2\n(" + storage +
                             "q\1K\1K\2M\3\0\x86J\1\0\0\0\x8A\1\2\x86\x89}tR"s;
  const std::string parameter = text("torch._utils") + text("_rebuild_parameter") +
                                "\x93\x94"
                                "ctorch._utils\n_rebuild_tensor_v3\n(h\1K\0K\4\x85K\1\x85\x88N"
                                "ctorch\nfloat8_e5m2\ntR]\x86R"s;
  const std::string pickle = "\x80\2ccollections\nOrderedDict\n)Rq\0("s + text("a") + matrix +
                             text("b") + parameter + "u}b.";
  return {pickle, zip_around(pickle, false), zip_around(pickle, true)};
}

// Takes an archive, or a pickle to put in one. The bytes are also parsed where they lie, since a
// sanitizer cannot see a read past the end of a mapping.
void run_pickle(std::string_view input) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(input));
  const bool is_archive = input.starts_with("PK");
  if (is_archive) {
    read_zip_directory(bytes);
  } else {
    const Pickle pickle(bytes);
  }
  const std::string archive = is_archive ? std::string(input) : zip_around(input, false);
  read_ends(read_torch_file(write_input("pytorch_model.bin", archive)));
}

}  // namespace

const Target kGguf = {"gguf", gguf_seeds, run_gguf};
const Target kSafetensors = {"safetensors", safetensors_seeds, run_safetensors};
const Target kPickle = {"pickle", pickle_seeds, run_pickle};

std::filesystem::path write_input(std::string_view name, std::string_view content) {
  static const TemporaryFolder folder;
  std::filesystem::remove(folder.path() / name);  // overwriting would wait for the disk
  return folder.write(name, content);
}

}  // namespace hf2q::fuzz
