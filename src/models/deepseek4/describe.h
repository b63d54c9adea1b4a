#pragma once

#include "models/config/describer.h"

namespace hf2q::deepseek4 {

void describe(Describer& describer);

}  // namespace hf2q::deepseek4
