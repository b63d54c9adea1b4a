// The types of the `native` recipe, which rounds no matrix again if any type holds it exactly.
#pragma once

#include <vector>

#include "convert/policy/policy.h"
#include "convert/source/source_model.h"

namespace hf2q {

// Changes the open types, of which there is one for each weight. Where a type leaves out a matrix's
// scale, that becomes a further weight of the source. An outline gets its scheme's usual types.
void choose_native_types(SourceModel& source, std::vector<TypeChoice>& types);

}  // namespace hf2q
