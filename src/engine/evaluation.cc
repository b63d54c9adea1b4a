#include "engine/evaluation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/interrupt.h"
#include "engine/quantile.h"
#include "state/state_manager.h"

namespace hf2q {
namespace {

// One sequence, with a model's pools to itself.
class LoneSequence {
 public:
  explicit LoneSequence(CompiledModel& model)
      : model_(model),
        state_(model.state, model.limits.state, model.limits.context),
        id_(state_.create()) {}

  // The logits after each of the last `outputs` tokens, valid until the next call.
  std::span<const float> append(std::span<const Token> tokens, int outputs) {
    const Append append{.sequence = id_, .past = state_.length(id_), .tokens = tokens};
    Plan plan = state_.plan({&append, 1}).value();
    Step& step = plan.step;
    step.output_rows.resize(outputs);
    std::iota(step.output_rows.begin(), step.output_rows.end(), step.row_count() - outputs);
    const StepResult result =
        model_.program->run(step, std::vector<SampleRequest>(outputs, {.keep_logits = true}));
    if (std::ranges::count(result.samples, kNoToken, &Sample::token) > 0) {
      throw Error("the logits are not finite on {}", model_.backend->description());
    }
    state_.commit(std::move(plan));
    return result.logits;
  }

 private:
  CompiledModel& model_;
  StateManager state_;
  SequenceId id_;
};

ptrdiff_t likeliest(std::span<const float> logits) {
  return std::max_element(logits.begin(), logits.end()) - logits.begin();
}

}  // namespace

std::vector<std::vector<Token>> cut_into_chunks(std::span<const Token> tokens,
                                                const Tokenizer& tokenizer, size_t length) {
  if (tokens.size() < 4) throw InputError("the text has {} tokens, too few", tokens.size());
  length = std::min(length, tokens.size());
  std::vector<std::vector<Token>> chunks;
  for (size_t end = length; end <= tokens.size(); end += length) {
    chunks.emplace_back(tokens.data() + end - length, tokens.data() + end);
    if (tokens.front() == tokenizer.bos()) chunks.back().front() = tokens.front();
  }
  return chunks;
}

double kl_divergence(std::span<const float> reference_logits, std::span<const float> logits) {
  const double total = log_sum_exp(logits);
  const double reference_total = log_sum_exp(reference_logits);
  double divergence = 0;
  for (size_t i = 0; i < logits.size(); ++i) {
    const double expected = reference_logits[i] - reference_total;
    const float chance = std::exp(static_cast<float>(expected));
    if (chance > 0) divergence += chance * (expected - (logits[i] - total));
  }
  return std::max(0.0, divergence);
}

void Evaluation::add(std::span<const Token> tokens, int first) {
  LoneSequence ours(model_);
  std::optional<LoneSequence> theirs;
  if (reference_) theirs.emplace(*reference_);
  const Limits& other = (reference_ ? *reference_ : model_).limits;
  const int max_rows = std::min(model_.limits.rows, other.rows);
  const int max_outputs = std::min(model_.limits.outputs, other.outputs);
  const size_t width = model_.vocabulary;

  const int inputs = static_cast<int>(tokens.size()) - 1;
  for (int begin = 0, end = 0; begin < inputs; begin = end) {
    throw_if_interrupted();
    const int first_output = std::max(begin, first - 1);
    end = std::min({inputs, begin + max_rows, first_output + max_outputs});
    const int outputs = std::max(0, end - first_output);
    const std::span<const Token> chunk = tokens.subspan(begin, end - begin);
    const std::span<const float> logits = ours.append(chunk, outputs);
    const std::span<const float> expected = theirs ? theirs->append(chunk, outputs) : logits;
    for (int i = 0; i < outputs; ++i) {
      score(tokens[first_output + i + 1], logits.subspan(i * width, width),
            expected.subspan(i * width, width));
    }
  }
}

void Evaluation::score(Token token, std::span<const float> logits,
                       std::span<const float> reference_logits) {
  ++scored_;
  loss_ += log_sum_exp(logits) - logits[token];
  if (!reference_) return;

  reference_loss_ += log_sum_exp(reference_logits) - reference_logits[token];
  agreements_ += likeliest(logits) == likeliest(reference_logits);
  divergences_.push_back(kl_divergence(reference_logits, logits));
}

Quality Evaluation::quality() const {
  Quality quality{.tokens = scored_, .perplexity = std::exp(loss_ / scored_)};
  if (!reference_) return quality;
  quality.agreement = {
      .reference_perplexity = std::exp(reference_loss_ / scored_),
      .mean_kl = std::accumulate(divergences_.begin(), divergences_.end(), 0.0) / scored_,
      .p99_kl = quantile(divergences_, 0.99),
      .top1 = static_cast<double>(agreements_) / scored_};
  return quality;
}

}  // namespace hf2q
