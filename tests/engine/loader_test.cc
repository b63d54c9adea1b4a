// From a file to a running model: tensor sets, routes, the storage proof and fitting into memory.
#include <cstring>
#include <fstream>

#include "backends/cpu/cpu_backend.h"
#include "backends/reference/reference_backend.h"
#include "base/log.h"
#include "engine/fake_model.h"
#include "formats/gguf_writer.h"
#include "quant/codec.h"
#include "runtime/memory_plan.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

ModelFile written(const TinyFile& tiny) {
  const TemporaryFolder folder;
  write_gguf(folder.path() / "tiny.gguf", tiny.metadata, tiny.tensors);
  return open_model(folder.path() / "tiny.gguf");
}

Tensor& tensor_in(TinyFile& tiny, std::string_view name) {
  const auto found = std::find_if(tiny.tensors.begin(), tiny.tensors.end(),
                                  [&](const Tensor& tensor) { return tensor.name == name; });
  if (found == tiny.tensors.end()) throw Error("the tiny file lacks {}", name);
  return *found;
}

TinyFile without(TinyFile tiny, const std::string& name) {
  tiny.tensors.erase(tiny.tensors.begin() + (&tensor_in(tiny, name) - tiny.tensors.data()));
  return tiny;
}

Tensor converted(const Tensor& tensor, DType type) {
  std::vector<float> values(element_count(tensor.shape));
  decode(tensor.type, tensor.bytes(), values);
  std::vector<std::byte> bytes(stored_bytes(type, std::ssize(values)));
  encode(type, values, bytes);
  return tensor_in_memory(tensor.name, type, tensor.shape, std::move(bytes));
}

CompiledModel compiled(const ModelFile& file, std::shared_ptr<Backend> backend, int context = 200) {
  log::configure(log::Level::kWarning, log::Format::kText);
  const Demand demand{.workload = {context, 48, 3, 8, 16}, .min_context = context};
  const Limits limits = *plan_memory(file.graph, {{Seat{backend, {UINT32_MAX}}}}, demand);
  return compile_model(file, std::move(backend), limits);
}

CompiledModel on_cpu(const ModelFile& file, int context = 200) {
  return compiled(file, make_cpu_backend({.threads = 1}), context);
}

std::vector<float> logprobs_of(const Heard& heard) {
  std::vector<float> logprobs;
  for (const ScoredToken& scored : heard.scores) logprobs.push_back(scored.logprob);
  return logprobs;
}

GenerationRequest scored_request(Tokens prompt, int max_tokens) {
  GenerationRequest request = request_for(std::move(prompt), max_tokens, 1);
  request.top_logprobs = 0;
  return request;
}

TEST(TensorSets, AMissingTensorIsNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"llama", "blk.1.ffn_up.weight"},
      {"deepseek4", "blk.1.indexer.proj.weight"},
      {"deepseek4", "blk.2.attn_compressor_kv.weight"},
      {"gemma4_moe", "blk.0.ffn_down_exps.weight"},
  };
  for (const auto& each : cases) {
    EXPECT_TRUE(throws([&] { written(without(tiny_file(each.first), each.second)); }, each.second));
  }
  EXPECT_TRUE(
      throws([] { written(without(tiny_file("gemma4_moe"), "blk.0.ffn_gate_up_exps.weight")); },
             "blk.0.ffn_gate"));
}

TEST(TensorSets, AnUnclaimedTensorIsNamed) {
  TinyFile tiny = tiny_file("deepseek4");
  Tensor stray = tensor_in(tiny, "blk.1.indexer.proj.weight");
  stray.name = "blk.2.indexer.proj.weight";  // a layer of ratio 128 has no indexer
  tiny.tensors.push_back(stray);
  EXPECT_TRUE(throws([&] { written(tiny); }, "would not use: blk.2.indexer.proj.weight"));
}

TEST(TensorSets, AWrongShapeOrTypeIsNamed) {
  TinyFile transposed = tiny_file("llama");
  Shape& shape = tensor_in(transposed, "blk.0.ffn_up.weight").shape;
  std::swap(shape[0], shape[1]);
  EXPECT_TRUE(throws([&] { written(transposed); }, "blk.0.ffn_up.weight has shape"));

  TinyFile integers = tiny_file("llama");
  tensor_in(integers, "output_norm.weight").type = DType::kI32;
  EXPECT_TRUE(throws([&] { written(integers); }, "output_norm.weight has type I32"));

  TinyFile reals = tiny_file("deepseek4");
  tensor_in(reals, "blk.0.ffn_gate_tid2eid.weight").type = DType::kF32;
  EXPECT_TRUE(throws([&] { written(reals); }, "tid2eid.weight has type F32"));
}

TEST(TensorSets, ACompressionRatioOfEightIsRefused) {
  TinyFile tiny = tiny_file("deepseek4");
  tiny.metadata.set_integers("deepseek4.attention.compress_ratios", {0, 8, 128});
  EXPECT_TRUE(throws([&] { written(tiny); }, "compress_ratios"));
}

TEST(Loader, AHalfPrecisionVectorIsWidened) {
  TinyFile narrow = tiny_file("llama");
  Tensor& norm = tensor_in(narrow, "output_norm.weight");
  norm = converted(norm, DType::kF16);
  TinyFile wide = narrow;
  tensor_in(wide, norm.name) = converted(norm, DType::kF32);
  const GenerationRequest request = scored_request({1, 2, 3}, 4);
  EXPECT_EQ(logprobs_of(Driver(on_cpu(written(narrow))).run(request)),
            logprobs_of(Driver(on_cpu(written(wide))).run(request)));
}

TEST(Loader, AMisalignedVectorIsCopiedButAMatrixIsRefused) {
  const auto with_misaligned = [](std::string_view name) {
    TinyFile tiny = tiny_file("llama");
    Tensor& tensor = tensor_in(tiny, name);
    std::vector<std::byte> bytes(2);
    bytes.insert(bytes.end(), tensor.bytes().begin(), tensor.bytes().end());
    tensor.buffer = std::make_shared<MemoryBuffer>(std::move(bytes));
    tensor.offset = 2;
    return open_model(GgufFile{.metadata = tiny.metadata, .tensors = tiny.tensors});
  };
  for (const Node& node : with_misaligned("output_norm.weight").graph.nodes) {
    for (const Vector& vector : operands(node.op).vectors) {
      EXPECT_EQ(reinterpret_cast<uintptr_t>(vector.values().data()) % alignof(float), 0);
    }
  }
  EXPECT_TRUE(throws([&] { with_misaligned("blk.0.ffn_up.weight"); }, "never copied"));
}

TEST(Loader, ReadsSamplingDefaults) {
  TinyFile tiny = tiny_file("llama");
  tiny.metadata.set_real("general.sampling.temp", 0.5);
  tiny.metadata.set_integer("general.sampling.top_k", 20);
  const SamplingOptions sampling = written(tiny).sampling.resolved();
  EXPECT_EQ(sampling.temperature, 0.5);
  EXPECT_EQ(sampling.top_k, 20);
  EXPECT_EQ(sampling.top_p, 1);
  tiny.metadata.set_real("general.sampling.top_p", 7);
  EXPECT_TRUE(throws([&] { written(tiny); }, "top_p must be from 0 to 1"));
}

TEST(Routing, AHashTableThatNamesNoExpertFailsOnlyTheRequestThatMeetsIt) {
  TinyFile tiny = tiny_file("deepseek4");
  Tensor& table = tensor_in(tiny, "blk.0.ffn_gate_tid2eid.weight");
  std::vector<std::byte> bytes(table.bytes().begin(), table.bytes().end());
  const int32_t beyond = 8;
  std::memcpy(&bytes[sizeof(beyond) * table.shape[1] * 7], &beyond, sizeof(beyond));
  table = tensor_in_memory(table.name, table.type, table.shape, std::move(bytes));

  Driver driver(on_cpu(written(tiny)));
  const Heard& failed = driver.run(request_for({1, 7, 2}, 1));
  EXPECT_EQ(failed.end->reason, FinishReason::kFailed);
  EXPECT_NE(failed.end->error.find("layer 0"), std::string::npos) << failed.end->error;
  EXPECT_EQ(driver.run(request_for({1, 6, 2}, 1)).tokens.size(), 1);
}

TEST(StorageProof, FailsForEveryWayOfNotBeingTheFilesBytes) {
  const ModelFile file = written(tiny_file("llama", DType::kQ8_0));
  const CompiledModel model = on_cpu(file);
  const std::vector<Residence> honest = model.program->residences();
  const Residence last = honest.back();
  const auto prove_with = [&](const std::vector<Residence>& instead_of_last) {
    std::vector<Residence> residences(honest.begin(), honest.end() - 1);
    residences.insert(residences.end(), instead_of_last.begin(), instead_of_last.end());
    return prove_storage(file.gguf, file.graph, residences);
  };
  const std::vector<std::byte> copy(last.tensor->bytes().begin(), last.tensor->bytes().end());
  const Residence anonymous{last.tensor, copy.data(), last.bytes};
  const Residence uploaded{last.tensor, copy.data(), last.bytes, true};
  const Residence widened{last.tensor, copy.data(), 2 * last.bytes, true};

  EXPECT_EQ(prove_with({uploaded}).device_bytes, last.bytes);
  const std::string outside = last.tensor->name + " lies outside";
  EXPECT_TRUE(throws<Error>([&] { prove_with({anonymous}); }, outside));
  EXPECT_TRUE(throws<Error>([&] { prove_with({last, anonymous}); }, outside));
  EXPECT_TRUE(throws<Error>([&] { prove_with({uploaded, uploaded}); }, "two copies"));
  EXPECT_TRUE(throws<Error>([&] { prove_with({widened}); }, "bytes on the device"));
  EXPECT_TRUE(throws<Error>([&] { prove_with({}); }, "not accounted for"));

  // The same weights, recorded from memory and not from the mapping.
  ModelFile copied = file;
  copied.graph = tiny_model("llama", DType::kQ8_0).graph;
  EXPECT_TRUE(throws<Error>([&] { on_cpu(copied); }, "lies outside"));
}

TEST(StorageProof, LetsADeviceLeaveOutThePaddingOfAHead) {
  const ModelFile file = written(tiny_file("inkling2_loop"));
  const CompiledModel model = on_cpu(file);
  EXPECT_EQ(model.storage.mapped_bytes, model.storage.stored_bytes);
  std::vector<Residence> residences = model.program->residences();
  Residence& head = *std::ranges::find_if(
      residences, [](const Residence& each) { return each.tensor->name == "output.weight"; });
  const uint64_t row_bytes = head.bytes / head.tensor->shape[0];
  head.bytes = row_bytes * file.facts.vocabulary;
  for (const bool on_device : {false, true}) {
    head.on_device = on_device;
    EXPECT_EQ(prove_storage(file.gguf, file.graph, residences).device_bytes,
              on_device ? head.bytes : 0);
  }
  head.bytes -= row_bytes;
  EXPECT_TRUE(throws<Error>([&] { prove_storage(file.gguf, file.graph, residences); },
                            "bytes on the device"));
}

// Has no kernel for some tasks, and needs `weights` bytes besides twice its state.
struct StubBackend final : Backend {
  std::string description() const override { return "stub"; }
  DeviceInfo device() const override { return {}; }
  Support supports(const Task& task) const override { return {lacks(task) ? "it lacks one" : ""}; }
  uint64_t free_memory() const override { return 0; }
  uint64_t memory_needed(const Graph& graph, const Limits& limits) const override {
    return weights + 2 * graph.state.bytes(limits.state);
  }
  double measure_bandwidth() override { return 0; }
  std::unique_ptr<Program> compile(const Graph&, const Limits&) override { return nullptr; }

  bool (*lacks)(const Task&) = nullptr;
  uint64_t weights = 1 << 20;
};

TEST(Support, ATaskWithNoKernelIsRefusedAtLoad) {
  const ModelFile file = written(tiny_file("deepseek4"));
  const auto is_grouped = [](const Task& task) {
    const auto* projection = std::get_if<Projection>(&task);
    return projection != nullptr && projection->groups > 1;
  };
  const std::pair<bool (*)(const Task&), const char*> cases[] = {
      {[](const Task& task) { return std::holds_alternative<Embed>(task); }, "token_embd"},
      {[](const Task& task) { return std::holds_alternative<Projection>(task); }, "blk.0."},
      {is_grouped, "attn_output_a"},
      {[](const Task& task) { return std::holds_alternative<ExpertSum>(task); }, "_exps"},
      {[](const Task& task) { return std::holds_alternative<Attend>(task); },
       "stub has no kernel for op attend in layer 0: it lacks one"}};
  for (const auto& each : cases) {
    const auto backend = std::make_shared<StubBackend>();
    backend->lacks = each.first;
    EXPECT_TRUE(throws([&] { compile_model(file, backend, {}); }, each.second));
  }
}

TEST(MemoryPlan, LowersTheContextOnlyAsFarAsNeededAndAllowed) {
  const Graph graph = tiny_model("llama").graph;
  const auto backend = std::make_shared<StubBackend>();
  Demand demand{.workload = {.context = 5000, .step_rows = 64, .sequences = 8}, .min_context = 300};
  const auto need = [&](int context) {
    return backend->memory_needed(graph, min_limits(graph, demand, context));
  };
  const auto context_in = [&](uint64_t bytes) {
    const auto limits = plan_memory(graph, {{Seat{backend, {bytes}}}}, demand);
    EXPECT_TRUE(!limits || backend->memory_needed(graph, *limits) <= bytes);
    return limits ? limits->context : 0;
  };
  EXPECT_EQ(context_in(3 * need(5000)), 5000);
  EXPECT_EQ(context_in(need(5000)), 5000);
  EXPECT_EQ(context_in(need(5000) - 1), 4096);
  EXPECT_EQ(context_in(need(300)), 300);
  EXPECT_EQ(context_in(need(300) - 1), 0);
  demand.state_budget = graph.state.bytes(min_limits(graph, demand, 1500).state);
  EXPECT_EQ(context_in(UINT32_MAX), 1024);
  demand.state_share = std::exchange(demand.state_budget, std::nullopt);
  demand.workload.context = 4 * kAgentContext;
  EXPECT_EQ(context_in(UINT32_MAX), kAgentContext);
}

// Knows the reply, but gets every third guess wrong.
class FallibleDrafter final : public Drafter {
 public:
  explicit FallibleDrafter(Tokens truth) : truth_(std::move(truth)) {}
  int reach() const override { return 4; }

  std::vector<Tokens> propose(std::span<const DraftRequest> requests, const Step&) override {
    std::vector<Tokens> drafts;
    for (const DraftRequest& request : requests) {
      Tokens& draft = drafts.emplace_back();
      for (int i = 0; i < request.maximum; ++i) {
        const Token right = truth_[(request.tokens.size() + i) % truth_.size()];
        draft.push_back(++guesses_ % 3 == 0 ? right ^ 1 : right);
      }
    }
    return drafts;
  }

 private:
  Tokens truth_;
  int guesses_ = 0;
};

class EveryFamily : public testing::TestWithParam<std::string> {};

// Replies cross token 128, where DeepSeek-V4 completes a compressed row.
TEST_P(EveryFamily, ASeededReplyIsTheSameAloneBatchedCachedAndDrafted) {
  const ModelFile file = written(tiny_file(GetParam(), DType::kQ8_0));
  const Tokens history = some_tokens(101, 1, 320);
  const GenerationRequest request = scored_request(history + some_tokens(15, 2, 320), 20);
  GenerationRequest earlier = scored_request(history + some_tokens(5, 3, 320), 30);
  earlier.likely_prefixes = {101};

  const std::shared_ptr<Backend> backends[] = {make_reference_backend(),
                                               make_cpu_backend({.threads = 1})};
  for (const auto& backend : backends) {
    const Heard alone = Driver(compiled(file, backend)).run(request);
    Driver busy(
        compiled(file, backend),
        with_drafts(std::make_unique<FallibleDrafter>(request.prompt + alone.tokens), true));
    EXPECT_EQ(busy.model.storage.mapped_bytes, busy.model.storage.stored_bytes);
    for (const Heard& first = busy.add(earlier); first.tokens.empty();) busy.scheduler.step();
    busy.add(scored_request(some_tokens(9, 4, 320), 12));
    const Heard& reused = busy.run(request);
    EXPECT_EQ(reused.end->cached_tokens, 101);
    EXPECT_GT(busy.scheduler.statistics().accepted_tokens, 5);
    EXPECT_EQ(reused.tokens, alone.tokens) << backend->description();
    EXPECT_EQ(logprobs_of(reused), logprobs_of(alone)) << backend->description();
  }
}

TEST_P(EveryFamily, AReplyIsTheSameWhenItsPromptComesFromTheDisk) {
  const ModelFile file = written(tiny_file(GetParam(), DType::kQ8_0));
  const GenerationRequest request = scored_request(some_tokens(300, 1, 320), 4);
  const TemporaryFolder folder;
  const auto run = [&] {
    Driver driver(
        on_cpu(file, 320),
        {.prefix_cache = true, .offload = {.disk = make_disk_store(folder.path(), 1 << 26)}});
    Heard heard = driver.run(request);
    driver.scheduler.flush();
    return heard;
  };
  const Heard cold = run();
  const Heard restored = run();
  EXPECT_EQ(restored.end->cached_tokens, 299);
  EXPECT_EQ(logprobs_of(restored), logprobs_of(cold));
}

// As `cp` of a fine-tune does: the file keeps its size, and its later weights change.
void overwrite_weights(const std::filesystem::path& path) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  const std::vector<float> weights(std::filesystem::file_size(path) / 32 * 7, 0.25F);
  file.seekp(-std::ssize(weights) * 4, std::ios::end);
  file.write(reinterpret_cast<const char*>(weights.data()), std::ssize(weights) * 4);
}

// The file changes in the middle of a prompt, or of its reply. All that the cache has is then
// saved, which is more than an engine would do.
TEST(ChangedFiles, NothingThatWasComputedFromOneIsSaved) {
  for (const char* family : {"llama", "qwen35"}) {
    const TinyFile tiny = tiny_file(family);
    const ModelFile sound = written(tiny);
    const GenerationRequest request = scored_request(some_tokens(400, 1, 320), 40);
    const Heard whole = Driver(on_cpu(sound, 512)).run(request);
    const GenerationRequest later = scored_request(request.prompt + whole.tokens, 4);
    const Heard cold = Driver(on_cpu(sound, 512)).run(later);

    for (const auto& [is_drafter, steps] : {std::pair{false, 7}, {false, 20}, {true, 20}}) {
      const TemporaryFolder folder;
      const std::filesystem::path path = folder.path() / "changed.gguf";
      write_gguf(path, tiny.metadata, tiny.tensors);
      std::filesystem::last_write_time(path, {});
      const ModelFile changed = open_model(path);
      const auto with_disk = [&](SchedulerOptions options) {
        options.offload.disk = make_disk_store(folder.path(), 1 << 26);
        return options;
      };
      Driver driver(
          on_cpu(is_drafter ? sound : changed, 512),
          with_disk(is_drafter ? with_drafts(make_model_drafter(on_cpu(changed, 512)), true)
                               : SchedulerOptions{.prefix_cache = true}));
      const Heard& cut_off = driver.add(request);
      while (std::cmp_less(driver.scheduler.statistics().steps, steps)) driver.scheduler.step();
      const Tokens before = cut_off.tokens;
      overwrite_weights(path);
      EXPECT_TRUE(throws<FileChanged>([&] { driver.scheduler.step(); }, "changed.gguf"));
      EXPECT_EQ(cut_off.tokens, before);
      driver.scheduler.cancel(cut_off.id);
      driver.scheduler.flush();

      const Heard restored =
          Driver(on_cpu(sound, 512), with_disk({.prefix_cache = true})).run(later);
      EXPECT_EQ(restored.end->cached_tokens, before.empty() ? steps * 48 : 399 + before.size());
      EXPECT_EQ(logprobs_of(restored), logprobs_of(cold));
    }
  }
}

// DeepSeek-V4 routes by a table of tokens, of which one here names an expert that is not there.
TEST(Routing, ABadRowEndsOnlyItsRequestOnEveryBackEnd) {
  constexpr Token kBad = 7;
  TinyFile tiny = tiny_file("deepseek4");
  Tensor& table = tensor_in(tiny, "blk.0.ffn_gate_tid2eid.weight");
  std::vector<std::byte> bytes(table.bytes().begin(), table.bytes().end());
  bytes[bytes.size() / 320 * kBad + 1] = std::byte{0x7F};
  table = tensor_in_memory(table.name, table.type, table.shape, std::move(bytes));
  const ModelFile file = written(tiny);
  GenerationRequest good = scored_request({1, 2, 3, 4}, 6);
  good.sampling.logit_bias = {{kBad, -100}};

  const std::shared_ptr<Backend> backends[] = {make_reference_backend(),
                                               make_cpu_backend({.threads = 1})};
  for (const auto& backend : backends) {
    const Heard alone = Driver(compiled(file, backend)).run(good);
    Driver driver(compiled(file, backend));
    for (const GenerationRequest& request : {good, scored_request({1, kBad, 3}, 6), good}) {
      driver.add(request);
    }
    driver.finish();
    EXPECT_NE(driver.heard[1].end->error.find("out of range"), std::string::npos);
    EXPECT_EQ(alone.tokens.size(), 6);
    for (const int i : {0, 2}) EXPECT_EQ(logprobs_of(driver.heard[i]), logprobs_of(alone));
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryFamily, testing::ValuesIn(tiny_model_names()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace hf2q
