#include "server/inference/reply_writer.h"

#include "base/work_scope.h"
#include "server/limits/allowance.h"

namespace hf2q::server {
namespace {

double rate(int64_t tokens, double seconds) {
  return tokens > 0 && seconds > 0 ? static_cast<double>(tokens) / seconds : 0;
}

}  // namespace

JsonText token_ids_json(const std::vector<Token>& tokens) {
  reserve_until_done(kBytesPerSentNumber * tokens.size());
  JsonText ids = json_array();
  CancellationPoll poll;
  for (const Token token : tokens) {
    poll.tick();
    ids.push(token);
  }
  return ids;
}

JsonText timing_json(const Reply& reply) {
  const Usage& usage = reply.usage;
  // The first token of each choice comes from its prefill.
  const int64_t decoded = usage.completion_tokens - std::ssize(reply.choices);
  return json_object({
      {"time_to_first_token_ms", reply.seconds_to_first_token * 1000},
      {"prefill_tokens_per_sec",
       rate(usage.prompt_tokens - usage.cached_tokens, reply.prefill_seconds)},
      {"decode_tokens_per_sec", rate(decoded, reply.decode_seconds)},
  });
}

}  // namespace hf2q::server
