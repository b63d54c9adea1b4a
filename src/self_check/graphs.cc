#include "self_check/graphs.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "graph/builder.h"
#include "graph/offload.h"
#include "quant/codec.h"

namespace hf2q::self_check {
namespace {

using portable::args::Rule;

constexpr double kF32Tolerance = 1e-4;
constexpr double kF16Tolerance = 4e-3;
constexpr double kModelTolerance = 2e-2;

constexpr int kSampleColumns = 256;
constexpr int kSampleRows = 67;  // a prime, so that no two rows of a matrix are alike

Matrix whole(Tensor tensor) {
  const auto rows = static_cast<int>(tensor.shape[tensor.shape.size() - 2]);
  return {.tensor = std::make_shared<Tensor>(std::move(tensor)), .rows = rows};
}

std::vector<float> random_values(std::mt19937& random, int64_t count, float centre, float spread) {
  std::vector<float> values(count);
  for (float& value : values)
    value = centre + spread * (static_cast<float>(random() >> 8) * 0x1p-23F - 1);
  return values;
}

class Sketch {
 public:
  explicit Sketch(const Case& tried) : blocks_(tried.weights) {}

  // All state is declared before the first input.
  StateLayout state;

  GraphBuilder& builder() { return builder_ ? *builder_ : builder_.emplace(state); }

  Value input(int width, float spread = 1, bool is_whole = false) {
    std::vector<float> values = random_values(random_, int64_t{kTableRows} * width, 0, spread);
    if (is_whole)
      std::ranges::transform(values, values.begin(), [](float x) { return std::round(x); });
    return builder().embed(whole(f32_tensor("input", {kTableRows, width}, values)));
  }

  Vector vector(int size, float centre = 0, float spread = 1) {
    return {std::make_shared<Tensor>(
        f32_tensor("vector", {size}, random_values(random_, size, centre, spread)))};
  }

  Matrix matrix(const Shape& shape) {
    const DType type = blocks_.type();
    const std::span<const std::byte> sample = blocks_.tensor->bytes();
    std::vector<std::byte> bytes(stored_bytes(type, element_count(shape)));
    size_t from = random_() % kSampleRows * blocks_.row_bytes();
    for (size_t at = 0; at < bytes.size(); at += sample.size() - std::exchange(from, 0)) {
      std::copy_n(&sample[from], std::min(sample.size() - from, bytes.size() - at), &bytes[at]);
    }
    return whole(tensor_in_memory("matrix", type, shape, std::move(bytes)));
  }

  // Real weights may have any magnitude, so each product is normed before the next.
  static Value unit(Value x) { return rms_norm({.x = x, .width = x.width, .epsilon = 1e-30F}); }
  Value normed(Value x) {
    return rms_norm(
        {.x = x, .weight = vector(x.width, 1, 0.5F), .width = x.width, .epsilon = 1e-6F});
  }
  Value times(Value x, int rows) { return linear({x, matrix({rows, x.width})}); }
  Value gated(Value x, int rows) {
    const Value gate = times(x, rows);
    return gated_activate(gate, times(x, rows), {});
  }

  Value moe(Value x, int hidden, int width) {
    constexpr int kExperts = 5;
    const auto [ids, weights] = route({.logits = input(kExperts, 3), .top_k = 2});
    return experts({x, ids, weights, matrix({kExperts, hidden, x.width}),
                    matrix({kExperts, hidden, x.width}), matrix({kExperts, width, hidden})});
  }

  Value delta(const Recurrent& slots, int key_dim, Rule rule, Value values);

  Graph finish(Value result) { return builder().finish(gather_outputs(result)); }

 private:
  Matrix blocks_;
  std::mt19937 random_{7};
  std::optional<GraphBuilder> builder_;
};

constexpr int kDeltaHeads = 2;

Value Sketch::delta(const Recurrent& slots, int key_dim, Rule rule, Value values) {
  const bool is_scan = rule == Rule::kScan;
  const bool is_by_channel = rule == Rule::kDeltaByChannel;
  const int key_width = (is_by_channel ? kDeltaHeads : 1) * key_dim;
  return gated_delta(
      {.queries = input(key_width),
       .keys = input(key_width),
       .values = values,
       .decay = is_by_channel ? clamp(input(key_width), -1, 0) : input(kDeltaHeads, 3),
       .strength = is_scan ? Value() : input(kDeltaHeads, 3),
       .decay_rate = is_by_channel ? Vector() : vector(kDeltaHeads, -0.2F, 0.19F),
       .decay_bias = is_by_channel ? Vector() : vector(kDeltaHeads),
       .key_heads = is_by_channel ? kDeltaHeads : 1,
       .state = slots,
       .skip = is_scan ? vector(kDeltaHeads) : Vector()});
}

PagedStateSpec history_of(int width, int window) {
  return {width, DType::kF32, {.window = window, .history_only = true}};
}

float scale_for(int head_dim) { return 3 / std::sqrt(static_cast<float>(head_dim)); }

Graph sketched(const Case& tried, const std::function<Value(Sketch&)>& record) {
  Sketch sketch(tried);
  return sketch.finish(record(sketch));
}

// The host runs every matrix, so the device only hands operands over and takes results back.
Graph offloaded_graph(const Case& tried) {
  Graph graph = sketched(tried, [](Sketch& g) { return g.moe(g.input(300), 32, 40); });
  for (const OffloadUnit& unit : offload_units(graph)) offload(graph, unit);
  return graph;
}

// An odd number of blocks, and of pieces where the type allows it.
int matrix_columns(const Case& tried) {
  const int block = info(tried.type).block_size;
  return block > 1 ? 3 * std::max(block, 96 / block * block) : tried.is_ragged ? 108 : 288;
}

std::vector<TrialGraph> matmul_graphs(const Case& tried) {
  const int rows = tried.is_ragged ? 77 : 140;
  const auto input = [&](Sketch& g, float spread) {
    const int columns = matrix_columns(tried);
    return tried.is_ragged ? g.input(columns + 3, spread).slice(1, columns)
                           : g.input(columns, spread);
  };
  const int hidden = tried.is_ragged && info(tried.type).block_size == 1 ? 38 : 256;
  const std::vector<int> steps =
      tried.subject == Subject::kGemv ? std::vector{1, 2, 5} : std::vector{131, 20};
  return {{sketched(tried, [&](Sketch& g) { return g.times(input(g, 1e6F), rows); }), steps,
           kF16Tolerance},
          {sketched(tried, [&](Sketch& g) { return g.gated(g.normed(input(g, 1e4F)), rows); }),
           steps, kF16Tolerance},
          {sketched(tried, [&](Sketch& g) { return g.moe(input(g, 1), hidden, rows); }), steps,
           kF16Tolerance}};
}

Value row_ops(Sketch& g) {
  const PagedState taps = g.state.add(history_of(200, 4));
  const PagedState values = g.state.add(history_of(80, 8));
  const PagedState scores = g.state.add(values.spec);
  const PagedState dynamic_taps = g.state.add(history_of(60, 4));
  const Value heads = rms_norm(
      {.x = pick({g.input(2560, 1e4F), 256, 64, 128}), .weight = g.vector(128, 1), .width = 128});
  const auto [split, mixing] = hyper_split(
      {g.input(4 * 70), g.input(24, 2), g.vector(24), g.vector(3, 1, 0.5F), 4, 20, 1e-6F});
  Value all =
      hadamard(rope({.x = heads, .head_dim = 128, .frequencies = g.vector(48, 0, 900)}), 128);
  for (const Value& part :
       {round({g.input(256, 30), SmallFloat::kE4M3, 64, 256, 192}), g.normed(g.input(1100)) * 0.7F,
        causal_conv({g.input(200), taps, g.vector(800)}),
        compress({g.input(80), g.input(80, 3), values, scores, g.vector(320), 4}, 40),
        hyper_merge(g.input(4 * 70), split, mixing),
        gated_write({gated_read(g.input(210), g.input(210, 4), 3),
                     stream_score(g.input(900), g.input(900), 3), 2, g.input(210)}),
        causal_conv({.x = g.input(60),
        .history = dynamic_taps,
        .filter = g.vector(240),
        .dynamic_taps = g.input(12)}),
        l2_clip({g.input(5 * 20), g.vector(5 * 20, 1), 20, 2.5F, {0.3F, 3}}),
        blend({g.input(70), g.input(70), g.input(70, 3), g.input(70, 3)}),
        depth_attend({g.input(2 * 300), g.input(300), g.vector(2 * 300, 0, 3), 1e-6F}),
        gated_activate(g.input(99, 6), g.input(99, 6), {.gate_cap = 2, .up_cap = 3}),
        concatenate(g.builder().token_number(), g.input(1, 40)),
        layer_norm({g.input(390), g.vector(390), g.vector(390), 1e-6F}),
        soft_cap(g.input(99, 300), 4), block_conv({g.input(96), g.input(12), g.vector(192)}),
        clamp(keep_largest(g.input(700), 16), -9, 9),
        place_channels(g.input(40), g.vector(99, 20, 10)),
        gated_activate(g.input(1, 200), g.input(99), {Activation::kGeluTanh})}) {
    all = concatenate(all, Sketch::unit(part));
  }
  return all;
}

Value attention(Sketch& g, const Case& tried, int kv_heads, bool has_second_source) {
  const PagedState keys = g.state.add(
      {kv_heads * tried.head_dim, tried.type, {.window = has_second_source ? 100 : kUnbounded}});
  const PagedState values = g.state.add(keys.spec);
  const PagedState blocks = g.state.add({keys.spec.width, tried.type, {.tokens_per_row = 4}});
  for (const PagedState& rows : {keys, values, blocks}) store(g.input(keys.spec.width), rows);
  const int heads = kv_heads * tried.group;
  Attend op = {g.input(heads * tried.head_dim),
               tried.head_dim,
               scale_for(tried.head_dim),
               {{keys, values}},
               g.vector(heads)};
  op.value_dim = tried.value_dim;
  if (has_second_source) op.sources.push_back({blocks, blocks});
  return attend(op);
}

// Its numbers are whole, so that every back end ranks the rows alike.
Value selection(Sketch& g, const Case& tried) {
  const PagedState recent = g.state.add({.width = 64, .retention = {.window = 8}});
  const PagedState earlier = g.state.add({.width = 64});
  const PagedState index = g.state.add({tried.head_dim, tried.type});
  for (const PagedState& rows : {recent, earlier}) store(g.input(64), rows);
  store(clamp(g.input(tried.head_dim, 4, true), -2, 2), index);
  const Value selected =
      select_rows({g.input(40 * tried.head_dim, 2, true), g.input(40, 3, true), index, 21});
  return attend(
      {g.input(128), 64, scale_for(64), {{recent, recent}, {earlier, earlier, selected}}});
}

Value small_model(Sketch& g) {
  constexpr int kWidth = 256;
  constexpr int kKeyDim = 32;
  const PagedState keys = g.state.add({.width = kWidth / 2});
  const PagedState values = g.state.add(keys.spec);
  const PagedState taps = g.state.add(history_of(kWidth, 4));
  const Recurrent slots = g.state.add_recurrent(kWidth * kKeyDim);
  const Vector frequencies = g.vector(32);
  Value x = g.input(kWidth);
  const Value normed = g.normed(x);
  const auto turned = [&](int width) {
    return rope(
        {.x = Sketch::unit(g.times(normed, width)), .head_dim = 64, .frequencies = frequencies});
  };
  store(turned(kWidth / 2), keys);
  store(Sketch::unit(g.times(normed, kWidth / 2)), values);
  x = x + Sketch::unit(g.times(attend({turned(kWidth), 64, 0.125F, {{keys, values}}}), kWidth));
  x = x + Sketch::unit(g.times(g.gated(g.normed(x), 512), kWidth));
  x = x + Sketch::unit(
              g.delta(slots, kKeyDim, Rule::kDelta, causal_conv({x, taps, g.vector(4 * kWidth)})));
  return x + Sketch::unit(g.moe(g.normed(x), kWidth, kWidth));
}

}  // namespace

std::vector<TrialGraph> trial_graphs(const Case& tried) {
  const auto one = [&](double tolerance, std::vector<int> steps,
                       const std::function<Value(Sketch&)>& record) {
    return std::vector<TrialGraph>{{sketched(tried, record), std::move(steps), tolerance}};
  };
  switch (tried.subject) {
    case Subject::kProbe: return {};
    case Subject::kLookup:
      return one(kF32Tolerance, {1, 9}, [&](Sketch& g) {
        return g.builder().embed(g.matrix({kTableRows, matrix_columns(tried)}));
      });
    case Subject::kRows: {
      Sketch pooled(tried);
      return {{sketched(tried, row_ops), {1, 14, 2}, kF32Tolerance},
              {offloaded_graph(tried), {1, 11, 2}, kF32Tolerance},
              {pooled.builder().finish(average_rows(pooled.input(300))), {5}, kF32Tolerance}};
    }
    case Subject::kSampling:
      return one(kF32Tolerance, {12}, [](Sketch& g) { return g.input(5003, 8); });
    case Subject::kGemv:
    case Subject::kGemm: return matmul_graphs(tried);
    case Subject::kAttention:
      return one(kF16Tolerance, {1, 137, 1, 3, 11},
                 [&](Sketch& g) { return attention(g, tried, tried.group > 8 ? 1 : 2, true); });
    case Subject::kSelection:
      return one(kF16Tolerance, {70, 1, 3}, [&](Sketch& g) { return selection(g, tried); });
    case Subject::kDelta:
      return one(kF16Tolerance, {1, 37, 3}, [&](Sketch& g) {
        const Recurrent slots = g.state.add_recurrent(48 * tried.head_dim);
        return g.delta(slots, tried.head_dim, tried.rule, g.input(48));
      });
    case Subject::kModel: break;
  }
  return one(kModelTolerance, {70, 1, 1, 4, 1, 5, 1}, small_model);
}

std::optional<TimedGraph> timed_graph(const Case& tried, int size) {
  if (tried.is_ragged) return std::nullopt;
  Sketch g(tried);
  if (tried.subject == Subject::kAttention) {
    const int tokens = size / 4;
    const int kv_heads = std::max(size / 128 / tried.group, 1);
    const Value heads = attention(g, tried, kv_heads, false);
    return {{g.builder().finish(gather_outputs(heads.slice(0, 8))), tokens,
             1.0 * tokens * tokens * kv_heads * tried.group * (tried.head_dim + tried.value_dim)}};
  }
  if (tried.subject != Subject::kGemv && tried.subject != Subject::kGemm) return std::nullopt;

  // At the largest size, a GEMV's matrices are together larger than any GPU's cache.
  const bool is_gemv = tried.subject == Subject::kGemv;
  const uint64_t bytes = stored_bytes(tried.type, int64_t{size} * size);
  const int count =
      is_gemv ? static_cast<int>(std::max<uint64_t>(uint64_t{8} * size * size / bytes, 2)) : 2;
  const int tokens = is_gemv ? 1 : size / 4;
  Value x = g.input(size);
  for (int i = 0; i < count; ++i) x = g.times(is_gemv ? Sketch::unit(x) : x, size);
  // A sum keeps the rows that are not outputs from being left out.
  const Graph graph = g.builder().finish(average_rows(x));
  return {{graph, tokens, is_gemv ? 1.0 * bytes * count : 2.0 * size * size * count * tokens}};
}

Matrix sample_blocks(const Matrix& weights, DType type) {
  const uint64_t row_bytes = stored_bytes(type, kSampleColumns);
  std::vector<std::byte> bytes(kSampleRows * row_bytes);
  if (!weights) {
    // As in real weights, the scales of the K types are then subnormal.
    std::mt19937 random(1);
    encode(type, random_values(random, int64_t{kSampleRows} * kSampleColumns, 0, 0.02F), bytes);
  } else {
    const auto block_bytes = static_cast<size_t>(info(type).block_bytes);
    std::vector<float> values(info(type).block_size);
    for (size_t at = 0; at < bytes.size(); at += block_bytes) {
      const auto row = weights.row(static_cast<int>(at / row_bytes * weights.rows / kSampleRows));
      const auto block = row.subspan(at % row.size(), block_bytes);
      decode(type, block, values);
      if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        std::ranges::copy(block, &bytes[at]);
    }
  }
  return whole(tensor_in_memory("sample", type, {kSampleRows, kSampleColumns}, std::move(bytes)));
}

}  // namespace hf2q::self_check
