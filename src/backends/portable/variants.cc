#include "backends/portable/variants.h"

#include "base/strings.h"

namespace hf2q::portable {
namespace {

bool is_discrete(const Traits& traits) { return traits.info.memory == MemoryKind::kDiscrete; }

std::string matmul_use(std::string_view kernel, DType type, bool is_ragged) {
  return fmt::format("{} {}{}", kernel, info(type).name, is_ragged ? ", ragged" : "");
}

}  // namespace

std::string Variant::name() const {
  std::vector<std::string> parts;
  if (rows > 0) parts.push_back(fmt::format("{} rows", rows));
  if (slots > 0) parts.push_back(fmt::format("{} tokens", slots));
  if (matrix_side > 0) parts.push_back(fmt::format("matrices of {}", matrix_side));
  return parts.empty() ? "plain" : join(parts, ", ");
}

std::vector<Variant> gemv_variants(const Traits& /*traits*/) { return {{.rows = 4}, {.rows = 2}}; }

// The large tile needs 128 registers for its sums, which only discrete GPUs can spare.
std::vector<Variant> gemm_variants(const Traits& traits) {
  std::vector<Variant> variants;
  for (const Variant& tiles : tile_variants(traits)) {
    if (is_discrete(traits)) variants.push_back({tiles.matrix_side, 128, 128});
    variants.push_back({tiles.matrix_side, 64, 64});
    variants.push_back({tiles.matrix_side, 64, 32});
  }
  return variants;
}

std::vector<Variant> tile_variants(const Traits& traits) {
  if (traits.matrix_side == 0) return {Variant()};
  return {{traits.matrix_side}, Variant()};
}

std::string gemv_use(DType type, bool is_ragged) { return matmul_use("GEMV", type, is_ragged); }
std::string gemm_use(DType type, bool is_ragged) { return matmul_use("GEMM", type, is_ragged); }

std::string attention_use(int head_dim, int value_dim, int group, int bits) {
  return fmt::format("attention {}/{} x {}, {} bits", head_dim, value_dim, group, bits);
}

std::string selection_use(int key_width, int bits) {
  return fmt::format("selection {}, {} bits", key_width, bits);
}

}  // namespace hf2q::portable
