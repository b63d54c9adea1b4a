// GLM-5.3-Flash. Most layers are Kimi Delta Attention. The others are latent attention without
// positions, over the blocks of tokens that an indexer chooses. The residual is several streams, as
// in DeepSeek-V4, and the experts are DeepSeek-V3's.
#include <algorithm>

#include <fmt/format.h>

#include "layers/encoder.h"
#include "layers/kda.h"
#include "models/config/hf_mla.h"
#include "models/deepseek_moe.h"

namespace hf2q {
namespace {

constexpr std::string_view kLowestDecayKey = "kda.gate_lower_bound";
constexpr std::string_view kIndexerKindsKey = "attention.indexer.types";
constexpr float kIndexerEpsilon = 1e-6F;

// Pools the keys of each block of tokens, and lists the tokens of the blocks that score best. The
// reference's factors on the scores change no ranking, and are left out.
Mla::Indexer bind_block_indexer(const Settings& settings, const Binder& binder,
                                const MlaConfig& mla) {
  const int heads = settings.integer("attention.indexer.head_count", kCount);
  const int head_dim = settings.integer("attention.indexer.key_length", kCount);
  const int ratio = settings.integer("attention.indexer.kpool", {1, 128});
  const int blocks = settings.integer("attention.indexer.top_k", {ratio, 1 << 16}) / ratio;
  const auto dense = [&](const char* gguf, const char* hf, Shape shape) {
    return Dense(binder, {gguf, hf, std::move(shape), Role::kRouter});
  };
  const Dense query = dense("indexer.attn_q_b", "wq_b", {heads * head_dim, mla.query_rank});
  const Dense head_weights = dense("indexer.proj", "weights_proj", {heads, mla.width});
  const Dense key = dense("indexer.attn_k", "wk", {head_dim, mla.width});
  const AffineLayerNorm key_norm(binder, "indexer.k_norm", "k_norm", head_dim, kIndexerEpsilon);
  const Matrix score = binder.matrix({"indexer_compressor_gate.weight",
                                      "index_kpool_compress_gate",
                                      {head_dim, mla.width},
                                      Role::kRouter});

  const PagedStateSpec history = {head_dim, DType::kF32, {.window = ratio, .history_only = true}};
  const Compress pooling = {
      .value_history = binder.rows(history),
      .score_history = binder.rows(history),
      .position_bias = binder.vector(
          {"indexer_compressor_ape.weight", "index_kpool_compress_ape", {ratio, head_dim}}),
      .ratio = ratio};
  const PagedState keys = binder.rows({.width = head_dim, .retention = {.tokens_per_row = ratio}});

  return [=](Value x, Value query_latent) {
    Compress op = pooling;
    op.values = key_norm(key(x));
    op.scores = linear({.x = x, .weight = score});
    store(compress(op, head_dim), keys);
    return select_rows({.queries = query(query_latent),
                        .head_weights = head_weights(x),
                        .keys = keys,
                        .top_k = blocks,
                        .lists_tokens = true});
  };
}

Layer bind_glm5_attention(const Settings& settings, const Binder& layer, int index) {
  const Binder binder = layer.within("self_attn.");
  const TransformerConfig trunk = settings.transformer();
  if (settings.kv_heads(index) == 0) {
    return Kda(binder, {.width = trunk.width,
                        .heads = settings.heads(),
                        .head_dim = settings.integer("kda.head_dim", kCount),
                        .taps = settings.integer("ssm.conv_kernel", {1, 64}),
                        .lowest_decay = -std::abs(settings.real_of_layer(kLowestDecayKey, 0)),
                        .epsilon = trunk.norm.epsilon});
  }
  const bool is_in_trunk = index < trunk.layers - settings.mtp_layers();
  if (is_in_trunk && settings.has(kIndexerKindsKey) &&
      settings.integer_of_layer(kIndexerKindsKey, {0, 1}, index) == 0) {
    settings.refuse(kIndexerKindsKey, "must give every sparse layer an indexer of its own");
  }
  const MlaConfig mla = read_mla(settings, std::nullopt);
  if (mla.query_rank == 0) settings.refuse("attention.q_lora_rank", "must be positive");
  return Mla(binder, mla, bind_block_indexer(settings, binder.within("indexer."), mla));
}

Value mean_of_streams(Value streams, int width) {
  Value sum = streams.slice(0, width);
  for (int first = width; first < streams.width; first += width)
    sum = sum + streams.slice(first, width);
  return sum * (static_cast<float>(width) / static_cast<float>(streams.width));
}

Forward build_glm5_next(const Settings& settings, const Binder& binder,
                        const ModelOptions& /*options*/) {
  constexpr std::string_view kTailKey = "attention.indexer.kpool_select_tail";
  if (!settings.boolean(kTailKey, true)) settings.refuse(kTailKey, "must be true");
  TransformerConfig trunk = settings.transformer();
  trunk.layers -= settings.mtp_layers();
  const HyperConnectionConfig hyper = settings.hyper_connection();
  const DecoderLayers layers = {
      [&](const Binder& layer, int index) { return bind_glm5_attention(settings, layer, index); },
      [&](const Binder& mlp, int index) {
        return bind_deepseek_mlp(settings, mlp, index,
                                 {.scoring = Scoring::kSigmoid, .normalize = false});
      }};

  const TokenEnds ends(binder, trunk);
  std::vector<Layer> blocks;
  for (int index = 0; index < trunk.layers; ++index) {
    const Binder layer = binder.layer(index);
    const PreNormBlock block = bind_plain_block(trunk, layer, index, layers);
    const HyperConnection around_attention(layer, "hc_attn", "hc_attn", hyper);
    const HyperConnection around_mlp(layer, "hc_ffn", "hc_ffn", hyper);
    blocks.emplace_back([=](Value streams) {
      streams = around_attention(streams, followed_by(block.attention_norm, block.attention));
      return around_mlp(streams, followed_by(block.mlp_norm, block.mlp));
    });
  }
  if (settings.mtp_layers() > 0) ignore_mtp_block(trunk, binder, layers);

  return [=](GraphBuilder& graph) {
    const Value streams = run_blocks(blocks, repeat(ends.embed(graph), hyper.streams));
    return ends.logits(mean_of_streams(streams, trunk.width));
  };
}

// Published configs have these in an object of their own.
void describe_kda(Describer& describer) {
  const HfConfig& config = describer.config();
  const HfConfig nested = config.child("linear_attn_config");
  const auto integer = [&](const char* nested_key, const char* key) {
    return nested.has(nested_key) ? nested.integer(nested_key) : config.integer(key);
  };
  if (integer("num_heads", "linear_num_heads") != config.integer("num_attention_heads")) {
    config.refuse("num_attention_heads", "the linear layers must have as many heads");
  }
  describer.set_integer("kda.head_dim", integer("head_dim", "linear_head_dim"));
  describer.set_integer("ssm.conv_kernel",
                        integer("short_conv_kernel_size", "linear_conv_kernel_dim"));
  if (!nested.boolean("safe_gate", true)) nested.refuse("safe_gate", "it must be true");
  describer.assume(R"({"linear_lower_bound": -5})");
  describer.set_real(kLowestDecayKey, nested.has("gate_lower_bound")
                                          ? nested.real("gate_lower_bound")
                                          : config.real("linear_lower_bound"));
}

void describe_block_indexer(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.copy_integer("attention.indexer.head_count", "index_n_heads");
  describer.copy_integer("attention.indexer.key_length", "index_head_dim");
  describer.copy_integer("attention.indexer.top_k", "index_topk");
  describer.copy_integer("attention.indexer.kpool", "index_kpool");
  describer.set_boolean("attention.indexer.kpool_select_tail",
                        config.boolean("index_kpool_always_select_tail", true));
  // A layer that shares another's indexer has none of its tensors, and is refused for that.
  const std::vector<int64_t> has_own =
      describer.layers_of_kind("indexer_types", {"full"}, {"shared"});
  if (std::ranges::count(has_own, 0) > 0)
    describer.set_integers(kIndexerKindsKey, has_own, ValueType::kBool);
}

// An adapter has the names of transformers' modules.
Renames glm5_next_renames(bool /*has_experts*/) { return {{".forget_gate.", "."}}; }

void describe_glm5_next(Describer& describer) {
  const HfConfig& config = describer.config();
  describe_plain_decoder(describer);
  describer.description().end_markers = {"<|user|>", "<|observation|>", "<|endoftext|>"};
  describer.set_real("attention.layer_norm_epsilon", kIndexerEpsilon);
  if (config.integer("qk_rope_head_dim") != 0) config.refuse("qk_rope_head_dim", "it must be 0");
  describe_mla(describer);
  const std::vector<int64_t> is_sparse = describer.layers_of_kind(
      "layer_types", {"deepseek_sparse_attention", "indexed_attention", "full_attention"},
      {"linear_attention"});
  if (is_sparse.empty()) config.refuse("layer_types", "it must list every layer");
  describer.set_integers("attention.head_count_kv", is_sparse);
  describe_kda(describer);
  describe_block_indexer(describer);
  describe_hyper_connections(describer);
  describe_swiglu_limit(describer);
  describe_deepseek_mlp(describer);
  describer.name_sources({"visual.", fmt::format("layers.{}.", describer.layers())},
                         glm5_next_renames(true));
}

}  // namespace

std::vector<Family> glm5_next_families() {
  return with_renames(
      {{"glm5-next", {"glm5_next", "glm5_next_text"}, describe_glm5_next, build_glm5_next}},
      glm5_next_renames);
}

}  // namespace hf2q
