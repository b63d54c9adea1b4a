// Records ops. Each function takes an op without its outputs, checks it, and returns the result.
// Wrong widths, types and empty shapes are InputErrors, since they come from a model's file.
#pragma once

#include <algorithm>
#include <functional>

#include "graph/graph.h"

namespace hf2q {

// What a drafter may use of its model. The layers note it as they are recorded.
struct Taps {
  std::vector<Value> states;  // the input of each layer, and then the result of the last
  Matrix embedding;
  float embedding_scale = 1;
  std::function<Value(Value)> last_norm;
  Matrix head;
};

class GraphBuilder {
 public:
  explicit GraphBuilder(StateLayout state = {});
  GraphBuilder(const GraphBuilder&) = delete;
  GraphBuilder& operator=(const GraphBuilder&) = delete;

  // The layer that the ops from here on belong to, or -1.
  void enter_layer(int layer) {
    layer_ = first_layer_ < 0 ? layer : first_layer_ + std::max(layer, 0);
  }

  // The ops from here on are a drafter's, and then those of each of its passes. Both number their
  // layers afresh. The model's own state is the start of the builder's.
  void begin_drafter(const StateLayout& model_state);
  void begin_pass();
  void end_pass(Value logits);

  Taps& taps() { return taps_; }
  const std::vector<Node>& nodes() const { return graph_.nodes; }

  Value embed(const Matrix& table, float scale = 1, int axis = kByToken);
  Value token_number();
  Value supplied(int first_channel, int width);

  // Ends the recording.
  Graph finish(Value logits = {});

  // For the functions below.
  Value new_array(int width, Domain domain, bool holds_indices = false);
  void append(Op op);
  const Features& features() const { return graph_.features; }
  int layer() const { return layer_; }

 private:
  int begin_layers();

  Graph graph_;
  Taps taps_;
  int first_layer_ = -1;  // from which `enter_layer` counts, in a drafter
  int layer_ = -1;
};

// What the step supplies where it does, and x in the other rows.
Value replace_supplied(Value x, int first_channel = 0);

// Appends the channels of x to the graph's features.
void emit(Value x);

Value ngram_embed(NgramEmbed op);
Value gather_outputs(Value x);
Value average_rows(Value x);
Value join_rows(Value x, int count);
Value linear(Linear op);
Value rms_norm(RmsNorm op);
Value layer_norm(LayerNorm op);
Value l2_clip(L2Clip op);
Value standardize(Value x, const Vector& mean, const Vector& scale);
Value rope(Rope op);
Value pick(Pick op);
Value repeat(Value x, int times);
Value concatenate(Value left, Value right, int runs = 1);
Value operator+(Value x, Value addend);
Value operator*(Value x, float factor);
Value soft_cap(Value x, float cap);
Value clamp(Value x, float lowest, float highest);
Value keep_largest(Value x, int count);
Value place_channels(Value x, const Vector& sources);
Value block_conv(BlockConv op);
Value activate(Value x, Activation activation);
Value gated_activate(Value gate, Value up, Gating gating);
Value blend(Blend op);
Value hadamard(Value x, int width);
Value round(Round op);
void store(Value x, const PagedState& rows);
Value attend(Attend op);
Value select_rows(SelectRows op);
Value gated_delta(GatedDelta op);

// These two also store their inputs in their histories.
Value causal_conv(CausalConv op);
Value compress(Compress op, int width);

struct ChosenExperts {
  Value ids;
  Value weights;
};
ChosenExperts route(Route op);
Value experts(Experts op);

struct SplitStreams {
  Value x;
  Value mixing;
};
SplitStreams hyper_split(HyperSplit op);
Value hyper_merge(Value streams, Value x, Value mixing);
Value gated_read(Value streams, Value gates, int count);
Value gated_write(GatedWrite op);
Value stream_score(Value keys, Value queries, int count);
Value depth_attend(DepthAttend op);

}  // namespace hf2q
