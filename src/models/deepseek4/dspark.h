// DeepSeek-V4's own drafter, which its checkpoints hold as `mtp.*`: DSpark, with a few of the
// model's layers that have only a window.
#pragma once

#include "models/drafters/dflash.h"

namespace hf2q::deepseek4 {

dflash::Stack bind_draft_stack(const Settings& settings, const Binder& binder,
                               const ModelOptions& options);

std::optional<Description> describe_dspark(const Json& config,
                                           const std::vector<std::string>& tensor_names);

}  // namespace hf2q::deepseek4
