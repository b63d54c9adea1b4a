// Finds where a template looks for reasoning, arguments, tools and settings.
#pragma once

#include "text/probe/probe.h"

namespace hf2q {

// Whether it shows a user's text only from a list of parts, as some for images do.
bool needs_parts(const Probe& probe);

// Adds the rest to the probe's dialect.
Dialect learn_dialect(const Probe& probe);

}  // namespace hf2q
