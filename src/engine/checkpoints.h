// Where the prefix cache takes snapshots of a sequence, besides where the sequence ends.
//
// Windows and recurrent state resume only at a snapshot, so one must be taken wherever a later
// request may part from this one. Each ends a chunk, and holds a window or a slot.
#pragma once

#include <set>

#include "engine/reply_builder.h"
#include "state/prefix_cache.h"

namespace hf2q {

// Fewer tokens than this are quicker to compute again than to stop or wait for.
constexpr int kLeastWorthSharing = 16;

// Whether a snapshot can be restored at any shorter length.
bool rewinds_freely(const StateLayout& layout);

// For a model whose snapshots cannot, and a reply that resumes from `match`.
std::set<int> choose_checkpoints(const ReplyBuilder& reply, const PrefixCache::Match& match);

}  // namespace hf2q
