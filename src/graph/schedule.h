// A graph as fast back ends run it: ops fused into tasks, tasks grouped into stages, and arrays
// placed in one arena.
//
// Linear, Experts and the ops of a RowPipeline appear only inside the three fused tasks, even when
// there was nothing to fuse, so a back end needs one path for each.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "graph/graph.h"
#include "graph/program.h"

namespace hf2q {

// out = weight x + bias + addend, or, with `up`, out = gating(weight x, up x).
struct Matmul {
  Matrix weight;
  Vector bias;
  Value addend;
  Matrix up;  // of the weight's shape, though maybe not its type
  Gating gating = {Activation::kIdentity};
  Value out;
};

// Matmuls that share an input. If their matrices are on the host, all are, and it has no norm or
// groups.
struct Projection {
  Value x;
  std::optional<RmsNorm> norm;  // of the whole row, applied to x first; ignore its own x and out
  Value normed;                 // if present, other tasks read the normed x, so write it here
  // Above 1 only with a single matmul and no norm or `up`. A group's run of x may then be longer
  // than the weight's rows, which multiply its start.
  int groups = 1;
  std::vector<Matmul> matmuls;

  int columns() const { return matmuls.front().weight.columns(); }
};

// The right side of a Concatenate: `runs` runs of `width` channels of x, which start `period`
// apart.
struct Tail {
  Value x;
  int runs = 1;
  int period = 0;
  int width = 0;
};

// Row-wise ops on x, applied in the order of these fields; ignore each op's own x and out. The
// result goes to `out` or to `rows` (as by Store), never to both.
struct RowPipeline {
  Value x;
  std::optional<Pick> pick;
  std::optional<RmsNorm> norm;
  std::optional<Tail> tail;  // never after a pick, and after a norm only with one run
  std::optional<Rope> rope;
  std::optional<Hadamard> hadamard;
  std::optional<Round> round;
  Value gate;  // the row so far is the `up` of its gating; never beside an addend
  Gating gating;
  Value addend;
  float factor = 1;
  Value out;
  PagedState rows;

  int width() const { return out ? out.width : rows.spec.width; }
};

// experts.out = the experts' sum + each addend that is present, in turn.
struct ExpertSum {
  Experts experts;
  std::array<Value, 2> addends;
  Value addend_gate;  // if present, the sigmoid of its one channel scales the first addend
};

struct Routing {
  Route route;
  int status = 0;  // which status word is its own
};

using Task =
    std::variant<Projection, RowPipeline, ExpertSum, Routing, Embed, TokenNumber, NgramEmbed,
                 Supplied, Emit, GatherOutputs, AverageRows, JoinRows, LayerNorm, Standardize,
                 Repeat, SoftCap, Clamp, KeepLargest, PlaceChannels, BlockConv, Activate,
                 GatedActivate, Attend, SelectRows, CausalConv, GatedDelta, Compress, HyperSplit,
                 HyperMerge, GatedRead, GatedWrite, StreamScore, L2Clip, Blend, DepthAttend>;

// Tasks that do not depend on each other. No array that one of them writes overlaps any other
// array that the stage touches.
struct Stage {
  std::string name;
  int layer = -1;
  std::vector<Task> tasks;
};

// Row r of a value starts `offset + r * stride * 4` bytes into the arena.
struct Location {
  uint64_t offset = 0;
  int stride = 0;
};

// The stages that a step of one pass runs.
struct PassStages {
  size_t first = 0;
  size_t end = 0;
  // A step with no outputs stops here, after the last stage of which anything would last.
  size_t lasting_end = 0;
  Value logits;
};

struct Schedule {
  std::vector<Stage> stages;
  std::vector<int> status_layers;  // for `check_routing`
  std::vector<Location> arrays;    // by id; each starts on a multiple of 256 bytes
  uint64_t arena_bytes = 0;
  Value logits;
  Features features;
  int supplied_width = 0;
  std::vector<Token> suppressed_tokens;
  std::vector<PassStages> passes;  // the model's, and then any of its drafter

  std::span<const Stage> stages_for(int pass, int outputs) const {
    const PassStages& own = passes.at(pass);
    return std::span(stages).first(outputs > 0 ? own.end : own.lasting_end).subspan(own.first);
  }

  Location locate(const Value& value) const {
    return {arrays[value.id].offset + value.offset * sizeof(float), arrays[value.id].stride};
  }
};

// A task has as many rows as the domain of its output. Any that needs no state, position or token
// may be in the domain of outputs, and then may have no rows at all.
Schedule make_schedule(const Graph& graph, const Limits& limits);

Operands operands(const Task& task);

// Whether its matrices stay in host memory.
bool is_on_host(const Task& task);

}  // namespace hf2q
