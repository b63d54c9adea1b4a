// Decides how many tokens to draft for each job.
//
// When adaptive, it drafts a token only if the chance that it is kept exceeds its price: the time
// that one more drafted token adds to a step, over the time that a token takes without drafts. Both
// are measured as the engine runs, for each size of batch.
//
// Finding those chances out takes trials, which may spend what drafts have gained and 0.5% of all
// decoding. A job's first draft may cost far more than its price, since a draft model then reads
// the whole prompt. Such starts have a credit of their own, so that their debt stops no job that
// has paid.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <span>

#include "engine/scheduler/batch.h"
#include "engine/speculation/drafter.h"

namespace hf2q {

// Over all jobs of one step.
constexpr int kMaxDraftedTokens = 32;

class Speculation {
 public:
  // A token and its draft come to at most `max_invariant_tokens`, which is the back end's.
  Speculation(std::unique_ptr<Drafter> drafter, bool adaptive,
              int max_invariant_tokens = kUnbounded)
      : drafter_(std::move(drafter)),
        adaptive_(adaptive),
        reach_(std::min(drafter_->reach(), max_invariant_tokens - 1)) {}

  // Plans a step that will not run, or gives nothing if there is no room for it.
  using Reserve = std::function<std::optional<Plan>(const Batch&)>;

  // Gives drafts to the jobs that decode, within what `limits` leave. No step may be in flight.
  void draft(Jobs& running, const Limits& limits, const Reserve& reserve);

  // Whether `draft` might give any, once the step in flight has completed.
  bool may_draft(Jobs& running, const Limits& limits);

  // Learns from a step that took `seconds`, drafting included.
  void observe(std::span<const ScheduledRequest> batch, std::span<const int> kept, double seconds);

 private:
  struct Costs {
    double plain_seconds = 0;  // of a step without drafts; 0 until there has been one
    double price = 0.3;
    int steps_since_plain = 0;
  };

  // A row for each job's last token, and one for each token that is worth drafting.
  Batch choose_lengths(Jobs& running, const Limits& limits);
  Costs& costs(size_t decodes);
  void learn_costs(size_t decodes, int drafted, bool starts, double seconds);
  int worthwhile(double acceptance, const Costs& costs) const;

  std::unique_ptr<Drafter> drafter_;
  bool adaptive_;
  int reach_;
  std::array<Costs, 12> costs_;  // by the bit width of the number of decodes
  double trial_credit_ = 3;      // in times of a plain token
  double start_credit_ = 3;
  bool follows_prompt_ = false;  // so the step may finish a drafter's work on it, and is not timed
  bool drafter_reads_ = false;   // before the next step, whose time then counts as a start's
};

}  // namespace hf2q
