#pragma once

#include "models/config/describer.h"

namespace hf2q::qwen4_exp {

// The table's rows are filled up to a multiple of this key's value. llama.cpp's files lack the key.
constexpr std::string_view kRowMultipleKey = "ple.row_multiple";
constexpr int kUsualRowMultiple = 128;

void describe(Describer& describer);

}  // namespace hf2q::qwen4_exp
