#include "engine/scheduler.h"

#include <algorithm>

#include "base/log.h"
#include "engine/checkpoints.h"
#include "state/paging.h"

namespace hf2q {
namespace {

// A request starts only if every sequence could then grow by this much.
constexpr int kHeadroom = 32;

// Between two steps, fetches stop copying after this long.
constexpr double kMostFetchSeconds = 0.05;

// How long a step that took this long waits for late masks. Their requests then sit out.
Clock::duration mask_patience(Clock::duration step) {
  return std::min<Clock::duration>(step / 4, std::chrono::milliseconds(2));
}

bool is_in_prompt(const Job& job) { return job.computed < job.reply.prompt_length(); }

}  // namespace

Scheduler::Scheduler(CompiledModel& model, SchedulerOptions options, std::function<void()> wake)
    : model_(model),
      options_(std::move(options)),
      rewinds_freely_(rewinds_freely(model.state)),
      mask_workers_(wake),
      sampling_threads_(std::min(options_.sampling_threads, model.limits.chunks)),
      state_(model.state, model.limits.state, model.limits.context),
      archive_(std::move(options_.archive), *model.program, state_, cache_, std::move(wake)) {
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
  options_.prefix_cache = false;  // the state may be poisoned
  running_.splice(running_.end(), waiting_);
  for (Job& job : running_) job.reply.end(reason, error);
  retire(running_);
}

bool Scheduler::step(int stop_at) {
  for (Job& job : running_) job.reply.resume();
  retire(running_);
  admit();
  const bool fetched = advance_fetches();
  archive_.persist(std::any_of(running_.begin(), running_.end(), is_in_prompt));

  const Clock::time_point began = Clock::now();
  if (options_.speculation) options_.speculation->draft(running_, model_.limits);
  while (true) {
    const std::vector<Share> shares = share_step(running_, model_.limits, stop_at);
    if (shares.empty()) return fetched;
    if (std::optional<Plan> planned = plan(shares)) {
      run(shares, std::move(*planned), began);
      break;
    }
    make_room(shares);
  }
  retire(running_);
  publish_statistics();
  return true;
}

void Scheduler::admit() {
  if (waiting_.empty()) return;
  for (auto next = waiting_.begin();
       next != waiting_.end() && !memory_full_ && std::ssize(running_) < model_.limits.chunks;) {
    const auto job = next++;
    const auto match = cache_.find(job->reply.key().first(job->reply.next_output()));
    if (waits_for_prefix(*job, match.length)) continue;
    memory_full_ = !start(*job, match);
    if (!memory_full_) running_.splice(running_.end(), waiting_, job);
  }
  publish_statistics();
}

// Whether a running job is about to compute a prefix that this one needs. That job is then told to
// leave it in the cache.
bool Scheduler::waits_for_prefix(const Job& job, int cached) {
  if (!options_.prefix_cache) return false;
  const std::span<const Token> reusable = job.reply.key().first(job.reply.next_output());
  for (Job& leader : running_) {
    if (!is_in_prompt(leader)) continue;
    const int common = common_prefix(leader.reply.key(), reusable);
    if (common <= leader.computed || common < cached + kLeastWorthSharing) continue;
    if (!rewinds_freely_) leader.checkpoints.insert(common);
    return true;
  }
  return false;
}

bool Scheduler::start(Job& job, const PrefixCache::Match& match) {
  job.sequence = match.snapshot ? state_.restore(*match.snapshot, match.length) : state_.create();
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

  job.computed = match.length;
  job.known = match.seen;
  job.fetch = archive_.fetch(job.reply.key().first(job.reply.next_output()),
                             state_.snapshot(*job.sequence));
  if (!job.fetch) begin_computing(job);
  return true;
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
      if (stopwatch.seconds() > kMostFetchSeconds) return true;
    }
  }
  return moved;
}

void Scheduler::finish_fetch(Job& job) {
  if (const std::optional<SequenceId> longer = job.fetch->restore()) {
    const int held = job.computed;
    release(job);
    job.sequence = longer;
    job.computed = state_.length(*longer);
    if (!job.reply.started()) statistics_.fetched_tokens += job.computed - held;
    remember(job);
  }
  job.fetch.reset();
  begin_computing(job);
}

void Scheduler::begin_computing(Job& job) {
  if (options_.prefix_cache && !rewinds_freely_) {
    job.checkpoints.erase(job.checkpoints.begin(), job.checkpoints.upper_bound(job.computed));
    job.checkpoints.merge(choose_checkpoints(job.reply, job.computed, job.known));
  }
  if (!job.reply.started()) {
    log::debug("request {} reuses {} of {} tokens; it parts from all cached prefixes after {}",
               job.id, job.computed, job.reply.prompt_length(), std::max(job.computed, job.known));
    job.reply.start(job.computed);
    job.reply.report_prefill(job.computed);
    statistics_.prompt_tokens += job.reply.prompt_length();
    statistics_.cached_tokens += job.computed;
  }
}

std::optional<Plan> Scheduler::plan(std::span<const Share> shares) {
  std::vector<Append> appends;
  appends.reserve(shares.size());
  for (const Share& share : shares) {
    appends.push_back({.sequence = *share.job->sequence,
                       .past = share.job->computed,
                       .tokens = share.tokens,
                       .tentative = share.drafted(),
                       .checkpoints = share.checkpoints});
  }
  return state_.plan(appends);
}

// Gives up the step's first, unless it would lack room even without them all.
bool Scheduler::give_up_checkpoint(std::span<const Share> shares) {
  const auto first = std::find_if(shares.begin(), shares.end(),
                                  [](const Share& share) { return !share.checkpoints.empty(); });
  if (first == shares.end()) return false;
  std::vector<Share> without(shares.begin(), shares.end());
  for (Share& share : without) share.checkpoints.clear();
  if (!plan(without)) return false;
  first->job->checkpoints.erase(first->checkpoints.front());
  return true;
}

void Scheduler::make_room(std::span<const Share> shares) {
  if (archive_.evict()) return;
  if (give_up_checkpoint(shares)) return;
  for (auto job = running_.rbegin(); job != running_.rend(); ++job) {
    if (!job->draft.empty()) return job->draft.pop_back();
  }
  HF2Q_CHECK(running_.size() > 1);
  Job& youngest = running_.back();
  log::debug("request {} gives up {} tokens of state for now", youngest.id, youngest.computed);
  release(youngest);
  youngest.reply.unpark();
  waiting_.splice(waiting_.begin(), running_, std::prev(running_.end()));
  memory_full_ = true;
  ++statistics_.preemptions;
}

void Scheduler::run(std::span<const Share> shares, Plan plan, Clock::time_point began) {
  request_outputs(shares, plan.step);
  std::vector<int> kept;
  try {
    if (options_.images) options_.images->supply(shares, plan.step);
    if (options_.speculation) options_.speculation->fill_in(shares, plan.step);
    StepOutputs outputs(*model_.program, plan.step);
    const Clock::time_point now = Clock::now();
    const Clock::time_point mask_deadline = now + mask_patience(now - began);
    choose_ahead(shares, outputs, mask_deadline, sampling_threads_);
    kept = deliver_outputs(shares, outputs, mask_deadline);
  } catch (const RoutingFailure& failure) {
    for (const Share& share : shares) share.job->reply.end(FinishReason::kFailed, failure.what());
  } catch (const DeviceFailure&) {
    state_.poison();
    throw;
  }
  ++statistics_.steps;
  if (kept.empty()) return state_.abandon(std::move(plan));

  std::vector<std::vector<Snapshot>> snapshots = state_.commit(std::move(plan), kept);
  if (options_.speculation) {
    options_.speculation->observe(shares, kept, seconds_between(began, Clock::now()));
  }
  for (size_t i = 0; i < shares.size(); ++i) {
    advance(*shares[i].job, kept[i], std::move(snapshots[i]));
  }
}

void Scheduler::advance(Job& job, int tokens, std::vector<Snapshot> snapshots) {
  const bool in_prompt = is_in_prompt(job);
  job.computed += tokens;
  if (in_prompt) {
    statistics_.prefilled_tokens += tokens;
    job.reply.report_prefill(std::min(job.computed, job.reply.prompt_length()));
  }
  if (!job.draft.empty()) {
    statistics_.drafted_tokens += job.draft.size();
    statistics_.accepted_tokens += tokens - 1;
    job.draft.clear();
  }
  for (Snapshot& snapshot : snapshots) {
    job.checkpoints.erase(snapshot.length());
    remember(job, std::move(snapshot));
  }
  // A snapshot that can be rewound replaces the last one, so each chunk of a prompt may leave one.
  if (rewinds_freely_ && in_prompt) remember(job);
}

void Scheduler::remember(const Job& job) {
  if (options_.prefix_cache) remember(job, state_.snapshot(*job.sequence));
}

void Scheduler::remember(const Job& job, Snapshot snapshot) {
  if (job.reply.ending() == FinishReason::kFailed) return;
  const bool passing = rewinds_freely_ && is_in_prompt(job) && !job.reply.ending();
  cache_.insert(job.reply.key(), std::move(snapshot), passing);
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
      remember(*job);
      release(*job);
    }
    ended.splice(ended.end(), jobs, job);
  }
  if (ended.empty()) return;
  memory_full_ = false;
  publish_statistics();
  for (Job& job : ended) job.reply.report_end();
}

void Scheduler::publish_statistics() {
  statistics_.waiting = static_cast<int>(waiting_.size());
  statistics_.running = static_cast<int>(running_.size());
  statistics_.state_bytes_used = model_.state.bytes(state_.used());
  if (options_.images) statistics_.encoded_images = options_.images->encoded();
  statistics_.cached_prefixes = cache_.size();
  double tokens = 0;
  for (const Job& job : running_) tokens += job.computed;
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
