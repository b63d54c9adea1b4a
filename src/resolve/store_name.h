// What a conversion is called in the model store, after its model's name.
#pragma once

#include <string>

#include "resolve/conversion.h"

namespace hf2q {

// The recipe alone means that recipe alone. Anything more has a name of its own, which says what
// was changed: "q4_k_m-lora-pirate-1f0c93ab-custom". The same options and files give the same name.
std::string name_in_store(const Conversion& job);

}  // namespace hf2q
