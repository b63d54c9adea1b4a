#include "layers/attention_residual.h"

namespace hf2q {
namespace {

constexpr float kSourceEpsilon = 1e-6F;

}  // namespace

BlockResidual BlockResidual::after(int count) const {
  const int first = count * current.width;
  return {first < finished.width ? finished.slice(first, finished.width - first) : Value(),
          current};
}

std::vector<Value> BlockResidual::read(const Vector& queries) const {
  const Value all = depth_attend({finished, current, queries, kSourceEpsilon});
  std::vector<Value> mixes;
  for (int first = 0; first < all.width; first += current.width)
    mixes.push_back(all.slice(first, current.width));
  return mixes;
}

}  // namespace hf2q
