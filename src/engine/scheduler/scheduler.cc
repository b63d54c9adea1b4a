#include "engine/scheduler/scheduler.h"

#include <algorithm>

#include "base/log.h"

namespace hf2q {
namespace {

// A request starts only if every sequence could then grow by this much.
constexpr int kHeadroom = 32;

// Between two steps, fetches stop copying after this long.
constexpr double kMaxFetchSeconds = 0.05;

// How long a step that took this long waits for late masks. Their requests then sit out.
Clock::duration mask_patience(Clock::duration step) {
  return std::min<Clock::duration>(step / 4, std::chrono::milliseconds(2));
}

}  // namespace

Scheduler::Scheduler(CompiledModel& model, SchedulerOptions options, std::function<void()> wake)
    : model_(model),
      options_(std::move(options)),
      mask_workers_(wake),
      sampling_threads_(std::min(options_.sampling_threads, model.limits.chunks)),
      state_(model.state, model.limits.state, model.limits.context),
      reuse_(options_.prefix_cache, Boundaries(options_.closing_tokens),
             std::move(options_.offload), *model.program, state_, std::move(wake)) {
  statistics_.state_bytes = model.state.bytes(model.limits.state);
  for (size_t group = model.state.groups.size(); group-- > 0;) {
    const Retention& retention = model.state.groups[group];
    if (retention.window != kUnbounded) continue;
    statistics_.page_tokens = retention.page_rows() * retention.tokens_per_row;
    statistics_.pages = model.limits.state.pages[group];
  }
  publish_statistics();
}

Jobs Scheduler::make_job(RequestId id, GenerationRequest request, GenerationListener listener) {
  listener.on_token = [this, on_token = std::move(listener.on_token)](ScoredToken token) {
    ++statistics_.generated_tokens;
    if (on_token) on_token(std::move(token));
  };
  Jobs jobs;
  jobs.push_back(
      {.id = id,
       .reply = ReplyBuilder(std::move(request), std::move(listener), model_, mask_workers_)});
  return jobs;
}

void Scheduler::add(Jobs jobs) {
  mark_choices(jobs, running_, waiting_);
  waiting_.splice(waiting_.end(), jobs);
}

void Scheduler::cancel(RequestId id) {
  for (Jobs* jobs : {&running_, &waiting_}) {
    for (Job& job : *jobs) {
      if (job.id != id) continue;
      job.reply.end(FinishReason::kCancelled);
      return retire(*jobs);
    }
  }
}

void Scheduler::end_all(FinishReason reason, const std::string& error) {
  reuse_.disable();  // the state may be poisoned
  running_.splice(running_.end(), waiting_);
  for (Job& job : running_) job.reply.end(reason, error);
  retire(running_);
}

bool Scheduler::step(int stop_at) {
  for (Job& job : running_) job.reply.resume();
  retire(running_);
  admit();
  const bool fetched = advance_fetches();
  reuse_.offload().persist(
      std::any_of(running_.begin(), running_.end(), std::mem_fn(&Job::is_in_prompt)));

  const Clock::time_point began = Clock::now();
  if (options_.speculation) options_.speculation->draft(running_, model_.limits);
  while (true) {
    std::vector<ScheduledRequest> batch = schedule_batch(running_, model_.limits, stop_at);
    if (batch.empty()) return fetched;
    if (std::optional<Plan> planned = plan(batch)) {
      run(batch, std::move(*planned), began);
      break;
    }
    make_room(batch);
  }
  retire(running_);
  publish_statistics();
  return true;
}

void Scheduler::admit() {
  if (waiting_.empty()) return;
  SlotShares slots(running_, waiting_, model_.limits);
  while (const auto choice = slots.excess()) pause(*choice, slots);
  for (const Jobs::iterator job : slots.turns()) {
    if ((memory_full_ || !slots.has_room_for(*job)) && !slots.giver_to(*job)) break;
    const PrefixCache::Match match = job->paused ? PrefixCache::Match() : reuse_.find(*job);
    if (!job->paused && reuse_.waits_for_prefix(*job, match.length, running_)) continue;
    if (!start_in_turn(*job, match, slots)) break;
    running_.splice(running_.end(), waiting_, job);
    slots.count_start(*job);
  }
  publish_statistics();
}

// Takes a slot and memory from groups that have more, if it must.
bool Scheduler::start_in_turn(Job& job, const PrefixCache::Match& match, SlotShares& slots) {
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

bool Scheduler::start(Job& job, const PrefixCache::Match& match) {
  if (job.paused) {
    job.sequence = state_.restore(*job.paused);
  } else {
    job.sequence = match.snapshot ? state_.restore(*match.snapshot, match.length) : state_.create();
  }
  std::vector<StateManager::Growth> growths;
  const auto add_growth = [&](const Job& one) {
    const int more = std::min(kHeadroom, one.reply.tokens_left());
    growths.push_back({.sequence = *one.sequence, .length = one.reply.length() + more});
  };
  for (const Job& other : running_) add_growth(other);
  add_growth(job);
  if (!running_.empty() && !state_.can_hold(growths, model_.limits.rows)) {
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
void Scheduler::pause(Jobs::iterator job, SlotShares& slots) {
  job->paused = state_.snapshot(*job->sequence);
  release(*job);
  slots.count_stop(*job);
  waiting_.splice(waiting_.begin(), running_, job);
}

// Says whether any moved on. Only one reads at a time.
bool Scheduler::advance_fetches() {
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

void Scheduler::finish_fetch(Job& job) {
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

void Scheduler::begin_computing(Job& job) {
  reuse_.choose_snapshot_points(job);
  if (!job.reply.started()) {
    log::debug(
        "request {} reuses {} of {} tokens; its last boundary in common with a cached prefix is at "
        "{}",
        job.id, job.computed, job.reply.prompt_length(), std::max(job.computed, job.known));
    job.reply.start(job.computed);
    const int cached = reuse_.public_length(job, job.computed);
    job.reply.report_prefill(cached);
    statistics_.prompt_tokens += job.reply.prompt_length();
    statistics_.cached_tokens += cached;
  }
}

std::optional<Plan> Scheduler::plan(std::span<const ScheduledRequest> batch) {
  std::vector<Append> appends;
  appends.reserve(batch.size());
  for (const ScheduledRequest& scheduled : batch) {
    appends.push_back({.sequence = *scheduled.job->sequence,
                       .past = scheduled.job->computed,
                       .tokens = scheduled.tokens,
                       .tentative = scheduled.drafted(),
                       .snapshot_points = scheduled.snapshot_points});
  }
  return state_.plan(appends);
}

// Gives up the step's first, unless it would lack room even without them all.
bool Scheduler::give_up_snapshot_point(std::span<const ScheduledRequest> batch) {
  const auto first = std::find_if(
      batch.begin(), batch.end(),
      [](const ScheduledRequest& scheduled) { return !scheduled.snapshot_points.empty(); });
  if (first == batch.end()) return false;
  std::vector<ScheduledRequest> without(batch.begin(), batch.end());
  for (ScheduledRequest& scheduled : without) scheduled.snapshot_points.clear();
  if (!plan(without)) return false;
  first->job->snapshot_points.erase(first->snapshot_points.front());
  return true;
}

void Scheduler::make_room(std::span<const ScheduledRequest> batch) {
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
  const auto last = SlotShares(running_, waiting_, model_.limits).last_in_line();
  log::debug("request {} gives up {} tokens of state for now", last->id, last->computed);
  release(*last);
  last->reply.unpark();
  waiting_.splice(waiting_.begin(), running_, last);
  memory_full_ = true;
}

void Scheduler::run(std::span<ScheduledRequest> batch, Plan plan, Clock::time_point began) {
  request_outputs(batch, plan.step);
  std::vector<int> kept;
  try {
    if (options_.images) options_.images->supply(batch, plan.step);
    if (options_.speculation) options_.speculation->fill_in(batch, plan.step);
    StepOutputs outputs(*model_.program, plan.step);
    const Clock::time_point now = Clock::now();
    const Clock::time_point mask_deadline = now + mask_patience(now - began);
    choose_ahead(batch, outputs, mask_deadline, sampling_threads_);
    kept = deliver_outputs(batch, outputs, mask_deadline);
  } catch (const RoutingFailure& failure) {
    ++statistics_.steps;
    state_.abandon(std::move(plan));
    return run_after_failure(batch, failure);
  } catch (const DeviceFailure&) {
    state_.poison();
    throw;
  }
  ++statistics_.steps;
  std::vector<std::vector<Snapshot>> snapshots = state_.commit(std::move(plan), kept);
  if (options_.speculation) {
    options_.speculation->observe(batch, kept, seconds_between(began, Clock::now()));
  }
  for (size_t i = 0; i < batch.size(); ++i) {
    advance(*batch[i].job, kept[i], std::move(snapshots[i]));
  }
}

// A status names a layer but no row. So the step runs again without its drafts, for which no
// request is to blame, or else in halves, until the request that fails it is alone.
void Scheduler::run_after_failure(std::span<ScheduledRequest> batch,
                                  const RoutingFailure& failure) {
  const auto run_again = [&](std::span<ScheduledRequest> part) {
    if (std::optional<Plan> planned = plan(part)) run(part, std::move(*planned), Clock::now());
  };
  if (drop_drafts(batch)) return run_again(batch);
  if (batch.size() == 1) return batch[0].job->reply.end(FinishReason::kFailed, failure.what());
  run_again(batch.first(batch.size() / 2));
  run_again(batch.subspan(batch.size() / 2));
}

void Scheduler::advance(Job& job, int tokens, std::vector<Snapshot> snapshots) {
  const bool in_prompt = job.is_in_prompt();
  job.computed += tokens;
  if (in_prompt) {
    const int prefilled = reuse_.public_length(job, job.computed);
    statistics_.prefilled_tokens += prefilled - reuse_.public_length(job, job.computed - tokens);
    job.reply.report_prefill(prefilled);
  }
  if (!job.draft.empty()) {
    statistics_.drafted_tokens += job.draft.size();
    statistics_.accepted_tokens += tokens - 1;
    job.draft.clear();
  }
  reuse_.keep_step(job, in_prompt, std::move(snapshots));
}

void Scheduler::release(Job& job) {
  state_.release(*job.sequence);
  job.sequence.reset();
  job.fetch.reset();
  job.computed = 0;
}

// A listener hears of its end only once the statistics show it.
void Scheduler::retire(Jobs& jobs) {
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
  publish_statistics();
  for (Job& job : ended) job.reply.report_end();
}

void Scheduler::publish_statistics() {
  statistics_.waiting = static_cast<int>(waiting_.size());
  statistics_.running = static_cast<int>(running_.size());
  statistics_.state_bytes_used = model_.state.bytes(state_.used());
  if (options_.images) statistics_.encoded_images = options_.images->encoded();
  statistics_.cached_prefixes = reuse_.entries();
  double tokens = 0;
  for (const Job& job : running_) {
    tokens += job.is_in_prompt() ? reuse_.public_length(job, job.computed) : job.computed;
  }
  const double room = static_cast<double>(statistics_.pages) * statistics_.page_tokens;
  statistics_.state_usage = room > 0 ? std::min(1.0, tokens / room)
                                     : static_cast<double>(running_.size()) / model_.limits.chunks;
  const std::lock_guard lock(published_mutex_);
  published_ = statistics_;
}

EngineStatistics Scheduler::statistics() const {
  const std::lock_guard lock(published_mutex_);
  return published_;
}

}  // namespace hf2q
