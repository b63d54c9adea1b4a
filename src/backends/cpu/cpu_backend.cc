#include "backends/cpu/cpu_backend.h"

#include <cstring>

#include "backends/cpu/host_kernels.h"
#include "backends/cpu/program.h"
#include "base/error.h"
#include "base/stopwatch.h"
#include "base/system.h"

namespace hf2q {
namespace {

InstructionSet instruction_set_of(const CpuOptions& options) {
  return options.instruction_set.value_or(usable_instruction_sets().back());
}

int thread_count_of(const CpuOptions& options) {
  return options.threads > 0 ? options.threads : default_thread_count();
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const CpuOptions& options)
      : instruction_set_(instruction_set_of(options)),
        kernels_(cpu::kernels_for(instruction_set_)),
        threads_(thread_count_of(options)) {}

  DeviceInfo device() const override { return {kHostCpu}; }

  std::string description() const override {
    return fmt::format("cpu ({}, {} thread{})", instruction_set_name(instruction_set_),
                       threads_.size(), threads_.size() == 1 ? "" : "s");
  }

  Support supports(const Task& task) const override { return supports_types(task); }

  uint64_t free_memory() const override { return available_memory(); }

  uint64_t memory_needed(const Graph& graph, const Limits& limits) const override {
    return cpu::CpuProgram(kernels_, threads_, graph, limits).size();
  }

  double measure_bandwidth() override {
    constexpr int64_t kPiece = 1 << 20;
    // Far more than a cache holds, unless memory is short.
    const auto pieces = std::clamp<int64_t>(available_memory() / 4 / kPiece, 1, 1024);
    const LazyMemory memory(pieces * kPiece);
    const auto timed_pass = [&](auto visit) {
      const Stopwatch stopwatch;
      threads_.for_ranges(pieces, [&](int64_t first, int64_t end, int /*worker*/) {
        visit(memory.data() + first * kPiece, (end - first) * kPiece);
      });
      return stopwatch.seconds();
    };
    double seconds = timed_pass([](std::byte* data, size_t size) { std::memset(data, 1, size); });
    for (int pass = 0; pass < 5; ++pass) seconds = std::min(seconds, timed_pass(kernels_.stream));
    return static_cast<double>(pieces * kPiece) / seconds;
  }

  std::unique_ptr<Program> compile(const Graph& graph, const Limits& limits) override {
    auto program = std::make_unique<cpu::CpuProgram>(kernels_, threads_, graph, limits);
    program->map();
    return program;
  }

 private:
  InstructionSet instruction_set_;
  const cpu::Kernels& kernels_;
  mutable ThreadPool threads_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const CpuOptions& options) {
  return std::make_unique<CpuBackend>(options);
}

std::unique_ptr<HostKernels> make_host_kernels(const CpuOptions& options) {
  return cpu::make_host_kernels(cpu::kernels_for(instruction_set_of(options)),
                                thread_count_of(options));
}

}  // namespace hf2q
