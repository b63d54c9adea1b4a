#include "backends/gpu/norm_chains.h"

#include <algorithm>
#include <array>
#include <functional>

namespace hf2q::gpu {
namespace {

bool is_quad_aligned(const float* data, int stride) {
  return reinterpret_cast<uintptr_t>(data) % (4 * sizeof(float)) == 0 && stride % 4 == 0;
}

// A later stage may reuse the memory of an earlier one's arrays, with its rows in other places.
bool disturbs(Floats written, const RowSteps& other) {
  const auto ends_before = [&](Floats first, Floats second) {
    return std::less_equal()(first.row(other.rows.maximum - 1) + other.width, second.data);
  };
  return std::ranges::any_of(std::array{other.x, other.addend, other.out}, [&](Floats array) {
    const bool is_same = array.data == written.data && array.stride == written.stride;
    return array && !is_same && !ends_before(array, written) && !ends_before(written, array);
  });
}

}  // namespace

bool is_whole_row_norm(const RowSteps& steps) {
  const RowSteps::Norm& norm = steps.norm;
  const bool has_other_steps = steps.pick.width > 0 || steps.rope.width > 0 ||
                               steps.hadamard_width > 0 || steps.round.width > 0 || steps.gate ||
                               steps.pool;
  const auto is_aligned = [](Floats array) { return is_quad_aligned(array.data, array.stride); };
  return !has_other_steps && norm.width == steps.width && norm.weights == steps.width &&
         steps.width <= kWidestChainedNorm && is_quad_aligned(norm.weight, steps.width) &&
         is_aligned(steps.x) && is_aligned(steps.addend) && is_aligned(steps.out);
}

bool can_follow(std::span<const RowSteps> chain, const RowSteps& next) {
  return std::ranges::all_of(chain, [&](const RowSteps& earlier) {
    return earlier.width == next.width && earlier.rows.actual == next.rows.actual &&
           !disturbs(next.out, earlier) && !disturbs(earlier.out, next);
  });
}

}  // namespace hf2q::gpu
