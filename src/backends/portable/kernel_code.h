// The files of generated/, which `make kernels` compiles from kernels/.
#pragma once

#include <optional>
#include <string_view>

namespace hf2q::portable {

// By a name such as "gemv.metal" or "gemv.spv".
std::optional<std::string_view> kernel_code(std::string_view path);

// Of all of them together.
std::string_view kernels_hash();

}  // namespace hf2q::portable
