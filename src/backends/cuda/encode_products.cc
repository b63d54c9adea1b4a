// Tasks that read matrices, and the routing that chooses among them.
#include <algorithm>

#include "backends/cuda/encoder.h"
#include "backends/cuda/kernels/routing.h"
#include "backends/cuda/kernels/tuning.h"

namespace hf2q::cuda {
namespace {

bool can_stream(const Device& device, const StreamingProduct& into,
                const StreamingProduct& out_of) {
  return streaming_passes(device, into) > 0 && streaming_passes(device, out_of) > 0;
}

}  // namespace

void Encoder::encode(const Embed& op) {
  const int32_t* keys = op.axis == kByToken ? step().tokens : step().positions.row(op.axis);
  enqueue(queue_,
          Lookup{bound_.weights.matrix(op.table), keys, rows_of(op.out), op.scale, floats(op.out)});
}

ProductOutput Encoder::output_of(const Product& product, int groups) const {
  return {.weight = bound_.weights.matrix(product.weight, groups),
          .up = bound_.weights.matrix(product.up),
          .gating = checked(product.gating),
          .bias = vector(product.bias),
          .addends = {floats(product.addend)},
          .out = floats(product.out)};
}

void Encoder::stream(StreamingProduct product) {
  product.is_invariant = shape_.is_lone_chunk();
  if (products_.is_full()) flush_products();
  products_.add(product);
}

bool Encoder::is_pending(const Value& value) const {
  const float* array = floats(value).data - value.offset;
  return std::any_of(products_.items.begin(), products_.items.begin() + products_.count,
                     [&](const StreamingProduct& product) {
                       return product.output.out.data == array ||
                              product.input.normed.data == array;
                     });
}

void Encoder::flush_products() {
  if (products_.count > 0) enqueue(queue_, products_.take());
}

void Encoder::encode(const Projection& task) {
  StreamingProduct streaming = {
      .rows = rows_of(task.x), .groups = task.groups, .input = {.x = floats(task.x)}};
  if (task.norm) {
    streaming.input = {floats(task.x), true, task.norm->epsilon, vector(task.norm->weight),
                       floats(task.normed)};
  }
  int64_t weights = 0;
  for (const Product& product : task.products) {
    streaming.output = output_of(product, task.groups);
    const int64_t passes = streaming_passes(queue_.device, streaming);
    weights += (passes - 1) * (product.weight.rows + product.up.rows) * product.weight.columns();
    const bool is_large =
        weights > kMostRestreamedWeights || streaming.rows.most > kMostStreamedRows;
    if (passes == 0 || (is_large && !shape_.is_lone_chunk())) {
      return encode_tiled(task, streaming.input);
    }
  }
  for (const Product& product : task.products) {
    streaming.output = output_of(product, task.groups);
    stream(streaming);
    streaming.input.normed = {};
  }
}

void Encoder::encode_tiled(const Projection& task, const ProductInput& input) {
  const Count rows = rows_of(task.x);
  TiledProducts tiled = {.image = bound_.workspace.image,
                         .rows = rows,
                         .groups = task.groups,
                         .run_slots = rows.most <= kFewSlots ? kFewSlots : kManySlots,
                         .partials = bound_.workspace.partials};
  tiled.image.slots = round_up(rows.most, Image::kSlotAlignment);
  for (const Product& product : task.products) {
    const ProductOutput output = output_of(product, task.groups);
    if (output.is_all_f32()) tiled.image.remainder_units = task.groups * output.weight.units();
  }
  enqueue(queue_, Narrowing{.input = input,
                            .rows = rows,
                            .columns = task.x.width / task.groups,
                            .groups = task.groups,
                            .image = tiled.image});
  for (const Product& product : task.products) {
    tiled.products[tiled.count++] = output_of(product, task.groups);
    if (tiled.count < kProductsPerLaunch && &product != &task.products.back()) continue;
    enqueue(queue_, tiled);
    tiled.count = 0;
  }
}

void Encoder::encode(const Routing& task) {
  const Route& op = task.route;
  require_at_most("the number of experts", op.logits.width, kMostExperts);
  require_at_most("the number of experts for each token", op.top_k, kMostChoices);
  enqueue(queue_, ExpertChoice{.logits = floats(op.logits),
                               .rows = rows_of(op.ids),
                               .experts = op.logits.width,
                               .scoring = op.scoring,
                               .bias = vector(op.bias),
                               .table = bound_.weights.table(op.table),
                               .tokens = step().tokens,
                               .normalize = op.normalize,
                               .scale = op.scale,
                               .expert_scales = vector(op.expert_scales),
                               .choices = {indices(op.ids), floats(op.weights), op.top_k},
                               .status = step().statuses + task.status,
                               .non_finite_bit = kNonFiniteScore,
                               .out_of_range_bit = kExpertOutOfRange});
}

void Encoder::encode(const ExpertSum& task) {
  const Experts& op = task.experts;
  const Count rows = rows_of(op.out);
  const Choices choices = {indices(op.ids), floats(op.weights), op.ids.width};
  std::array<Floats, 2> addends;
  for (size_t i = 0; i < task.addends.size(); ++i) addends.at(i) = floats(task.addends[i]);

  if (task.placement == Placement::kHost) {
    flush_products();
    const Floats sums = bound_.host.enqueue(queue_, op, floats(op.x), choices, rows.most);
    return enqueue(
        queue_,
        ExpertTotal{sums, {}, rows, op.out.width, {addends[0], addends[1]}, floats(op.out)});
  }

  const Floats hidden = {bound_.workspace.expert_hidden, op.gate.rows};
  const StreamingProduct into = {.kind = StreamingProduct::Kind::kIntoExperts,
                                 .rows = rows,
                                 .choices = choices,
                                 .input = {.x = floats(op.x)},
                                 .output = {.weight = bound_.weights.matrix(op.gate),
                                            .up = bound_.weights.matrix(op.up),
                                            .gating = checked(op.gating),
                                            .out = hidden}};
  const StreamingProduct out_of = {.kind = StreamingProduct::Kind::kOutOfExperts,
                                   .rows = rows,
                                   .choices = choices,
                                   .input = {.x = hidden},
                                   .output = {.weight = bound_.weights.matrix(op.down),
                                              .addends = {addends[0], addends[1]},
                                              .out = floats(op.out)}};
  const uint64_t pair_bytes =
      2 * op.gate.row_bytes() * op.gate.rows + op.down.rows * op.down.row_bytes();
  const bool is_small =
      rows.most <= kStreamingTokens && pair_bytes * rows.most * choices.top_k < kSortedExpertBytes;
  if (!(is_small || shape_.is_lone_chunk()) || !can_stream(queue_.device, into, out_of)) {
    return encode_sorted(into, out_of, op.down.count());
  }
  if (is_pending(op.x)) flush_products();
  for (const StreamingProduct& half : {into, out_of}) {
    stream(half);
    flush_products();
  }
}

void Encoder::encode_sorted(StreamingProduct into, StreamingProduct out_of, int experts) {
  const Workspace& workspace = bound_.workspace;
  const Count rows = into.rows;
  const ProductOutput last = out_of.output;
  const Floats results = {workspace.expert_results, last.weight.rows};
  into.kind = StreamingProduct::Kind::kSortedInto;
  out_of.kind = StreamingProduct::Kind::kSortedOutOf;
  out_of.output = {.weight = last.weight, .out = results};

  const int pairs = rows.most * into.choices.top_k;
  // Both how sorted pairs stream and how tiles split their sums depend on the number of runs.
  const bool streams = !shape_.is_lone_chunk() && pairs <= experts * kStreamingPairsPerExpert &&
                       can_stream(queue_.device, into, out_of);
  const bool has_few = pairs <= experts * kFewSlots * 3 / 4;
  const int run_slots = streams ? kStreamingTokens : has_few ? kFewSlots : kManySlots;
  SortedPairs sorted = workspace.sorted;
  sorted.run_count = most_runs(pairs, experts, run_slots);
  flush_products();
  enqueue(queue_, PairSorting{into.choices, rows, experts, run_slots, sorted});
  for (StreamingProduct half : {into, out_of}) {
    half.sorted = sorted;
    if (streams) {
      enqueue(queue_, std::span(&half, 1));
    } else {
      encode_tiled(half, most_slots(pairs, experts), run_slots);
    }
  }
  enqueue(queue_, ExpertTotal{results,
                              into.choices,
                              rows,
                              last.weight.rows,
                              {last.addends[0], last.addends[1]},
                              last.out});
}

void Encoder::encode_tiled(const StreamingProduct& sorted, int slots, int run_slots) {
  const ProductOutput& output = sorted.output;
  Image image = bound_.workspace.image;
  image.slots = slots;
  image.remainder_units = output.is_all_f32() ? output.weight.units() : 0;
  enqueue(queue_, Narrowing{.input = sorted.input,
                            .rows = sorted.rows,
                            .columns = output.weight.columns,
                            .pairs_per_row = sorted.choices.top_k,
                            .x_has_pairs = sorted.kind == StreamingProduct::Kind::kSortedOutOf,
                            .slot_of_pair = sorted.sorted.slot_of_pair,
                            .image = image});
  enqueue(queue_,
          TiledProducts{.image = image,
                        .rows = sorted.rows,
                        .run_slots = run_slots,
                        .sorted = sorted.sorted,
                        .partials = shape_.is_lone_chunk() ? Partials() : bound_.workspace.partials,
                        .count = 1,
                        .products = {output}});
}

}  // namespace hf2q::cuda
