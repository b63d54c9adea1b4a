#include "backends/gpu/support.h"

namespace hf2q::gpu {

Support first_obstacle(std::initializer_list<Support> all) {
  for (const Support& one : all) {
    if (!one) return one;
  }
  return {};
}

Support at_most(std::string_view what, int found, int maximum) {
  if (found <= maximum) return {};
  return {fmt::format("{} is {}, but can be at most {}", what, found, maximum)};
}

Support reads_octets(const PagedState& rows, int head_dim) {
  if (rows.spec.type != DType::kF32 && head_dim % 8 == 0) return {};
  return {fmt::format(
      "heads must have at most 16 bits and a size that is a multiple of 8, but are {} heads of {}",
      info(rows.spec.type).name, head_dim)};
}

Support reads_octets(const Attend& op) {
  Support all;
  const DType type = op.sources[0].keys.spec.type;
  for (const AttentionSource& source : op.sources) {
    const bool is_mixed = source.keys.spec.type != type || source.values.spec.type != type;
    all = first_obstacle({all,
                          reads_octets(source.keys, op.head_dim),
                          reads_octets(source.values, op.value_stride()),
                          reads_octets(source.values, op.value_dim),
                          {is_mixed ? "its keys and values are not all of one type" : ""}});
  }
  return all;
}

}  // namespace hf2q::gpu
