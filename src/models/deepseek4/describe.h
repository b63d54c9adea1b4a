#pragma once

#include "models/config/describer.h"

namespace hf2q::deepseek4 {

Renames renames(bool has_experts);
void describe(Describer& describer);

}  // namespace hf2q::deepseek4
