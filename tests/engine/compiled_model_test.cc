// What compiling adds to a file's graph: suppressed tokens, and scales for keys and values.
#include "backends/cpu/cpu_backend.h"
#include "base/log.h"
#include "engine/fake_model.h"
#include "formats/gguf_writer.h"
#include "quant/codec.h"
#include "runtime/memory_plan.h"
#include "support/files.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

class CompiledModelTest : public testing::Test {
 protected:
  void SetUp() override { log::configure(log::Level::kError, log::Format::kText); }

  ModelFile open(const TinyFile& tiny) const {
    write_gguf(folder_.path() / "tiny.gguf", tiny.metadata, tiny.tensors);
    return open_model(folder_.path() / "tiny.gguf");
  }

  static CompiledModel compile(const ModelFile& file) {
    const std::shared_ptr<Backend> backend = make_cpu_backend({.threads = 1});
    const Demand demand{.workload = {400, 128, 1, 4}, .min_context = 400};
    return compile_model(file, backend,
                         plan_memory(file.graph, {{Seat{backend, {UINT32_MAX}}}}, demand).value());
  }

  // As the first release ran every model.
  static CompiledModel compile_unscaled(const ModelFile& file) {
    CompiledModel model = compile(file);
    model.program = model.backend->compile(file.graph, model.limits);
    model.kv_scales.clear();
    return model;
  }

  Heard run_with_disk(CompiledModel model, const GenerationRequest& request) const {
    SchedulerOptions options = {.prefix_cache = true};
    options.offload = {.model = "tiny", .disk = make_disk_store(folder_.path(), 1 << 24)};
    Driver driver(std::move(model), std::move(options));
    Heard heard = driver.run(request);
    driver.scheduler.flush();
    return heard;
  }

  TemporaryFolder folder_;
};

// Multiplies the last layer's values, and leaves the model's function as it was.
TinyFile with_values_times(float factor) {
  TinyFile tiny = tiny_file("llama");
  for (Tensor& tensor : tiny.tensors) {
    const bool is_value = tensor.name == "blk.1.attn_v.weight";
    if (!is_value && tensor.name != "blk.1.attn_output.weight") continue;
    std::vector<float> values(element_count(tensor.shape));
    decode(tensor.type, tensor.bytes(), values);
    for (float& value : values) value *= is_value ? factor : 1 / factor;
    tensor = f32_tensor(tensor.name, tensor.shape, values);
  }
  return tiny;
}

const GenerationRequest kLongRequest = request_for(some_tokens(300, 1, 320), 12);

TEST_F(CompiledModelTest, NeverSamplesWhatTheFileSuppresses) {
  TinyFile tiny = tiny_file("llama");
  std::vector<int64_t> suppressed = {-1, 320, 7, 7};
  for (int token = 0; token < 320; token += 2) suppressed.push_back(token);
  tiny.metadata.set_integers("tokenizer.ggml.suppress_tokens", suppressed, ValueType::kI32);
  Driver driver(compile(open(tiny)));
  GenerationRequest request = request_for({1}, 60, 1);
  const Tokens by_back_end = driver.run(request).tokens;
  ASSERT_EQ(by_back_end.size(), 60);
  for (const Token token : by_back_end) EXPECT_TRUE(token % 2 == 1 && token != 7);
  request.sampling.logit_bias = {{2, 100}};
  EXPECT_EQ(driver.run(request).tokens, by_back_end);
}

TEST_F(CompiledModelTest, ConvertsRecordsThatWereWrittenWithNoScales) {
  const ModelFile file = open(with_values_times(0x1p13F));  // the worst case alone would overflow
  ASSERT_LT(compile(file).kv_scales.back(), 1);
  const Heard before = run_with_disk(compile_unscaled(file), kLongRequest);
  ASSERT_EQ(before.end->reason, FinishReason::kLength);
  for (int run = 0; run < 2; ++run) {
    const Heard after = run_with_disk(compile(file), kLongRequest);
    EXPECT_EQ(after.end->cached_tokens, 299);
    EXPECT_EQ(after.tokens, before.tokens);
  }
}

TEST_F(CompiledModelTest, ComputesAgainWhatHadOverflowedInARecord) {
  const Tokens expected = Driver(compile(open(with_values_times(1)))).run(kLongRequest).tokens;
  const ModelFile file = open(with_values_times(0x1p20F));
  ASSERT_EQ(run_with_disk(compile_unscaled(file), kLongRequest).end->reason, FinishReason::kFailed);
  for (const int cached : {0, 299}) {
    const Heard heard = run_with_disk(compile(file), kLongRequest);
    EXPECT_EQ(heard.end->cached_tokens, cached);
    EXPECT_EQ(heard.tokens, expected);
  }
}

}  // namespace
}  // namespace hf2q
