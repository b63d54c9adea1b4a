#include "support/runner.h"

#include <numeric>
#include <random>

#include "state/capacity.h"

namespace hf2q {
namespace {

Limits limits_for(const Graph& graph, int max_tokens) {
  const Workload workload = {.context = max_tokens,
                             .step_rows = max_tokens,
                             .sequences = Runner::kSequences,
                             .snapshots = 2,
                             .tentative = 16};
  return {.rows = max_tokens,
          .chunks = Runner::kSequences,
          .outputs = max_tokens,
          .context = max_tokens,
          .state = capacity_for(graph.state, workload)};
}

std::unique_ptr<Program> compile(Backend& backend, const Graph& graph, const Limits& limits) {
  require_support(backend, graph);
  return backend.compile(graph, limits);
}

}  // namespace

std::vector<Token> random_tokens(int count, int vocabulary, uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Token> tokens(count);
  for (Token& token : tokens) token = static_cast<Token>(random() % vocabulary);
  return tokens;
}

Runner::Runner(Backend& backend, const Graph& graph, int max_tokens)
    : vocabulary_(graph.logits.width),
      limits_(limits_for(graph, max_tokens)),
      state_(graph.state, limits_.state, limits_.context),
      program_(compile(backend, graph, limits_)) {}

std::vector<LogitRows> Runner::step(const std::vector<Feed>& feeds) {
  std::vector<Append> appends;
  std::vector<int> kept;
  for (const Feed& feed : feeds) {
    appends.push_back({feed.sequence, state_.length(feed.sequence), feed.tokens, feed.tentative,
                       feed.snapshot_points});
    kept.push_back(static_cast<int>(feed.tokens.size()) - feed.dropped);
  }
  Plan plan = state_.plan(appends).value();
  Step& step = plan.step;
  for (size_t i = 0; i < feeds.size(); ++i) {
    const Chunk& chunk = step.chunks[i];
    for (int left = feeds[i].outputs < 0 ? chunk.length : feeds[i].outputs; left > 0; --left) {
      step.output_rows.push_back(chunk.first_row + chunk.length - left);
    }
  }
  if (complete_) complete_(step);
  const StepResult result =
      program_->run(step, std::vector<SampleRequest>(step.output_count(), {.keep_logits = true}));

  std::vector<LogitRows> logits(feeds.size());
  for (size_t output = 0; output < step.output_rows.size(); ++output) {
    const std::span<const float> row = result.logits.subspan(output * vocabulary_, vocabulary_);
    logits[step.chunk_of_row[step.output_rows[output]]].emplace_back(row.begin(), row.end());
  }
  snapshots_ = state_.commit(std::move(plan), kept);
  return logits;
}

LogitRows Runner::run(std::span<const Token> tokens, const std::vector<int>& step_sizes) {
  const SequenceId sequence = state_.create();
  LogitRows all;
  for (size_t i = 0; !tokens.empty(); ++i) {
    const size_t size =
        std::min<size_t>(step_sizes[std::min(i, step_sizes.size() - 1)], tokens.size());
    const LogitRows rows = step({{sequence, tokens.first(size)}})[0];
    all.insert(all.end(), rows.begin(), rows.end());
    tokens = tokens.subspan(size);
  }
  state_.release(sequence);
  return all;
}

LogitRows Runner::run(std::span<const Token> tokens) { return run(tokens, {limits_.rows}); }

std::vector<Sample> Runner::sample(std::span<const Token> tokens,
                                   const std::vector<SampleRequest>& requests) {
  const Append append = {.sequence = state_.create(), .tokens = tokens};
  Plan plan = state_.plan({&append, 1}).value();
  plan.step.output_rows.resize(tokens.size());
  std::iota(plan.step.output_rows.begin(), plan.step.output_rows.end(), 0);
  const std::span<const Sample> sampled = program_->run(plan.step, requests).samples;
  state_.release(append.sequence);
  return {sampled.begin(), sampled.end()};
}

}  // namespace hf2q
