#include "engine/scheduler/prefix_reuse.h"

#include <algorithm>

#include "state/paging.h"

namespace hf2q {
namespace {

// Fewer tokens than this are quicker to compute again than to stop or wait for.
constexpr int kMinWorthSharing = 16;

// An edit in the middle of a long prompt redoes at most this much before it.
constexpr int kSnapshotPointInterval = 4096;

// Where the prompt that a client sent ends.
int prompt_end(const Job& job) { return job.private_from.value_or(job.tokens.prompt_length()); }

CacheScope shared_scope(const Job& job) {
  return {.salt = job.cache_salt, .adapter = job.adapter.identity};
}
CacheScope private_scope(const Job& job) { return {.owner = job.id}; }

}  // namespace

PrefixReuse::PrefixReuse(bool enabled, Boundaries boundaries, KvOffloadOptions offload,
                         const StateMemory& memory, StateManager& state, std::function<void()> wake)
    : enabled_(enabled),
      rewinds_freely_(rewinds_freely(state.layout())),
      state_(state),
      cache_(std::move(boundaries)),
      offload_(std::move(offload), memory, state, cache_, std::move(wake)) {}

PrefixCache::Match PrefixReuse::find(const Job& job) {
  const auto find_in = [&](const CacheScope& scope) {
    return cache_.find(scope, job.tokens.key(), job.reply.next_output());
  };
  const PrefixCache::Match own = find_in(private_scope(job));
  return own.snapshot != nullptr ? own : find_in(shared_scope(job));
}

bool PrefixReuse::waits_for_prefix(const Job& job, int cached, Jobs& running) const {
  if (!enabled_) return false;
  for (Job& leader : running) {
    if (!leader.is_in_prompt() || leader.cache_salt != job.cache_salt ||
        leader.adapter.number != job.adapter.number)
      continue;
    const int common =
        common_prefix(leader.tokens.key().first(prompt_end(leader)), job.tokens.key());
    const int shared = std::min(last_boundary(leader, common), job.reply.next_output());
    if (shared <= leader.computed || shared < cached + kMinWorthSharing) continue;
    // A step that has been launched can take no more snapshots.
    const bool is_too_late =
        shared <= leader.launched() && !leader.snapshot_points.contains(shared);
    if (is_too_late && !rewinds_freely_) continue;
    if (!is_too_late) leader.snapshot_points.insert(shared);
    return true;
  }
  return false;
}

void PrefixReuse::adopt(Job& job, const PrefixCache::Match& match) {
  // An entry that ends between this job's boundaries may be a guess at its prompt, and would show
  // that it was right by outliving the others.
  if (match.boundary > prompt_end(job) ? job.private_from.has_value()
                                       : last_boundary(job, match.boundary) == match.boundary) {
    cache_.use(match);
  }
  job.known = match.seen;
  job.fetch = offload_.fetch({shared_scope(job), job.tokens.key(), job.reply.next_output()},
                             state_.snapshot(*job.sequence));
}

// Windows and recurrent state resume only at a snapshot, so one must be taken wherever a later
// request may part from this one. Full attention needs one only to mark the end of a message that
// has no closing token.
void PrefixReuse::choose_snapshot_points(Job& job) const {
  if (!enabled_) return;
  job.snapshot_points.erase(job.snapshot_points.begin(),
                            job.snapshot_points.upper_bound(job.computed));
  std::set<int> wanted(job.likely_prefixes.begin(), job.likely_prefixes.end());
  if (!rewinds_freely_) {
    wanted.insert(job.known);  // two requests have parted after this, so a third may
    for (int length = kSnapshotPointInterval; length < job.tokens.length();
         length += kSnapshotPointInterval) {
      wanted.insert(length);
    }
    wanted.insert(job.tokens.prompt_length() -
                  1);  // the same prompt again must compute its last token
  }

  int last = job.computed;
  for (const int length : wanted) {
    if (length >= job.tokens.length()) break;
    if (rewinds_freely_) last = std::max(last, cache_.boundaries().last(job.tokens.key(), length));
    if (length < last + kMinWorthSharing) continue;
    job.snapshot_points.insert(length);
    last = length;
  }
  if (job.private_from > job.computed) job.snapshot_points.insert(*job.private_from);
}

// It is saved again only to mark its records as used. With a longer guard it would be a new record.
void PrefixReuse::keep_fetched(const Job& job) {
  const bool is_as_stored = next_boundary(job, job.computed) <= job.computed + 1;
  keep(job, state_.snapshot(*job.sequence), rewinds_freely_ || !is_as_stored);
}

void PrefixReuse::keep_step(Job& job, bool had_prompt, std::vector<Snapshot> snapshots) {
  for (Snapshot& snapshot : snapshots) {
    job.snapshot_points.erase(snapshot.length());
    keep(job, std::move(snapshot), false);
  }
  // A snapshot that can be rewound replaces the last one, so each chunk of a prompt may leave one.
  if (enabled_ && rewinds_freely_ && had_prompt) {
    keep(job, state_.snapshot(*job.sequence), job.is_in_prompt());
  }
}

void PrefixReuse::keep_end(const Job& job) {
  if (enabled_) keep(job, state_.snapshot(*job.sequence), false);
}

// `length` lies in the prompt.
int PrefixReuse::public_length(const Job& job, int length) const {
  const int prompt = job.tokens.prompt_length();
  return length >= prompt ? prompt : last_boundary(job, length);
}

int PrefixReuse::last_boundary(const Job& job, int length) const {
  if (length == prompt_end(job)) return length;
  int last = cache_.boundaries().last(job.tokens.key(), length);
  for (const int end : job.likely_prefixes) {
    if (end <= length) last = std::max(last, end);
  }
  return last;
}

// Nothing, if the reply has yet to reach it.
std::optional<int> PrefixReuse::next_boundary(const Job& job, int length) const {
  const std::span<const Token> key = job.tokens.key();
  int next = cache_.boundaries().next(key, length);
  if (length > prompt_end(job)) {
    // A reply's last token is never computed.
    if (job.reply.ending() && length >= job.tokens.length() - 1) return length;
    return cache_.boundaries().is_at(key, next) ? std::optional(next) : std::nullopt;
  }
  for (const int end : job.likely_prefixes) {
    if (end >= length) next = std::min(next, end);
  }
  return std::min(next, prompt_end(job));
}

void PrefixReuse::keep(const Job& job, Snapshot snapshot, bool passing) {
  if (!enabled_ || job.reply.ending() == FinishReason::kFailed) return;
  const int length = snapshot.length();
  if (job.private_from && length > *job.private_from) {
    cache_.insert(private_scope(job), job.tokens.key().first(length), std::move(snapshot));
  } else if (const std::optional<int> end = next_boundary(job, length)) {
    cache_.insert(shared_scope(job), job.tokens.key().first(*end), std::move(snapshot), passing);
  }
}

}  // namespace hf2q
