#include "runtime/one_reply.h"

#include <condition_variable>
#include <mutex>

#include "base/error.h"
#include "base/interrupt.h"

namespace hf2q {
namespace {

// Shared with the listener, which outlives a wait that ends in an exception.
struct Mailbox {
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<ScoredToken> tokens;
  std::optional<GenerationEnd> end;
};

GenerationListener listener_for(const std::shared_ptr<Mailbox>& mailbox) {
  const auto on_token = [mailbox](const ScoredToken& scored) {
    const std::lock_guard lock(mailbox->mutex);
    mailbox->tokens.push_back(scored);
    mailbox->changed.notify_one();
  };
  const auto on_end = [mailbox](GenerationEnd end) {
    const std::lock_guard lock(mailbox->mutex);
    mailbox->end = std::move(end);
    mailbox->changed.notify_one();
  };
  return {.on_token = on_token, .on_end = on_end};
}

}  // namespace

RuntimeOptions for_one_reply(RuntimeOptions options) {
  options.max_slots = 1;
  options.prefix_cache = false;
  return options;
}

GenerationEnd run_one_reply(Generator& generator, GenerationRequest request,
                            const std::function<void(const ScoredToken&)>& on_token) {
  constexpr std::chrono::milliseconds kInterruptPoll(100);
  const auto mailbox = std::make_shared<Mailbox>();
  const Submission submission = generator.submit(std::move(request), listener_for(mailbox));
  if (submission.refusal) throw InputError("{}", submission.refusal->message);

  std::optional<GenerationEnd> end;
  while (!end) {
    throw_if_interrupted();
    std::unique_lock lock(mailbox->mutex);
    mailbox->changed.wait_for(lock, kInterruptPoll,
                              [&] { return !mailbox->tokens.empty() || mailbox->end; });
    const std::vector<ScoredToken> tokens = std::exchange(mailbox->tokens, {});
    end = mailbox->end;
    lock.unlock();
    for (const ScoredToken& token : tokens) on_token(token);
  }
  if (!end->error.empty()) throw Error("{}", end->error);
  return *end;
}

}  // namespace hf2q
