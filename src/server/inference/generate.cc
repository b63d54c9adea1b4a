#include "server/inference/generate.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "base/log.h"
#include "base/mailbox.h"
#include "base/overloaded.h"
#include "server/monitoring/metrics.h"
#include "server/outages.h"

namespace hf2q::server {
namespace {

using Clock = Deadline::clock;

struct Prefilled {
  int tokens = 0;
};

// News for the connection's thread, from the engine's or the socket's.
struct Letter {
  size_t choice = 0;
  std::variant<std::vector<ScoredToken>, Prefilled, ScoredToken, GenerationEnd, ClientGone> news;
  Clock::time_point time = Clock::now();
};

HttpError too_long(size_t prompt_tokens, int context, const std::string& prompt_field) {
  // Agents know that they must compact by these very words, and read the numbers from them.
  return {400,
          fmt::format("prompt is too long: {} tokens > {} maximum. This model's maximum context "
                      "length is {} tokens, and a reply needs at least one",
                      prompt_tokens, context - 1, context),
          "context_length_exceeded", prompt_field};
}

uint64_t logprob_bytes_per_token(const GenerationRequest& options) {
  return options.top_logprobs ? kBytesPerSentLogprob * (*options.top_logprobs + 1) : 0;
}

// All that does not grow with the reply.
uint64_t fixed_bytes(const ReplyJob& job) {
  const GenerationRequest& options = job.options;
  const uint64_t per_token =
      kBytesPerHeldToken + (options.prompt_logprobs ? logprob_bytes_per_token(options) : 0);
  uint64_t bytes = 0;
  for (const std::vector<Token>& prompt : job.prompts) {
    bytes += kBytesPerChoice + per_token * prompt.size() +
             kBytesPerHeldToken * options.sampling.logit_bias.size();
    for (const std::string& stop : job.stop_strings) bytes += kBytesPerHeldToken * stop.size();
  }
  return bytes * job.choices_per_prompt;
}

// A job's choices while they are in the engine.
class Generation {
 public:
  Generation(const Call& call, const ReplyJob& job, ChoiceObserver& observer)
      : call_(call), job_(job) {
    for (const auto& prompt : job.prompts) {
      if (std::ssize(prompt) >= generator().context()) {
        throw too_long(prompt.size(), generator().context(), job.prompt_field);
      }
      reply_.usage.prompt_tokens += static_cast<int>(prompt.size());
    }
    reserve_until_done(fixed_bytes(job));
    reserve_for_grammar();
    in_engine_.emplace(call.scope);
    reply_.choices.resize(job.prompts.size() * job.choices_per_prompt);
    for (Choice& choice : reply_.choices) {
      choice.index = static_cast<int>(runs_.size());
      runs_.push_back({.builder = ChoiceBuilder(job, choice, observer)});
    }
    call.http.on_disconnect([mailbox = mailbox_] { mailbox->post({.news = ClientGone()}); });
  }

  ~Generation() {
    call_.http.on_disconnect({});
    cancel_all();
  }

  void cancel_all() {
    for (Run& run : runs_) cancel(run);
    if (job_.format) job_.format->cancel();
  }

  // Once the first choice is in, those for which the queue has no room are left for a later call.
  void submit() {
    for (; submitted_ < runs_.size(); ++submitted_) {
      const std::optional<Refusal> refusal = submit_choice(submitted_);
      if (!refusal) continue;
      if (submitted_ > 0 && refusal->kind == Refusal::Kind::kQueueFull) break;
      throw error_for(*refusal, call_.model);
    }
    call_.entry.report(progress_);
  }

  // Adds news to the reply. Waits for some until the deadline, but at most a second.
  void advance(Deadline deadline) {
    if (call_.model.base.hung) throw engine_hung();
    const size_t finished_before = finished_;
    std::vector<Letter> letters = mailbox_->collect(std::min(deadline, seconds_from_now(1)));
    reserve_until_done(letters.size() *
                       (kBytesPerReplyToken + logprob_bytes_per_token(job_.options)));
    reserve_for_grammar();
    for (Letter& letter : letters) {
      Choice& choice = reply_.choices[letter.choice];
      std::visit(Overloaded{
                     [&](std::vector<ScoredToken>& all) { choice.prompt_scores = std::move(all); },
                     [&](Prefilled news) { note_prefill(runs_[letter.choice], news.tokens); },
                     [&](ScoredToken& token) { add(letter.choice, std::move(token), letter.time); },
                     [&](const GenerationEnd& end) { finish(letter.choice, end); },
                     [](const ClientGone&) { throw ClientGone(); },
                 },
                 letter.news);
    }
    if (letters.empty() || finished_ > finished_before) return submit();
    call_.entry.report(progress_);
  }

  bool done() const { return finished_ == runs_.size(); }
  const Reply& reply() const { return reply_; }
  Reply take_reply() { return std::move(reply_); }

 private:
  struct Run {
    ChoiceBuilder builder;
    std::optional<RequestId> id;  // while there is something to cancel
    std::optional<Clock::time_point> last_token;
    int prefilled = 0;
  };

  Generator& generator() const { return *call_.model.generator; }

  // Few grammars come near their limit, so each pays as it grows.
  void reserve_for_grammar() {
    const size_t bytes = job_.format ? job_.format->memory_bytes() : 0;
    reserve_until_done(bytes - std::exchange(grammar_bytes_, bytes));
  }

  std::optional<Refusal> submit_choice(size_t index) {
    GenerationRequest request = job_.options;
    const std::vector<Token>& prompt = job_.prompts[index / job_.choices_per_prompt];
    request.prompt = prompt;
    request.group = group_;
    if (job_.format) request.constraint = job_.format->make_constraint();
    if (request.sampling.seed) *request.sampling.seed += index % job_.choices_per_prompt;
    const auto post = [mailbox = mailbox_, index](auto news) {
      mailbox->post({index, std::move(news)});
    };
    const auto post_prefill = [post](int tokens) { post(Prefilled{tokens}); };
    const Submission submission =
        generator().submit(std::move(request), {post, post, post, post_prefill});
    if (submission.refusal) return submission.refusal;
    runs_[index].id = submission.id;
    if (!group_) group_ = submission.id;
    progress_.prompt_tokens += std::ssize(prompt);
    return std::nullopt;
  }

  void cancel(Run& run) {
    if (run.id) generator().cancel(*std::exchange(run.id, std::nullopt));
  }

  void note_prefill(Run& run, int tokens) {
    progress_.phase = std::max(progress_.phase, Phase::kPrefill);
    progress_.prefilled_tokens += tokens - std::exchange(run.prefilled, tokens);
  }

  void add(size_t index, ScoredToken token, Clock::time_point time) {
    progress_.phase = Phase::kDecode;
    ++progress_.generated_tokens;
    Run& run = runs_[index];
    if (const auto previous = std::exchange(run.last_token, time)) {
      call_.metrics.count_token_gap(call_.model.id,
                                    std::chrono::duration<double>(time - *previous).count());
    }
    run.builder.add(std::move(token));
    if (run.builder.has_stopped()) cancel(run);
  }

  void finish(size_t index, const GenerationEnd& end) {
    Run& run = runs_[index];
    run.id.reset();
    if (!run.builder.has_stopped()) throw_if_failed(end);
    run.builder.finish(end.reason);
    ++finished_;
    reply_.choices[index].usage = {
        .prompt_tokens = static_cast<int>(job_.prompts[index / job_.choices_per_prompt].size()),
        .cached_tokens = end.cached_tokens,
        .completion_tokens = run.builder.tokens(),
        .reasoning_tokens = run.builder.reasoning_tokens()};
    if (index % job_.choices_per_prompt == 0) reply_.usage.cached_tokens += end.cached_tokens;
    reply_.usage.completion_tokens += run.builder.tokens();
    reply_.usage.reasoning_tokens += run.builder.reasoning_tokens();
    reply_.seconds_to_first_token =
        std::max(reply_.seconds_to_first_token, end.seconds_to_first_token);
    reply_.prefill_seconds = std::max(reply_.prefill_seconds, end.prefill_seconds);
    reply_.decode_seconds = std::max(reply_.decode_seconds, end.decode_seconds);
    if (done()) call_.metrics.count_reply(call_.model.id, reply_);
  }

  void throw_if_failed(const GenerationEnd& end) const {
    switch (end.reason) {
      case FinishReason::kBadConstraint: throw HttpError(400, end.error, "grammar_error");
      case FinishReason::kFailed: throw failure_of(call_.model, end.error);
      case FinishReason::kCancelled: throw engine_stopped();
      case FinishReason::kStopToken:
      case FinishReason::kLength: break;
    }
  }

  const Call& call_;
  const ReplyJob& job_;
  // Shared with the engine's listeners, which outlive this when it is cancelled. It holds at most
  // one reply's tokens.
  std::shared_ptr<Mailbox<Letter>> mailbox_ = std::make_shared<Mailbox<Letter>>();
  Reply reply_;
  std::vector<Run> runs_;
  std::optional<RequestScope::InEngine> in_engine_;
  std::optional<RequestId> group_;
  size_t grammar_bytes_ = 0;
  size_t submitted_ = 0;
  size_t finished_ = 0;
  RequestProgress progress_{.phase = Phase::kQueued};
};

std::string keep_alive(KeepAliveStyle style, ReplyWriter& writer, const Reply& reply) {
  if (style == KeepAliveStyle::kComment && !writer.sends_lines()) return ": keep-alive\n\n";
  if (style != KeepAliveStyle::kOff) writer.on_silence(reply);
  return writer.take_events();
}

void stream(const Call& call, Generation& generation, ReplyWriter& writer) {
  call.http.add_header("Cache-Control", "no-cache");
  call.http.add_header("X-Accel-Buffering", "no");  // or nginx holds events back
  call.http.begin_stream(writer.sends_lines() ? "application/x-ndjson" : "text/event-stream");
  writer.on_start(generation.reply());
  try {
    Deadline silent_until = seconds_from_now(call.settings.keep_alive_seconds);
    while (!generation.done()) {
      const std::string events = writer.take_events();
      if (!events.empty() || Clock::now() >= silent_until) {
        call.http.write(events.empty()
                            ? keep_alive(call.settings.keep_alive, writer, generation.reply())
                            : events);
        silent_until = seconds_from_now(call.settings.keep_alive_seconds);
      }
      generation.advance(silent_until);
    }
    writer.on_end(generation.reply());
  } catch (const HttpError& error) {
    generation.cancel_all();
    log::warning("a stream ended with the error {}", error.code);
    writer.on_failure(error);
  }
  call.http.write(writer.take_events());
  call.http.end_stream();
}

}  // namespace

HttpError failure_of(const ServedModel& model, const std::string& cause) {
  return model.is_intact() ? engine_failed(cause) : model_changed(model.id);
}

HttpError error_for(const Refusal& refusal, const ServedModel& model) {
  if (!model.is_intact()) return model_changed(model.id);
  switch (refusal.kind) {
    case Refusal::Kind::kContextExceeded: return {400, refusal.message, "context_length_exceeded"};
    case Refusal::Kind::kQueueFull: return {429, refusal.message, "queue_full"};
    case Refusal::Kind::kEngineFailed: return {503, refusal.message, "engine_failed"};
    case Refusal::Kind::kInvalid: break;
  }
  return {400, refusal.message};
}

void generate(const Call& call, const ReplyJob& job, ReplyWriter& writer) {
  if (!job.stream) return call.respond(writer.whole(generate_unsent(call, job)));
  Generation generation(call, job, writer);
  generation.submit();
  stream(call, generation, writer);
}

Reply generate_unsent(const Call& call, const ReplyJob& job) {
  ChoiceObserver nobody;
  Generation generation(call, job, nobody);
  generation.submit();
  while (!generation.done()) generation.advance(Deadline::max());
  return generation.take_reply();
}

}  // namespace hf2q::server
