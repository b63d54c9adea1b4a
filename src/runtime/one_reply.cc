#include "runtime/one_reply.h"

#include <variant>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/mailbox.h"

namespace hf2q {

RuntimeOptions for_one_reply(RuntimeOptions options) {
  options.max_slots = 1;
  options.prefix_cache = false;
  return options;
}

GenerationEnd run_one_reply(Generator& generator, GenerationRequest request,
                            const std::function<void(const ScoredToken&)>& on_token) {
  constexpr std::chrono::milliseconds kInterruptPoll(100);
  // Shared with the listener, which outlives a wait that ends in an exception.
  const auto mailbox = std::make_shared<Mailbox<std::variant<ScoredToken, GenerationEnd>>>();
  const auto post = [mailbox](auto news) { mailbox->post(std::move(news)); };
  const Submission submission =
      generator.submit(std::move(request), {.on_token = post, .on_end = post});
  if (submission.refusal) throw InputError("{}", submission.refusal->message);

  while (true) {
    throw_if_interrupted();
    for (const auto& news : mailbox->collect(std::chrono::steady_clock::now() + kInterruptPoll)) {
      if (const auto* end = std::get_if<GenerationEnd>(&news)) {
        if (!end->error.empty()) throw Error("{}", end->error);
        return *end;
      }
      on_token(std::get<ScoredToken>(news));
    }
  }
}

}  // namespace hf2q
