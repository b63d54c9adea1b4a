// ModernBERT: a pre-norm encoder with RoPE, a gated MLP and no biases. Two layers in three see only
// a window on each side of a token.
#include <cmath>

#include "layers/encoder.h"
#include "models/bert/describe.h"
#include "models/config/hf_rope.h"
#include "models/family.h"

namespace hf2q {
namespace {

constexpr WindowPattern kEveryThirdIsGlobal = {.period = 3, .global_first = true};
constexpr std::string_view kActivationKey = "hidden_activation";

// What the global layers, or the sliding ones, have in common.
struct LayerKind {
  Rotary rotary;
  WholeAttention attend;
};

Layer bind_plain_norm(const Settings& settings, const Binder& binder, const char* gguf,
                      const char* hf) {
  return AffineLayerNorm(binder, gguf, hf, settings.attention().width,
                         settings.positive("attention.layer_norm_epsilon"), Bias::kNone);
}

Layer bind_rotary_attention(const Binder& binder, const AttentionShape& shape,
                            const LayerKind& kind) {
  const int inner = shape.query_width();
  const Dense project(binder, {"attn_qkv", "Wqkv", {3 * inner, shape.width}, Role::kQueryKeyValue});
  const Dense output(binder, {"attn_output", "Wo", {shape.width, inner}, Role::kAttentionOutput});
  const float scale = 1 / std::sqrt(static_cast<float>(shape.head_dim));
  return [=](Value x) {
    const Value all = project(x);
    const Value queries = kind.rotary(all.slice(0, inner), shape.head_dim);
    const Value keys = kind.rotary(all.slice(inner, inner), shape.head_dim);
    return output(kind.attend(queries, keys, all.slice(2 * inner, inner), scale));
  };
}

MlpConfig modern_mlp(const Settings& settings) {
  const std::string name = settings.string(kActivationKey, "gelu");
  if (name != "gelu" && name != "silu") settings.refuse(kActivationKey, "is neither gelu nor silu");
  MlpConfig config = settings.mlp();
  config.gating = {name == "gelu" ? Activation::kGeluErf : Activation::kSilu};
  config.form = MlpForm::kFused;
  return config;
}

// The embedding's norm serves the first layer's attention.
Layer bind_modern_block(const Settings& settings, const Binder& layer, const LayerKind& kind,
                        bool is_first) {
  const Layer attention_norm =
      is_first ? std::identity() : bind_plain_norm(settings, layer, "attn_norm", "attn_norm");
  const Layer attention = bind_rotary_attention(layer.within("attn."), settings.attention(), kind);
  const Layer mlp_norm = bind_plain_norm(settings, layer, "ffn_norm", "mlp_norm");
  const Mlp mlp(layer.within("mlp."), modern_mlp(settings));
  return [=](Value x) {
    x = x + attention(attention_norm(x));
    return x + mlp(mlp_norm(x));
  };
}

Layer bind_modern_classifier(const Settings& settings, const Binder& binder) {
  const int width = settings.attention().width;
  if (settings.string("classifier.activation", "gelu") != "gelu")
    settings.refuse("classifier.activation", "is not gelu");
  const Dense dense(binder, {"cls", "head.dense", {width, width}, Role::kOther});
  const Layer norm = bind_plain_norm(settings, binder, "cls.norm", "head.norm");
  const Matrix weight =
      binder.matrix({"cls.output.weight", "classifier.weight", {width}, Role::kOther});
  const Vector bias = binder.vector({"cls.output.bias", "classifier.bias", {1}});
  return [=](Value x) {
    return linear(
        {.x = norm(activate(dense(x), Activation::kGeluErf)), .weight = weight, .bias = bias});
  };
}

Forward build_modern_bert(const Settings& settings, const Binder& binder,
                          const ModelOptions& /*options*/) {
  AttentionShape shape = settings.attention();
  const Matrix table = binder.matrix({"token_embd.weight",
                                      "embeddings.tok_embeddings.weight",
                                      {settings.vocabulary(), shape.width},
                                      Role::kEmbedding});
  const Layer first_norm = bind_plain_norm(settings, binder, "token_embd_norm", "embeddings.norm");

  const LayerKind global = {Rotary(settings.rotary()), WholeAttention(binder, shape)};
  shape.window = settings.integer("attention.sliding_window", kSize) / 2 + 1;
  const LayerKind sliding = {Rotary(settings.sliding_rotary()), WholeAttention(binder, shape)};
  std::vector<Layer> blocks;
  for (int index = 0; index < settings.integer("block_count", kCount); ++index) {
    const bool slides = settings.window(index, kEveryThirdIsGlobal) != kUnbounded;
    blocks.push_back(
        bind_modern_block(settings, binder.layer(index), slides ? sliding : global, index == 0));
  }

  const Layer last_norm = bind_plain_norm(settings, binder, "output_norm", "final_norm");
  const auto pool =
      settings.pooling(Pooling::kMean) == Pooling::kMean ? average_rows : gather_outputs;
  const Layer classify =
      settings.reranks() ? bind_modern_classifier(settings, binder) : std::identity();
  return [=](GraphBuilder& graph) {
    return classify(pool(last_norm(run_blocks(blocks, first_norm(graph.embed(table))))));
  };
}

void describe_modern_classifier(Describer& describer) {
  const std::string pooling = describer.config().string("classifier_pooling", "cls");
  if (pooling != "cls" && pooling != "mean")
    describer.config().refuse("classifier_pooling", "it must be cls or mean");
  describer.set_integer("classifier.pooling_type",
                        static_cast<int>(pooling == "cls" ? Pooling::kFirst : Pooling::kMean));
  describer.require("classifier_activation", "gelu");
  describer.require_false("classifier_bias");
}

void describe_modern_bert(Describer& describer) {
  const HfConfig& config = describer.config();
  const bool reranks = describe_encoder(describer);
  if (reranks) describe_modern_classifier(describer);
  describer.copy_integer("context_length", "max_position_embeddings");
  describer.set_real("attention.layer_norm_epsilon", config.real("norm_eps", 1e-5));
  describer.set_string(kActivationKey, config.string("hidden_activation", "gelu"));
  for (const char* key : {"attention_bias", "mlp_bias", "norm_bias"}) describer.require_false(key);

  const int period =
      std::max(1, config.integer("global_attn_every_n_layers", kEveryThirdIsGlobal.period));
  describer.describe_sliding_layers(config.integer("local_attention", 128),
                                    [&](int layer) { return layer % period != 0; });
  const HfRope rope(config, config.real("global_rope_theta", 160000), "full_attention");
  if (rope.type != "default") rope.refuse_type("default");
  describer.set_real("rope.freq_base", rope.base);
  describe_sliding_rope(describer, "local_rope_theta");

  std::vector<std::string> unused = {"decoder."};
  if (!reranks) unused.emplace_back("head.");
  describer.name_sources(std::move(unused),
                         {{".mlp.Wi.", ".mlp.gate_up_proj."}, {".mlp.Wo.", ".mlp.down_proj."}});
}

}  // namespace

std::vector<Family> modern_bert_families() {
  return {{.architecture = "modern-bert",
           .model_types = {"modernbert"},
           .describe = describe_modern_bert,
           .build = build_modern_bert,
           .is_encoder = true,
           .pooling_of_a_ranker = Pooling::kMean}};
}

}  // namespace hf2q
