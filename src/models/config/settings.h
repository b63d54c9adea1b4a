// The GGUF keys under a model's architecture name, read with their ranges checked. The bounds are
// far above any real model, and low enough that the product of two counts fits an int.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/metadata.h"
#include "layers/attention.h"
#include "layers/hyper_connection.h"
#include "layers/mamba.h"
#include "layers/moe.h"
#include "layers/transformer.h"
#include "models/model.h"

namespace hf2q {

struct Bounds {
  int minimum;
  int maximum;
};

constexpr Bounds kCount = {1, 4096};  // of layers, heads, experts, or channels in a head
constexpr Bounds kCountOrZero = {0, 4096};
constexpr Bounds kSize = {1, 1 << 24};  // of widths, windows and vocabularies
constexpr Bounds kLength = {1, 1 << 30};

// The `pooling_type` of a cross-encoder. The others are those of `Pooling`, and 0 for none.
constexpr int kRankPooling = 4;

constexpr std::string_view kYarnTruncateKey = "rope.scaling.yarn_truncate";
constexpr std::string_view kYarnStrengthKey = "rope.scaling.yarn_log_multiplier";

constexpr const char* kMaskTokenKey = "tokenizer.ggml.mask_token_id";
constexpr const char* kSegmentCountKey = "tokenizer.ggml.token_type_count";

// Which layers slide in a file that does not list them: all but one of every `period`, or all.
struct WindowPattern {
  int period = 0;
  bool global_first = false;
};

class Settings {
 public:
  // With `images`, the groups of keys below describe a decoder that takes them.
  explicit Settings(const Metadata& metadata, std::optional<ImageUse> images = {});

  const std::string& architecture() const { return architecture_; }
  const std::optional<ImageUse>& images() const { return images_; }
  bool has(std::string_view key) const { return metadata_->contains(full(key)); }

  // Without a fallback, an absent key is an error.
  int integer(std::string_view key, Bounds bounds, std::optional<int> fallback = {}) const;
  float positive(std::string_view key, std::optional<float> fallback = {}) const;
  bool boolean(std::string_view key, bool fallback) const;
  std::string string(std::string_view key, const std::string& fallback) const;

  // Exactly `count` of them, from 0 to `maximum`.
  const std::vector<int64_t>& integers(std::string_view key, int count, int64_t maximum) const;

  // Any number of them. Empty if the key is absent.
  std::vector<int> list(std::string_view key, Bounds bounds) const;

  // For a key that holds one value, or one for each layer.
  int integer_of_layer(std::string_view key, Bounds bounds, int layer) const;
  float real_of_layer(std::string_view key, int layer) const;

  // Throws, naming the key. `fault` follows its name.
  [[noreturn]] void refuse(std::string_view key, std::string_view fault) const;

  // The groups of keys that families spell alike.
  int vocabulary() const;
  Token mask_token() const;
  TransformerConfig transformer() const;
  int heads() const { return integer_of_layer("attention.head_count", kCount, 0); }
  int kv_heads(int layer) const;  // 0 in a hybrid model's layer that is not attention
  int kv_heads() const;           // of the first layer that has any
  AttentionShape attention() const;
  int window(int layer, WindowPattern usual = {}) const;  // kUnbounded in a global layer
  RotaryConfig rotary() const;
  RotaryConfig sliding_rotary() const;
  MlpConfig mlp() const;
  MoeConfig moe(const Route& usual = {}) const;  // `usual` has the scoring and the normalizing
  MambaConfig mamba() const;
  HyperConnectionConfig hyper_connection() const;

  // SwiGLU with any limit that the file gives a layer's routed experts, or its other MLPs.
  Gating expert_gating(int layer) const;
  Gating mlp_gating(int layer) const;

  // How many of the last blocks are multi-token prediction (MTP) heads.
  int mtp_layers() const;

  // For models that embed or rerank. An encoder that names no pooling takes the mean, as it does
  // in sentence-transformers.
  bool pools() const { return pooling_type() != 0; }
  bool reranks() const { return pooling_type() == kRankPooling; }
  Pooling pooling(Pooling of_a_ranker = Pooling::kFirst) const;
  int segments() const;

 private:
  std::string full(std::string_view key) const { return architecture_ + "." + std::string(key); }
  int head_dim() const;
  Gating clamped_swiglu(std::string_view key, int layer) const;
  int pooling_type() const { return integer("pooling_type", {0, kRankPooling}, 0); }
  std::vector<int> rotary_axes(int pairs) const;
  int within(Bounds bounds, std::string_view key, int64_t value) const;
  size_t entry_of_layer(std::string_view key, size_t size, int layer) const;

  const Metadata* metadata_;
  std::string architecture_;
  std::optional<ImageUse> images_;
};

}  // namespace hf2q
