// BERT, which is an embedding model or with a classifier a cross-encoder. RoBERTa and XLM-R are
// BERT with a single token type. MPNet has none, and biases its attention by distance. Nomic-BERT
// has RoPE in place of learned positions, one matrix for queries, keys and values, and a gated MLP.
#include <bit>
#include <cmath>

#include "layers/encoder.h"
#include "models/bert/describe.h"
#include "models/family.h"

namespace hf2q {
namespace {

constexpr int kSegmentAxis = 1;
constexpr int kZeroAxis = 2;  // nothing moves along it

// What the families differ in, besides their blocks.
struct EncoderParts {
  bool learns_positions = true;
  bool has_segments = true;
  Vector relative_bias;
};

struct EncoderConfig {
  explicit EncoderConfig(const Settings& settings)
      : shape(settings.attention()),
        hidden(settings.mlp().hidden),
        layers(settings.integer("block_count", kCount)),
        epsilon(settings.positive("attention.layer_norm_epsilon")),
        scale(1 / std::sqrt(static_cast<float>(shape.head_dim))) {
    if (shape.kv_heads != shape.heads) {
      settings.refuse("attention.head_count_kv", "differs from the count of heads");
    }
  }

  AffineLayerNorm norm(const Binder& binder, const std::string& gguf, const std::string& hf) const {
    return {binder, gguf, hf, shape.width, epsilon};
  }

  AttentionShape shape;
  int hidden;
  int layers;
  float epsilon;
  float scale;
};

struct PostNormBlock {
  Layer attention;
  AffineLayerNorm attention_norm;
  Layer mlp;
  AffineLayerNorm mlp_norm;

  Value operator()(Value x) const {
    x = attention_norm(x + attention(x));
    return mlp_norm(x + mlp(x));
  }
};

// The sum of a token's rows in each table, normalized.
class InputEmbedding {
 public:
  InputEmbedding(const Settings& settings, const Binder& binder, const EncoderConfig& config,
                 const EncoderParts& parts)
      : norm_(config.norm(binder, "token_embd_norm", "LayerNorm")) {
    const auto table = [&](const char* gguf, const char* hf, int rows, Role role) {
      return binder.matrix({gguf, hf, {rows, config.shape.width}, role});
    };
    tokens_ = table("token_embd.weight", "word_embeddings.weight", settings.vocabulary(),
                    Role::kEmbedding);
    if (parts.has_segments) {
      segments_ = table("token_types.weight", "token_type_embeddings.weight", settings.segments(),
                        Role::kPositions);
    }
    if (!parts.learns_positions) return;
    positions_ = table("position_embd.weight", "position_embeddings.weight",
                       settings.integer("context_length", kSize), Role::kPositions);
  }

  Value operator()(GraphBuilder& graph) const {
    Value x = graph.embed(tokens_);
    if (segments_) x = x + graph.embed(segments_, 1, segments_.rows > 1 ? kSegmentAxis : kZeroAxis);
    return norm_(positions_ ? x + graph.embed(positions_, 1, 0) : x);
  }

 private:
  AffineLayerNorm norm_;
  Matrix tokens_;
  Matrix segments_;
  Matrix positions_;
};

PostNormBlock bert_block(const Binder& binder, const EncoderConfig& config,
                         const WholeAttention& attend) {
  const int width = config.shape.width;
  const int inner = config.shape.query_width();
  const auto dense = [&](const char* gguf, const char* hf, Shape shape, Role role) {
    return Dense(binder, {gguf, hf, std::move(shape), role}, Bias::kRequired);
  };
  const Dense query = dense("attn_q", "attention.self.query", {inner, width}, Role::kQuery);
  const Dense key = dense("attn_k", "attention.self.key", {inner, width}, Role::kKey);
  const Dense value = dense("attn_v", "attention.self.value", {inner, width}, Role::kValue);
  const Dense output =
      dense("attn_output", "attention.output.dense", {width, inner}, Role::kAttentionOutput);
  const Dense up = dense("ffn_up", "intermediate.dense", {config.hidden, width}, Role::kUp);
  const Dense down = dense("ffn_down", "output.dense", {width, config.hidden}, Role::kDown);
  return {
      .attention =
          [=](Value x) {
            const Value queries = query(x);
            const Value keys = key(x);
            return output(attend(queries, keys, value(x), config.scale));
          },
      .attention_norm = config.norm(binder, "attn_output_norm", "attention.output.LayerNorm"),
      .mlp = [=](Value x) { return down(activate(up(x), Activation::kGeluErf)); },
      .mlp_norm = config.norm(binder, "layer_output_norm", "output.LayerNorm"),
  };
}

PostNormBlock nomic_block(const Binder& binder, const EncoderConfig& config,
                          const WholeAttention& attend, const Rotary& rotary) {
  const int width = config.shape.width;
  const int inner = config.shape.query_width();
  const Dense project(binder, {"attn_qkv", "attn.Wqkv", {3 * inner, width}, Role::kQueryKeyValue});
  const Dense output(binder,
                     {"attn_output", "attn.out_proj", {width, inner}, Role::kAttentionOutput});
  return {
      .attention =
          [=](Value x) {
            const Value all = project(x);
            const Value queries = rotary(all.slice(0, inner), config.shape.head_dim);
            const Value keys = rotary(all.slice(inner, inner), config.shape.head_dim);
            return output(attend(queries, keys, all.slice(2 * inner, inner), config.scale));
          },
      .attention_norm = config.norm(binder, "attn_output_norm", "norm1"),
      .mlp = Mlp(binder.within("mlp."), {width, config.hidden}),
      .mlp_norm = config.norm(binder, "layer_output_norm", "norm2"),
  };
}

// From a text's rows to its one row: a vector, or a cross-encoder's logit.
Layer summary(const Settings& settings, const Binder& binder, int width) {
  const auto pool = settings.pooling() == Pooling::kMean ? average_rows : gather_outputs;
  if (!settings.reranks()) return pool;
  const Dense pooler(binder, {"cls", "pooler.dense", {width, width}, Role::kOther},
                     Bias::kRequired);
  const Matrix weight =
      binder.matrix({"cls.output.weight", "classifier.weight", {width}, Role::kOther});
  const Vector bias = binder.vector({"cls.output.bias", "classifier.bias", {1}});
  return [=](Value x) {
    const Value pooled = activate(pooler(pool(x)), Activation::kTanh);
    return linear({.x = pooled, .weight = weight, .bias = bias});
  };
}

template <typename BlockMaker>
Forward build_encoder(const Settings& settings, const Binder& binder, const EncoderParts& parts,
                      const BlockMaker& make_block) {
  const EncoderConfig config(settings);
  const InputEmbedding embed(settings, binder.within("embeddings."), config, parts);
  const WholeAttention attend(binder, config.shape, parts.relative_bias);
  std::vector<PostNormBlock> blocks;
  for (int layer = 0; layer < config.layers; ++layer) {
    blocks.push_back(make_block(binder.layer(layer), config, attend));
  }
  const Layer summarize = summary(settings, binder, config.shape.width);
  return [=](GraphBuilder& graph) { return summarize(run_blocks(blocks, embed(graph))); };
}

Forward build_bert(const Settings& settings, const Binder& binder,
                   const ModelOptions& /*options*/) {
  return build_encoder(settings, binder, {}, bert_block);
}

// T5's buckets. Each direction has half of them: one for each short distance, and then two for each
// doubling.
int bucket_of(int distance) {
  constexpr int kEachWay = kMpnetBuckets / 2;
  constexpr int kExact = kEachWay / 2;
  const auto size = static_cast<unsigned>(std::abs(distance));
  const int doublings_of_square =
      static_cast<int>(std::bit_width(size * size / (kExact * kExact))) - 1;
  const int bucket =
      size < kExact ? std::abs(distance) : std::min(kExact + doublings_of_square, kEachWay - 1);
  return distance > 0 ? kEachWay + bucket : bucket;
}

Vector bind_relative_bias(const Binder& binder, int heads) {
  constexpr int kReach = 128;  // the last bucket starts before it
  const Vector table = binder.vector(
      {"attn_rel_b.weight", "encoder.relative_attention_bias.weight", {kMpnetBuckets, heads}});
  std::vector<float> bias;
  for (int head = 0; head < heads; ++head) {
    for (int distance = -kReach; distance <= kReach; ++distance)
      bias.push_back(table.values()[bucket_of(distance) * heads + head]);
  }
  return make_vector("relative bias", bias);
}

Forward build_mpnet(const Settings& settings, const Binder& binder,
                    const ModelOptions& /*options*/) {
  return build_encoder(
      settings, binder,
      {.has_segments = false, .relative_bias = bind_relative_bias(binder, settings.heads())},
      bert_block);
}

Forward build_nomic(const Settings& settings, const Binder& binder,
                    const ModelOptions& /*options*/) {
  const Rotary rotary(settings.rotary());
  return build_encoder(settings, binder, {.learns_positions = false},
                       [&](const auto&... parts) { return nomic_block(parts..., rotary); });
}

}  // namespace

std::vector<Family> bert_families() {
  std::vector<Family> families = {
      {"bert", {"bert"}, describe_bert, build_bert},
      {"bert", {"xlm-roberta", "roberta"}, describe_roberta, build_bert},
      {"mpnet", {"mpnet"}, describe_mpnet, build_mpnet},
      {.architecture = "nomic-bert",
       .model_types = {"nomic_bert"},
       .describe = describe_nomic_bert,
       .build = build_nomic,
       .centers_shortened_vectors = true}};
  for (Family& family : families) family.is_encoder = true;
  return families;
}

}  // namespace hf2q
