#include "graph/value_bounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/overloaded.h"
#include "graph/adapters.h"
#include "graph/step.h"
#include "quant/codec.h"

namespace hf2q {
namespace {

using Floats = std::vector<float>;

// Rounding to one bit of mantissa adds at most this factor.
constexpr float kRoundingGrowth = 1.5F;

// A norm's result has a mean square of at most 1 before its weight.
Floats norm_gains(const Vector& weight, int channels, int radius_squared) {
  Floats gains(channels, std::sqrt(static_cast<float>(radius_squared)));
  const std::span<const float> weights = weight.values();
  for (size_t i = 0; weight && i < gains.size(); ++i) {
    gains[i] *= std::abs(weights[i % weights.size()]);
  }
  return gains;
}

// The length of the channel-by-channel product. Separate sums let it become vector code.
float weighted_length(const Floats& row, const Floats& gains) {
  constexpr size_t kLanes = 32;
  std::array<float, kLanes> sums = {};
  const auto square = [&](size_t i) { return (row[i] * gains[i]) * (row[i] * gains[i]); };
  size_t first = 0;
  for (; first + kLanes <= row.size(); first += kLanes) {
    for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += square(first + lane);
  }
  for (; first < row.size(); ++first) sums[0] += square(first);
  return std::sqrt(std::accumulate(sums.begin(), sums.end(), 0.0F));
}

Floats times(Floats peaks, float factor) {
  for (float& peak : peaks) peak *= std::abs(factor);
  return peaks;
}

// The gains of an ellipsoid that holds the sum of several, whose gains lie side by side.
Floats covering_gains(const Floats& all, int width) {
  Floats gains(width);
  for (size_t i = 0; i < all.size(); ++i) gains[i % width] = std::max(gains[i % width], all[i]);
  return times(gains, static_cast<float>(all.size()) / static_cast<float>(width));
}

Floats shifted(Floats peaks, const Vector& bias) {
  for (int i = 0; i < bias.size(); ++i) peaks[i] += std::abs(bias.values()[i]);
  return peaks;
}

Floats rotated(Floats peaks, const Rope& op) {
  const int pairs = op.frequencies.size();
  const bool is_adjacent = op.pairing == Pairing::kAdjacent;
  const float magnitude = std::abs(op.magnitude) * op.temperature.at(INT32_MAX);
  for (size_t head = 0; head < peaks.size(); head += op.head_dim) {
    for (int pair = 0; pair < pairs; ++pair) {
      const size_t first = head + op.first_channel + (is_adjacent ? 2 * pair : pair);
      float& other = peaks[first + (is_adjacent ? 1 : pairs)];
      peaks[first] = other = std::hypot(peaks[first], other) * magnitude;
    }
  }
  return peaks;
}

Floats mixed(Floats peaks, const Hadamard& op) {
  for (auto run = peaks.begin(); run != peaks.end(); run += op.width) {
    const float sum = std::accumulate(run, run + op.width, 0.0F);
    std::fill_n(run, op.width, sum / std::sqrt(static_cast<float>(op.width)));
  }
  return peaks;
}

Floats picked(const Floats& peaks, const Pick& op) {
  Floats kept;
  for (auto run = peaks.begin(); run != peaks.end(); run += op.period) {
    kept.insert(kept.end(), run + op.offset, run + op.offset + op.width);
  }
  return kept;
}

Floats joined(const Floats& left, const Floats& right, int runs) {
  Floats both;
  if (left.empty() || right.empty()) return both;
  for (int run = 0; run < runs; ++run) {
    for (const Floats* side : {&left, &right}) {
      const auto width = std::ssize(*side) / runs;
      both.insert(both.end(), side->begin() + run * width, side->begin() + (run + 1) * width);
    }
  }
  return both;
}

// Channel by channel.
template <typename Combine>
Floats combined(Floats left, const Floats& right, Combine combine) {
  if (left.empty() || right.empty()) return {};
  std::ranges::transform(left, right, left.begin(), combine);
  return left;
}

bool is_product(const GatedActivate& op) {
  return op.gating.activation == Activation::kIdentity && op.gating.is_linear_in_up() &&
         op.gate.width == op.up.width;
}

// The largest scale that any adapter gives each rank.
Floats adapter_scales(const Embed& op) {
  if (op.axis != kAdapterAxis) return {};
  Floats peaks(op.out.width);
  Floats scales(op.out.width);
  for (int adapter = 0; adapter < op.table.rows; ++adapter) {
    decode(op.table.type(), op.table.row(adapter), scales);
    peaks =
        combined(peaks, scales, [](float peak, float s) { return std::max(peak, std::abs(s)); });
  }
  return peaks;
}

Floats clamped(Floats peaks, const Clamp& op) {
  for (float& peak : peaks) {
    peak = std::max(std::abs(std::clamp(-peak, op.lowest, op.highest)),
                    std::abs(std::clamp(peak, op.lowest, op.highest)));
  }
  return peaks;
}

}  // namespace

std::optional<float> ValueBounds::peak(const Value& value) const {
  const Peaks all = peaks(value);
  const auto is_finite = [](float peak) { return std::isfinite(peak); };
  if (all.empty() || !std::ranges::all_of(all, is_finite)) return std::nullopt;
  return std::ranges::max(all);
}

// The last matmul of an adapter's, which reads the scaled ranks.
bool ValueBounds::is_low_rank_update(const Value& value) const {
  const auto* linear = std::get_if<Linear>(&writer(value));
  return linear != nullptr && is_adapter_matrix(linear->weight.tensor->name) &&
         std::holds_alternative<GatedActivate>(writer(linear->x));
}

std::optional<ValueBounds::Ellipsoid> ValueBounds::ellipsoid(const Value& value) const {
  using Result = std::optional<Ellipsoid>;
  if (value.width != graph_.arrays[value.id].width) return std::nullopt;
  return std::visit(
      Overloaded{[&](const RmsNorm& op) -> Result {
                   return Ellipsoid{norm_gains(op.weight, value.width, value.width), {}};
                 },
                 [&](const LayerNorm& op) -> Result {
                   const std::span<const float> bias = op.bias.values();
                   return Ellipsoid{norm_gains(op.weight, value.width, value.width),
                                    {bias.begin(), bias.end()}};
                 },
                 [&](const Clamp& op) -> Result {
                   Result before = ellipsoid(op.x);
                   const bool only_shrinks =
                       before && before->centre.empty() && op.lowest <= 0 && op.highest >= 0;
                   return only_shrinks ? std::move(before) : std::nullopt;
                 },
                 [&](const GatedRead& op) -> Result {
                   // Each stream has a ball of its own, which a gate can only shrink.
                   const auto* scale = std::get_if<Scale>(&writer(op.streams));
                   const auto* norm = std::get_if<RmsNorm>(&writer(scale ? scale->x : op.streams));
                   if (norm == nullptr || norm->width != value.width) return std::nullopt;
                   return Ellipsoid{covering_gains(peaks(op.streams), value.width), {}};
                 },
                 [](const auto& /*op*/) -> Result { return std::nullopt; }},
      writer(value));
}

ValueBounds::Peaks ValueBounds::peaks(const Value& value) const {
  if (const auto* linear = std::get_if<Linear>(&writer(value))) {
    return matmul_peaks(*linear, value.offset, value.width);
  }
  const Peaks whole = std::visit(
      Overloaded{
          [&](const RmsNorm& op) { return norm_gains(op.weight, op.x.width, op.width); },
          [&](const LayerNorm& op) {
            return shifted(norm_gains(op.weight, op.x.width, op.x.width), op.bias);
          },
          [&](const L2Clip& op) {
            return Peaks(op.x.width, op.limit * op.log_scale.at(INT32_MAX - 1));
          },
          [&](const Compress& op) { return op.overlaps() ? Peaks() : peaks(op.values); },
          [&](const Rope& op) { return rotated(peaks(op.x), op); },
          [&](const Hadamard& op) { return mixed(peaks(op.x), op); },
          [&](const Pick& op) { return picked(peaks(op.x), op); },
          [&](const Concatenate& op) { return joined(peaks(op.left), peaks(op.right), op.runs); },
          [&](const Clamp& op) { return clamped(peaks(op.x), op); },
          [&](const Scale& op) { return times(peaks(op.x), op.factor); },
          [&](const Round& op) { return times(peaks(op.x), kRoundingGrowth); },
          [&](const Embed& op) { return adapter_scales(op); },
          [&](const GatedActivate& op) {
            const Peaks gate = is_product(op) ? peaks(op.gate) : Peaks();
            return gate.empty() ? gate : combined(gate, peaks(op.up), std::multiplies());
          },
          [&](const Add& op) {
            const Peaks addend = is_low_rank_update(op.addend) ? peaks(op.addend) : Peaks();
            return addend.empty() ? addend : combined(addend, peaks(op.x), std::plus());
          },
          [](const auto& /*op*/) { return Peaks(); }},
      writer(value));
  if (whole.empty()) return {};
  return {whole.begin() + value.offset, whole.begin() + value.offset + value.width};
}

ValueBounds::Peaks ValueBounds::matmul_peaks(const Linear& op, int first_row, int rows) const {
  // A group reads a part of x, which has no ellipsoid, so each channel counts at its own peak.
  // So do the ranks of an adapter.
  const bool by_channel = op.groups > 1 || is_low_rank_update(op.out);
  const std::optional<Ellipsoid> x = by_channel ? std::nullopt : ellipsoid(op.x);
  const Peaks channels = by_channel ? peaks(op.x) : Peaks();
  if (!x && channels.empty()) return {};
  const auto peak = [&](int row, const Floats& weights) {
    const float bias = op.bias ? op.bias.values()[row] : 0.0F;
    if (x) {
      return std::abs(
                 std::inner_product(x->centre.begin(), x->centre.end(), weights.begin(), bias)) +
             weighted_length(weights, x->gains);
    }
    const size_t start = row / (op.weight.rows / op.groups) * weights.size();
    float sum = std::abs(bias);
    for (size_t c = 0; c < weights.size(); ++c) sum += std::abs(weights[c]) * channels[start + c];
    return sum;
  };

  Peaks result(rows);
  threads_.for_ranges(rows, [&](int64_t first, int64_t end, int /*worker*/) {
    Floats weights(op.weight.columns());
    for (int64_t i = first; i < end; ++i) {
      const int row = first_row + static_cast<int>(i);
      decode(op.weight.type(), op.weight.row(row), weights);
      if (op.weight.scale() != 1) {
        for (float& weight : weights) weight *= op.weight.scale();
      }
      result[i] = peak(row, weights);
    }
  });
  return result;
}

}  // namespace hf2q
