// Qwen3.8-Flash-Next. Its sublayers are Qwen 3.5's, on a gated residual of several streams.
// Attention sees only the blocks of tokens that an indexer chooses, and one layer adds what a table
// of hashed n-grams holds.
#include "base/arithmetic.h"
#include "base/error.h"
#include "layers/gated_residual.h"
#include "layers/ngram_memory.h"
#include "models/qwen35.h"
#include "models/qwen4_exp/describe.h"

namespace hf2q {
namespace qwen4_exp {
namespace {

// A block's key is the mean of its tokens' keys, at the position of the first. Every head of the
// queries counts the same.
Layer bind_indexer(const Settings& settings, const Binder& binder, const AttentionConfig& attention,
                   int layer) {
  const int heads = settings.integer("attention.indexer.head_count", kCount);
  const int head_dim = settings.integer("attention.indexer.key_length", kCount);
  const int ratio = settings.integer_of_layer("attention.compress_ratios", {1, 128}, layer);
  const int blocks = settings.integer("attention.indexer.top_k", {ratio, 1 << 16}) / ratio;
  const auto heads_of_fused = [&](const char* gguf, int first, int count) {
    const int64_t width = attention.shape.width;
    const Source fused = {.name = "index_qk_proj",
                          .stored = {(heads + 1) * head_dim, width},
                          .strides = {width, 1},
                          .offset = first * width * head_dim};
    return Dense(binder, {.gguf = gguf,
                          .shape = {count * head_dim, width},
                          .role = Role::kRouter,
                          .hf_layouts = {fused}});
  };
  const Dense query = heads_of_fused("q_proj", 0, heads);
  const Dense key = heads_of_fused("k_proj", heads, 1);
  const Norm query_norm(binder, "q_norm", "q_layernorm", head_dim, attention.norm);
  const Norm key_norm(binder, "k_norm", "k_layernorm", head_dim, attention.norm);

  const PagedStateSpec history = {head_dim, DType::kF32, {.window = ratio, .history_only = true}};
  const Compress pooling = {
      .value_history = binder.rows(history),
      .score_history = binder.rows(history),
      .position_bias = make_vector("zeros", std::vector<float>(int64_t{ratio} * head_dim)),
      .ratio = ratio};
  const PagedState keys = binder.rows({.width = head_dim, .retention = {.tokens_per_row = ratio}});

  return [=, rotary = *attention.rotary](Value x) {
    Compress mean = pooling;
    mean.values = key(x);
    mean.scores = mean.values * 0;
    store(rotary(key_norm(compress(mean, head_dim)), head_dim, 1 - ratio), keys);
    const Value queries = query(x);
    return select_rows({.queries = rotary(query_norm(queries), head_dim),
                        .head_weights = clamp(queries.slice(0, heads), 1, 1),
                        .keys = keys,
                        .top_k = blocks,
                        .lists_tokens = true});
  };
}

Layer bind_token_mixer(const Settings& settings, const Binder& layer, int index,
                       AttentionConfig attention) {
  if (index < qwen35::trunk_config(settings).layers &&
      !qwen35::is_attention_layer(settings, index)) {
    DeltaNetConfig config = qwen35::delta_net_config(settings);
    config.gate = Activation::kSigmoid;
    return DeltaNet(layer.within("linear_attn."), config);
  }
  attention.indexer =
      bind_indexer(settings, layer.within("self_attn.indexer.", "indexer."), attention, index);
  return Attention(layer, attention);
}

NgramMemory bind_ngram_memory(const Settings& settings, const Binder& root, int layer,
                              const GatedResidualConfig& residual) {
  const int length = settings.integer("ple.ngram_size", {2, 16});
  const int heads = (length - 1) * settings.integer("ple.heads_per_ngram", {1, 256});
  const NgramHash hash = {settings.integers("ple.layer_multipliers", length, INT64_MAX),
                          settings.integers("ple.head_offsets", heads, kLength.maximum / 2),
                          settings.integers("ple.head_vocab_sizes", heads, kLength.maximum / 2),
                          settings.integer("ple.eos_token_id", {0, kSize.maximum})};
  const int64_t rows =
      round_up<int64_t>(hash.first_rows.back() + hash.row_counts.back(),
                        settings.integer(kRowMultipleKey, kSize, kUsualRowMultiple));
  const Matrix table =
      root.matrix({"per_layer_token_embd.weight",
                   fmt::format("layers.{}.ple.ple_embedding.ngram_embedding.weight", layer),
                   {rows, settings.integer("embedding_length_per_layer_input", kCount)},
                   Role::kLayerEmbedding});
  return {root.layer(layer).within("ple.", "ple_"),
          {residual.width, residual.streams, settings.integer("ple.conv_kernel", {1, 16}),
           residual.norm, hash},
          table};
}

Layer bind_block(const Settings& settings, const Binder& layer, int index,
                 const GatedResidualConfig& residual, const AttentionConfig& attention) {
  const auto around = [&](const char* hf, const char* gguf) {
    return GatedResidual(layer.within(hf, gguf), residual, GatedResidual::Use::kAroundSublayer);
  };
  const GatedResidual around_mixer = around("attn_hyper_connection.", "hc_attn_");
  const Layer mixer = bind_token_mixer(settings, layer, index, attention);
  const GatedResidual around_mlp = around("mlp_hyper_connection.", "hc_ffn_");
  const Layer mlp = qwen35::bind_mlp(settings, layer);
  return [=](Value streams) { return around_mlp(around_mixer(streams, mixer), mlp); };
}

Forward build(const Settings& settings, const Binder& binder, const ModelOptions& /*options*/) {
  TransformerConfig trunk = qwen35::trunk_config(settings);
  trunk.last_norm.clear();
  const GatedResidualConfig residual = {
      trunk.width, settings.integer("hyper_connection.count", {2, 64}),
      settings.integer("hyper_connection.low_rank", kCount), trunk.norm};
  const AttentionConfig attention = qwen35::attention_config(settings);

  const TokenEnds ends(binder, trunk);
  std::vector<Layer> blocks;
  blocks.reserve(trunk.layers);
  for (int index = 0; index < trunk.layers; ++index) {
    blocks.push_back(bind_block(settings, binder.layer(index), index, residual, attention));
  }
  if (settings.has("ple.layers")) {
    const auto index = static_cast<int>(settings.integers("ple.layers", 1, trunk.layers - 1)[0]);
    blocks[index] = [block = blocks[index],
                     memory = bind_ngram_memory(settings, binder, index, residual)](Value streams) {
      return block(streams + memory(streams));
    };
  }
  const GatedResidual last(binder.within("hyper_connection_mixer.", "output_hc_"), residual,
                           GatedResidual::Use::kLastRead);

  if (settings.mtp_layers() > 0) {
    StateLayout unused;
    const Binder head = binder.ignoring(unused).layer(trunk.layers);
    bind_block(settings, head, trunk.layers, residual, attention);
    for (const std::string name :
         {"eh_proj", "enorm", "hnorm", "hc_head_norm", "hc_head_down", "hc_head_up"}) {
      head.ignore({"nextn." + name + ".weight"});
    }
  }
  return [=](GraphBuilder& graph) {
    return ends.logits(last.read(run_blocks(blocks, repeat(ends.embed(graph), residual.streams))));
  };
}

}  // namespace
}  // namespace qwen4_exp

std::vector<Family> qwen4_exp_families() {
  return {{"qwen4exp", {"qwen4_exp", "qwen4_exp_text"}, qwen4_exp::describe, qwen4_exp::build}};
}

}  // namespace hf2q
