#include "models/deepseek4/dspark.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "models/deepseek4/block.h"
#include "models/deepseek4/describe.h"

namespace hf2q::deepseek4 {
namespace {

int count_stages(const std::vector<std::string>& tensor_names) {
  const auto has_stage = [&](int stage) {
    const std::string prefix = fmt::format("mtp.{}.", stage);
    return std::ranges::any_of(tensor_names,
                               [&](const std::string& name) { return name.starts_with(prefix); });
  };
  int count = 0;
  while (has_stage(count)) ++count;
  return count;
}

// The first stage and the last also hold the weights that come before and after the layers.
std::optional<std::string> source_name(std::string_view name) {
  if (!consume_prefix(name, "mtp.") || name.ends_with(".bias_vl")) return std::nullopt;
  const std::string_view in_stage = name.substr(name.find('.') + 1);
  const bool is_outside = std::ranges::any_of(
      std::array{"main_", "norm.", "hc_head", "markov_head.", "confidence_head."},
      [&](const char* start) { return in_stage.starts_with(start); });
  Renames all = renames(true);
  all.insert(all.end(), {{".main_proj.", ".fc."}, {".main_norm.", ".hidden_norm."}});
  return source_namer({}, all)(is_outside ? std::string(in_stage) : "layers." + std::string(name));
}

}  // namespace

dflash::Stack bind_draft_stack(const Settings& settings, const Binder& binder,
                               const ModelOptions& options) {
  const HyperConnectionConfig hyper = settings.hyper_connection();
  LatentConfig latent(settings, options.cache_rounding);
  latent.shape.bidirectional = true;
  std::vector<Block> blocks;
  for (int index = 0; index < settings.transformer().layers; ++index)
    blocks.push_back(make_block(settings, binder, index, latent));
  const HyperConnection last(binder, "output_hc", "hc_head", hyper,
                             HyperConnection::Use::kReadOnly);
  return {[=](Value context) {
            for (const Block& block : blocks) block.attention.remember(context);
          },
          [=](Value x) { return last.read(run_blocks(blocks, repeat(x, hyper.streams))).x; }};
}

std::optional<Description> describe_dspark(const Json& json,
                                           const std::vector<std::string>& tensor_names) {
  const int stages = count_stages(tensor_names);
  if (stages == 0 || !json.contains("dspark_block_size")) return std::nullopt;
  Json own = json;
  own.erase("layer_types");
  own.erase("mlp_layer_types");
  own["num_hidden_layers"] = stages;
  own["num_hash_layers"] = 0;
  own["compress_ratios"] = std::vector<int>(stages);
  own["tie_word_embeddings"] = true;  // it has no head of its own
  const HfConfig config(own);
  Describer describer(dflash::kArchitecture, config, tensor_names);
  describe(describer);
  describer.description().source_name = source_name;

  std::vector<int> layers = config.integers("dspark_target_layer_ids");
  for (int& layer : layers) layer = std::min(layer, kCount.maximum) + 1;
  dflash::describe_block(describer, config.integer("dspark_block_size"),
                         config.integer("dspark_noise_token_id"), layers);
  describer.set_integer("markov_rank", config.integer("dspark_markov_rank", 256));
  return std::move(describer.description());
}

}  // namespace hf2q::deepseek4
