// Gemma 4's attention. Most layers see a sliding window, and every few one sees everything, with
// wider heads. In the small models, the last layers reuse the keys and values of earlier ones.
#pragma once

#include <optional>

#include "models/config/settings.h"

namespace hf2q::gemma4 {

// Makes the attention of each layer in turn.
class AttentionMaker {
 public:
  AttentionMaker(const Settings& settings, const Binder& binder);

  Layer operator()(const Binder& binder, int layer);

  // For an assistant, which reads the last cache of each kind in the model that it drafts for.
  Layer over_the_model(const Binder& binder, int layer);

 private:
  // What the sliding layers, or the global ones, have in common.
  struct Kind {
    Rotary rotary;
    int head_dim;
    int window;
    std::optional<KvCache> latest_cache;
  };

  static Kind sliding_kind(const Settings& settings);
  static Kind global_kind(const Settings& settings, const Binder& binder);

  Kind& kind_of(int layer);

  Settings settings_;
  Kind sliding_;
  Kind global_;
  int first_sharing_layer_;
};

}  // namespace hf2q::gemma4
