#include "engine/scheduler/scheduler.h"

#include <algorithm>

namespace hf2q {
namespace {

// Overlapping steps gains about a percent, and a lost prefix can cost seconds. So prefixes are
// evicted for it only while there are more than this for each running request.
constexpr int kAmplePrefixes = 8;

// While masks are awaited, the device is asked this often whether it is still busy.
constexpr std::chrono::microseconds kMaskPoll(50);

// How long a step that took this long goes on waiting for late masks. Their requests then sit out.
Clock::duration mask_patience(Clock::duration step) {
  return std::min<Clock::duration>(step / 4, std::chrono::milliseconds(2));
}

PrefixReuse make_reuse(CompiledModel& model, SchedulerOptions& options, StateManager& state,
                       const std::function<void()>& wake) {
  KvOffloadOptions& offload = options.offload;
  offload.kv_scales = model.kv_scales;
  offload.drafter = model.drafter;
  return {options.prefix_cache,
          Boundaries(options.closing_tokens),
          std::move(offload),
          model.program->state_memory(),
          state,
          wake};
}

template <typename Work>
auto poisoning_on_failure(StateManager& state, Work work) {
  try {
    return work();
  } catch (const DeviceFailure&) {
    state.poison();
    throw;
  }
}

// For the penalties and masks, and in case the step must run again. The device has filled them in
// for itself. A first token is from the step before, and any others are from a draft.
void resolve_pending(Batch& batch, Step& step, Program& program) {
  for (size_t i = 0; i < batch.size(); ++i) {
    Token& first = step.tokens[step.chunks[i].first_row];
    if (is_pending(first)) first = batch[i].job != nullptr ? batch[i].job->tokens.all().back() : 0;
  }
  program.resolve(step.tokens);
  for (size_t i = 0; i < batch.size(); ++i) {
    std::vector<Token>& tokens = batch[i].tokens;
    std::copy_n(step.tokens.begin() + step.chunks[i].first_row, tokens.size(), tokens.begin());
  }
}

// Masks follow from a job's last token and its draft, so they cannot begin while those are pending.
void begin_masks(std::span<const ScheduledRequest> batch) {
  for (const ScheduledRequest& scheduled : batch) {
    Job* const job = scheduled.job;
    if (job == nullptr || job->in_flight.next || job->tokens.left() == 0) continue;
    if (std::ranges::any_of(scheduled.draft(), is_pending)) continue;
    job->reply.masks().begin(scheduled.draft());
  }
}

}  // namespace

Scheduler::Scheduler(CompiledModel& model, SchedulerOptions options,
                     const std::function<void()>& wake)
    : model_(model),
      program_(*model.program),
      options_(std::move(options)),
      mask_workers_(wake),
      state_(model.state, model.limits.state, model.limits.context),
      reuse_(make_reuse(model, options_, state_, wake)),
      admission_(model.limits, state_, reuse_, [this](const Job& job) { drop(job); }) {}

Jobs Scheduler::make_job(RequestId id, GenerationRequest request, GenerationListener listener) {
  listener.on_token = [this, on_token = std::move(listener.on_token)](ScoredToken token) {
    ++admission_.counts().generated_tokens;
    if (on_token) on_token(std::move(token));
  };
  Jobs jobs;
  jobs.emplace_back(id, std::move(request), std::move(listener), model_, mask_workers_);
  return jobs;
}

bool Scheduler::step(int stop_at) {
  return poisoning_on_failure(state_, [&] {
    const bool fetched = admission_.update();
    launched_ = sampled_ ? schedule_ahead(stop_at) : schedule(stop_at);
    if (!launched_ && !sampled_) return fetched;
    if (launched_) launch();
    if (sampled_) drain();  // which abandons the new step too, if it meets a failure
    if (launched_) sample();
    if (!program_.is_asynchronous()) drain();
    return true;
  });
}

void Scheduler::drain() {
  if (sampled_) poisoning_on_failure(state_, [this] { complete(); });
  admission_.retire();
  admission_.publish();
}

void Scheduler::cancel(RequestId id) {
  Job* const job = admission_.find(id);
  if (job == nullptr) return;
  job->reply.end(FinishReason::kCancelled);
  drain();
}

void Scheduler::end_all(FinishReason reason, const std::string& error) {
  try {
    if (const std::unique_ptr<ActiveStep> step = std::move(sampled_)) program_.complete();
  } catch (const Error&) {
    // Nothing of it is used.
  }
  admission_.end_all(reason, error);
}

std::unique_ptr<Scheduler::ActiveStep> Scheduler::schedule(int stop_at) {
  const Clock::time_point began = Clock::now();
  if (options_.speculation) {
    options_.speculation->draft(admission_.running(), model_.limits, [this](const Batch& batch) {
      std::optional<Plan> room = plan(batch);
      while (!room && reuse_.offload().evict()) room = plan(batch);
      return room;
    });
  }
  while (true) {
    Batch batch = schedule_batch(admission_.running(), model_.limits, stop_at);
    std::optional<Plan> planned = batch.empty() ? std::nullopt : plan(batch);
    if (!planned && !batch.empty()) {
      admission_.make_room(batch);
      continue;
    }
    for (Job& job : admission_.running()) job.draft.clear();
    if (!planned) {
      program_.resolve({});
      return nullptr;
    }
    return std::make_unique<ActiveStep>(ActiveStep{std::move(batch), std::move(*planned), began});
  }
}

// Nothing, if the next step depends on more of the one in flight than its tokens: on how much of a
// draft it keeps, on the image rows that it reads, or on the memory that it gives back.
std::unique_ptr<Scheduler::ActiveStep> Scheduler::schedule_ahead(int stop_at) {
  const Clock::time_point began = Clock::now();
  if (std::ranges::any_of(sampled_->batch, &ScheduledRequest::drafted) ||
      !sampled_->plan.step.supplied.empty() ||
      (options_.speculation &&
       options_.speculation->may_draft(admission_.running(), model_.limits))) {
    return nullptr;
  }
  Batch batch = schedule_batch(admission_.running(), model_.limits, stop_at);
  std::optional<Plan> planned = batch.empty() ? std::nullopt : plan(batch, &sampled_->plan);
  while (!planned && !batch.empty() && reuse_.entries() > kAmplePrefixes * std::ssize(batch)) {
    reuse_.offload().evict();
    planned = plan(batch, &sampled_->plan);
  }
  if (!planned) return nullptr;
  return std::make_unique<ActiveStep>(ActiveStep{std::move(batch), std::move(*planned), began});
}

std::optional<Plan> Scheduler::plan(std::span<const ScheduledRequest> batch, const Plan* follows) {
  std::optional<Plan> planned = plan_batch(state_, batch, follows);
  if (planned && options_.images) ImageEncoder::place(batch, planned->step);
  return planned;
}

void Scheduler::launch() {
  begin_masks(launched_->batch);
  if (options_.images) {
    options_.images->supply(launched_->batch, launched_->plan.step);
    admission_.counts().encoded_images = options_.images->encoded();
  }
  program_.launch(launched_->plan.step);
}

// Waiting is free for as long as the forward pass runs.
void Scheduler::await_masks(const ActiveStep& step) {
  std::optional<Clock::time_point> deadline;
  for (const ScheduledRequest& scheduled : step.batch) {
    if (scheduled.job == nullptr || scheduled.outputs == 0) continue;
    const MaskFeed& masks = scheduled.job->reply.masks();
    while (!deadline && !masks.wait_until(Clock::now() + kMaskPoll)) {
      if (program_.is_busy()) continue;
      const Clock::time_point now = Clock::now();
      deadline = now + mask_patience(now - step.began);
    }
    if (deadline) masks.wait_until(*deadline);
  }
}

void Scheduler::sample() {
  sampled_ = std::move(launched_);
  resolve_pending(sampled_->batch, sampled_->plan.step, program_);
  begin_masks(sampled_->batch);
  await_masks(*sampled_);
  std::vector<SampleRequest> requests(sampled_->plan.step.output_count());
  int end = 0;
  for (const ScheduledRequest& scheduled : sampled_->batch) {
    end += scheduled.outputs;
    if (scheduled.job == nullptr) continue;
    const auto own = std::span(requests).first(end).last(scheduled.outputs);
    const bool goes_on = scheduled.job->reply.request_samples(own, scheduled.draft());
    scheduled.job->in_flight = {
        .tokens = static_cast<int>(scheduled.tokens.size()),
        .outputs = scheduled.outputs,
        .next = goes_on ? std::optional(sampled_by(end - 1)) : std::nullopt};
  }
  program_.sample(requests);
}

void Scheduler::complete() {
  std::unique_ptr<ActiveStep> step = std::move(sampled_);
  for (const ScheduledRequest& scheduled : step->batch) {
    if (scheduled.job != nullptr) scheduled.job->in_flight = {};
  }
  StepResult result;
  try {
    result = program_.complete();
  } catch (const RoutingFailure& failure) {
    ++admission_.counts().steps;
    Batch batch = std::move(step->batch);
    if (launched_) discard_launched();
    step.reset();
    return isolate_failure(std::move(batch), failure);
  }
  ++admission_.counts().steps;
  deliver(*step, result);
}

void Scheduler::discard_launched() {
  program_.sample({});
  try {
    program_.complete();
  } catch (const RoutingFailure&) {
    // It ran on what the failed step left.
  }
  launched_.reset();
}

void Scheduler::deliver(ActiveStep& step, const StepResult& result) {
  std::vector<int> kept;
  size_t first = 0;
  for (size_t i = 0; i < step.batch.size(); first += step.batch[i++].outputs) {
    const ScheduledRequest& scheduled = step.batch[i];
    if (scheduled.job == nullptr) {
      kept.push_back(kDropped);
      continue;
    }
    const int accepted = scheduled.job->reply.take(result.samples.subspan(first, scheduled.outputs),
                                                   result.logits.subspan(first * model_.vocabulary),
                                                   scheduled.draft());
    kept.push_back(static_cast<int>(scheduled.tokens.size()) - scheduled.drafted + accepted);
    admission_.counts().drafted_tokens += scheduled.drafted;
    admission_.counts().accepted_tokens += accepted;
  }

  std::vector<std::vector<Snapshot>> snapshots = state_.commit(std::move(step.plan), kept);
  const Clock::time_point began = std::max(step.began, last_completed_);
  last_completed_ = Clock::now();
  if (options_.speculation) {
    options_.speculation->observe(step.batch, kept, seconds_between(began, last_completed_));
  }
  int prefilled = 0;
  for (size_t i = 0; i < step.batch.size(); ++i) {
    Job* const job = step.batch[i].job;
    if (job == nullptr) continue;
    if (job->is_in_prompt()) prefilled += kept[i];
    admission_.advance(*job, kept[i], std::move(snapshots[i]));
  }
  if (prefilled > 0)
    reuse_.offload().note_prefill(prefilled, seconds_between(began, last_completed_));
}

// A status names a layer but no row. So the step runs again without the rows for which no request
// is to blame, or else in halves, until the request that fails it is alone.
void Scheduler::isolate_failure(Batch batch, const RoutingFailure& failure) {
  const auto is_over = [](const ScheduledRequest& one) {
    return one.job == nullptr || one.job->reply.ending();
  };
  const bool had_strays = std::erase_if(batch, is_over) > 0;
  if (drop_drafts(batch) || had_strays) return run_again(std::move(batch));
  if (batch.size() == 1) return batch[0].job->reply.end(FinishReason::kFailed, failure.what());
  const auto middle = batch.begin() + std::ssize(batch) / 2;
  run_again({batch.begin(), middle});
  run_again({middle, batch.end()});
}

void Scheduler::run_again(Batch batch) {
  std::optional<Plan> planned = batch.empty() ? std::nullopt : plan(batch);
  if (!planned) return;
  launched_ =
      std::make_unique<ActiveStep>(ActiveStep{std::move(batch), std::move(*planned), Clock::now()});
  launch();
  sample();
  complete();
}

void Scheduler::drop(const Job& job) {
  for (ActiveStep* step : {sampled_.get(), launched_.get()}) {
    if (step == nullptr) continue;
    const auto found = std::ranges::find(step->batch, &job, &ScheduledRequest::job);
    if (found != step->batch.end()) found->job = nullptr;
  }
}

}  // namespace hf2q
