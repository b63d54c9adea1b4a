#include "runtime/layer_split.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "graph/partition.h"

namespace hf2q {
namespace {

// For each cut, the part of the weights that comes before it.
std::vector<double> weights_before(const Graph& graph, std::span<const int> cuts) {
  std::vector<double> before(cuts.size());
  double total = 0;
  size_t passed = 0;
  std::set<std::pair<const Tensor*, int>> counted;  // by their first rows
  for (const Node& node : graph.nodes) {
    while (passed < cuts.size() && node.layer >= cuts[passed]) before[passed++] = total;
    for (const Matrix& matrix : operands(node.op).matrices) {
      if (matrix.on_host || !counted.emplace(matrix.tensor.get(), matrix.first_row).second)
        continue;
      total += static_cast<double>(matrix.row_bytes() * matrix.rows * matrix.count());
    }
  }
  for (double& part : before) part /= std::max(total, 1.0);
  return before;
}

// For each seat but the first, the index of the cut at which it starts.
using Starts = std::vector<int>;

Starts proportional_starts(std::span<const double> before, std::span<const double> shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  Starts starts;
  double wanted = 0;
  for (size_t seat = 1; seat < shares.size(); ++seat) {
    wanted += shares[seat - 1] / total;
    const auto candidates = before.first(before.size() - (shares.size() - 1 - seat))
                                .subspan(starts.empty() ? 0 : starts.back() + 1);
    const auto nearest = std::ranges::min_element(
        candidates, {}, [&](double part) { return std::abs(part - wanted); });
    starts.push_back(static_cast<int>(&*nearest - before.data()));
  }
  return starts;
}

// With one run of layers fewer on one seat, and one more on another.
std::optional<Starts> moved(Starts starts, int from, int to, int cut_count) {
  for (int i = std::min(from, to); i < std::max(from, to); ++i) starts[i] += from < to ? -1 : 1;
  const bool is_valid = starts.front() >= 0 && starts.back() < cut_count &&
                        std::ranges::adjacent_find(starts) == starts.end();
  return is_valid ? std::optional(starts) : std::nullopt;
}

}  // namespace

bool split_layers(Graph& graph, std::span<const Seat> seats, std::span<const double> shares,
                  const Demand& demand, const Limits& limits) {
  const std::vector<int> cuts = possible_cuts(graph);
  if (cuts.size() + 1 < seats.size()) return false;
  graph.parts.resize(seats.size());
  const auto loads_with = [&](const Starts& starts) {
    for (size_t i = 0; i < starts.size(); ++i) graph.parts[i + 1].first_layer = cuts[starts[i]];
    std::vector<double> loads;
    for (const uint64_t bytes : memory_needed(graph, seats, demand, limits)) {
      const uint64_t allowed = std::max<uint64_t>(seats[loads.size()].allowance.bytes, 1);
      loads.push_back(static_cast<double>(bytes) / static_cast<double>(allowed));
    }
    return loads;
  };

  Starts starts = proportional_starts(weights_before(graph, cuts), shares);
  for (std::vector<double> loads = loads_with(starts); std::ranges::max(loads) > 1;) {
    const auto [lightest, heaviest] = std::ranges::minmax_element(loads);
    const std::optional<Starts> other =
        moved(starts, static_cast<int>(heaviest - loads.begin()),
              static_cast<int>(lightest - loads.begin()), static_cast<int>(cuts.size()));
    if (!other) break;
    const std::vector<double> other_loads = loads_with(*other);
    if (std::ranges::max(other_loads) >= *heaviest) break;
    starts = *other;
    loads = other_loads;
  }
  loads_with(starts);
  return true;
}

}  // namespace hf2q
