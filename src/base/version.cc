#include "base/version.h"

namespace hf2q {

std::string_view version() { return HF2Q_VERSION; }

}  // namespace hf2q
