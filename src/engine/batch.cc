#include "engine/batch.h"

#include <algorithm>

#include "engine/prompt_images.h"

namespace hf2q {
namespace {

class BatchBuilder {
 public:
  BatchBuilder(const Limits& limits, int stop_at)
      : stop_at_(stop_at), rows_(limits.rows), free_rows_(limits.rows), outputs_(limits.outputs) {}

  int rows_left() const { return rows_; }
  bool empty() const { return shares_.empty(); }
  void limit_rows(int rows) { rows_ = std::min(rows_, rows); }

  // Adds as much of the job as there is room for.
  void add(Job& job) {
    const int next_output = job.reply.next_output();
    int end =
        std::min({job.reply.length(), job.computed + rows_, next_output + outputs_, stop_at_});
    if (end > job.computed) end = chunk_end(job.reply.images(), end, job.computed + free_rows_);
    if (end <= job.computed) return;

    const auto tokens = job.reply.tokens().subspan(job.computed, end - job.computed);
    Share share{.job = &job,
                .tokens = {tokens.begin(), tokens.end()},
                .checkpoints = {job.checkpoints.begin(), job.checkpoints.upper_bound(end)}};
    share.tokens.insert(share.tokens.end(), job.draft.begin(), job.draft.end());
    share.outputs = std::max(0, end - next_output) + share.drafted();
    rows_ -= static_cast<int>(share.tokens.size());
    free_rows_ -= static_cast<int>(share.tokens.size());
    outputs_ -= share.outputs;
    shares_.push_back(std::move(share));
  }

  std::vector<Share> finish() { return std::move(shares_); }

 private:
  int stop_at_;
  int rows_;       // that are still to be spent
  int free_rows_;  // that the step could hold, for an image that cannot be cut
  int outputs_;
  std::vector<Share> shares_;
};

// Returns how many of the share's drafted tokens were right.
int deliver(const Share& share, StepOutputs& outputs, int first_output,
            Clock::time_point mask_deadline) {
  ReplyBuilder& reply = share.job->reply;
  int accepted = 0;
  for (int i = 0; i < share.outputs; ++i) {
    reply.take(outputs, first_output + i, mask_deadline);
    if (reply.ending() || reply.parked()) break;
    if (i >= share.drafted()) continue;
    if (reply.tokens().back() != share.job->draft[i]) break;
    ++accepted;
  }
  return accepted;
}

}  // namespace

std::vector<Share> share_step(Jobs& running, const Limits& limits, int stop_at) {
  BatchBuilder batch(limits, stop_at);
  std::vector<Job*> prefills;
  for (Job& job : running) {
    if (job.fetch) continue;
    if (job.decodes()) {
      batch.add(job);
    } else if (job.tokens_to_compute() > 0) {
      prefills.push_back(&job);
    }
  }
  // Replies that are under way would stutter behind whole steps of prompt.
  if (!batch.empty()) batch.limit_rows(std::max(1, limits.rows / 4));

  // Short prompts may overtake long ones, but take at most half of the rows from them.
  const int kept_back = batch.rows_left() / 2;
  std::vector<Job*> longer;
  for (Job* job : prefills) {
    if (job->tokens_to_compute() <= batch.rows_left() - kept_back) {
      batch.add(*job);
    } else {
      longer.push_back(job);
    }
  }
  for (Job* job : longer) batch.add(*job);
  return batch.finish();
}

void request_outputs(std::span<const Share> shares, Step& step) {
  for (size_t i = 0; i < shares.size(); ++i) {
    const Share& share = shares[i];
    const int end = step.chunks[i].first_row + step.chunks[i].length;
    for (int row = end - share.outputs; row < end; ++row) {
      step.output_rows.push_back(row);
      step.draws.push_back(share.job->reply.draw(step.index(row)));
    }
    step.keep_logits |= share.outputs > 0 && share.job->reply.wants_logits();
  }
}

void choose_ahead(std::span<const Share> shares, StepOutputs& outputs,
                  Clock::time_point mask_deadline, ThreadPool& threads) {
  std::vector<std::pair<ReplyBuilder*, std::span<const float>>> choices;
  int output = 0;
  for (const Share& share : shares) {
    if (share.outputs > 0 && share.job->reply.chooses_on_host() &&
        outputs.drawn(output) != kNoToken) {
      choices.emplace_back(&share.job->reply, outputs.logits(output));
    }
    output += share.outputs;
  }
  if (choices.size() < 2) return;
  threads.for_each(std::ssize(choices), [&](int64_t i, int /*worker*/) {
    choices[i].first->choose_ahead(choices[i].second, mask_deadline);
  });
}

std::vector<int> deliver_outputs(std::span<const Share> shares, StepOutputs& outputs,
                                 Clock::time_point mask_deadline) {
  std::vector<int> kept;
  int first_output = 0;
  for (const Share& share : shares) {
    const int accepted = deliver(share, outputs, first_output, mask_deadline);
    kept.push_back(static_cast<int>(share.tokens.size()) - share.drafted() + accepted);
    first_output += share.outputs;
  }
  return kept;
}

}  // namespace hf2q
