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

void describe_encoder(Describer& describer, Describer::Renames renames) {
  const HfConfig& config = describer.config();
  describer.set_integer("block_count", describer.layers());
  describer.copy_integer("vocab_size", "vocab_size");
  describer.copy_integer("embedding_length", spelling(config, "n_embd", "hidden_size"));
  describer.copy_integer("feed_forward_length", spelling(config, "n_inner", "intermediate_size"));
  describer.copy_integer("attention.head_count", spelling(config, "n_head", "num_attention_heads"));
  describer.set_real("attention.layer_norm_epsilon",
                     config.real(spelling(config, "layer_norm_epsilon", "layer_norm_eps"), 1e-12));
  describer.set_boolean("attention.causal", false);
  describer.description().metadata.set_integer(kSegmentCountKey,
                                               config.integer("type_vocab_size", 2));
  for (const char* key : {"is_decoder", "causal"}) {
    if (config.boolean(key, false)) config.refuse(key, "this family runs only as an encoder");
  }

  const bool reranks = is_cross_encoder(config);
  describer.set_integer("pooling_type", reranks ? kRankPooling : static_cast<int>(Pooling::kMean));
  std::vector<std::string> ignored;
  for (const std::string prefix : {"", "bert.", "nomic_bert."}) {
    ignored.insert(ignored.end(), {prefix + "cls.", prefix + "embeddings.position_ids"});
    if (!reranks) ignored.push_back(prefix + "pooler.");
  }
  renames.insert(renames.begin(), {{".bert.", "."}, {".nomic_bert.", "."}});
  describer.name_sources(std::move(ignored), std::move(renames));
}

}  // namespace

void describe_bert(Describer& describer) {
  describer.require("hidden_act", "gelu");
  describer.require("position_embedding_type", "absolute");
  describer.copy_integer("context_length", "max_position_embeddings");
  describe_encoder(
      describer, {{".encoder.layer.", ".layers."}, {".gamma.", ".weight."}, {".beta.", ".bias."}});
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
  describe_encoder(describer, {{".encoder.layers.", ".layers."},
                               {".emb_ln.", ".embeddings.LayerNorm."},
                               {".fc11.", ".up_proj."},
                               {".fc12.", ".gate_proj."},
                               {".fc2.", ".down_proj."}});
}

}  // namespace hf2q
