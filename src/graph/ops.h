// The ops. These comments say what each computes; `backends/reference/` defines it exactly.
//
// A token's "index" is its place in its sequence, which decides what it sees. Its "position" is
// what RoPE rotates by, and has three axes: see `Step::position`.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <variant>
#include <vector>

#include "graph/state_layout.h"
#include "graph/value.h"
#include "graph/weights.h"

namespace hf2q {

constexpr int kByToken = -1;

// No sample takes a token with this logit, whatever is added to it.
constexpr float kExcludedLogit = -1e30F;

// out = scale * table[token], or table[the position along an axis].
struct Embed {
  Matrix table;
  float scale = 1;
  int axis = kByToken;
  Value out;
};

// out = the row's token plus one, as a number. So zero is free to mean that there is none.
struct TokenNumber {
  Value out;
};

// Hashes the n-grams that end with a token to rows of a table, as `ngram_row` in graph/ngrams.h
// defines. The heads are shared out in order among the n-grams of 2, 3 and more tokens.
struct NgramHash {
  std::vector<int64_t> multipliers;  // for the token itself, the one before it, and so on
  std::vector<int64_t> first_rows;   // of each head's part of the table
  std::vector<int64_t> row_counts;
  int boundary = 0;  // the token that no n-gram reaches back past
};

// out = each head's row, side by side. The table is far larger than the rest of a model and a token
// reads little of it, so it stays in the file's mapping on every back end.
struct NgramEmbed {
  Value tokens;  // TokenNumber's, of the row's own token and then of those before it
  Matrix table;
  NgramHash hash;
  Value out;
};

// out = the channels from `first_channel` on of what the step supplies for the row. A row that is
// supplied with nothing gets `fallback`, or zeros if that is absent.
struct Supplied {
  Value fallback;
  int first_channel = 0;
  Value out;
};

// Writes x to the step's features, from `first_channel` on. Indices keep their bits.
struct Emit {
  Value x;
  int first_channel = 0;
};

// out = the rows of x that the step wants results for.
struct GatherOutputs {
  Value x;
  Value out;
};

// For each output, the mean of the rows of its chunk that follow the output before it, up to and
// including its own.
struct AverageRows {
  Value x;
  Value out;
};

// For each output, the `count` rows that end with its own, side by side.
struct JoinRows {
  Value x;
  int count = 0;
  Value out;
};

// out = weight x + bias. With groups, x and the weight's rows are each cut into that many equal
// runs, and run g of the rows multiplies run g of x.
struct Linear {
  Value x;
  Matrix weight;
  Vector bias;
  int groups = 1;
  Value out;
};

// Each run of `width` channels is divided by sqrt(its mean square + epsilon), then multiplied by
// the weight, if there is one. That has `width` entries, or one for each channel of x.
struct RmsNorm {
  Value x;
  Vector weight;
  int width = 0;
  float epsilon = 0;
  Value out;

  // Where the weights start for the run that starts at a channel. Null if there are none.
  const float* weights_from(int channel) const {
    return weight ? weight.values().data() + channel % weight.size() : nullptr;
  }
};

// out = (x - its mean) / sqrt(its variance + epsilon) * weight + bias. The bias may be absent.
struct LayerNorm {
  Value x;
  Vector weight;
  Vector bias;
  float epsilon = 0;
  Value out;
};

// Sharpens attention once a sequence is longer than `floor`, as a factor on its queries.
struct LogScale {
  float gain = 0;
  int floor = 1;

  float at(int index) const {
    const float ratio = static_cast<float>(index + 1) / static_cast<float>(floor);
    return 1 + gain * std::log(std::max(ratio, 1.0F));
  }
};

// Multiplies x by the weight, if there is one. Each run of `width` channels is then multiplied by
// min(1, limit / (its length + kEpsilon)), and by the log scale at the token's index.
struct L2Clip {
  static constexpr float kEpsilon = 1e-6F;

  Value x;
  Vector weight;  // an entry for each channel of x
  int width = 0;
  float limit = 0;
  LogScale log_scale;
  Value out;
};

// out = (x - mean) * scale, channel by channel.
struct Standardize {
  Value x;
  Vector mean;
  Vector scale;
  Value out;
};

// With n frequencies, pair i of a head is these two channels, counted from `first_channel`.
enum class Pairing {
  kAdjacent,  // 2i and 2i + 1
  kHalves,    // i and i + n
};

// Sharpens attention far into a sequence, as a factor on its queries.
struct Temperature {
  float gain = 0;
  int period = 1;

  float at(int position) const {
    const int periods = position / period;
    return gain == 0 ? 1 : 1 + gain * std::log1p(static_cast<float>(periods));
  }
};

// In each head, pair i turns by the f32 product (position + position_offset) * frequencies[i], and
// is multiplied by `magnitude` and by the temperature at axis 0. Other channels pass through.
struct Rope {
  Value x;
  int head_dim = 0;
  int first_channel = 0;
  Pairing pairing = Pairing::kHalves;
  Vector frequencies;
  float magnitude = 1;
  int position_offset = 0;
  Vector axes;  // for each pair, the axis of its position; absent if all are 0
  Temperature temperature;
  Value out;
};

// Out of every `period` channels, keeps the `width` that start at `offset`.
struct Pick {
  Value x;
  int period = 0;
  int offset = 0;
  int width = 0;
  Value out;
};

// out = x side by side with itself, as many times as fit.
struct Repeat {
  Value x;
  Value out;
};

// Cuts both into as many equal runs, such as heads. out = each run of `left`, then that of `right`.
struct Concatenate {
  Value left;
  Value right;
  int runs = 1;
  Value out;
};

struct Add {
  Value x;
  Value addend;
  Value out;
};

struct Scale {
  Value x;
  float factor = 1;
  Value out;
};

// out = cap * tanh(x / cap).
struct SoftCap {
  Value x;
  float cap = 0;
  Value out;
};

struct Clamp {
  Value x;
  float lowest = 0;
  float highest = 0;
  Value out;
};

// Keeps the `count` largest channels of a row, and any that equal the least of those. The others
// become kExcludedLogit.
struct KeepLargest {
  Value x;
  int count = 0;
  Value out;
};

// out[c] = x[sources[c]], or kExcludedLogit where that is negative.
struct PlaceChannels {
  Value x;
  Vector sources;
  Value out;
};

// A causal convolution within a chunk, whose filter each token adds to. Before the chunk, x is
// zero.
//   out[c] = the sum over t of (filter[t][c] + gains[t][c / group]) * x[c] of the row t places back
struct BlockConv {
  Value x;
  Value gains;    // [taps, groups]
  Vector filter;  // [taps, width]
  Value out;

  int taps() const { return filter.size() / x.width; }
  int group() const { return filter.size() / gains.width; }
};

enum class Activation { kSilu, kGeluTanh, kSigmoid, kGeluErf, kTanh, kReluSquared, kIdentity };

struct Activate {
  Value x;
  Activation activation = Activation::kGeluErf;
  Value out;
};

// activation(min(gate, limit)) * (clamp(up, -limit, limit) + up_offset).
struct Gating {
  Activation activation = Activation::kSilu;
  float limit = std::numeric_limits<float>::infinity();
  float up_offset = 0;
  float beta = 1;  // only for SiLU, which it makes gate * sigmoid(beta * gate)
  // Only for SiLU, and both or neither. These are the soft caps of the gate, though not inside the
  // sigmoid, and of `up`.
  float gate_cap = 0;
  float up_cap = 0;

  bool is_linear_in_up() const {
    return limit == std::numeric_limits<float>::infinity() && up_offset == 0 && up_cap == 0;
  }
};

// Applies the gating channel by channel. A gate of width 1 serves the whole row.
struct GatedActivate {
  Value gate;
  Value up;
  Gating gating;
  Value out;
};

// out = (1 - tanh(forget)) * x + tanh(gain) * message, channel by channel.
struct Blend {
  Value x;
  Value message;
  Value forget;
  Value gain;
  Value out;
};

// Multiplies each run of `width` channels, a power of two, by the orthonormal Hadamard matrix.
struct Hadamard {
  Value x;
  int width = 0;
  Value out;
};

enum class SmallFloat {
  kE4M3,  // largest value 448; a block's peak counts as at least 1e-4
  kE2M1,  // largest value 6; a block's peak counts as at least 6 * 2^-126
};

// Rounds the first `width` channels of every `period`, as storing them in `format` would. Each
// `block` of them is divided by 2^ceil(log2(peak / largest value)), rounded to the nearest value
// (ties to even) and multiplied back.
struct Round {
  Value x;
  SmallFloat format = SmallFloat::kE4M3;
  int block = 0;
  int period = 0;
  int width = 0;
  Value out;
};

enum class Scoring { kSoftmax, kSigmoid, kSqrtSoftplus };

// Chooses `top_k` experts for each row: table[token] if there is a table, else those with the
// highest score + bias, best first and ties to the lower id. Their weights are their scores,
// divided by their sum (plus 1e-20) if `normalize`, times `scale` and expert_scales[id].
//
// With `groups`, the experts are cut into that many equal runs, and only those in the best
// `top_groups` can be chosen. A group ranks by the sum of its two highest scores + biases.
//
// A non-finite logit, or a table entry out of range, fails the step. The ids written are valid
// even then.
struct Route {
  Value logits;
  Scoring scoring = Scoring::kSoftmax;
  int top_k = 0;
  Vector bias;
  Matrix table;  // I32 [vocabulary, top_k]; a row may name an expert twice
  bool normalize = true;
  float scale = 1;
  Vector expert_scales;
  int groups = 1;
  int top_groups = 1;
  Value ids;
  Value weights;
};

// out = the sum over k of weights[k] * down_e gating(gate_e x, up_e x), where e = ids[k], and each
// matmul adds any bias of its own. Without `up`, the gate's activation takes the gating's place.
struct Experts {
  Value x;
  Value ids;
  Value weights;
  Matrix gate;  // [experts, hidden, width]
  Matrix up;    // [experts, hidden, width]
  Matrix down;  // [experts, width, hidden]
  Gating gating;
  Vector gate_bias;  // [experts, hidden]
  Vector up_bias;    // [experts, hidden]
  Vector down_bias;  // [experts, width]
  Value out;
};

// Appends x to `rows`. Only a token that completes a row writes, and only if the row has a page.
struct Store {
  Value x;
  PagedState rows;
};

// Rows that a token attends to: those that exist once it has arrived, within the window.
struct AttentionSource {
  PagedState keys;    // [kv_heads * head_dim]
  PagedState values;  // in the same group, with heads no larger; may be the keys
  Value selected;     // if present, only the rows that it lists; see SelectRows
};

// A relative bias and sinks that each token sets for itself. A head's score for the key d tokens
// back has its state . profiles[d] added, if there is such a profile.
struct DynamicBias {
  Value states;     // [heads * rank]
  Vector profiles;  // [extent, rank]
  Value sinks;      // [heads]

  explicit operator bool() const { return bool{states}; }
  int rank() const { return states.width / sinks.width; }
  int extent() const { return profiles.size() / rank(); }
};

// For each head, one softmax of scale * query . key over all sources, applied to the values. Head
// h uses KV head h / (heads / kv_heads). A head's sink adds exp(sink) to its denominator.
struct Attend {
  Value queries;  // [heads * head_dim]
  int head_dim = 0;
  float scale = 1;
  std::vector<AttentionSource> sources;  // one or two; the first has a row for every token
  Vector sinks;                          // [heads]
  // A token also sees the rows of its `Step::lookahead`. Its window starts where it did.
  bool bidirectional = false;
  // Only this many channels of each head of the values are summed. `attend` turns 0 into all.
  int value_dim = 0;
  int max_lookahead = kUnbounded;  // the front of a two-sided window
  // [heads, 2 * reach + 1], and only with one source. A score has entry reach + d added, where d is
  // the key's index less the query's, clamped to the reach.
  Vector relative_bias;
  DynamicBias dynamic_bias;  // only with one source, and neither of the above kinds
  Value out;                 // [heads * value_dim]

  int heads() const { return queries.width / head_dim; }
  int kv_heads() const { return sources[0].keys.spec.width / head_dim; }
  int value_stride() const { return sources[0].values.spec.width / kv_heads(); }
};

// Row j of `keys` scores the sum over heads h of head_weights[h] * max(0, query_h . key_j). Lists
// the best `top_k` visible rows in rising order, padded with -1. Ties go to the lower row.
//
// With `lists_tokens`, the list has each of those rows' tokens instead, and then the tokens that no
// row covers yet.
struct SelectRows {
  Value queries;       // [heads * key width]
  Value head_weights;  // [heads]
  PagedState keys;
  int top_k = 0;
  bool lists_tokens = false;
  Value out;
};

// out[c] = activation(bias[c] + the sum over t of filter[c][t] * x[c] of the token taps - 1 - t
// places back). Before a sequence starts, x is zero.
//
// With `dynamic_taps`, x is cut into heads, and each token adds taps of its own to the filters of a
// head's channels. They are in the other order: the first is for the token itself.
struct CausalConv {
  Value x;
  PagedState history;  // of x; its window is the number of taps
  Vector filter;       // [width, taps]
  Vector bias;         // may be absent
  Activation activation = Activation::kSilu;
  Value dynamic_taps;  // [heads * taps]
  Value out;

  // Of a head, or 0 without dynamic taps.
  int head_dim() const {
    return dynamic_taps ? x.width / (dynamic_taps.width / history.spec.retention.window) : 0;
  }
};

// Linear attention. Value head h has a state S [key_dim, value_dim], which each token first decays:
//   step = softplus(decay[h] + decay_bias[h])
//   S    = S * exp(decay_rate[h] * step)
// Or else `decay` has a logarithm for each key channel, and row c of S is multiplied by
// exp(decay[c]).
//
// Gated DeltaNet has a `strength`. With q and k divided by sqrt(their sum of squares + 1e-6):
//   S    = S + k (v - S^T k)^T * sigmoid(strength[h])
//   out  = S^T q / sqrt(key_dim)
// Mamba-2's selective scan has a `skip` instead, and no delta term. Its q, k and v are C, B and x:
//   S    = S + k v^T * step
//   out  = S^T q + skip[h] * v
// The layout of a slot is the back end's own.
struct GatedDelta {
  Value queries;   // [key_heads * key_dim]
  Value keys;      // [key_heads * key_dim]
  Value values;    // [value_heads * value_dim]
  Value decay;     // [value_heads], or without a rate [key_heads * key_dim]
  Value strength;  // [value_heads]
  Vector decay_rate;
  Vector decay_bias;
  int key_heads = 0;
  Recurrent state;
  Vector skip;  // [value_heads]
  // Whether the value heads that share a key head are neighbours, or are dealt out in turn.
  bool grouped = false;
  Value out;

  bool decays_by_channel() const { return !decay_rate; }
  int value_heads() const { return strength ? strength.width : skip.size(); }
  int key_dim() const { return keys.width / key_heads; }
  int value_dim() const { return values.width / value_heads(); }
  int key_head(int head) const {
    return grouped ? head / (value_heads() / key_heads) : head % key_heads;
  }
};

// Pools each block of `ratio` tokens into the row of its last token; other rows are zero. Channel
// by channel, it is the mean of `values` under softmax(scores + position_bias[index % ratio]).
//
// When the inputs are twice as wide as `out`, blocks overlap: the pool is over the first halves of
// the block before, if any, and the second halves of this one.
struct Compress {
  Value values;
  Value scores;
  PagedState value_history;
  PagedState score_history;
  Vector position_bias;  // [ratio, input width]
  int ratio = 0;
  Value out;

  bool overlaps() const { return values.width == 2 * out.width; }
};

// Reads n residual streams, which lie side by side, through their mixing logits m:
//   out = the sum over i of (sigmoid(scale[0] m[i] + base[i]) + epsilon) * stream i
// If m has n + n + n * n entries rather than n, `mixing` is written too, for HyperMerge:
//   post[i] = 2 sigmoid(scale[1] m[n + i] + base[n + i]), then
//   C [n, n] = scale[2] m + base over the rest, made doubly stochastic by Sinkhorn's iteration.
struct HyperSplit {
  Value streams;
  Value logits;
  Vector base;
  Vector scale;
  int count = 0;
  int iterations = 0;
  float epsilon = 0;
  Value out;
  Value mixing;  // [n + n * n]
};

// Stream k of out = post[k] * x + the sum over j of C[j][k] * stream j.
struct HyperMerge {
  Value streams;
  Value x;
  Value mixing;
  Value out;
};

// out = the sum over residual streams of sigmoid(gates) * streams, channel by channel.
struct GatedRead {
  Value streams;
  Value gates;
  Value out;
};

// Stream k of out = gain * sigmoid(gates[k]) * x + stream k of `streams`, which may be absent.
struct GatedWrite {
  Value x;
  Value gates;
  float gain = 1;
  Value streams;
  Value out;
};

// With s = the dot product of stream k of both, over the square root of a stream's width:
//   out[k] = sign(s) * sqrt(max(|s|, kLeastScore))
struct StreamScore {
  static constexpr float kLeastScore = 1e-6F;

  Value keys;
  Value queries;
  Value out;

  int stream_width() const { return keys.width / out.width; }
};

// Attention over depth. Its sources are the finished blocks of layers, which lie side by side, and
// then the current one. With each source s divided by sqrt(its mean square + epsilon):
//   run q of out = the sum over s of softmax(queries[q] . s / sqrt(width)) * s
struct DepthAttend {
  static constexpr int kMaxSources = 64;

  Value blocks;  // may be absent
  Value current;
  Vector queries;  // [count, width]
  float epsilon = 0;
  Value out;  // [count * width]

  int width() const { return current.width; }
  int sources() const { return blocks.width / width() + 1; }
  Value source(int index) const {
    return index + 1 < sources() ? blocks.slice(index * width(), width()) : current;
  }
};

using Op = std::variant<Embed, TokenNumber, NgramEmbed, Supplied, Emit, GatherOutputs, AverageRows,
                        JoinRows, Linear, RmsNorm, LayerNorm, Standardize, Rope, Pick, Repeat,
                        Concatenate, Add, Scale, SoftCap, Clamp, KeepLargest, PlaceChannels,
                        BlockConv, Activate, GatedActivate, Hadamard, Round, Route, Experts, Store,
                        Attend, SelectRows, CausalConv, GatedDelta, Compress, HyperSplit,
                        HyperMerge, GatedRead, GatedWrite, StreamScore, L2Clip, Blend, DepthAttend>;

}  // namespace hf2q
