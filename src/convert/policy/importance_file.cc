// llama.cpp's two formats for importance matrices.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "convert/policy/importance.h"
#include "formats/byte_reader.h"
#include "formats/gguf_writer.h"

namespace hf2q {
namespace {

const std::string kSums = ".in_sum2";
const std::string kCounts = ".counts";

// The older format counts chunks, not tokens, and does not give their size.
constexpr float kUsualChunkSize = 512;

std::vector<float> floats_of(std::span<const std::byte> bytes) {
  std::vector<float> values(bytes.size() / sizeof(float));
  std::copy_n(bytes.data(), bytes.size(), std::as_writable_bytes(std::span(values)).data());
  return values;
}

ImportanceMatrix from_gguf(const GgufFile& file) {
  const Metadata& metadata = file.metadata;
  if (!metadata.contains("general.type") || metadata.string("general.type") != "imatrix") {
    throw InputError("its general.type is not \"imatrix\"");
  }
  ImportanceMatrix matrix;
  for (const Tensor& sums : file.tensors) {
    if (!sums.name.ends_with(kSums)) continue;
    const std::string name = sums.name.substr(0, sums.name.size() - kSums.size());
    const Tensor* const counts = file.find(name + kCounts);
    if (counts == nullptr || sums.type != DType::kF32 || counts->type != DType::kF32) {
      throw InputError("{} lacks F32 sums and counts", name);
    }
    matrix.energies[name] = {floats_of(sums.bytes()), floats_of(counts->bytes())};
  }
  return matrix;
}

// A count of entries, and for each a name, a count of chunks, and mean squares times that count.
ImportanceMatrix from_dat(ByteReader reader) {
  ImportanceMatrix matrix;
  for (auto entries = reader.number<uint32_t>(); entries > 0; --entries) {
    ColumnEnergy& energy = matrix.energies[std::string(reader.text(reader.number<uint32_t>()))];
    energy.counts = {kUsualChunkSize * static_cast<float>(reader.number<uint32_t>())};
    const std::string_view stored = reader.text(sizeof(float) * reader.number<uint32_t>());
    energy.sums = floats_of(std::as_bytes(std::span(stored)));
    for (float& sum : energy.sums) sum *= kUsualChunkSize;
  }
  return matrix;
}

void check_values(const ImportanceMatrix& matrix) {
  if (matrix.energies.empty()) throw InputError("it has no entries");
  const auto are_sound = [](const std::vector<float>& values) {
    return std::all_of(values.begin(), values.end(),
                       [](float value) { return value >= 0 && value < 1e30F; });
  };
  for (const auto& [name, energy] : matrix.energies) {
    if (energy.sums.empty() || energy.counts.empty() ||
        energy.sums.size() % energy.counts.size() != 0) {
      throw InputError("{} has {} sums for {} counts", name, energy.sums.size(),
                       energy.counts.size());
    }
    if (!are_sound(energy.sums) || !are_sound(energy.counts)) {
      throw InputError("{} has a negative, infinite or NaN value", name);
    }
  }
}

}  // namespace

ImportanceMatrix read_importance_matrix(const std::filesystem::path& path) {
  const MappedFile file(path);
  try {
    const bool is_gguf = ByteReader(file.bytes()).text(4) == "GGUF";
    ImportanceMatrix matrix =
        is_gguf ? from_gguf(read_gguf(path)) : from_dat(ByteReader(file.bytes()));
    file.check_intact();
    check_values(matrix);
    return matrix;
  } catch (const InputError& error) {
    throw InputError("{} is not an importance matrix: {}", path.string(), error.what());
  }
}

void write_importance_matrix(const std::filesystem::path& path, const ImportanceMatrix& matrix) {
  Metadata metadata;
  metadata.set_string("general.type", "imatrix");
  metadata.set_strings("imatrix.datasets", {matrix.dataset});
  metadata.set_integer("imatrix.chunk_count", matrix.chunk_count);
  metadata.set_integer("imatrix.chunk_size", matrix.chunk_size);
  std::vector<Tensor> tensors;
  for (const auto& [name, energy] : matrix.energies) {
    const int64_t count = std::ssize(energy.counts);
    tensors.push_back(
        f32_tensor(name + kSums, {count, std::ssize(energy.sums) / count}, energy.sums));
    tensors.push_back(f32_tensor(name + kCounts, {count, 1}, energy.counts));
  }
  write_gguf(path, metadata, tensors);
}

}  // namespace hf2q
