#pragma once

#include "models/config/describer.h"

namespace hf2q::gemma4 {

void describe(Describer& describer);

}  // namespace hf2q::gemma4
