#include "backends/devices.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "backends/cpu/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "backends/metal/metal_device.h"
#include "backends/portable/portable_backend.h"
#include "backends/reference/reference_backend.h"
#include "backends/split/split_backend.h"
#include "backends/vulkan/vulkan_device.h"
#include "graph/offload.h"
#include "graph/partition.h"

namespace hf2q {
namespace {

constexpr std::string_view kThen = "_then_";

double distance(const std::vector<float>& a, const std::vector<float>& b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += std::pow(a[i] - (b.empty() ? 0.0 : b[i]), 2);
  return std::sqrt(sum);
}

double quantile(std::vector<double> values, double share) {
  const auto place =
      values.begin() + static_cast<int>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

double log_sum_exp(const std::vector<float>& logits) {
  double sum = 0;
  for (const float logit : logits) sum += std::exp(logit);
  return std::log(sum);
}

}  // namespace

std::unique_ptr<Backend> make_test_backend(const std::string& device, std::string& reason) {
  if (const size_t at = device.find(kThen); at != std::string::npos) {
    std::shared_ptr<Backend> first = make_test_backend(device.substr(0, at), reason);
    std::shared_ptr<Backend> second = make_test_backend(device.substr(at + kThen.size()), reason);
    return first && second ? make_split_backend({first, second}) : nullptr;
  }
  if (device == "reference") return make_reference_backend();
  if (device == "cpu") return make_cpu_backend({.threads = 2});
  const std::string kind = device.substr(0, device.find('_'));
  auto host = make_host_kernels({.threads = 2});
  if (kind != "cuda") {
    const std::shared_ptr<portable::Library> library = test_library(kind, reason);
    return library ? portable::make_backend(library, std::move(host)) : nullptr;
  }
  if (const CudaDevices found = find_cuda_devices(); found.usable.empty()) {
    reason = found.obstacle;
    return nullptr;
  }
  constexpr CudaLimits kRtx4060 = {.sm_count = 24, .shared_bytes = 99 << 10};
  return make_cuda_backend(0, std::move(host),
                           device.ends_with("_small") ? std::optional(kRtx4060) : std::nullopt);
}

void place_as_named(Graph& graph, const std::string& device) {
  if (device.ends_with("_with_host_experts")) offload_experts(graph, 2);
  if (device.ends_with("_offloaded")) {
    for (const OffloadUnit& unit : offload_units(graph)) offload(graph, unit);
    graph.parts = {{.streams_weights = true,
                    .expert_cache_bytes = summarize_offload(graph).expert_bytes * 3 / 4}};
  }
  if (device.find(kThen) == std::string::npos) return;
  for (const OffloadUnit& unit : offload_units(graph)) {
    if (unit.kind == OffloadUnit::Kind::kEmbedding) offload(graph, unit);
  }
  const std::vector<int> cuts = possible_cuts(graph);
  ASSERT_FALSE(cuts.empty());
  graph.parts.push_back({.first_layer = cuts[cuts.size() / 2]});
}

// They are never destroyed, since a driver may be unloaded first.
std::shared_ptr<portable::Library> test_library(const std::string& device, std::string& reason) {
  static auto* const libraries = new std::map<std::string, std::shared_ptr<portable::Library>>;
  std::shared_ptr<portable::Library>& library = (*libraries)[device];
  if (library) return library;
  const portable::FoundDevices found =
      device == "metal" ? find_metal_devices() : find_vulkan_devices();
  if (found.usable.empty()) {
    reason = found.obstacles.empty() ? found.absence : found.obstacles.front();
    return nullptr;
  }
  library = std::make_shared<portable::Library>(
      device == "metal" ? open_metal_device() : open_vulkan_device(found.usable[0].info.id.index));
  return library;
}

testing::internal::ParamGenerator<std::string> with_gpus(std::vector<std::string> others) {
  return gpus_with("", std::move(others));
}

testing::internal::ParamGenerator<std::string> gpus_with(const std::string& suffix,
                                                         std::vector<std::string> others) {
  for (const char* kind : {"cuda", "metal", "vulkan"}) others.push_back(kind + suffix);
  return testing::ValuesIn(others);
}

void DeviceTest::SetUp() {
  std::string reason;
  backend_ = make_test_backend(device(), reason);
  if (backend_) return;
  if (std::getenv("HF2Q_REQUIRE_GPU")) FAIL() << reason;
  GTEST_SKIP() << reason;
}

Runner DeviceTest::runner(Graph graph, int max_tokens) {
  place_as_named(graph, device());
  return {*backend_, graph, max_tokens};
}

LogitRows run_on_reference(const Graph& graph, std::span<const Token> tokens) {
  const std::unique_ptr<Backend> reference = make_reference_backend();
  return Runner(*reference, graph, static_cast<int>(tokens.size())).run(tokens);
}

testing::AssertionResult rows_are_close(const LogitRows& found, const LogitRows& expected,
                                        double tolerance) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "row counts differ";
  double typical = 0;
  for (const auto& row : expected)
    typical += distance(row, {}) / static_cast<double>(expected.size());
  if (!(typical > 0)) return testing::AssertionFailure() << "the expected rows are zero or NaN";
  for (size_t row = 0; row < found.size(); ++row) {
    const double error =
        distance(found[row], expected[row]) / std::max(typical, distance(expected[row], {}));
    if (!(error <= tolerance)) {
      return testing::AssertionFailure()
             << "row " << row << " is off by " << error << " of its length";
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult logits_match(const LogitRows& found, const LogitRows& expected,
                                      double row_error) {
  if (found.size() != expected.size()) return testing::AssertionFailure() << "row counts differ";
  constexpr double kNearTie = 0.05;
  std::vector<double> row_errors;
  size_t rows_off = 0;
  for (size_t row = 0; row < found.size(); ++row) {
    const std::vector<float>& ours = found[row];
    const std::vector<float>& theirs = expected[row];
    const double shift = log_sum_exp(ours) - log_sum_exp(theirs);
    if (!std::isfinite(shift))
      return testing::AssertionFailure() << "row " << row << " is not finite";
    std::vector<double> errors;
    for (size_t i = 0; i < ours.size(); ++i)
      errors.push_back(std::abs(ours[i] - theirs[i] - shift));
    row_errors.push_back(quantile(errors, 0.5));
    const auto greedy = std::max_element(ours.begin(), ours.end()) - ours.begin();
    const double regret = *std::max_element(theirs.begin(), theirs.end()) - theirs[greedy];
    rows_off += regret > kNearTie || row_errors.back() > kNearTie ? 1 : 0;
  }
  const double median = quantile(row_errors, 0.5);
  if (median <= 0.01 && rows_off * 20 <= found.size()) {
    return rows_are_close(found, expected, row_error);
  }
  return testing::AssertionFailure() << "the median error is " << median << ", and " << rows_off
                                     << " of " << found.size() << " rows are far off";
}

}  // namespace hf2q
