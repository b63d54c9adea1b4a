// The sizes of multi-head latent attention, from a config and from a GGUF.
#pragma once

#include "layers/mla.h"
#include "models/config/describer.h"
#include "models/config/settings.h"

namespace hf2q {

void describe_mla(Describer& describer);

MlaConfig read_mla(const Settings& settings, const std::optional<Rotary>& rotary);

}  // namespace hf2q
