#include "engine/scheduler/admission.h"

#include <algorithm>

#include "base/log.h"

namespace hf2q {
namespace {

// A request starts only if every sequence could then grow by this much.
constexpr int kHeadroom = 32;

// Between two steps, fetches stop copying after this long.
constexpr double kMaxFetchSeconds = 0.05;

}  // namespace

Admission::Admission(const Limits& limits, StateManager& state, PrefixReuse& reuse,
                     std::function<void(const Job&)> on_release)
    : limits_(limits), state_(state), reuse_(reuse), on_release_(std::move(on_release)) {
  const StateLayout& layout = state.layout();
  statistics_.state_bytes = layout.bytes(limits.state);
  for (size_t group = layout.groups.size(); group-- > 0;) {
    const Retention& retention = layout.groups[group];
    if (retention.window != kUnbounded) continue;
    statistics_.page_tokens = retention.page_rows() * retention.tokens_per_row;
    statistics_.pages = limits.state.pages[group];
  }
  publish();
}

void Admission::add(Jobs jobs) {
  mark_choices(jobs, running_, waiting_);
  waiting_.splice(waiting_.end(), jobs);
}

Job* Admission::find(RequestId id) {
  for (Jobs* jobs : {&running_, &waiting_}) {
    const auto job = std::ranges::find(*jobs, id, &Job::id);
    if (job != jobs->end()) return &*job;
  }
  return nullptr;
}

bool Admission::update() {
  for (Job& job : running_) job.reply.resume();
  retire(running_);
  admit();
  const bool fetched = advance_fetches();
  const auto prompts = std::ranges::count_if(running_, &Job::is_in_prompt);
  reuse_.offload().persist(
      {.prompts_run = prompts > 0,
       .others_stream = running_.size() > 1 && prompts < std::ssize(running_)});
  return fetched;
}

void Admission::admit() {
  if (waiting_.empty()) return;
  SlotShares slots(running_, waiting_, limits_);
  while (const auto choice = slots.excess()) pause(*choice, slots);
  for (const Jobs::iterator job : slots.turns()) {
    if ((memory_full_ || !slots.has_room_for(*job)) && !slots.giver_to(*job)) break;
    const PrefixCache::Match match = job->paused ? PrefixCache::Match() : reuse_.find(*job);
    if (!job->paused && reuse_.waits_for_prefix(*job, match.length, running_)) continue;
    if (!start_in_turn(*job, match, slots)) break;
    running_.splice(running_.end(), waiting_, job);
    slots.count_start(*job);
  }
  publish();
}

// Takes a slot and memory from groups that have more, if it must.
bool Admission::start_in_turn(Job& job, const PrefixCache::Match& match, SlotShares& slots) {
  for (bool may_fit = !memory_full_;; may_fit = true) {
    if (may_fit && slots.has_room_for(job)) {
      if (start(job, match)) return true;
      memory_full_ = true;
    }
    const auto giver = slots.giver_to(job);
    if (!giver) return false;
    pause(*giver, slots);
  }
}

bool Admission::start(Job& job, const PrefixCache::Match& match) {
  if (job.paused) {
    job.sequence = state_.restore(*job.paused);
  } else {
    job.sequence = match.snapshot ? state_.restore(*match.snapshot, match.length) : state_.create();
  }
  std::vector<StateManager::Growth> growths;
  const auto add_growth = [&](const Job& one) {
    const int more = std::min(kHeadroom, one.tokens.left());
    growths.push_back({.sequence = *one.sequence, .length = one.tokens.length() + more});
  };
  for (const Job& other : running_) add_growth(other);
  add_growth(job);
  if (!running_.empty() && !state_.can_hold(growths, limits_.rows)) {
    release(job);
    return false;
  }

  job.computed = state_.length(*job.sequence);
  if (std::exchange(job.paused, std::nullopt)) return true;
  reuse_.adopt(job, match);
  if (!job.fetch) begin_computing(job);
  return true;
}

// Its state stays out of the prefix cache, since another request has decided where it ends.
void Admission::pause(Jobs::iterator job, SlotShares& slots) {
  job->paused = state_.snapshot(*job->sequence);
  release(*job);
  slots.count_stop(*job);
  waiting_.splice(waiting_.begin(), running_, job);
}

// Says whether any moved on. Only one reads at a time.
bool Admission::advance_fetches() {
  const auto reads = [](const Job& job) { return job.fetch && job.fetch->reading(); };
  const Stopwatch stopwatch;
  bool moved = false;
  for (Job& job : running_) {
    while (job.fetch && job.fetch->advance(std::none_of(running_.begin(), running_.end(), reads))) {
      moved = true;
      if (job.fetch->done()) finish_fetch(job);
      if (stopwatch.seconds() > kMaxFetchSeconds) return true;
    }
  }
  return moved;
}

void Admission::finish_fetch(Job& job) {
  if (const std::optional<SequenceId> longer = job.fetch->restore()) {
    const int held = reuse_.public_length(job, job.computed);
    release(job);
    job.sequence = longer;
    job.computed = state_.length(*longer);
    if (!job.reply.started()) {
      statistics_.fetched_tokens += reuse_.public_length(job, job.computed) - held;
    }
    reuse_.keep_fetched(job);
  }
  job.fetch.reset();
  begin_computing(job);
}

void Admission::begin_computing(Job& job) {
  reuse_.choose_snapshot_points(job);
  if (!job.reply.started()) {
    log::debug(
        "request {} reuses {} of {} tokens; its last boundary in common with a cached prefix is at "
        "{}",
        job.id, job.computed, job.tokens.prompt_length(), std::max(job.computed, job.known));
    job.reply.start(job.computed);
    const int cached = reuse_.public_length(job, job.computed);
    job.reply.report_prefill(cached);
    statistics_.prompt_tokens += job.tokens.prompt_length();
    statistics_.cached_tokens += cached;
  }
}

// Gives up the step's first, unless it would lack room even without them all.
bool Admission::give_up_snapshot_point(std::span<const ScheduledRequest> batch) {
  const auto first = std::find_if(
      batch.begin(), batch.end(),
      [](const ScheduledRequest& scheduled) { return !scheduled.snapshot_points.empty(); });
  if (first == batch.end()) return false;
  std::vector<ScheduledRequest> without(batch.begin(), batch.end());
  for (ScheduledRequest& scheduled : without) scheduled.snapshot_points.clear();
  if (!plan_batch(state_, without)) return false;
  first->job->snapshot_points.erase(first->snapshot_points.front());
  return true;
}

void Admission::make_room(std::span<const ScheduledRequest> batch) {
  if (reuse_.offload().evict()) return;
  if (give_up_snapshot_point(batch)) return;
  for (auto job = running_.rbegin(); job != running_.rend(); ++job) {
    if (!job->draft.empty()) return job->draft.pop_back();
  }
  ++statistics_.preemptions;
  for (auto job = waiting_.rbegin(); job != waiting_.rend(); ++job) {
    if (job->paused) return job->paused.reset();
  }
  HF2Q_CHECK(running_.size() > 1);
  const auto last = SlotShares(running_, waiting_, limits_).last_in_line();
  log::debug("request {} gives up {} tokens of state for now", last->id, last->computed);
  release(*last);
  last->reply.unpark();
  waiting_.splice(waiting_.begin(), running_, last);
  memory_full_ = true;
}

void Admission::advance(Job& job, int tokens, std::vector<Snapshot> snapshots) {
  const bool in_prompt = job.is_in_prompt();
  job.computed += tokens;
  if (in_prompt) {
    const int prefilled = reuse_.public_length(job, job.computed);
    statistics_.prefilled_tokens += prefilled - reuse_.public_length(job, job.computed - tokens);
    job.reply.report_prefill(prefilled);
  }
  reuse_.keep_step(job, in_prompt, std::move(snapshots));
}

void Admission::release(Job& job) {
  on_release_(job);
  state_.release(*job.sequence);
  job.sequence.reset();
  job.fetch.reset();
  job.computed = 0;
  job.in_flight = {};
}

void Admission::retire() {
  retire(running_);
  retire(waiting_);
}

void Admission::end_all(FinishReason reason, const std::string& error) {
  reuse_.disable();  // the state may be poisoned
  running_.splice(running_.end(), waiting_);
  for (Job& job : running_) job.reply.end(reason, error);
  retire(running_);
}

// A listener hears of its end only once the statistics show it.
void Admission::retire(Jobs& jobs) {
  Jobs ended;
  for (auto next = jobs.begin(); next != jobs.end();) {
    const auto job = next++;
    if (!job->reply.ending()) continue;
    if (job->sequence) {
      reuse_.keep_end(*job);
      release(*job);
    }
    job->paused.reset();
    ended.splice(ended.end(), jobs, job);
  }
  if (ended.empty()) return;
  if (&jobs == &running_) {
    for (const Job& job : ended) end_turn(job, waiting_);
  }
  memory_full_ = false;
  publish();
  for (Job& job : ended) job.reply.report_end();
}

void Admission::publish() {
  statistics_.waiting = static_cast<int>(waiting_.size());
  statistics_.running = static_cast<int>(running_.size());
  statistics_.state_bytes_used = state_.layout().bytes(state_.used());
  statistics_.cached_prefixes = reuse_.entries();
  double tokens = 0;
  for (const Job& job : running_) {
    tokens += job.is_in_prompt() ? reuse_.public_length(job, job.computed) : job.computed;
  }
  const double room = static_cast<double>(statistics_.pages) * statistics_.page_tokens;
  statistics_.state_usage = room > 0 ? std::min(1.0, tokens / room)
                                     : static_cast<double>(running_.size()) / limits_.chunks;
  const std::lock_guard lock(published_mutex_);
  published_ = statistics_;
}

EngineStatistics Admission::statistics() const {
  const std::lock_guard lock(published_mutex_);
  return published_;
}

}  // namespace hf2q
