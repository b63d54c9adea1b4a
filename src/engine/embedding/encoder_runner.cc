#include "engine/embedding/encoder_runner.h"

#include <utility>

namespace hf2q {

void see_whole_chunks(Step& step) {
  step.lookahead.clear();
  for (const Chunk& chunk : step.chunks) {
    for (int later = chunk.length - 1; later >= 0; --later) step.lookahead.push_back(later);
  }
}

EncoderRunner::EncoderRunner(CompiledModel model)
    : model_(std::move(model)), state_(model_.state, model_.limits.state, model_.limits.context) {}

std::span<const float> EncoderRunner::run(std::span<const Piece> pieces,
                                          FunctionRef<void(Step&)> complete) {
  // Whatever happens, no sequence is left but one that the next step may resume.
  struct Sequences {
    ~Sequences() {
      for (const SequenceId id : ids) state.release(id);
    }
    StateManager& state;
    std::vector<SequenceId> ids;
  } sequences{state_};

  const std::optional<SequenceId> earlier = std::exchange(unfinished_, std::nullopt);
  if (earlier && !pieces.front().resumes) state_.release(*earlier);
  std::vector<Append> appends;
  for (const Piece& piece : pieces) {
    HF2Q_CHECK(!piece.resumes || (earlier && appends.empty()));
    const SequenceId id = sequences.ids.emplace_back(piece.resumes ? *earlier : state_.create());
    appends.push_back({.sequence = id, .past = state_.length(id), .tokens = piece.tokens});
  }
  std::optional<Plan> plan = state_.plan(appends);
  HF2Q_CHECK(plan.has_value());
  plan->step.keep_features = true;
  complete(plan->step);

  StepResult result;
  try {
    result = model_.program->run(plan->step);
  } catch (const RoutingFailure&) {
    if (pieces.front().resumes) {
      unfinished_ = earlier;
      sequences.ids.erase(sequences.ids.begin());
    }
    throw;
  } catch (const DeviceFailure&) {
    state_.poison();
    throw;
  }
  state_.commit(std::move(*plan));
  if (pieces.back().unfinished) {
    unfinished_ = sequences.ids.back();
    sequences.ids.pop_back();
  }
  return result.features;
}

}  // namespace hf2q
