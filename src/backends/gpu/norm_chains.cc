#include "backends/gpu/norm_chains.h"

#include <algorithm>
#include <array>
#include <functional>

namespace hf2q::gpu {
namespace {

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
  const Array<const float> weight = {norm.weight, steps.width};
  return !has_other_steps && norm.width == steps.width && norm.weights == steps.width &&
         steps.width <= kWidestChainedNorm && has_aligned_quads(weight) &&
         has_aligned_quads(steps.x) && has_aligned_quads(steps.addend) &&
         has_aligned_quads(steps.out);
}

bool can_follow(std::span<const RowSteps> chain, const RowSteps& next) {
  return std::ranges::all_of(chain, [&](const RowSteps& earlier) {
    return earlier.width == next.width && earlier.rows.actual == next.rows.actual &&
           !disturbs(next.out, earlier) && !disturbs(earlier.out, next);
  });
}

}  // namespace hf2q::gpu
