// Measures the expert cache's hit rate on a model's real routing:
//
//   expert_hits MODEL.gguf TEXT
//
// It runs the text on the CPU, and replays each layer's choices a token at a time, as a decode
// would make them. A swap takes effect from the next token on.
#include <algorithm>
#include <bit>
#include <iostream>
#include <list>

#include "backends/cpu/cpu_backend.h"
#include "backends/gpu/offload/expert_slots.h"
#include "base/files.h"
#include "loader/compiled_model.h"
#include "state/state_manager.h"

namespace hf2q {
namespace {

constexpr int kMaxTokens = 4096;

// One layer's choices, by token.
using Choices = std::vector<std::vector<int32_t>>;

std::vector<Choices> route(ModelFile& model, std::span<const Token> tokens) {
  Graph& graph = model.graph;
  std::vector<Node> emits;
  int top_k = 0;
  for (const Node& node : graph.nodes) {
    if (const auto* op = std::get_if<Experts>(&node.op)) {
      top_k = op->ids.width;
      emits.push_back({Emit{op->ids, top_k * static_cast<int>(emits.size())}, node.layer});
    }
  }
  if (emits.empty()) throw InputError("the model has no experts");
  std::ranges::copy(emits, std::back_inserter(graph.nodes));
  graph.features = {top_k * static_cast<int>(emits.size()), Domain::kTokens};

  const auto length = static_cast<int>(tokens.size());
  const Limits limits = encoder_limits(graph, {.context = length, .step_rows = length}, 1);
  const CompiledModel compiled = compile_model(model, make_cpu_backend(), limits);
  StateManager state(graph.state, limits.state, length);
  const Append append = {.sequence = state.create(), .tokens = tokens};
  Plan plan = state.plan({&append, 1}).value();
  plan.step.keep_features = true;
  const float* next = compiled.program->run(plan.step).features.data();
  std::vector<Choices> layers(emits.size(), Choices(length));
  for (int token = 0; token < length; ++token) {
    for (Choices& layer : layers) {
      for (int k = 0; k < top_k; ++k) layer[token].push_back(std::bit_cast<int32_t>(*next++));
    }
  }
  return layers;
}

struct Tally {
  double hits = 0;
  double copies = 0;
};

void replay_fixed(const Choices& choices, int /*experts*/, int slots, Tally& tally) {
  for (const std::vector<int32_t>& ids : choices) {
    for (const int32_t id : ids) tally.hits += id < slots ? 1 : 0;
  }
}

void replay_lru(const Choices& choices, int /*experts*/, int slots, Tally& tally) {
  std::list<int32_t> held;
  for (const std::vector<int32_t>& ids : choices) {
    for (const int32_t id : ids) {
      ++(held.remove(id) > 0 ? tally.hits : tally.copies);
      held.push_front(id);
    }
    if (std::ssize(held) > slots) held.resize(slots);
  }
}

void replay_cache(const Choices& choices, int experts, int slots, Tally& tally) {
  gpu::ExpertSlots cache(experts, slots);
  for (const std::vector<int32_t>& ids : choices) {
    for (const int32_t id : ids) tally.hits += cache.slot_of_expert()[id] >= 0 ? 1 : 0;
    cache.note(ids);
    if (!cache.begin_swap()) continue;
    cache.end_swap();
    ++tally.copies;
  }
}

void measure(const char* path, const char* text) {
  ModelFile model = open_model(path);
  std::vector<Token> tokens = model.require_tokenizer().encode(read_text_file(text), {});
  tokens.resize(std::min<size_t>(tokens.size(), kMaxTokens));
  const std::vector<Choices> layers = route(model, tokens);
  const int experts = model.facts.experts;
  std::cout << fmt::format("{} tokens, {} layers, {} of {} experts\n\n", tokens.size(),
                           layers.size(), layers[0][0].size(), experts)
            << "| Policy | Experts held | Hits | Copies for each token and layer |\n"
            << "|---|---|---|---|\n";
  const std::pair<const char*, decltype(&replay_lru)> policies[] = {
      {"The cache", replay_cache}, {"LRU", replay_lru}, {"Fixed", replay_fixed}};
  const auto steps = static_cast<double>(tokens.size() * layers.size());
  for (const int slots : {experts / 4, experts / 2}) {
    for (const auto& [name, replay] : policies) {
      Tally tally;
      for (const Choices& layer : layers) replay(layer, experts, slots, tally);
      std::cout << fmt::format("| {} | {} | {:.1f}% | {:.2f} |\n", name, slots,
                               100 * tally.hits / steps / static_cast<double>(layers[0][0].size()),
                               tally.copies / steps);
    }
  }
}

}  // namespace
}  // namespace hf2q

int main(int argument_count, char** arguments) try {
  if (argument_count != 3) throw hf2q::UsageError("usage: expert_hits MODEL.gguf TEXT");
  hf2q::measure(arguments[1], arguments[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
