#include "models/bert/describe.h"

#include <algorithm>

#include "models/config/hf_rope.h"
#include "models/config/settings.h"

namespace hf2q {
namespace {

// Nomic's own configs have GPT-2's keys, and transformers saves BERT's.
std::string_view spelling(const HfConfig& config, std::string_view nomic, std::string_view bert) {
  return config.has(nomic) ? nomic : bert;
}

bool is_cross_encoder(const HfConfig& config) {
  const std::vector<std::string> classes = config.strings("architectures");
  const bool classifies = std::any_of(classes.begin(), classes.end(), [](const std::string& name) {
    return name.ends_with("ForSequenceClassification");
  });
  // transformers leaves out the labels when there are two.
  if (classifies &&
      config.integer("num_labels", std::ssize(config.child("id2label").keys())) != 1) {
    config.refuse("architectures", "a classifier must have one label, which is its score");
  }
  return classifies;
}

// `prefix` is what the base model's tensors start with in a checkpoint that has a head too.
void name_encoder_sources(Describer& describer, const std::string& prefix,
                          std::vector<std::string> unused, Renames renames) {
  unused.emplace_back("embeddings.position_ids");
  std::vector<std::string> ignored;
  for (const std::string& name : unused) ignored.insert(ignored.end(), {name, prefix + "." + name});
  renames.insert(renames.begin(), {"." + prefix + ".", "."});
  describer.name_sources(std::move(ignored), std::move(renames));
}

void describe_segments(Describer& describer) {
  describer.description().metadata.set_integer(kSegmentCountKey,
                                               describer.config().integer("type_vocab_size", 2));
}

void describe_as_bert(Describer& describer, const std::string& prefix, Renames renames) {
  const bool reranks = describe_encoder(describer);
  describe_segments(describer);
  if (reranks && describer.config().integer("type_vocab_size", 2) < 2) {
    describer.config().refuse("type_vocab_size",
                              "a cross-encoder of this family needs two token types");
  }
  std::vector<std::string> unused = {"cls."};
  if (!reranks) unused.emplace_back("pooler.");
  name_encoder_sources(describer, prefix, std::move(unused), std::move(renames));
}

// RoBERTa counts positions from after the padding token's id. A GGUF's table starts there.
void describe_padded_positions(Describer& describer, int padding) {
  const int64_t rows = describer.config().integer("max_position_embeddings");
  const int64_t width = describer.config().integer("hidden_size");
  const int64_t skipped = int64_t{padding} + 1;
  if (rows <= skipped)
    describer.config().refuse("max_position_embeddings",
                              "that leaves no positions after the padding");
  describer.set_integer("context_length", rows - skipped);
  describer.description().rearrangements = {{.name_ending = "position_embeddings.weight",
                                             .stored = {rows, width},
                                             .view = {rows - skipped, width},
                                             .axes = {0, 1},
                                             .offset = skipped * width}};
}

// Its classifier has a pooler of its own.
void name_as_roberta(Describer& describer, const std::string& prefix, Renames renames = {}) {
  renames.insert(renames.end(), {{".encoder.layer.", ".layers."},
                                 {".classifier.dense.", ".pooler.dense."},
                                 {".classifier.out_proj.", ".classifier."}});
  name_encoder_sources(describer, prefix, {"lm_head.", "pooler."}, std::move(renames));
}

}  // namespace

bool describe_encoder(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.set_integer("block_count", describer.layers());
  describer.copy_integer("vocab_size", "vocab_size");
  describer.copy_integer("embedding_length", spelling(config, "n_embd", "hidden_size"));
  describer.copy_integer("feed_forward_length", spelling(config, "n_inner", "intermediate_size"));
  describer.copy_integer("attention.head_count", spelling(config, "n_head", "num_attention_heads"));
  describer.set_real("attention.layer_norm_epsilon",
                     config.real(spelling(config, "layer_norm_epsilon", "layer_norm_eps"), 1e-12));
  describer.set_boolean("attention.causal", false);
  for (const char* key : {"is_decoder", "causal"}) {
    if (config.boolean(key, false)) config.refuse(key, "this family runs only as an encoder");
  }

  const bool reranks = is_cross_encoder(config);
  describer.set_integer("pooling_type", reranks ? kRankPooling : static_cast<int>(Pooling::kMean));
  return reranks;
}

void describe_bert(Describer& describer) {
  describer.require("hidden_act", "gelu");
  describer.require("position_embedding_type", "absolute");
  describer.copy_integer("context_length", "max_position_embeddings");
  describe_as_bert(
      describer, "bert",
      {{".encoder.layer.", ".layers."}, {".gamma.", ".weight."}, {".beta.", ".bias."}});
}

void describe_roberta(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.require("hidden_act", "gelu");
  describer.require("position_embedding_type", "absolute");
  describe_padded_positions(describer, config.integer("pad_token_id", 1));
  if (describe_encoder(describer) && config.integer("type_vocab_size", 2) != 1) {
    config.refuse("type_vocab_size", "a cross-encoder of this family must have one token type");
  }
  describe_segments(describer);
  name_as_roberta(describer, "roberta");
}

void describe_mpnet(Describer& describer) {
  describer.require("hidden_act", "gelu");
  if (describer.config().integer("relative_attention_num_buckets", kMpnetBuckets) !=
      kMpnetBuckets) {
    describer.config().refuse("relative_attention_num_buckets", "it must be 32");
  }
  describe_padded_positions(describer, 1);
  describe_encoder(describer);
  name_as_roberta(describer, "mpnet",
                  {{".attn.q.", ".self.query."},
                   {".attn.k.", ".self.key."},
                   {".attn.v.", ".self.value."},
                   {".attn.o.", ".output.dense."},
                   {".attention.LayerNorm.", ".attention.output.LayerNorm."}});
}

void describe_nomic_bert(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.require("activation_function", "swiglu");
  describer.require("hidden_act", "silu");
  for (const char* key : {"prenorm", "parallel_block", "use_rms_norm", "rotary_emb_interleaved",
                          "qkv_proj_bias", "mlp_fc1_bias", "mlp_fc2_bias"}) {
    if (config.boolean(key, false)) config.refuse(key, "Nomic-BERT's GGUF cannot say that");
  }
  for (const char* key : {"moe_every_n_layers", "rotary_emb_scale_base"}) {
    if (config.real(key, 0) != 0) config.refuse(key, "Nomic-BERT's GGUF cannot say that");
  }
  if (config.real("rotary_emb_fraction", 1) != 1) {
    config.refuse("rotary_emb_fraction", "Nomic-BERT turns whole heads");
  }

  // Past its trained length, the model needs a RoPE that changes with each input's.
  constexpr int kTrainedPositions = 2048;
  const int trained = config.integer(
      spelling(config, "max_trained_positions", "max_position_embeddings"), kTrainedPositions);
  describer.set_integer("context_length",
                        std::min(trained, config.integer("n_positions", trained)));
  const HfRope rope(config, 1000);
  if (rope.type != "default" && rope.type != "dynamic") rope.refuse_type("default or dynamic");
  describer.set_real("rope.freq_base", config.real("rotary_emb_base", rope.base));
  describe_as_bert(describer, "nomic_bert",
                   {{".bert.", "."},
                    {".encoder.layers.", ".layers."},
                    {".emb_ln.", ".embeddings.LayerNorm."},
                    {".fc11.", ".up_proj."},
                    {".fc12.", ".gate_proj."},
                    {".fc2.", ".down_proj."}});
}

}  // namespace hf2q
