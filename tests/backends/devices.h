// The fixture for tests that run on several back ends, and what "matches" means between them.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <tuple>

#include "backends/portable/library.h"
#include "support/runner.h"

namespace hf2q {

// A kind of device, such as "cpu" or "vulkan", or several that share the layers, as in
// "cuda_then_cpu". One kind may be followed by:
//   _with_host_experts  two layers' experts are on the host
//   _offloaded          every matrix is, with streaming and a cache for some of the experts
//   _small              CUDA keeps to the limits of a small consumer card
// Null, with a reason, if it is not here.
std::unique_ptr<Backend> make_test_backend(const std::string& device, std::string& reason);

void place_as_named(Graph& graph, const std::string& device);

// That of "metal" or "vulkan", which all tests share so that each kernel is compiled once.
std::shared_ptr<portable::Library> test_library(const std::string& device, std::string& reason);

// For a suite's devices: these, and each kind of GPU.
testing::internal::ParamGenerator<std::string> with_gpus(std::vector<std::string> others = {});
testing::internal::ParamGenerator<std::string> gpus_with(const std::string& suffix,
                                                         std::vector<std::string> others = {});

// Its parameters are a device and a subject, such as a model or a type. A test whose GPU is absent
// is skipped, or fails if HF2Q_REQUIRE_GPU is set.
class DeviceTest : public testing::TestWithParam<std::tuple<std::string, std::string>> {
 public:
  static std::string name(const testing::TestParamInfo<ParamType>& info) {
    return std::get<0>(info.param) + "_" + std::get<1>(info.param);
  }

 protected:
  void SetUp() override;

  static const std::string& device() { return std::get<0>(GetParam()); }
  static const std::string& subject() { return std::get<1>(GetParam()); }
  static bool is_gpu() {
    return device() != "reference" && device() != "cpu" && device() != "cpu_then_cpu";
  }

  // Lavapipe and the fake Metal runtime would take hours over the largest cases.
  static bool is_emulated() { return std::getenv("HF2Q_EMULATED_GPU") != nullptr; }

  // Places the graph as the device's name says.
  Runner runner(Graph graph, int max_tokens = 400);

  std::unique_ptr<Backend> backend_;
};

LogitRows run_on_reference(const Graph& graph, std::span<const Token> tokens);

// Each row's distance from the expected one is at most `tolerance` times the length of a typical
// expected row, or of that row if it is longer.
testing::AssertionResult rows_are_close(const LogitRows& found, const LogitRows& expected,
                                        double tolerance);

// How far one row may be off, as `rows_are_close` measures it. A near tie in routing gives a row
// another expert. A row of zeros would be off by 1, and an unrelated one by 1.4.
constexpr double kDenseRowError = 0.02;
constexpr double kRoutedRowError = 0.75;

// The median error of the log-probabilities is at most 0.01, and greedy tokens differ only at near
// ties. One row in 20 may be further off, up to `row_error`.
testing::AssertionResult logits_match(const LogitRows& found, const LogitRows& expected,
                                      double row_error = kRoutedRowError);

}  // namespace hf2q
