// A request as the scheduler holds it.
#pragma once

#include <list>
#include <optional>
#include <set>
#include <vector>

#include "engine/scheduler/reply_builder.h"
#include "state/offload/fetch.h"
#include "state/state_manager.h"

namespace hf2q {

constexpr double kHopedAcceptance = 0.6;

// A job's part of the step that has been sampled, and has yet to complete.
struct InFlight {
  int tokens = 0;
  int outputs = 0;
  std::optional<Token> next;  // the pending token that the reply will go on from
};

struct Job {
  Job(RequestId id, GenerationRequest request, GenerationListener listener,
      const CompiledModel& model, MaskWorkers& workers)
      : id(id),
        first_choice(request.group),
        cache_salt(std::move(request.cache_salt)),
        adapter(std::move(request.adapter)),
        likely_prefixes(std::move(request.likely_prefixes)),
        tokens(request, model.limits.context),
        reply(std::move(request), std::move(listener), tokens, model, workers) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  const RequestId id;
  const std::optional<RequestId> first_choice;  // these four are as in GenerationRequest
  const std::string cache_salt;
  const AdapterChoice adapter;
  const std::vector<int> likely_prefixes;
  TokenSequence tokens;
  ReplyBuilder reply;

  bool is_choice = false;  // one of several of the same client request
  // For a drafter, whose prompts go on into a reply. What is cached past this many tokens is only
  // for later jobs with the same id.
  std::optional<int> private_from;

  std::optional<SequenceId> sequence;  // while it runs
  int computed = 0;                    // tokens that the sequence has committed
  InFlight in_flight;
  std::set<int> snapshot_points;   // greater lengths at which the prefix cache wants it
  int known = 0;                   // how many of its tokens the prefix cache had seen
  std::unique_ptr<Fetch> fetch;    // it takes no part in steps until this is done
  std::optional<Snapshot> paused;  // its state, while it waits to have a slot again

  std::vector<Token> draft;  // guesses at its next tokens, for the step that is being scheduled
  // The recent chance that a guess is right, if those before it were.
  double acceptance = kHopedAcceptance;
  bool has_drafted = false;
  bool drafter_has_begun = false;  // to read its tokens

  RequestId group() const { return first_choice.value_or(id); }
  bool is_in_prompt() const { return computed < tokens.prompt_length(); }

  // These look past the step in flight.
  int launched() const { return computed + in_flight.tokens; }
  int expected_length() const { return tokens.length() + (in_flight.next ? 1 : 0); }
  int tokens_to_compute() const { return expected_length() - launched(); }
  int next_output() const { return reply.next_output() + in_flight.outputs; }
  bool decodes() const { return tokens_to_compute() == 1 && next_output() == launched(); }
};

// Oldest first.
using Jobs = std::list<Job>;

}  // namespace hf2q
