#include "loader/storage_proof.h"

#include <algorithm>
#include <map>

#include "formats/gguf.h"
#include "graph/adapters.h"
#include "graph/backend.h"

namespace hf2q {
namespace {

struct Places {
  const Tensor* stored = nullptr;
  uint64_t used_bytes = 0;  // without any rows at its end that no op reads, which pad a head
  int mapped = 0;
  int on_device = 0;
};

// By name, so that a tensor which the graph holds twice still counts as one.
std::map<std::string_view, Places> graph_matrices(const GgufFile& file, const Graph& graph) {
  std::map<std::string_view, Places> matrices;
  for (const Node& node : graph.nodes) {
    for (const Matrix& matrix : operands(node.op).matrices) {
      if (is_adapter_matrix(matrix.tensor->name)) continue;
      uint64_t& used = matrices[matrix.tensor->name].used_bytes;
      used = std::max(used, matrix.row_bytes() * (matrix.first_row + matrix.rows) * matrix.count());
    }
  }
  for (const Tensor& tensor : file.tensors) {
    const auto found = matrices.find(tensor.name);
    if (found != matrices.end()) found->second.stored = &tensor;
  }
  return matrices;
}

[[noreturn]] void refute(std::string_view name, std::string_view fault) {
  throw Error("the storage proof failed: matrix {} {}", name, fault);
}

}  // namespace

StorageProof prove_storage(const GgufFile& file, const Graph& graph,
                           std::span<const Residence> residences) {
  std::map<std::string_view, Places> matrices = graph_matrices(file, graph);
  StorageProof proof;
  std::string_view first_anonymous;
  for (const Residence& residence : residences) {
    if (residence.tensor == nullptr) {
      proof.cached_bytes += residence.bytes;
      continue;
    }
    const std::string& name = residence.tensor->name;
    if (is_adapter_matrix(name)) {
      proof.adapter_bytes += residence.bytes;
      continue;
    }
    const auto found = matrices.find(name);
    if (found == matrices.end() || !found->second.stored) refute(name, "is not in the file");
    Places& places = found->second;
    const std::span<const std::byte> stored = places.stored->bytes();
    const bool is_whole = residence.bytes == stored.size() || residence.bytes == places.used_bytes;
    if (residence.on_device) {
      if (!is_whole) {
        refute(name, fmt::format("takes {} bytes on the device, but {} in the file",
                                 residence.bytes, stored.size()));
      }
      if (++places.on_device > 1) refute(name, "has two copies on the device");
      proof.device_bytes += residence.bytes;
    } else if (residence.address == stored.data() && is_whole) {
      if (++places.mapped == 1) proof.mapped_bytes += residence.bytes;
    } else {
      if (first_anonymous.empty()) first_anonymous = name;
      proof.anonymous_bytes += residence.bytes;
    }
  }
  if (!first_anonymous.empty()) {
    refute(first_anonymous, fmt::format("lies outside the file's mapping, as do {} bytes in all",
                                        proof.anonymous_bytes));
  }
  for (const auto& [name, places] : matrices) {
    if (places.mapped + places.on_device == 0) refute(name, "is not accounted for");
    ++proof.matrices;
    proof.stored_bytes += places.stored->byte_size();
  }
  return proof;
}

}  // namespace hf2q
