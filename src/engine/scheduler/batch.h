// Which tokens of which jobs go into a step, and what becomes of its outputs.
#pragma once

#include <span>
#include <vector>

#include "base/thread_pool.h"
#include "engine/scheduler/job.h"

namespace hf2q {

// One job's part of a step.
struct ScheduledRequest {
  Job* job = nullptr;
  std::vector<Token> tokens;         // its draft comes last
  int outputs = 0;                   // for the last of those tokens
  std::vector<int> snapshot_points;  // those of the job's that it reaches

  int drafted() const { return static_cast<int>(job->draft.size()); }
};

// Spends a step's rows and outputs on decodes first. Half of what prompts then get goes to the
// oldest, and the rest to the groups that have least left to read. No chunk ends within a
// bidirectional image, and no sequence grows past `stop_at`.
std::vector<ScheduledRequest> schedule_batch(Jobs& running, const Limits& limits, int stop_at);

// Takes the drafts from the shares and their jobs. False if there were none.
bool drop_drafts(std::span<ScheduledRequest> batch);

// Fills in the outputs of the step that was planned for `batch`.
void request_outputs(std::span<const ScheduledRequest> batch, Step& step);

// Chooses each reply's first token on all of `threads`, where the host has to. That takes a pass
// over the vocabulary, which in a large batch comes to more than the step.
void choose_ahead(std::span<const ScheduledRequest> batch, StepOutputs& outputs,
                  Clock::time_point mask_deadline, ThreadPool& threads);

// Gives each reply its outputs, and returns how many tokens of each share to keep.
//
// This is the one verifier of drafts. Every token is chosen just as it would be with no draft, and
// a draft only decides whether the next output is of use. So speculation never changes a reply.
std::vector<int> deliver_outputs(std::span<const ScheduledRequest> batch, StepOutputs& outputs,
                                 Clock::time_point mask_deadline);

}  // namespace hf2q
