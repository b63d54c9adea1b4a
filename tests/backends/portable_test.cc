// What Metal and Vulkan share: their queue, their weights, and the trials of the self-check.
#include <cstring>
#include <numeric>
#include <set>

#include "backends/cpu/cpu_backend.h"
#include "backends/devices.h"
#include "backends/op_graph.h"
#include "backends/portable/portable_backend.h"
#include "base/atomic_file.h"
#include "base/lazy_memory.h"
#include "base/mapped_file.h"
#include "graph/kv_compression.h"
#include "self_check/devices.h"
#include "self_check/graphs.h"
#include "self_check/self_check.h"
#include "self_check/trials.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/tiny_models.h"

namespace hf2q::portable {
namespace {

struct Logbook {
  std::set<Kernel> kernels;  // that were submitted
  std::vector<std::string> failing;
  std::atomic<int> submitted = 0;
  std::atomic<int> awaited = 0;
};

// Of all the kernels, it runs only the copies.
class LoggingDevice final : public Device {
 public:
  explicit LoggingDevice(Logbook& log) : log_(log) {}

  const Traits& traits() const override { return traits_; }
  uint64_t free_memory() const override { return 0; }
  std::unique_ptr<gpu::Buffer> wrap(std::span<const std::byte>) override { return nullptr; }

  std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, gpu::Heap) override {
    return std::make_unique<Memory>(LazyMemory(bytes + 1));
  }

  std::unique_ptr<Pipeline> compile(const Kernel& kernel) override {
    return std::make_unique<Named>(kernel);
  }
  std::unique_ptr<Commands> record(CommandList list) override {
    return std::make_unique<Kept>(std::move(list));
  }

  std::unique_ptr<Submission> submit(const Commands& commands) override {
    const std::lock_guard lock(mutex_);
    auto done = std::make_unique<Done>(log_);
    for (const Dispatch& dispatch : static_cast<const Kept&>(commands).list.dispatches) {
      const Kernel& kernel = static_cast<const Named*>(dispatch.pipeline)->kernel;
      log_.kernels.insert(kernel);
      if (std::ranges::count(log_.failing, kernel.name) > 0) done->fault = kernel.name;
      if (kernel.name == "copy") copy(dispatch, kernel.constants[1]);
    }
    ++log_.submitted;
    return done;
  }

 private:
  struct Memory final : gpu::Buffer {
    explicit Memory(const LazyMemory& pages)
        : gpu::Buffer(pages.data(), pages.data()), held(pages) {}
    LazyMemory held;
  };

  struct Named final : Pipeline {
    explicit Named(Kernel own) : kernel(std::move(own)) {}
    Kernel kernel;
  };

  struct Kept final : Commands {
    explicit Kept(CommandList own) : list(std::move(own)) {}
    CommandList list;
  };

  struct Done final : Submission {
    explicit Done(Logbook& book) : log(book) {}
    bool is_done() const override { return true; }
    double seconds() const override { return 0; }
    void wait() const override {
      ++log.awaited;
      if (!fault.empty()) throw DeviceFailure("{} faulted", fault);
    }

    Logbook& log;
    std::string fault;
  };

  static void copy(const Dispatch& dispatch, size_t unit) {
    args::CopyArgs copy = {};
    std::memcpy(&copy, dispatch.arguments.data(), sizeof copy);
    for (int i = 0; i < copy.pieces && copy.from != nullptr; ++i) {
      std::memcpy(const_cast<uint8_t*>(copy.to) + i * copy.to_stride,
                  copy.from + i * copy.from_stride, copy.units * unit);
    }
  }

  Logbook& log_;
  std::mutex mutex_;
  Traits traits_ = {.info = {{DeviceKind::kMetal}, MemoryKind::kUnified},
                    .max_buffer_bytes = 1 << 30,
                    .matrix_side = 8,
                    .max_dispatches = 20};
};

std::unique_ptr<Backend> logging_backend(Logbook& log) {
  return make_backend(std::make_shared<Library>(std::make_unique<LoggingDevice>(log)),
                      make_host_kernels({.threads = 1}));
}

self_check::Case with_blocks(self_check::Case tried) {
  tried.weights = self_check::sample_blocks(tried.weights, tried.type);
  return tried;
}

TEST(PortableQueue, WaitsForEveryListAndNamesTheEarliestThatFailed) {
  Logbook log;
  const auto backend = logging_backend(log);
  Runner runner(*backend, tiny_model("qwen35_moe").graph);
  log.failing = {"sample_tokens", "tiled_attention_m8", "delta"};
  const auto run = [&] { runner.run(random_tokens(50, 320, 1)); };
  EXPECT_TRUE(throws<DeviceFailure>(run, "delta faulted"));
  EXPECT_GT(log.submitted, 10);
  EXPECT_EQ(log.awaited, log.submitted);
  EXPECT_TRUE(throws<DeviceFailure>(run, "layer 0, op "));
}

using CoverageTest = testing::TestWithParam<std::string>;

TEST_P(CoverageTest, TheSelfCheckRunsEveryPipelineThatAModelDoes) {
  for (const auto& [type, kv_bits] : {std::pair(DType::kF32, 16), {DType::kQ8_0, 8}}) {
    Graph graph = tiny_model(GetParam(), type).graph;
    if (kv_bits < 16 && GetParam().starts_with("deepseek")) compress_kv(graph, kv_bits);
    Logbook used;
    Runner(*logging_backend(used), graph).run(random_tokens(300, 320, 1), {1, 2, 5, 12, 70, 210});

    Logbook checked;
    const auto backend = logging_backend(checked);
    for (const self_check::Case& each : self_check::cases_of(graph)) {
      for (const self_check::TrialGraph& trial : self_check::trial_graphs(with_blocks(each))) {
        const int tokens = std::accumulate(trial.steps.begin(), trial.steps.end(), 0);
        Runner(*backend, trial.graph, tokens)
            .run(random_tokens(tokens, self_check::kTableRows, 1), trial.steps);
      }
    }
    for (const Kernel& kernel : used.kernels) {
      // The probe runs the copies.
      EXPECT_TRUE(kernel.name == "copy" || checked.kernels.contains(kernel))
          << kernel.name << testing::PrintToString(kernel.constants);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, CoverageTest,
                         testing::Values("qwen35_moe", "gemma4_moe", "deepseek4", "deepseek3",
                                         "nemotron_h", "glm5_next", "qwen4_exp", "inkling2_loop"),
                         [](const auto& model) { return model.param; });

TEST(SelfCheck, WeighsPrefillAndDecodeAgainstTheCpu) {
  const auto beats = [](double bytes, double flops) {
    return self_check::beats_cpu(DType::kQ4_K, {.speed = bytes, .cpu_speed = 50e9},
                                 {.speed = flops, .cpu_speed = 500e9});
  };
  EXPECT_TRUE(beats(40e9, 2000e9));
  EXPECT_FALSE(beats(60e9, 300e9));
  EXPECT_FALSE(beats(5e9, 2000e9));
}

using VariantTest = DeviceTest;

TEST_P(VariantTest, EachPassesItsTrials) {
  using self_check::Subject;
  const std::map<std::string, self_check::Case> cases = {
      {"gemv", {Subject::kGemv, DType::kQ6_K}},
      {"gemm", {Subject::kGemm, DType::kQ6_K}},
      {"attention",
       {.subject = Subject::kAttention,
        .type = DType::kQ8_0,
        .head_dim = 96,
        .value_dim = 64,
        .group = 3}},
      {"selection", {.subject = Subject::kSelection, .type = DType::kF16, .head_dim = 128}}};
  const self_check::Case tried = with_blocks(cases.at(subject()));
  std::unique_ptr<Device> own = open_portable_device(backend_->device().id);
  Traits traits = own->traits();
  traits.info.memory = MemoryKind::kDiscrete;  // which has the most variants
  self_check::Trials trials(std::move(own));
  for (const Variant& variant : tried.variants(traits)) {
    trials.choose({{tried.name(), variant}});
    EXPECT_EQ(trials.find_fault(tried), "") << variant.name();
  }
}

INSTANTIATE_TEST_SUITE_P(, VariantTest,
                         testing::Combine(testing::Values("metal", "vulkan"),
                                          testing::Values("gemv", "gemm", "attention",
                                                          "selection")),
                         DeviceTest::name);

using MappingTest = DeviceTest;

TEST_P(MappingTest, ReadsSlicesOfAStackWhereTheFileHasThem) {
  OpGraph g;
  const TemporaryFolder folder;
  Matrix stack = g.matrix(DType::kQ8_0, {3, 2 * 64, 64});
  const std::span<const std::byte> bytes = stack.tensor->bytes();
  write_file_atomically(folder.path() / "weights",
                        std::string(96, ' ') +
                            std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  stack.tensor =
      std::make_shared<Tensor>(Tensor{"stack", DType::kQ8_0, stack.tensor->shape,
                                      std::make_shared<MappedFile>(folder.path() / "weights"), 96});
  const auto [ids, weights] = route({.logits = g.input(3, 3), .top_k = 2});
  const Graph graph = g.finish(experts({g.input(64), ids, weights, stack.slice(0, 64),
                                        stack.slice(64, 64), g.matrix(DType::kQ8_0, {3, 64, 64})}));

  const std::vector<Token> tokens = random_tokens(32, OpGraph::kVocabulary, 1);
  Runner tested = runner(graph);
  EXPECT_TRUE(rows_are_close(tested.run(tokens, {2, 30}), run_on_reference(graph, tokens), 3e-3));
  const std::vector<Residence> residences = tested.program().residences();
  const Residence found = *std::ranges::find(residences, stack.tensor.get(), &Residence::tensor);
  EXPECT_EQ(found.bytes, bytes.size());
  EXPECT_TRUE(found.on_device ? device() == "vulkan"
                              : found.address == stack.tensor->bytes().data());
}

INSTANTIATE_TEST_SUITE_P(, MappingTest,
                         testing::Combine(testing::Values("metal", "vulkan"),
                                          testing::Values("device")),
                         DeviceTest::name);

}  // namespace
}  // namespace hf2q::portable
