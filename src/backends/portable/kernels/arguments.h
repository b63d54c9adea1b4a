// What each kernel takes, in words that are both C++ and Slang. Both lay these out as C does.
// `backends/gpu/launches/` says what the fields that it shares with them mean.
#ifndef HF2Q_PORTABLE_ARGUMENTS_H
#define HF2Q_PORTABLE_ARGUMENTS_H

#ifndef __SLANG__
#include <cstdint>

namespace hf2q::portable::args {

// An address on the device.
template <typename Element>
using Ptr = const Element*;
#endif

// Of a thread group.
static const int kThreads = 128;
static const int kWideThreads = 256;

// A side of a grid is no longer than this.
static const int kGridSide = 32768;

// In a row-wise kernel, a group takes up to this many channels of one row.
static const int kTileChannels = 1024;

struct Floats {
  Ptr<float> data;
  int stride;
};

struct Indices {
  Ptr<int> data;
  int stride;
};

struct Count {
  Ptr<int> actual;  // without it, the count is the maximum
  int maximum;
};

struct Span {
  int chunk;
  int first_row;
  int length;
  int past;
};

struct Chunk {
  int first_row;
  int length;
  int past;
  int slot;
};

// With fewer than 16 bits, a page holds all its rows' codes, and then all their scales. A code is
// stored with 2^(bits - 1) added, and the lower of two channels has the low half of a byte.
struct Pool {
  Ptr<uint8_t> data;
  Ptr<int> pages;
  Ptr<int> origins;
  int width;
  int page_shift;
  int tokens_per_row;
  int window;
  int bits;
};

enum class Activation { kSilu, kGeluTanh, kSigmoid, kGeluErf, kTanh, kReluSquared, kIdentity };

struct Gating {
  Activation activation;
  float limit;
  float up_offset;
  float beta;
  float gate_cap;
  float up_cap;
};

// ---- Memory ----

struct CopyArgs {
  Ptr<uint8_t> to;
  Ptr<uint8_t> from;  // without it, `to` is cleared
  uint64_t to_stride;
  uint64_t from_stride;
  int units;  // in a piece
  int pieces;
  int groups;
};

struct StreamingReadArgs {
  Ptr<uint8_t> data;
  int units;
  int groups;
};

struct HandoffArgs {
  Floats x;
  Count rows;
  Indices ids;
  Floats weights;
  Ptr<int> slot_of_expert;
  Ptr<int> slots;
  Ptr<int> host_rows;
  Ptr<float> host_x;
  Ptr<int> host_ids;
  Ptr<float> host_weights;
  int width;
  int top_k;
  int empty_slot;
};

struct ProbeArgs {
  Ptr<int> out;
};

// ---- Matmuls ----

// Rows in GGUF order.
struct Matrix {
  Ptr<uint8_t> data;
  Ptr<uint32_t> table;  // its type's; see code_tables.h
  Ptr<float> factors;
  int rows;
  int columns;
  int row_bytes;
  int stack_rows;
  float scale;
};

struct LookupArgs {
  Matrix table;
  Ptr<int> tokens;
  Count rows;
  float scale;
  Floats out;
};

struct MatmulInput {
  Floats x;
  int normalize;
  float epsilon;
  Ptr<float> norm_weight;
  int norm_step;  // 1, or 0 if the same quad of weights serves the whole row
  Floats normed;
  int group_stride;
};

// What a matmul's sums are to its gating.
enum class Role {
  kPlain,      // there is none
  kGate,       // and there is no `up`
  kGateAndUp,  // only in a GEMV
  kUp,         // `out` holds the gate
};

struct Addends {
  Floats first;
  Floats second;
  Floats gate;
};

struct Epilogue {
  Role role;
  Gating gating;
  Ptr<float> bias;
  Ptr<float> up_bias;
  Addends addends;
  Floats out;
};

struct Choices {
  Indices ids;
  Floats weights;
  int top_k;
};

struct SlotRun {
  int matrix;
  int first;
  int count;
};

struct SortedPairs {
  Ptr<int> slot_of_pair;
  Ptr<int> pair_of_slot;
  Ptr<SlotRun> runs;
  int run_count;
};

enum class GemvKind { kDense, kIntoExperts, kOutOfExperts, kSortedInto, kSortedOutOf };

// What a GEMV is compiled to do to x.
enum class GemvInput { kPlain, kNormed, kWeightedPairs };

static const int kMaxTeamQuads = 16;

struct GemvArgs {
  GemvKind kind;
  Count rows;
  int blocks;       // of the weight's rows
  int row_threads;  // that share a row: a power of two, from 8 to kThreads
  int team_rows;  // that those threads take; their turns times the tokens are at most kMaxTeamQuads
  Choices choices;
  SortedPairs sorted;
  MatmulInput input;
  Matrix weight;
  Matrix up;
  Epilogue epilogue;
};

// x as f16 [runs of 16 columns, slots, 16].
struct PackedActivations {
  Ptr<uint8_t> data;
  Ptr<float> scales;
  int slots;
  int group_runs;
  int remainder_runs;  // if not 0, the remainders of a run lie this many runs after it
};

struct NarrowArgs {
  MatmulInput input;
  Count rows;
  int columns;
  int groups;
  int rows_per_token;  // of x
  int slots_per_row;
  Ptr<int> slot_of_pair;
  PackedActivations packed_x;
};

struct GemmArgs {
  PackedActivations packed_x;
  Count rows;
  int run_blocks;  // how many groups share a run's slots
  SortedPairs sorted;
  Matrix weight;
  Epilogue epilogue;
};

// ---- Experts ----

static const int kMaxExperts = 1024;
static const int kMaxChoices = 64;

enum class Scoring { kSoftmax, kSigmoid, kSqrtSoftplus };

struct RouteArgs {
  Floats logits;
  Count rows;
  int experts;
  Scoring scoring;
  Ptr<float> bias;
  Ptr<int> table;
  Ptr<int> tokens;
  int normalize;
  float scale;
  Ptr<float> expert_scales;
  int groups;
  int top_groups;
  Choices choices;
  Ptr<uint32_t> status;
  uint32_t non_finite_bit;
  uint32_t out_of_range_bit;
};

struct SortPairsArgs {
  Choices choices;
  Count rows;
  int experts;
  int run_slots;
  SortedPairs sorted;
};

struct Target {
  Floats out;
  Count rows;
  int width;
};

struct SumExpertsArgs {
  Floats parts;
  Choices choices;
  Addends addends;
  Target target;
};

// ---- Sequences ----

static const int kKeyTile = 64;
static const int kMaxSplits = 64;
static const int kSplitQueryFloats = 2048;  // of the heads that one group takes
static const int kMaxSplitHeads = 8;
static const int kLargestHead = 576;
static const int kLargestValueHead = 512;
static const int kLargestSelectionKey = 256;
static const int kSelectionKeysPerGroup = 512;
static const int kLargestDeltaKey = 256;
static const int kDeltaRowsPerGroup = 16;

struct KeySource {
  Pool keys;
  Pool values;
  Indices selected;
  int max_selected;
};

struct AttentionArgs {
  Floats queries;
  int value_stride;
  int kv_heads;
  int group;
  float scale;
  KeySource first;
  KeySource second;
  Floats sinks;  // with a stride of 0 if all tokens have the same
  Floats out;
  Ptr<int> lookahead;
  int max_lookahead;
  Ptr<float> relative_bias;
  int bias_reach;
  Floats bias_states;
  Ptr<float> bias_profiles;
  int bias_rank;
  int bias_extent;
  Ptr<Span> spans;
  Count span_count;
  int rows_per_token;  // of a tiled kernel's queries: at least `group`
  int splits;
  Ptr<float> partials;  // [spans, heads, splits, the values, the peak and the total]
};

struct SelectionArgs {
  Floats queries;
  Floats head_weights;
  int heads;
  Pool keys;
  int top_k;
  int spread;
  int width;
  Indices out;
  Ptr<Span> places;
  Count rows;
  int first_row;
  Floats scores;
};

enum class Rule { kDelta, kDeltaByChannel, kScan };

struct DeltaArgs {
  Floats queries;
  Floats keys;
  Floats values;
  Floats decay;
  Floats strength;
  Ptr<float> decay_rate;
  Ptr<float> decay_bias;
  Ptr<float> skip;
  int key_heads;
  int neighbours;  // consecutive value heads with one key head
  int value_dim;
  Floats slots;
  Floats out;
  Ptr<Chunk> chunks;
  Count chunk_count;
  Ptr<int> save_slots;
};

struct Series {
  Floats x;
  Pool history;
};

struct ConvolveArgs {
  Series input;
  Ptr<Span> places;
  Ptr<Chunk> chunks;
  Ptr<float> filter;
  Ptr<float> bias;
  Activation activation;
  Floats dynamic_taps;
  int head_dim;
  Target target;
};

struct CompressArgs {
  Series values;
  Series scores;
  Ptr<Span> places;
  Ptr<Chunk> chunks;
  Ptr<float> position_bias;
  int ratio;
  int overlap_offset;
  Target target;
};

// ---- Rows ----

static const int kMaxStreams = 8;

// A step whose width is 0 is left out.
struct RowPipelineArgs {
  Floats x;
  Target target;
  int tile;  // channels in a group: whole heads, runs and blocks of every step but the norm
  int pick_period;
  int pick_offset;
  int pick_width;
  int tail_period;
  int tail_width;
  Floats tail;
  int norm_width;
  int norm_end;
  int norm_weights;
  int norm_threads;  // that share a run: a power of two
  float epsilon;
  Ptr<float> norm_weight;
  int rope_width;
  int first_channel;
  int pairs;
  int is_adjacent;
  Ptr<float> frequencies;
  Ptr<float> axes;
  float magnitude;
  int position_offset;
  float temperature_gain;
  int temperature_period;
  Indices positions;
  int hadamard_width;
  int round_width;
  int round_period;
  int round_block;
  int is_e4m3;
  Floats gate;
  Gating gating;
  Floats addend;
  float factor;
  Pool pool;
  Ptr<Span> places;
};

// Copies a row in runs of `run` channels. From one run to the next, the source moves on by
// `row_step` rows. A row that `marks` leaves out comes from `other`, or is zero.
struct GatherArgs {
  Floats x;
  Ptr<int> source_rows;
  int row_offset;  // is added to those
  int run;
  int row_step;
  Ptr<uint8_t> marks;
  Floats other;
  Target target;
};

struct NumberArgs {
  Ptr<int> tokens;
  Target target;
};

struct AverageArgs {
  Floats x;
  Ptr<Span> places;
  Ptr<Chunk> chunks;
  Ptr<int> output_rows;
  Target target;
};

struct LayerNormArgs {
  Floats x;
  Ptr<float> weight;
  Ptr<float> bias;
  float epsilon;
  Target target;
};

enum class Mapping { kStandardize, kClamp, kActivate, kCap };

struct MapArgs {
  Mapping mapping;
  Floats x;
  Ptr<float> mean;
  Ptr<float> scale;
  float lowest;
  float highest;  // or the cap
  Activation activation;
  Target target;
};

struct GateArgs {
  Floats gate;
  int gate_step;  // 0 if one gate serves the whole row
  Floats up;
  Gating gating;
  Target target;
};

struct HyperSplitArgs {
  Floats streams;
  int count;
  Floats logits;
  Ptr<float> base;
  Ptr<float> scale;
  int iterations;
  float epsilon;
  Floats mixing;
  Target target;
};

struct HyperMergeArgs {
  Floats streams;
  int count;
  Floats x;
  Floats mixing;
  Target target;  // its width is one stream's
};

struct GatedReadArgs {
  Floats streams;
  Floats gates;
  int count;
  Target target;
};

struct GatedWriteArgs {
  Floats x;
  int width;
  Floats gates;
  float gain;
  Floats streams;
  Target target;
};

struct KeepLargestArgs {
  Floats x;
  int count;
  float excluded;
  Target target;
};

struct PlaceChannelsArgs {
  Floats x;
  Ptr<float> sources;
  float excluded;
  Target target;
};

struct BlockConvArgs {
  Floats x;
  Floats gains;
  Ptr<float> filter;
  int taps;
  int group;
  Ptr<Span> places;
  Ptr<Chunk> chunks;
  Target target;
};

struct StreamScoreArgs {
  Floats keys;
  Floats queries;
  int width;
  float least_score;
  Target target;
};

static const int kLanesPerClippedHead = 8;

struct L2ClipArgs {
  Floats x;
  Ptr<float> weight;
  int width;
  float limit;
  float epsilon;
  float log_gain;
  int log_floor;
  Ptr<Span> places;
  Target target;
};

struct BlendArgs {
  Floats x;
  Floats message;
  Floats forget;
  Floats gain;
  Target target;
};

static const int kMaxDepthSources = 64;

struct DepthAttendArgs {
  Floats blocks;
  Floats current;
  int sources;
  int width;
  Ptr<float> queries;
  float epsilon;
  Target target;
};

// ---- Sampling ----

// The next four are the host's own structures.
struct LogitAdjustment {
  int token;
  float bias;
  float repetition_penalty;
  float count_penalty;
};

struct SampleTask {
  float temperature;
  int top_k;
  float top_p;
  float min_p;
  uint64_t key;
  Ptr<LogitAdjustment> adjustments;
  Ptr<float> unadjusted;
  Ptr<uint32_t> mask;
  int adjustment_count;
  int mask_words;
  int forced;
  int top_logprobs;
};

struct TokenLogprob {
  int token;
  float logprob;
};

struct Sample {
  TokenLogprob entries[21];  // the sampled token, and then the likeliest
};

struct SampleArgs {
  Floats logits;
  int vocabulary;
  Ptr<SampleTask> tasks;
  Ptr<int> suppressed;
  int suppressed_count;
  Ptr<Sample> samples;
  Ptr<int> tokens;
};

struct ForwardArgs {
  Ptr<int> tokens;
  int rows;
  Ptr<int> sampled;
};

#ifndef __SLANG__
}  // namespace hf2q::portable::args
#endif

#endif
