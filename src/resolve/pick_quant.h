// The quantization of a model that is named without one: picked to fit, and then kept, so that a
// busy machine starts no new download, and an index goes on getting the vectors that it was built
// with.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hub/model_store.h"
#include "hub/repository.h"
#include "loader/model_header.h"
#include "resolve/conversion.h"
#include "runtime/options.h"

namespace hf2q {

// Whether it is below every model's default.
bool is_picked_to_fit(std::string_view quant);

struct QuantPick {
  std::string quant;
  bool is_packed = false;  // the model's default is its checkpoint's own quantization
};

// The model's default recipe, or the best smaller one if that does not fit in memory or in the
// weight budget. `first`, which is some model's default, stands in for this one's. It downloads
// no weights, and throws an Error with the sizes if none fits.
QuantPick pick_quant(hub::Repository& repository, const RuntimeOptions& options,
                     const std::optional<std::string>& first);

// The one that was picked for the model, or else q4_k_m if the store has that conversion.
std::optional<std::string> kept_quant(const hub::ModelStore& store, const ModelLocation& model);

// Says so if a model that embeds or reranks is kept at another quantization than a new one gets.
void explain_kept_quant(const std::string& quant, const ModelHeader& model);

}  // namespace hf2q
