#include "engine/scheduler/batch.h"

#include <algorithm>
#include <map>

#include "engine/vision/prompt_images.h"

namespace hf2q {
namespace {

struct Budget {
  int rows = 0;
  int outputs = 0;
};

class BatchBuilder {
 public:
  BatchBuilder(const Limits& limits, int stop_at)
      : stop_at_(stop_at), free_{limits.rows, limits.outputs} {}

  Budget free() const { return free_; }
  bool empty() const { return batch_.empty(); }

  // Adds as much more of the job as `budget` allows, and takes that from it. An image that cannot
  // be cut may overdraw it.
  void add(Job& job, Budget& budget) {
    auto scheduled =
        job.decodes() ? batch_.end() : std::ranges::find(batch_, &job, &ScheduledRequest::job);
    const int from = job.launched() +
                     (scheduled == batch_.end() ? 0 : static_cast<int>(scheduled->tokens.size()));
    const int first_output = std::max(from, job.next_output());
    int end = std::min({job.expected_length(), from + std::min(budget.rows, free_.rows),
                        first_output + budget.outputs, stop_at_});
    if (end > from) end = chunk_end(job.tokens.images(), end, from + free_.rows);
    if (end <= from) return;

    if (scheduled == batch_.end()) scheduled = batch_.insert(scheduled, {.job = &job});
    const auto tokens = job.in_flight.next ? std::span<const Token>(&*job.in_flight.next, 1)
                                           : job.tokens.all().subspan(from, end - from);
    scheduled->tokens.insert(scheduled->tokens.end(), tokens.begin(), tokens.end());
    scheduled->tokens.insert(scheduled->tokens.end(), job.draft.begin(), job.draft.end());
    scheduled->drafted = static_cast<int>(job.draft.size());
    scheduled->snapshot_points.assign(job.snapshot_points.upper_bound(job.launched()),
                                      job.snapshot_points.upper_bound(end));
    const int outputs = std::max(0, end - first_output) + scheduled->drafted;
    scheduled->outputs += outputs;
    for (Budget* each : {&budget, &free_}) {
      each->rows -= end - from + scheduled->drafted;
      each->outputs -= outputs;
    }
  }

  Batch finish() { return std::move(batch_); }

 private:
  int stop_at_;
  Budget free_;  // what the step could still hold
  Batch batch_;
};

// By what their groups have left to read, so that many short prompts count as one long one.
void sort_shortest_first(std::vector<Job*>& prefills) {
  std::map<RequestId, int64_t> left;
  for (const Job* job : prefills) left[job->group()] += job->tokens_to_compute();
  std::stable_sort(prefills.begin(), prefills.end(),
                   [&](const Job* a, const Job* b) { return left[a->group()] < left[b->group()]; });
}

}  // namespace

Batch schedule_batch(Jobs& running, const Limits& limits, int stop_at) {
  BatchBuilder builder(limits, stop_at);
  Budget for_decodes = builder.free();
  std::vector<Job*> prefills;
  for (Job& job : running) {
    if (job.fetch) continue;
    if (job.decodes()) {
      builder.add(job, for_decodes);
    } else if (job.tokens_to_compute() > 0) {
      prefills.push_back(&job);
    }
  }
  auto [rows, outputs] = builder.free();
  // Replies that are under way would stutter behind whole steps of prompt, or of its scores.
  if (!builder.empty()) {
    rows = std::min(rows, std::max(1, limits.rows / 4));
    outputs = std::min(outputs, std::max(1, limits.outputs / 4));
  }

  Budget for_oldest{rows - rows / 2, outputs - outputs / 2};
  for (Job* job : prefills) builder.add(*job, for_oldest);
  Budget for_shortest{rows / 2 + std::max(0, for_oldest.rows), outputs / 2 + for_oldest.outputs};
  sort_shortest_first(prefills);
  for (Job* job : prefills) builder.add(*job, for_shortest);
  return builder.finish();
}

bool drop_drafts(std::span<ScheduledRequest> batch) {
  bool dropped = false;
  for (ScheduledRequest& scheduled : batch) {
    dropped |= scheduled.drafted > 0;
    scheduled.tokens.resize(scheduled.tokens.size() - scheduled.drafted);
    scheduled.outputs -= scheduled.drafted;
    scheduled.drafted = 0;
  }
  return dropped;
}

std::optional<Plan> plan_batch(StateManager& state, std::span<const ScheduledRequest> batch,
                               const Plan* follows) {
  std::vector<Append> appends;
  appends.reserve(batch.size());
  for (const ScheduledRequest& scheduled : batch) {
    appends.push_back({.sequence = *scheduled.job->sequence,
                       .past = scheduled.job->launched(),
                       .tokens = scheduled.tokens,
                       .tentative = scheduled.drafted,
                       .snapshot_points = scheduled.snapshot_points});
  }
  std::optional<Plan> plan = state.plan(appends, follows);
  for (size_t i = 0; plan && i < batch.size(); ++i) {
    const int end = plan->step.chunks[i].first_row + plan->step.chunks[i].length;
    for (int row = end - batch[i].outputs; row < end; ++row) plan->step.output_rows.push_back(row);
    plan->step.adapters.push_back(batch[i].job->adapter.number);
  }
  return plan;
}

}  // namespace hf2q
