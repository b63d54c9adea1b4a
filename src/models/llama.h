// Llama's RoPE, which drafters have too.
#pragma once

#include "models/family.h"

namespace hf2q {

void describe_llama_rope(Describer& describer);

// With any divisors that the file has for its frequencies.
Rotary llama_rotary(const Settings& settings, const Binder& binder, Pairing pairing);

}  // namespace hf2q
