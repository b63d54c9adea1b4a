// Runs a graph on a back end with no engine in between, and keeps every token's logits.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "graph/backend.h"
#include "state/state_manager.h"

namespace hf2q {

using LogitRows = std::vector<std::vector<float>>;

std::vector<Token> random_tokens(int count, int vocabulary, uint64_t seed);

class Runner {
 public:
  static constexpr int kSequences = 40;

  // No sequence, and no step, may have more than `max_tokens`.
  Runner(Backend& backend, const Graph& graph, int max_tokens = 400);

  struct Feed {
    SequenceId sequence = 0;
    std::span<const Token> tokens;
    int tentative = 0;  // of the last tokens
    int dropped = 0;    // of those
    int outputs = -1;   // how many of the last tokens to give logits for; all if negative
    std::vector<int> snapshot_points;
  };

  // Runs and commits one step. Gives each feed's logits.
  std::vector<LogitRows> step(const std::vector<Feed>& feeds);

  // Feeds a new sequence in steps of these sizes, repeating the last until the tokens run out.
  LogitRows run(std::span<const Token> tokens, const std::vector<int>& step_sizes);
  LogitRows run(std::span<const Token> tokens);

  // Feeds a new sequence in one step, and samples once from each token's logits.
  std::vector<Sample> sample(std::span<const Token> tokens,
                             const std::vector<SampleRequest>& requests);

  // Lets a test add to each planned step, as an engine does for images.
  void before_each_step(std::function<void(Step&)> complete) { complete_ = std::move(complete); }

  // Those of the last step, for each feed.
  const std::vector<std::vector<Snapshot>>& snapshots() const { return snapshots_; }

  StateManager& state() { return state_; }
  Program& program() { return *program_; }

 private:
  int vocabulary_;
  Limits limits_;
  StateManager state_;
  std::unique_ptr<Program> program_;
  std::function<void(Step&)> complete_;
  std::vector<std::vector<Snapshot>> snapshots_;
};

}  // namespace hf2q
