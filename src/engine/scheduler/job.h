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

struct Job {
  RequestId id = 0;
  ReplyBuilder reply;
  bool is_choice = false;  // one of several of the same client request
  // For a drafter, whose prompts go on into a reply. What is cached past this many tokens is only
  // for later jobs with the same id.
  std::optional<int> private_from;

  std::optional<SequenceId> sequence;  // while it runs
  int computed = 0;                    // tokens in the sequence
  std::set<int> snapshot_points;       // greater lengths at which the prefix cache wants it
  int known = 0;                       // how many of its tokens the prefix cache had seen
  std::unique_ptr<Fetch> fetch;        // it takes no part in steps until this is done
  std::optional<Snapshot> paused;      // its state, while it waits to have a slot again

  std::vector<Token> draft;  // guesses at its next tokens, for this step only
  // The recent chance that a guess is right, if those before it were.
  double acceptance = kHopedAcceptance;
  bool has_drafted = false;
  bool drafter_has_begun = false;  // to read its tokens

  RequestId group() const { return reply.group().value_or(id); }
  bool is_in_prompt() const { return computed < reply.prompt_length(); }
  int tokens_to_compute() const { return reply.length() - computed; }
  bool decodes() const { return tokens_to_compute() == 1 && reply.next_output() == computed; }
};

// Oldest first.
using Jobs = std::list<Job>;

}  // namespace hf2q
