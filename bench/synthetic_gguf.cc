// Writes a GGUF with a real model's shapes and block types and random weights, for
// timing. Matrices are cut from small pools of encoded blocks, so the speed is that of the disk.
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/log.h"
#include "base/strings.h"
#include "base/system.h"
#include "base/thread_pool.h"
#include "convert/plan.h"
#include "convert/write/row_batches.h"
#include "layers/binder.h"
#include "models/random_weights.h"
#include "quant/codec.h"
#include "text/tokenizer/import.h"

namespace hf2q {
namespace {

const std::map<std::string, std::string_view> kShapes = {
#include "shapes.inc"
};

constexpr int64_t kPoolValues = 1 << 22;
constexpr int64_t kBatchValues = 1 << 21;

// An embedding outweighs what the layers add, so tokens stay distinct and spread over the experts.
// One that is also the head is a plain matrix, or its logits would be huge.
constexpr float kEmbeddingSpread = 2;
constexpr float kMatrixSpread = 0.02F;

class BlockPool {
 public:
  BlockPool(DType type, float spread) : type_(type), bytes_(stored_bytes(type, kPoolValues)) {
    std::mt19937 random;
    std::vector<float> values(kPoolValues);
    for (float& value : values) value = spread * (static_cast<float>(random()) * 0x1p-31F - 1);
    encode(type, values, bytes_);
  }

  // Blocks for `count` values, from a place that `seed` picks.
  std::span<const std::byte> cut(int64_t count, int64_t seed) const {
    constexpr int64_t kLargePrime = 2'654'435'761;
    const int64_t block = info(type_).block_size;
    const int64_t first = seed * kLargePrime % ((kPoolValues - count) / block) * block;
    return std::span(bytes_).subspan(stored_bytes(type_, first), stored_bytes(type_, count));
  }

 private:
  DType type_;
  std::vector<std::byte> bytes_;
};

// Keeps the first `layers` layers, or all of them for 0.
Json shape_config(const std::string& shape, int layers) {
  Json config = parse_json(kShapes.at(shape), shape);
  const int full_depth = config["num_hidden_layers"];
  if (layers > full_depth) throw UsageError("{} has only {} layers", shape, full_depth);
  if (layers == 0) return config;
  config["num_hidden_layers"] = layers;
  if (config.value("num_hash_layers", 0) > layers) config["num_hash_layers"] = layers;
  for (Json& value : config) {
    if (value.is_array() && std::ssize(value) == full_depth) {
      value.erase(value.begin() + layers, value.end());
    }
  }
  return config;
}

bool is_pooled(const WeightSpec& spec) {
  return spec.role != Role::kVector && spec.role != Role::kRouter && spec.role != Role::kTable;
}

// Biases stay zero, since a router's would favour a few experts. Gemma does not scale its
// attention scores, so its key norms are small, as a trained model's are.
void write_small_tensors(const ConversionPlan& plan, const Description& description,
                         GgufWriter& writer, ThreadPool& threads) {
  const std::vector<WeightSpec>& specs = plan.source.declaration.weights;
  const bool is_gemma = plan.source.declaration.facts.architecture == "gemma4";
  std::vector<RandomWeights> random(threads.size(), RandomWeights(description, nullptr));
  threads.for_each(std::ssize(specs), [&](int64_t i, int worker) {
    if (is_pooled(specs[i]) || specs[i].name.ends_with(".bias")) return;
    Vector small = {std::make_shared<Tensor>(random[worker].provide(specs[i]))};
    if (is_gemma && specs[i].name.ends_with("attn_k_norm.weight")) small = scaled(small, 0.1F);
    writer.write(i, 0, small.tensor->bytes());
  });
}

void write_matrices(const ConversionPlan& plan, GgufWriter& writer, ThreadPool& threads) {
  const std::vector<WeightSpec>& specs = plan.source.declaration.weights;
  const bool is_tied = plan.source.declaration.is_tied();
  std::map<std::pair<DType, float>, BlockPool> pools;
  std::vector<const BlockPool*> pool_of(specs.size());
  for (size_t i = 0; i < specs.size(); ++i) {
    if (!is_pooled(specs[i])) continue;
    const DType type = plan.tensors[i].type;
    const float spread =
        specs[i].role == Role::kEmbedding && !is_tied ? kEmbeddingSpread : kMatrixSpread;
    pool_of[i] = &pools.try_emplace({type, spread}, type, spread).first->second;
  }

  // Each thread has a stretch of its own: writes to one file take turns, but not to different
  // parts.
  const RowBatches batches(plan.tensors, kBatchValues);
  threads.for_each(threads.size(), [&](int64_t stretch, int /*worker*/) {
    const int64_t end = batches.size() * (stretch + 1) / threads.size();
    for (int64_t index = batches.size() * stretch / threads.size(); index < end; ++index) {
      throw_if_interrupted();
      const RowBatch batch = batches[index];
      if (pool_of[batch.tensor] == nullptr) continue;
      writer.write(batch.tensor, stored_bytes(plan.tensors[batch.tensor].type, batch.first_value),
                   pool_of[batch.tensor]->cut(batch.values, index));
    }
  });
}

int parse_layers(const std::string& text) {
  int layers = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), layers);
  if (error != std::errc() || *end != 0 || layers < 0) {
    throw UsageError("LAYERS is a count, or 0 for all, not \"{}\"", text);
  }
  return layers;
}

// Removes an option and its value from `words`. Empty if it is not there.
std::string take_option(std::vector<std::string>& words, std::string_view name) {
  const auto option = std::find(words.begin(), words.end(), name);
  if (option == words.end()) return {};
  if (option + 1 == words.end()) throw UsageError("{} needs a value", name);
  std::string value = option[1];
  words.erase(option, option + 2);
  return value;
}

void run(std::vector<std::string> words) {
  const std::string tokenizer = take_option(words, "--tokenizer");
  const bool mtp_head = std::erase(words, "--mtp-head") > 0;
  if (words.size() < 2 || words.size() > 5 || !kShapes.contains(words[0])) {
    std::vector<std::string> names;
    for (const auto& [name, config] : kShapes) names.push_back(name);
    throw UsageError(
        "usage: synthetic_gguf {} OUT.gguf [LAYERS [RECIPE [SPLIT_SIZE]]] [--tokenizer FOLDER] "
        "[--mtp-head]",
        join(names, "|"));
  }
  const std::string& shape = words[0];
  const int layers = words.size() > 2 ? parse_layers(words[2]) : 0;
  PlanOptions options;
  if (mtp_head && !shape.starts_with("qwen35")) throw UsageError("{} has no MTP head", shape);
  if (shape == "deepseek4-flash") options.recipe = "deepseek4-agentic-q2";
  if (shape.ends_with("dflash2")) options.recipe = "q8_0";
  if (words.size() > 3) options.recipe = words[3];
  if (words.size() > 4) options.split_size = parse_bytes(words[4]);

  std::vector<std::string> telling_tensors;
  if (mtp_head) telling_tensors = {"mtp.fc.weight"};
  const Description description = describe_checkpoint(shape_config(shape, layers), telling_tensors);
  SourceModel model{.origin = {.name = shape},
                    .metadata = description.metadata,
                    .declaration = declare(description)};
  model.metadata.set_string("general.name", shape);
  if (tokenizer.empty()) {
    model.metadata.set_string("tokenizer.ggml.model", "none");
  } else {
    import_tokenizer({tokenizer, model.declaration.facts.vocabulary}, model.metadata);
  }
  const ConversionPlan plan = make_plan(std::move(model), options, words[1]);
  for (const std::string& line : summarize(plan)) log::info("{}", line);

  ThreadPool threads(default_thread_count());
  GgufWriter writer(plan.layout);
  write_small_tensors(plan, description, writer, threads);
  write_matrices(plan, writer, threads);
  writer.commit(Durability::kCached);
  fmt::print("{}\n", plan.layout.parts.front().path.string());
}

}  // namespace
}  // namespace hf2q

int main(int argc, char** argv) {
  hf2q::catch_interrupts();
  try {
    hf2q::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    hf2q::log::error("{}", error.what());
    return 1;
  }
}
