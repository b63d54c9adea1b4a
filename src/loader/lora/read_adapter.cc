#include "loader/lora/read_adapter.h"

#include <algorithm>
#include <cmath>

#include "base/digest.h"
#include "base/error.h"
#include "base/option.h"
#include "models/description.h"

namespace hf2q {
namespace {

bool is_finite(const Factor& factor) {
  return std::ranges::all_of(factor.values, [](float value) { return std::isfinite(value); });
}

// Such a model has the norm inside its embedding's module, so PEFT adds the update after it, though
// merging puts it before.
bool is_normalized_lookup(const LowRankUpdate& update, const Graph& graph) {
  if (!update.is_lookup) return false;
  const Wiring wiring(graph);
  return std::ranges::any_of(graph.nodes, [&](const Node& node) {
    const auto* norm = std::get_if<RmsNorm>(&node.op);
    if (norm == nullptr || wiring.readers[norm->x.id].size() > 1) return false;
    const auto* embed = std::get_if<Embed>(&graph.nodes[wiring.writer[norm->x.id]].op);
    return embed != nullptr && embed->table.tensor->name == update.weight;
  });
}

}  // namespace

std::vector<LowRankUpdate> read_updates(const std::filesystem::path& path, const ModelFile& model) {
  if (model.gguf.metadata.contains("hf2q.channels_rescaled")) {
    throw InputError(
        "the model's channels were rescaled as it was quantized, so no adapter fits it; convert it "
        "with another {}, or merge the adapter by converting with {}",
        Option::kQuant, Option::kLora);
  }
  if (path.extension() == ".safetensors" || path.extension() == ".json") {
    throw InputError("name the adapter's folder, not one of its files");
  }
  std::vector<LowRankUpdate> updates = std::filesystem::is_directory(path)
                                           ? read_peft_updates(path, model)
                                           : read_gguf_updates(path, model);
  if (updates.empty()) throw InputError("it changes nothing in the language model");
  for (LowRankUpdate& update : updates) {
    // Rows of other adapters multiply these by zero, which only a finite value survives.
    if (!is_finite(update.up) || !is_finite(update.down) || !std::isfinite(update.scale)) {
      throw InputError("its update of {} is not finite", update.weight);
    }
    if (is_normalized_lookup(update, model.graph)) {
      throw InputError("it changes {}, which this model normalizes; that is not supported",
                       update.weight);
    }
    const bool is_tied_head = update.weight == kOutputWeight && !model.gguf.find(kOutputWeight);
    if (is_tied_head) update.weight = kEmbeddingWeight;
  }
  return updates;
}

// The names of stored records follow from this recipe, so it must not change.
std::string identify(const Adapter& adapter) {
  Digest digest = Digest::xxh3();
  digest.add(fmt::format("{} {}\n", adapter.name.size(), adapter.name));
  for (const LowRankUpdate& update : adapter.updates) {
    digest.add(fmt::format("{} {} {} {:a}\n", update.weight, update.is_lookup, update.rank(),
                           update.scale));
    digest.add(std::as_bytes(std::span(update.up.values)));
    digest.add(std::as_bytes(std::span(update.down.values)));
  }
  return digest.finish();
}

}  // namespace hf2q
