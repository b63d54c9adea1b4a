#include "models/config/hf_mamba.h"

#include <limits>

namespace hf2q {

void describe_mamba(Describer& describer, const HfMamba& mamba) {
  const std::vector<double> limits = describer.config().reals("time_step_limit");
  if (!limits.empty() &&
      (limits.front() > 0 || limits.back() < std::numeric_limits<float>::max())) {
    describer.config().refuse("time_step_limit", "a GGUF cannot bound the time step");
  }
  describer.set_integer("ssm.inner_size", mamba.inner);
  describer.set_integer("ssm.time_step_rank", mamba.heads);
  describer.set_integer("ssm.group_count", mamba.groups);
  describer.set_integer("ssm.state_size", mamba.state_size);
  describer.set_integer("ssm.conv_kernel", mamba.taps);
  if (mamba.has_convolution_bias) describer.call_for("ssm_conv1d.bias");
}

}  // namespace hf2q
