#include "models/qwen4_exp/describe.h"

#include "base/error.h"
#include "models/qwen35.h"

namespace hf2q::qwen4_exp {
namespace {

int64_t next_prime(int64_t least) {
  const auto is_prime = [](int64_t number) {
    for (int64_t divisor = 2; divisor * divisor <= number; ++divisor) {
      if (number % divisor == 0) return false;
    }
    return number >= 2;
  };
  while (!is_prime(least)) ++least;
  return least;
}

// Odd numbers from the SplitMix64 generator, small enough that no product with a token overflows.
std::vector<int64_t> hash_multipliers(uint64_t seed, int count, int vocabulary) {
  const uint64_t choices = INT64_MAX / std::max(vocabulary, 1) / 2;
  std::vector<int64_t> multipliers(count);
  for (int i = 0; i < count; ++i) {
    uint64_t bits = seed + 0x9E3779B97F4A7C15 * (i + 2);
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    multipliers[i] = static_cast<int64_t>(2 * ((bits ^ bits >> 31) % choices) + 1);
  }
  return multipliers;
}

// The config implies these, and a checkpoint that holds them has the last word.
void describe_hash(Describer& describer, int layer, int length, int heads) {
  const HfConfig& config = describer.config();
  std::vector<int64_t> first_rows;
  std::vector<int64_t> row_counts;
  for (int64_t first = 0, count = config.integer("ngram_vocab_size_base") - 1;
       std::ssize(row_counts) < heads; first += count) {
    first_rows.push_back(first);
    row_counts.push_back(count = next_prime(count + 1));
  }
  const auto set = [&](const char* key, const char* tensor, std::vector<int64_t> values) {
    describer.set_integers(key, std::move(values), ValueType::kU64);
    describer.take_from_tensor(key, fmt::format("layers.{}.ple.ple_embedding.{}", layer, tensor));
  };
  set("ple.layer_multipliers", "layer_multipliers",
      hash_multipliers(config.integer("seed"), length, config.integer("vocab_size")));
  set("ple.head_offsets", "ngram_heads_offsets", std::move(first_rows));
  set("ple.head_vocab_sizes", "ngram_heads_vocab_sizes", std::move(row_counts));
}

void describe_ngram_memory(Describer& describer) {
  const HfConfig& config = describer.config();
  const std::vector<int> layers = config.integers("ple_layer_ids");  // counted from 1
  if (layers.empty()) return;
  if (layers.size() > 1 || layers[0] < 1 || layers[0] > describer.layers()) {
    config.refuse("ple_layer_ids", "a GGUF needs it to name one layer");
  }
  const int length = config.integer("ngram_size");
  const int64_t heads = int64_t{length - 1} * config.integer("heads_per_ngram");
  const int width = config.integer("ple_embed_dim", config.integer("hidden_size"));
  if (heads < 1 || heads > kCount.maximum || width % heads != 0) {
    config.refuse("heads_per_ngram", "the heads of all n-grams must share ple_embed_dim evenly");
  }

  describer.set_integers("ple.layers", {layers[0] - 1});
  describer.set_integer("ple.ngram_size", length);
  describer.copy_integer("ple.heads_per_ngram", "heads_per_ngram");
  describer.copy_integer("ple.conv_kernel", "ple_conv_kernel_size");
  describer.set_integer("ple.eos_token_id", config.first_integer("eos_token_id"));
  describer.copy_integer(kRowMultipleKey, "make_ngram_vocab_size_divisible_by");
  describer.set_integer("embedding_length_per_layer_input", width / heads);
  describe_hash(describer, layers[0] - 1, length, static_cast<int>(heads));
}

void describe_indexer(Describer& describer) {
  const HfConfig& config = describer.config();
  if (config.integer("indexer_kv_heads") != 1) config.refuse("indexer_kv_heads", "it must be 1");
  describer.copy_integer("attention.indexer.head_count", "indexer_n_heads");
  describer.copy_integer("attention.indexer.key_length", "indexer_head_dim");
  describer.copy_integer("attention.indexer.top_k", "indexer_budget");
  const Settings settings(describer.description().metadata);
  std::vector<int64_t> ratios(describer.layers());
  for (int layer = 0; layer < describer.layers(); ++layer) {
    if (qwen35::is_attention_layer(settings, layer))
      ratios[layer] = config.integer("indexer_compress_ratio");
  }
  describer.set_integers("attention.compress_ratios", std::move(ratios));
}

}  // namespace

void describe(Describer& describer) {
  const HfConfig& config = describer.config();
  describer.assume(R"({"hc_count": 4, "hc_lowrank": 320, "ple_conv_kernel_size": 4, "ngram_size": 3,
                       "heads_per_ngram": 8, "ngram_vocab_size_base": 20000000, "seed": 1234,
                       "make_ngram_vocab_size_divisible_by": 128, "head_dim": 256})");
  qwen35::describe_moe_trunk(describer);
  if (config.string("output_gate_type", "silu") != "sigmoid")
    config.refuse("output_gate_type", "a GGUF implies sigmoid");
  if (!config.boolean("norm_topk_prob", true)) config.refuse("norm_topk_prob", "it must be true");
  describer.copy_integer("hyper_connection.count", "hc_count");
  describer.copy_integer("hyper_connection.low_rank", "hc_lowrank");
  describe_indexer(describer);
  describe_ngram_memory(describer);
  describer.name_sources({"visual.", "mtp."});
}

}  // namespace hf2q::qwen4_exp
