// The quantization that the model store holds to for a model that is named without one. It is kept
// so that a busy machine starts no new download, and so that an index goes on getting the vectors
// that it was built with.
#pragma once

#include <optional>
#include <string>

#include "hub/model_store.h"
#include "loader/model_header.h"
#include "resolve/conversion.h"

namespace hf2q {

// The one that was picked for the model, or else q4_k_m if the store has that conversion.
std::optional<std::string> kept_quant(const hub::ModelStore& store, const ModelLocation& model);

// Says so if a model that embeds or reranks is kept at another quantization than a new one gets.
void explain_kept_quant(const std::string& quant, const ModelHeader& model);

}  // namespace hf2q
