// Where the prefix cache takes snapshots of a sequence, besides where the sequence ends.
//
// Windows and recurrent state resume only at a snapshot, so one must be taken wherever a later
// request may part from this one. Each holds a window or a slot.
#pragma once

#include <set>

#include "engine/reply_builder.h"

namespace hf2q {

// Fewer tokens than this are quicker to compute again than to stop or wait for.
constexpr int kLeastWorthSharing = 16;

// For a model that does not rewind freely, and a reply that resumes after `computed` tokens. Other
// prompts have shared its first `known`.
std::set<int> choose_checkpoints(const ReplyBuilder& reply, int computed, int known);

}  // namespace hf2q
