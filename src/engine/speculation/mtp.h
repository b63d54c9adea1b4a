// Drafts from a model's own multi-token-prediction head.
//
// The head is a second program, with attention of its own. Its row for a token is made of that
// token and the trunk's last state for the token before, or zeros for the first. It follows
// every step of the trunk and uses the trunk's page numbers, and the last state of a sequence is
// kept beside its recurrent slot. So whatever shares, rolls back or stores a sequence does the same
// for the head.
#pragma once

#include "engine/speculation/drafter.h"
#include "loader/compiled_model.h"

namespace hf2q {

// Whether the head has a group of the trunk's pages and a slot to follow. All below need that.
bool can_follow(const Graph& trunk, const Graph& head);

// The state of both, as the scheduler counts it.
StateLayout joint_layout(const Graph& trunk, const Graph& head);

// What the head needs if the trunk has `limits`.
Limits mtp_limits(const Graph& trunk, const Graph& head, Limits limits);

// The stored size of the matrices that both use: the embedding and the output.
uint64_t shared_matrix_bytes(const Graph& trunk, const Graph& head);

// `model` was compiled from `trunk`, and `program` from `head`. From now on the model runs both. It
// must outlive the drafter's use.
std::unique_ptr<Drafter> attach_mtp_head(CompiledModel& model, const Graph& trunk,
                                         const Graph& head, std::unique_ptr<Program> program);

}  // namespace hf2q
