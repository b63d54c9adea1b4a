#include "base/option.h"

namespace hf2q {
namespace {

OptionNamer the_namer = nullptr;

}  // namespace

void name_options_with(OptionNamer namer) { the_namer = namer; }

std::string option_name(Option option) {
  return the_namer ? the_namer(option) : fmt::format("option {}", static_cast<int>(option));
}

}  // namespace hf2q
