#include "layers/ngram_memory.h"

namespace hf2q {
namespace {

Declaration projection(const char* gguf, const char* hf, int rows, const NgramMemoryConfig& config,
                       const Matrix& table) {
  return {gguf, hf, {rows, std::ssize(config.hash.first_rows) * table.columns()}, Role::kOther};
}

// The filter of a convolution whose channel i is its input of i tokens before.
Vector delays(int count) {
  std::vector<float> filter(int64_t{count} * count);
  for (int i = 0; i < count; ++i) filter[i * count + count - 1 - i] = 1;
  return make_vector("delays", filter);
}

}  // namespace

NgramMemory::NgramMemory(const Binder& binder, const NgramMemoryConfig& config, const Matrix& table)
    : config_(config),
      table_(table),
      recent_tokens_(binder.rows({config.longest_ngram(),
                                  DType::kF32,
                                  {.window = config.longest_ngram(), .history_only = true}})),
      key_(binder, projection("key", "key_proj", config.streams * config.width, config, table)),
      value_(binder, projection("value", "value_proj", config.width, config, table)),
      key_norm_(binder, "norm_key", "norm_key", config.width, config.norm, config.streams),
      query_norm_(binder, "norm_query", "norm_query", config.width, config.norm, config.streams),
      convolution_norm_(binder, "norm_conv", "norm_conv", config.width, config.norm,
                        config.streams),
      convolution_(binder, "conv1d", "conv1d",
                   {.width = config.streams * config.width,
                    .taps = config.taps,
                    .dilation = config.longest_ngram()}) {}

// Earlier tokens are paged state like any other, so they are cached and rolled back with it.
Value NgramMemory::look_up(GraphBuilder& graph) const {
  const int length = config_.longest_ngram();
  const Value tokens = causal_conv({.x = repeat(graph.token_number(), length),
                                    .history = recent_tokens_,
                                    .filter = delays(length),
                                    .activation = Activation::kIdentity});
  return ngram_embed({tokens, table_, config_.hash});
}

Value NgramMemory::operator()(Value streams) const {
  const Value embedding = look_up(*streams.builder);
  const Value keys = key_norm_(key_(embedding));
  const Value gates = stream_score(keys, query_norm_(streams), config_.streams);
  const Value recalled = gated_write({.x = value_(embedding), .gates = gates});
  return recalled + convolution_(convolution_norm_(recalled));
}

}  // namespace hf2q
