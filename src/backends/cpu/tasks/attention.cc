// Attention. A tile is a few tokens' query heads that share a KV head, so keys and values are read
// once for all of them. Keys are cut into segments at fixed places in the sequence. Each segment
// gets a softmax of its own, and these are merged in order, so the result is the same whether one
// thread or many took the segments.
#include <cmath>
#include <limits>

#include "backends/cpu/tasks/dynamic_bias.h"
#include "backends/cpu/tasks/key_blocks.h"
#include "backends/cpu/tasks/tasks.h"

namespace hf2q::cpu {
namespace {

constexpr int kSegmentRows = 16 * kBlockRows;
constexpr int kTileQueries = 96;
constexpr int64_t kMaxSharedValues = 8 << 20;  // for segments that await their merge

// Consecutive rows of one chunk.
struct Tile {
  int first_row;
  int rows;
  int kv_head;
};

// The softmax and weighted sum of each query of a tile, over some of the keys.
struct Partial {
  Softmax* softmaxes;
  Array sums;
};

class Partials {
 public:
  Partials(Machine& machine, int64_t queries, int value_dim, int copies)
      : stride_(round_up(value_dim, kBlockRows)),
        softmaxes_(machine.scratch.claim<Softmax>(queries, copies)),
        sums_(machine.scratch.claim<float>(queries * stride_, copies)) {}

  Partial get(int copy, int64_t first_query = 0) const {
    return {softmaxes_.get(copy) + first_query, {sums_.get(copy) + first_query * stride_, stride_}};
  }

 private:
  int stride_;
  Scratch<Softmax> softmaxes_;
  Scratch<float> sums_;
};

class Attention {
 public:
  Attention(const Attend& op, Machine& machine)
      : op_(op),
        machine_(machine),
        profiles_(op.dynamic_bias),
        group_(op.heads() / op.kv_heads()),
        tile_rows_(selects_rows() ? 1 : std::max(1, kTileQueries / group_)),
        max_queries_(tile_rows_ * group_),
        max_shared_queries_(std::min(kMaxSharedValues / op.value_dim, max_queries_to_share())),
        tiles_(machine.scratch.claim<Tile>(int64_t{machine.limits.rows} * op.kv_heads())),
        queries_(machine.claim_per_worker<const float*>(max_queries_)),
        weights_(machine.claim_per_worker<const float*>(max_queries_)),
        scores_(machine.claim_per_worker<float>(int64_t{max_queries_} * kBlockRows)),
        totals_(machine, max_queries_, op.value_dim, machine.threads.size()),
        own_parts_(machine, max_queries_, op.value_dim, machine.threads.size()),
        shared_parts_(machine, max_shared_queries_, op.value_dim, 1) {
    for (const AttentionSource& source : op.sources) {
      machine.pool(source.keys).read_in_runs_of(op.head_dim);
      machine.pool(source.values).read_in_runs_of(op.value_stride());
    }
  }

  void operator()() const {
    const std::span<const Tile> tiles = cut_tiles();
    int segments = 0;
    int queries = 0;
    for (const Tile& tile : tiles) {
      segments = std::max(segments, segment_count(tile));
      queries = std::max(queries, tile.rows * group_);
    }
    if (segments > 1 && std::ssize(tiles) < enough_tiles() &&
        std::ssize(tiles) * segments * queries <= max_shared_queries_) {
      return share_segments(tiles, segments, queries);
    }
    machine_.threads.for_each(std::ssize(tiles), [&](int64_t i, int worker) {
      finish(tiles[i], worker, [&](int segment) {
        attend_segment(tiles[i], segment, own_parts_.get(worker), worker);
        return own_parts_.get(worker);
      });
    });
  }

 private:
  bool selects_rows() const {
    return std::any_of(op_.sources.begin(), op_.sources.end(),
                       [](const AttentionSource& source) { return bool{source.selected}; });
  }

  // With this many, every thread stays busy until nearly the end.
  int enough_tiles() const { return 4 * machine_.threads.size(); }

  int64_t max_queries_to_share() const {
    const int64_t segments = std::ssize(op_.sources) * (machine_.limits.context / kSegmentRows + 1);
    return segments * enough_tiles() * max_queries_;
  }

  // Later tokens see more keys, so they go first.
  std::span<const Tile> cut_tiles() const {
    Tile* end = tiles_.get();
    for (const Chunk& chunk : machine_.step().chunks) {
      for (int kv_head = 0; kv_head < op_.kv_heads(); ++kv_head) {
        for (int left = chunk.length; left > 0; left -= tile_rows_) {
          const int rows = std::min(left, tile_rows_);
          *end++ = {chunk.first_row + left - rows, rows, kv_head};
        }
      }
    }
    return {tiles_.get(), end};
  }

  void share_segments(std::span<const Tile> tiles, int segments, int queries) const {
    const auto part = [&](int64_t number) { return shared_parts_.get(0, number * queries); };
    machine_.threads.for_each(std::ssize(tiles) * segments, [&](int64_t number, int worker) {
      attend_segment(tiles[number / segments], static_cast<int>(number % segments), part(number),
                     worker);
    });
    const int64_t values = int64_t{segments} * queries * op_.value_dim;
    machine_.for_rows(static_cast<int>(tiles.size()), values, [&](int i, int worker) {
      finish(tiles[i], worker, [&](int segment) { return part(int64_t{i} * segments + segment); });
    });
  }

  KeyRange keys_of(const AttentionSource& source, int row) const {
    if (!source.selected) {
      KeyRange range = visible_rows(source.keys, machine_.step().index(row));
      if (op_.bidirectional)
        range.end += std::min(machine_.step().lookahead_of(row), op_.max_lookahead);
      return range;
    }
    const int32_t* const list = machine_.index_row(source.selected, row);
    const int32_t* const end = std::partition_point(list, list + source.selected.width,
                                                    [](int32_t entry) { return entry >= 0; });
    return {list, 0, static_cast<int>(end - list)};
  }

  // What any of the tile's tokens sees.
  KeyRange keys_of(const AttentionSource& source, const Tile& tile) const {
    KeyRange range = keys_of(source, tile.first_row);
    range.end = keys_of(source, tile.first_row + tile.rows - 1).end;
    return range;
  }

  static int segment_count(const KeyRange& range) {
    return ceil_div(range.end, kSegmentRows) - range.first / kSegmentRows;
  }

  int segment_count(const Tile& tile) const {
    int count = 0;
    for (const AttentionSource& source : op_.sources) count += segment_count(keys_of(source, tile));
    return count;
  }

  static void clear(const Partial& partial, int queries) {
    // The reference is finite, so that a hidden key's weight is 0 and not NaN.
    std::fill_n(partial.softmaxes, queries, Softmax{std::numeric_limits<float>::lowest(), 0});
    std::fill_n(partial.sums.data, queries * partial.sums.stride, 0.0F);
  }

  // A tile's segments are numbered through its sources in turn.
  void attend_segment(const Tile& tile, int segment, const Partial& partial, int worker) const {
    for (const AttentionSource& source : op_.sources) {
      KeyRange range = keys_of(source, tile);
      if (segment < segment_count(range)) {
        const int start = (range.first / kSegmentRows + segment) * kSegmentRows;
        range = {range.list, std::max(range.first, start),
                 std::min(range.end, start + kSegmentRows)};
        return attend_range(tile, source, range, partial, worker);
      }
      segment -= segment_count(range);
    }
  }

  void attend_range(const Tile& tile, const AttentionSource& source, const KeyRange& range,
                    const Partial& partial, int worker) const {
    const Kernels& kernels = machine_.kernels;
    const Step& step = machine_.step();
    const int count = tile.rows * group_;
    float* const scores = scores_.get(worker);
    for (int q = 0; q < count; ++q) {
      queries_.get(worker)[q] = head_of(op_.queries, op_.head_dim, tile, q);
      weights_.get(worker)[q] = scores + q * kBlockRows;
    }
    clear(partial, count);

    const int chunk = step.chunk_of_row[tile.first_row];
    const SequenceRows keys =
        machine_.pool(source.keys).sequence(step, chunk, tile.kv_head * op_.head_dim);
    const SequenceRows values =
        machine_.pool(source.values).sequence(step, chunk, tile.kv_head * op_.value_stride());
    RowBlock key_block = {.type = source.keys.spec.type, .width = op_.head_dim};
    RowBlock value_block = {.type = source.values.spec.type, .width = op_.value_dim};
    for (int first = range.first / kBlockRows * kBlockRows; first < range.end;
         first += kBlockRows) {
      point_at(keys, range, first, key_block);
      point_at(values, range, first, value_block);
      key_block.upcoming = keys.row(range.row(first + kBlockRows));
      value_block.upcoming = values.row(range.row(first + kBlockRows));
      kernels.score_rows(key_block, queries_.get(worker), count, scores);
      if (op_.relative_bias) add_relative_bias(tile, first, scores);
      if (op_.dynamic_bias) add_dynamic_bias(tile, first, scores);
      for (int i = 0; i < tile.rows; ++i) {
        const KeyRange seen = tile.rows == 1 ? range : keys_of(source, tile.first_row + i);
        const int q = i * group_;
        kernels.weigh_scores(
            {scores + q * kBlockRows, group_, seen.first - first, seen.end - first, op_.scale},
            partial.softmaxes + q, {partial.sums.row(q), partial.sums.stride});
      }
      kernels.mix_rows(value_block, weights_.get(worker), count, partial.sums);
    }
  }

  // To the scores of a block of keys, which are yet to be scaled.
  void add_relative_bias(const Tile& tile, int first_key, float* scores) const {
    const int size = op_.relative_bias.size() / op_.heads();
    const float inverse_scale = 1 / op_.scale;
    for (int q = 0; q < tile.rows * group_; ++q, scores += kBlockRows) {
      const float* const bias = &op_.relative_bias.values()[head_number(tile, q) * size];
      const int first = size / 2 + first_key - machine_.step().index(tile.first_row + q / group_);
      for (int i = 0; i < kBlockRows; ++i) {
        scores[i] += bias[std::clamp(first + i, 0, size - 1)] * inverse_scale;
      }
    }
  }

  void add_dynamic_bias(const Tile& tile, int first_key, float* scores) const {
    const DynamicBias& bias = op_.dynamic_bias;
    for (int q = 0; q < tile.rows * group_; ++q, scores += kBlockRows) {
      profiles_.add(machine_.kernels, head_of(bias.states, bias.rank(), tile, q), 1 / op_.scale,
                    machine_.step().index(tile.first_row + q / group_) - first_key, scores);
    }
  }

  // Merges the partial results that part(segment) gives, and writes the tile's output.
  template <typename Part>
  void finish(const Tile& tile, int worker, Part part) const {
    const int count = tile.rows * group_;
    const Partial total = totals_.get(worker);
    clear(total, count);
    for (int segment = 0; segment < segment_count(tile); ++segment) {
      const Partial next = part(segment);
      for (int q = 0; q < count; ++q) merge(next, total, q);
    }
    const std::span<const float> sinks = op_.sinks.values();
    for (int q = 0; q < count; ++q) {
      Softmax softmax = total.softmaxes[q];
      if (!sinks.empty())
        softmax.total += std::exp(sinks[head_number(tile, q)] - softmax.reference);
      if (op_.dynamic_bias)
        softmax.total += std::exp(*head_of(op_.dynamic_bias.sinks, 1, tile, q) - softmax.reference);
      machine_.kernels.scale_add(total.sums.row(q), 1 / softmax.total, nullptr,
                                 head_of(op_.out, op_.value_dim, tile, q), op_.value_dim);
    }
  }

  void merge(const Partial& from, const Partial& into, int q) const {
    const Softmax added = from.softmaxes[q];
    Softmax& softmax = into.softmaxes[q];
    const float* const added_sums = from.sums.row(q);
    float* const sums = into.sums.row(q);
    const float factor = std::exp(-std::abs(added.reference - softmax.reference));
    if (added.reference > softmax.reference) {
      softmax = {added.reference, softmax.total * factor + added.total};
      machine_.kernels.scale_add(sums, factor, added_sums, sums, op_.value_dim);
    } else {
      softmax.total += added.total * factor;
      machine_.kernels.scale_add(added_sums, factor, sums, sums, op_.value_dim);
    }
  }

  int head_number(const Tile& tile, int q) const { return tile.kv_head * group_ + q % group_; }

  float* head_of(const Value& value, int dim, const Tile& tile, int q) const {
    return machine_.row(value, tile.first_row + q / group_) + head_number(tile, q) * dim;
  }

  const Attend& op_;
  Machine& machine_;
  BiasProfiles profiles_;
  int group_;  // query heads for each KV head
  int tile_rows_;
  int max_queries_;
  int64_t max_shared_queries_;
  Scratch<Tile> tiles_;
  Scratch<const float*> queries_;
  Scratch<const float*> weights_;
  Scratch<float> scores_;
  Partials totals_;
  Partials own_parts_;
  Partials shared_parts_;
};

}  // namespace

Action prepare(const Attend& op, Machine& machine) { return Attention(op, machine); }

}  // namespace hf2q::cpu
