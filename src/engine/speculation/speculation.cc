#include "engine/speculation/speculation.h"

#include <algorithm>
#include <bit>

namespace hf2q {
namespace {

// Steps slow down as sequences grow, so the plain time is taken afresh this often.
constexpr int kStepsBetweenPlain = 32;

// While nothing is drafted, nothing is learnt. Estimates then drift towards hope at this rate,
// which leads to a new trial now and then.
constexpr double kDrift = 0.004;

// A draft may cost at most the time of this many plain tokens, since the estimates can be wrong.
constexpr double kMaxStake = 2;

// A drafted token takes a recurrent slot. With a small budget, a long draft would otherwise evict
// every cached prefix.
constexpr int kSlotsPerDraftedToken = 3;

constexpr double kTrialShare = 0.005;
constexpr double kMaxCredit = 32;

void blend(double& estimate, double sample, double weight) {
  estimate += weight * (sample - estimate);
}

}  // namespace

Speculation::Costs& Speculation::costs(size_t decodes) {
  return costs_[std::min<size_t>(std::bit_width(decodes), costs_.size() - 1)];
}

int Speculation::worthwhile(double acceptance, const Costs& costs) const {
  if (!adaptive_) return reach_;
  if (trial_credit_ <= 0 || costs.plain_seconds == 0 ||
      costs.steps_since_plain >= kStepsBetweenPlain)
    return 0;
  const int maximum = std::min(reach_, static_cast<int>(kMaxStake / costs.price));
  int count = 0;
  for (double chance = acceptance; chance > costs.price && count < maximum; chance *= acceptance) {
    ++count;
  }
  return count;
}

Batch Speculation::choose_lengths(Jobs& running, const Limits& limits) {
  std::vector<Job*> decoding;
  for (Job& job : running) {
    if (job.decodes()) {
      decoding.push_back(&job);
    } else if (!job.tokens.images().empty()) {
      return {};  // an image that cannot be cut may need every row that the decodes leave
    }
  }
  int room = std::min(kMaxDraftedTokens, limits.outputs - static_cast<int>(running.size()));
  if (limits.state.slots > 0) room = std::min(room, limits.state.slots / kSlotsPerDraftedToken);
  if (decoding.empty() || room <= 0) return {};
  const int fair_share = std::max(1, room / static_cast<int>(decoding.size()));
  const bool will_be_timed = decoding.size() == running.size() && !follows_prompt_;
  const bool may_start = !adaptive_ || (will_be_timed && start_credit_ > 0);

  Batch batch;
  for (Job* job : decoding) {
    const int maximum = std::min({worthwhile(job->acceptance, costs(decoding.size())), fair_share,
                                  room, job->tokens.left() - 1});
    if (maximum <= 0 || !(job->has_drafted || job->drafter_has_begun || may_start)) continue;
    room -= maximum;
    batch.push_back({.job = job,
                     .tokens = std::vector<Token>(1 + maximum, job->tokens.all().back()),
                     .drafted = maximum});
  }
  return batch;
}

bool Speculation::may_draft(Jobs& running, const Limits& limits) {
  return std::ranges::any_of(choose_lengths(running, limits), [&](const ScheduledRequest& one) {
    return !one.job->in_flight.next || drafter_->may_propose(one.job->tokens.all());
  });
}

void Speculation::draft(Jobs& running, const Limits& limits, const Reserve& reserve) {
  drafter_reads_ = false;
  Batch batch = choose_lengths(running, limits);
  std::optional<Plan> room;
  while (drafter_->needs_room() && !batch.empty() && !(room = reserve(batch))) {
    batch.back().tokens.pop_back();
    if (--batch.back().drafted == 0) batch.pop_back();
  }
  if (batch.empty()) return;

  std::vector<DraftRequest> requests;
  for (const ScheduledRequest& one : batch) {
    const Job& job = *one.job;
    requests.push_back({job.tokens.all(), &job.reply.sampling(), one.drafted, job.id,
                        job.tokens.prompt_length(), job.cache_salt});
  }
  std::vector<std::vector<Token>> drafts =
      drafter_->propose(requests, room ? std::move(room->step) : Step());
  drafter_reads_ = drafter_->is_behind();
  for (size_t i = 0; i < batch.size(); ++i) {
    batch[i].job->draft = std::move(drafts[i]);
    batch[i].job->drafter_has_begun |= drafter_reads_;
  }
}

void Speculation::observe(std::span<const ScheduledRequest> batch, std::span<const int> kept,
                          double seconds) {
  int drafted = 0;
  int hits = 0;
  size_t decodes = 0;
  bool starts = std::exchange(drafter_reads_, false);
  for (size_t i = 0; i < batch.size(); ++i) {
    const ScheduledRequest& scheduled = batch[i];
    drafted += scheduled.drafted;
    decodes += std::ssize(scheduled.tokens) == scheduled.drafted + 1;
    if (scheduled.job == nullptr) continue;
    double& acceptance = scheduled.job->acceptance;
    if (scheduled.drafted == 0) {
      if (acceptance < kHopedAcceptance) blend(acceptance, kHopedAcceptance, kDrift);
      continue;
    }
    starts |= !std::exchange(scheduled.job->has_drafted, true);
    const int accepted = kept[i] - 1;
    hits += accepted;
    for (int hit = 0; hit < accepted; ++hit) blend(acceptance, 1, 0.1);
    if (accepted < scheduled.drafted) blend(acceptance, 0, 0.15);
  }
  const double gain = hits - costs(decodes).price * drafted;
  const double allowance = kTrialShare * static_cast<double>(decodes);
  trial_credit_ = std::min(trial_credit_ + allowance + gain, kMaxCredit);
  start_credit_ = std::min(start_credit_ + allowance + std::max(gain, 0.0), kMaxCredit);

  const bool has_prompt = decodes < batch.size();
  if (!std::exchange(follows_prompt_, has_prompt) && !has_prompt) {
    learn_costs(decodes, drafted, starts, seconds);
  }
}

void Speculation::learn_costs(size_t decodes, int drafted, bool starts, double seconds) {
  Costs& known = costs(decodes);
  if (drafted == 0 && !starts) {
    blend(known.plain_seconds, seconds, known.plain_seconds == 0 ? 1 : 0.3);
    if (known.price > Costs().price) blend(known.price, Costs().price, kDrift / 2);
    known.steps_since_plain = 0;
    return;
  }
  if (known.plain_seconds == 0) return;
  ++known.steps_since_plain;
  const double extra = (seconds / known.plain_seconds - 1) * static_cast<double>(decodes);
  if (starts) {
    start_credit_ -= extra - known.price * drafted;
  } else {
    blend(known.price, std::clamp(extra / drafted, 0.02, 2.0), 0.2);
  }
}

}  // namespace hf2q
