// RoPE settings in each of their spellings: `rope_theta` beside `rope_scaling`, `rope_parameters`
// as transformers 5 saves it, and either of them with an entry for each kind of layer.
#pragma once

#include <string>

#include "models/config/describer.h"

namespace hf2q {

struct HfRope {
  // `layer_kind` picks the entry, in a config that has one for it. The defaults are the family's in
  // transformers.
  HfRope(const HfConfig& config, double default_base, std::string_view layer_kind = "",
         double default_share = 1);

  HfConfig parameters;
  std::string type;
  double base;
  double turning_share;  // of a head's channels

  [[noreturn]] void refuse_type(std::string_view supported) const;
};

// The rope.scaling keys, for the default, linear and YaRN types. `plain_yarn` is for families
// whose YaRN leaves magnitudes alone.
void describe_rope_scaling(Describer& describer, const HfRope& rope, bool plain_yarn = false);

// The base, and the number of channels that turn.
void describe_rope_base(Describer& describer, const HfRope& rope);

// Both of the above.
void describe_rope(Describer& describer, const HfRope& rope);

// The base of the sliding layers' RoPE, which is never scaled. Published configs have a key for it.
void describe_sliding_rope(Describer& describer, std::string_view published_key);

// For a family whose reference would not heed `partial_rotary_factor`.
void require_whole_heads(const HfRope& rope, const HfConfig& config);

// How many pairs turn with time, with an image's rows and with its columns. On text the three
// positions are the same, so this RoPE is then the plain one.
void describe_rope_sections(Describer& describer, const HfRope& rope, std::vector<int> usual);

}  // namespace hf2q
