// A matmul for a few tokens, in f32. A team of `row_threads` threads shares `team_rows` rows of the
// weight. A thread holds 32 columns of x in registers, and meets them with its piece of kRows rows
// at a time.
//
// The order of a token's sum depends only on `row_threads`, so it has the same bits in any batch.
#include "lib/epilogue.slang"
#include "lib/formats.slang"
#include "lib/reductions.slang"

[vk::constant_id(3)] const int kRows = 4;  // with an `up`, every second one is its
[vk::constant_id(4)] const int kTokens = 1;
[vk::constant_id(5)] const int kInput = 0;

static const int kMaxRows = 4;
static const int kMaxTokens = 2;

// For each subgroup, or each team if those are smaller: a quad for each kRows rows and each token,
// and then one with each token's sum of squares.
static const int kSquaresAt = kMaxTeamQuads;
groupshared float4 partial_sums[kThreads / 8][kMaxTeamQuads + 1];

bool is_input(GemvInput input) { return kInput == int(input); }

// Up to kTokens rows of x that meet one matrix.
struct Batch {
  int matrix;
  int first;  // token or slot
  int count;
  int group;  // of columns
}

// `owner` is a group of columns, one of a token's choices, or a run.
Batch find_batch(GemvArgs args, int index, int owner) {
  const int part = index * kTokens;
  if (args.kind >= GemvKind.kSortedInto) {
    const SlotRun run = args.sorted.runs[owner];
    return {run.matrix, run.first + part, run.count - part, 0};
  }
  const int count = args.rows.get() - part;
  if (args.kind != GemvKind.kIntoExperts) return {owner, part, count, owner};
  return {read_or(args.choices.ids.data, index * args.choices.ids.stride + owner, 0), index, count,
          0};
}

// Tokens past the batch's end repeat its last.
int entry_of(GemvArgs args, Batch batch, int token) {
  const int index = batch.first + min(token, batch.count - 1);
  return read_or(args.sorted.pair_of_slot, index, index);
}

int input_row(GemvArgs args, int entry) {
  return args.kind == GemvKind.kSortedInto ? entry / args.choices.top_k : entry;
}

int output_row(GemvArgs args, int entry, int owner) {
  return args.kind == GemvKind.kIntoExperts ? entry * args.choices.top_k + owner : entry;
}

// A thread's columns of x, and the sums of their runs and their squares. With weighted pairs, the
// pieces of all the token's experts are one long row.
struct Inputs {
  float4 quads[kMaxTokens][8];
  float2 run_sums[kMaxTokens];
  float4 squares;
  int piece;
  int matrix;

  // Beyond the row's end, they are zero.
  __init(GemvArgs args, Batch batch, int index, int end) {
    const Matrix weight = args.weight;
    float factor = index < end ? 1 : 0;
    int choice = 0;
    piece = min(index, end - 1);
    matrix = batch.matrix;
    squares = 0;
    run_sums = {};
    if (is_input(GemvInput.kWeightedPairs)) {
      choice = piece / weight.pieces();
      piece -= choice * weight.pieces();
      matrix = args.choices.ids.row(batch.first)[choice];
      factor *= args.choices.weights.row(batch.first)[choice] * weight.factor(matrix);
    }
    UNROLL(t, kTokens, kMaxTokens) {
      const int row = is_input(GemvInput.kWeightedPairs) ? batch.first * args.choices.top_k + choice
                                                         : input_row(args,
                                                                     entry_of(args, batch, t));
      const Ptr<float> x = args.input.x.row(row) + batch.group * args.input.group_stride;
      [ForceUnroll] for (int quad = 0; quad < 8; ++quad) {
        const int column = column_of(piece, quad);
        float4 values = factor * load_quad(x + column, weight.columns - column, kIsRagged != 0);
        if (is_input(GemvInput.kNormed)) {
          squares[t] = add_dot(squares[t], values, values);
          values *= args.input.norm_weights(column, weight.columns - column, kIsRagged != 0);
        }
        quads[t][quad] = values;
        run_sums[t][quad / 4] = add_dot(run_sums[t][quad / 4], values, 1);
      }
    }
  }

  // A run's scale and offset are applied once, to its sum.
  float times(Piece weights, int token) {
    float2 sums = 0;
    [ForceUnroll] for (int quad = 0; quad < 8; ++quad) {
      sums[quad / 4] = add_dot(sums[quad / 4], weights.biased_quad(quad), quads[token][quad]);
    }
    if (is_float()) return sums.x + sums.y;
    const float2 codes = fma(float2(-kCodeBias), run_sums[token], sums);
    return add_dot(0, float4(weights.scales, weights.offsets), float4(codes, run_sums[token]));
  }
}

// Adds up a value over a team's threads, on top of what their earlier pieces gave.
void accumulate(GemvArgs args, int place, float4 values, bool is_first, int thread) {
  const int run = min(args.row_threads, kLanes);
  const float4 sum = sum_lanes(values, run);
  if ((thread & (run - 1)) != 0) return;
  const int part = thread >> firstbithigh(run);
  partial_sums[part][place] = is_first ? sum : partial_sums[part][place] + sum;
}

void multiply(GemvArgs args, Batch batch, int first_row, int thread) {
  const Matrix weight = args.weight;
  const bool has_up = args.epilogue.role == Role.kGateAndUp;
  const int end = weight.pieces() * (is_input(GemvInput.kWeightedPairs) ? args.choices.top_k : 1);
  for (int first = 0; first < end; first += args.row_threads) {
    const Inputs x = Inputs(args, batch, first + (thread & (args.row_threads - 1)), end);
    const Ptr<uint8_t> gates = weight.row(x.matrix, 0);
    const Ptr<uint8_t> ups = has_up ? args.up.row(x.matrix, 0) : gates;
    [loop] for (int done = 0; done < args.team_rows; done += kRows) {
      Piece pieces[kMaxRows];
      UNROLL(r, kRows, kMaxRows) {
        const uint row = min(first_row + (has_up ? done / 2 + r / 2 : done + r), weight.rows - 1);
        pieces[r] = weight.load((r % 2 == 0 ? gates : ups) + uint64_t(row) * uint(weight.row_bytes),
                                x.piece);
      }
      issue_loads();
      UNROLL(t, kTokens, kMaxTokens) {
        float4 sums = 0;
        UNROLL(r, kRows, kMaxRows) sums[r] = x.times(pieces[r], t);
        accumulate(args, done / kRows * kTokens + t, sums, first == 0, thread);
      }
    }
    if (is_input(GemvInput.kNormed)) accumulate(args, kSquaresAt, x.squares, first == 0, thread);
  }
}

float total(GemvArgs args, int team, int place, int component) {
  const int parts = max(args.row_threads / kLanes, 1);
  float sum = 0;
  [loop] for (int i = 0; i < parts; ++i) sum += partial_sums[team * parts + i][place][component];
  return sum;
}

// `row` counts among the team's.
float row_total(GemvArgs args, int team, int row, int token) {
  return total(args, team, row / kRows * kTokens + token, row % kRows);
}

float norm_factor(GemvArgs args, int token) {
  if (!is_input(GemvInput.kNormed)) return 1;
  return rsqrt(fma(total(args, 0, kSquaresAt, token), 1.0 / args.weight.columns,
                   args.input.epsilon));
}

float bias_of(GemvArgs args, Ptr<float> bias, Batch batch, int row) {
  if (bias == nullptr) return 0;
  if (!is_input(GemvInput.kWeightedPairs)) return bias[batch.matrix * args.weight.rows + row];
  float sum = 0;
  [loop] for (int k = 0; k < args.choices.top_k; ++k) {
    const int expert = args.choices.ids.row(batch.first)[k];
    sum = fma(args.choices.weights.row(batch.first)[k], bias[expert * args.weight.rows + row], sum);
  }
  return sum;
}

[shader("compute")] [numthreads(kThreads, 1, 1)]
void gemv(ConstantBuffer<GemvArgs> args, int3 group : SV_GroupID, int thread : SV_GroupThreadID) {
  keep_ieee_rules();
  const int block = group.y;
  const Batch batch = find_batch(args, group.x, group.z);
  if (batch.count <= 0) return;
  const Epilogue epilogue = args.epilogue;
  const bool has_up = epilogue.role == Role.kGateAndUp;
  const int outputs = has_up ? args.team_rows / 2 : args.team_rows;
  const int team = thread >> firstbithigh(args.row_threads);
  const int first_row = (block * (kThreads >> firstbithigh(args.row_threads)) + team) * outputs;
  multiply(args, batch, first_row, thread);
  barrier();

  const int tokens = min(batch.count, kTokens);
  [loop] for (int i = thread & (args.row_threads - 1); i < outputs * kTokens;
              i += args.row_threads) {
    const int r = i / kTokens;
    const int token = i % kTokens;
    const int row = first_row + r;
    if (token >= tokens || row >= args.weight.rows) continue;
    const float norm = norm_factor(args, token);
    const float factor =
        is_input(GemvInput.kWeightedPairs) ? 1 : norm * args.weight.factor(batch.matrix);
    const float sum = fma(row_total(args, team, has_up ? 2 * r : r, token), factor,
                          bias_of(args, epilogue.bias, batch, row));
    float up = 0;
    if (has_up) {
      up = fma(row_total(args, team, 2 * r + 1, token), norm * args.up.factor(batch.matrix),
               bias_of(args, epilogue.up_bias, batch, row));
    }
    epilogue.write(output_row(args, entry_of(args, batch, token), group.z),
                   batch.group * args.weight.rows + row, sum, up, 1, true);
  }

  if (!is_input(GemvInput.kNormed) || !args.input.normed.exists()) return;
  [loop] for (int token = 0; token < tokens; ++token) {
    const int row = batch.first + token;
    [loop] for (int i = block * kThreads + thread; i < args.weight.columns;
                i += args.blocks * kThreads) {
      args.input.normed.row(row)[i] = args.input.x.row(row)[i] * norm_factor(args, token) *
          args.input.norm_weight[i * args.input.norm_step];
    }
  }
}
