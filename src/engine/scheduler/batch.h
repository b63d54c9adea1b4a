// Which tokens of which jobs go into a step.
#pragma once

#include <span>
#include <vector>

#include "engine/scheduler/job.h"

namespace hf2q {

// One job's part of a step.
struct ScheduledRequest {
  Job* job = nullptr;                // null once the job has given up its sequence
  std::vector<Token> tokens;         // its draft comes last
  int drafted = 0;                   // how many of them that is
  int outputs = 0;                   // for the last of those tokens
  std::vector<int> snapshot_points;  // those of the job's that it reaches

  std::span<const Token> draft() const { return std::span(tokens).last(drafted); }
};

using Batch = std::vector<ScheduledRequest>;

// Spends a step's rows and outputs on decodes first. Half of what prompts then get goes to the
// oldest, and the rest to the groups that have least left to read. No chunk ends within a
// bidirectional image, and no sequence grows past `stop_at`.
Batch schedule_batch(Jobs& running, const Limits& limits, int stop_at);

// False if there were none.
bool drop_drafts(std::span<ScheduledRequest> batch);

// The batch's step, with its outputs, or nothing if the state lacks the room. Chunk i is request i.
std::optional<Plan> plan_batch(StateManager& state, std::span<const ScheduledRequest> batch,
                               const Plan* follows = nullptr);

}  // namespace hf2q
