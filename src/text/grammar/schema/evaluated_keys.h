// The keys that `unevaluatedProperties` leaves alone, where they are the same for every object.
#pragma once

#include "text/grammar/schema/reader.h"

namespace hf2q::schema {

struct EvaluatedKeys {
  bool are_all = false;
  const Json* names = nullptr;     // as the keys of an object; null if there is no saying
  const Json* patterns = nullptr;  // the one `patternProperties` that has all the patterns
};

// Follows `$ref` and `allOf`. The result lives as long as the reader.
EvaluatedKeys evaluated_keys(const Json& schema, Reader& reader);

}  // namespace hf2q::schema
