// Runs a graph whose result is features, not tokens: a text encoder, a vision tower, or a decoder
// that embeds. Inputs lie side by side in a step, with no padding, and keep no state once they end.
// One thread uses a runner.
#pragma once

#include <optional>
#include <span>

#include "base/function_ref.h"
#include "loader/compiled_model.h"
#include "state/capacity.h"
#include "state/state_manager.h"

namespace hf2q {

// Makes each row of a step see the whole of its chunk.
void see_whole_chunks(Step& step);

class EncoderRunner {
 public:
  // An input, or for a causal model part of one. Only a step's last piece may be unfinished, and
  // only the next step's first piece may resume it; if none does, the input is dropped.
  struct Piece {
    std::span<const Token> tokens;
    bool resumes = false;
    bool unfinished = false;
  };

  explicit EncoderRunner(CompiledModel model);

  const Limits& limits() const { return model_.limits; }

  // Runs one step, in which piece i is chunk i. `complete` adds its outputs and whatever else the
  // graph reads. The features are valid until the next call. After a RoutingFailure the first
  // piece may resume again; after a DeviceFailure every call throws.
  std::span<const float> run(std::span<const Piece> pieces, FunctionRef<void(Step&)> complete);

 private:
  CompiledModel model_;
  StateManager state_;
  std::optional<SequenceId> unfinished_;
};

}  // namespace hf2q
