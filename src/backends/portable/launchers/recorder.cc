#include "backends/portable/launchers/recorder.h"

#include <algorithm>

namespace hf2q::portable {

void Recorder::add(Kernel kernel, Grid grid, std::span<const std::byte> arguments) {
  constexpr int kLongestSide = 65535;  // that every device takes
  if (std::ranges::min(grid) == 0) return;
  if (std::ranges::max(grid) > kLongestSide) {
    throw DeviceFailure("{} would need {} thread groups in a row", kernel.name,
                        std::ranges::max(grid));
  }
  kernel.constants.insert(kernel.constants.begin(), traits().lanes);
  Dispatch dispatch = {.pipeline = &library_.pipeline(kernel),
                       .overlaps = first_of_group_ && dispatches_.size() > *first_of_group_,
                       .arguments = {arguments.begin(), arguments.end()}};
  std::ranges::copy(grid, dispatch.grid.begin());
  dispatches_.push_back(std::move(dispatch));
}

std::vector<Dispatch> Recorder::take() {
  work_ = 0;
  first_of_group_.reset();
  return std::exchange(dispatches_, {});
}

}  // namespace hf2q::portable
