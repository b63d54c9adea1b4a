// What goes where as a GPU's memory shrinks, and which experts its cache then holds.
#include "runtime/placement.h"

#include <random>
#include <set>

#include "backends/cpu/cpu_backend.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/gpu/offload/expert_slots.h"
#include "backends/noting_driver.h"
#include "graph/offload.h"
#include "support/tiny_models.h"

namespace hf2q {
namespace {

class PlacementTest : public testing::Test {
 protected:
  // Its weights are far larger than its state and scratch, as a real model's are.
  static ModelFile open(const std::string& name) {
    const Description description =
        tiny_description(name, R"({"num_hidden_layers": 8, "hidden_size": 256, "head_dim": 32,
                  "intermediate_size": 1024, "moe_intermediate_size": 64, "num_experts": 32})");
    RandomWeights weights = tiny_weights(description, DType::kQ8_0);
    RecordedModel model = record_model(description.metadata, weights, {});
    return {.facts = model.facts, .graph = std::move(model.graph)};
  }

  Seat seat(uint64_t bytes) {
    return {make_gpu_backend(std::make_unique<gpu::NotingDriver>(notes_), make_host_kernels({1})),
            {bytes, 0.9}};
  }

  uint64_t whole_bytes(const ModelFile& model) {
    return memory_needed(model.graph, {{seat(0)}}, {},
                         min_limits(model.graph, demand_, kContext))[0];
  }

  void expect_fit(const ModelFile& model, std::span<const Seat> seats, const Limits& limits) {
    EXPECT_EQ(limits.context, kContext);
    const std::vector<uint64_t> needed = memory_needed(model.graph, seats, {}, limits);
    for (size_t i = 0; i < seats.size(); ++i) EXPECT_LE(needed[i], seats[i].allowance.bytes);
  }

  static constexpr int kContext = 2048;
  gpu::Notes notes_;
  RuntimeOptions options_ = {.step_tokens = 72};
  const Demand demand_ = {.workload = {.context = kContext, .step_rows = 72}};
};

TEST_F(PlacementTest, ADenseModelGivesUpTheLeastAndKeepsItsContext) {
  ModelFile model = open("llama");
  const uint64_t whole = whole_bytes(model);
  Placer placer(model, options_, demand_);
  uint64_t before = 0;
  bool has_only_compressed = false;
  for (int percent = 99; percent >= 45; percent -= 3) {
    const Seat seats[] = {seat(whole * percent / 100)};
    ASSERT_FALSE(placer.fit_whole(seats, kContext));
    expect_fit(model, seats, placer.fit_with_offload(seats, kContext).value());
    const uint64_t on_host = summarize_offload(model.graph).dense_bytes;
    EXPECT_GE(on_host, before);
    EXPECT_LE(on_host, whole * (115 - percent) / 100);
    EXPECT_TRUE(on_host == 0 || placer.kv_bits() == 8);
    has_only_compressed |= on_host == 0 && placer.kv_bits() == 8;
    before = on_host;
  }
  EXPECT_TRUE(has_only_compressed);
  EXPECT_GT(before, 0);
  EXPECT_TRUE(model.graph.parts[0].streams_weights);
}

TEST_F(PlacementTest, ExpertsGoFirstAndSpareMemoryCachesThem) {
  ModelFile model = open("qwen35_moe");
  const Seat seats[] = {seat(whole_bytes(model) * 3 / 4)};
  for (const bool caches : {true, false}) {
    ModelFile placed = model;
    options_.expert_cache = caches;
    Placer placer(placed, options_, demand_);
    const Limits limits = placer.fit_with_offload(seats, kContext).value();
    expect_fit(placed, seats, limits);
    if (caches) {
      EXPECT_GT(memory_needed(placed.graph, seats, {}, limits)[0], seats[0].allowance.bytes * 0.9);
    }
    const OffloadSummary host = summarize_offload(placed.graph);
    EXPECT_EQ(std::tuple(host.dense_bytes, placer.kv_bits()), std::tuple(0, 16));
    EXPECT_EQ(host.expert_layers == 8, caches);
    EXPECT_EQ(placed.graph.parts[0].expert_cache_bytes > 0, caches);
  }
}

TEST_F(PlacementTest, LayersFollowEachGpusMemory) {
  ModelFile model = open("llama");
  const uint64_t whole = whole_bytes(model);
  options_.kv_bits = 16;
  Placer placer(model, options_, demand_);
  const Seat roomy[] = {seat(whole), seat(whole / 3)};
  expect_fit(model, roomy, placer.fit_whole(roomy, kContext).value());
  EXPECT_EQ(model.graph.parts.at(1).first_layer, 6);

  const Seat tight[] = {seat(whole * 2 / 5), seat(whole * 2 / 5)};
  EXPECT_FALSE(placer.fit_whole(tight, kContext));
  expect_fit(model, tight, placer.fit_with_offload(tight, kContext).value());
  EXPECT_EQ(placer.kv_bits(), 16);

  const Seat beside_cpu[] = {{make_cpu_backend({1}), {whole * 10}}, seat(whole / 2)};
  expect_fit(model, beside_cpu, placer.fit_whole(beside_cpu, kContext, {0}).value());
  EXPECT_EQ(model.graph.parts.at(1).first_layer, 5);
}

TEST(ExpertSlots, FollowTheExpertsInUseAndNeverEvictOne) {
  constexpr int kExperts = 32;
  constexpr int kSlots = 8;
  gpu::ExpertSlots slots(kExperts, kSlots);
  std::mt19937 random(1);
  for (const int first : {20, 3, 11}) {
    int hits = 0;
    for (int step = 0; step < 200; ++step) {
      const std::vector<int32_t> chosen = {first + static_cast<int>(random() % 3),
                                           first + 3 + static_cast<int>(random() % 3),
                                           static_cast<int>(random() % kExperts)};
      if (step >= 100) hits += slots.slot_of_expert()[chosen[0]] >= 0 ? 1 : 0;
      slots.note(chosen);
      const auto swap = slots.begin_swap();
      if (!swap) continue;
      EXPECT_EQ(std::ranges::count(chosen, swap->evicted), 0);
      EXPECT_EQ(std::ranges::count(slots.slot_of_expert(), swap->slot), 0);
      EXPECT_FALSE(slots.begin_swap());
      slots.end_swap();
      const std::set held(slots.slot_of_expert().begin(), slots.slot_of_expert().end());
      EXPECT_EQ(held.size(), kSlots + 1);
    }
    EXPECT_EQ(hits, 100);
  }
}

}  // namespace
}  // namespace hf2q
