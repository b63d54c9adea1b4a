// Tokens in, tokens out: all that a server or a command needs of an engine. Tests put a scripted
// generator in its place.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/token.h"
#include "graph/sampling.h"
#include "loader/sampling_settings.h"
#include "text/token_constraint.h"

namespace hf2q {

struct PreparedImage;

// A picture that takes the place of the prompt's tokens from `first` on; see `image_reader.h`.
struct PromptImage {
  int first = 0;
  std::shared_ptr<const PreparedImage> image;
};

using RequestId = uint64_t;

// One of the LoRA adapters that a model was compiled with; see `graph/adapters.h`.
struct AdapterChoice {
  int number = 0;        // counted from 1, since 0 is the base model
  std::string identity;  // names it and its weights, for the caches
};

struct GenerationRequest {
  std::vector<Token> prompt;
  SamplingOptions sampling;
  std::optional<int> max_tokens;  // may be 0; the end of the context stops a reply too
  int min_tokens = 0;             // before which no stop token is sampled
  std::vector<Token> stop_tokens;
  std::optional<int> top_logprobs;  // report log-probabilities, with this many alternatives
  bool prompt_logprobs = false;     // for the prompt too
  std::shared_ptr<TokenConstraint> constraint;
  // Where messages end that a later request is likely to share, such as the system prompt.
  std::vector<int> likely_prefixes;
  std::vector<PromptImage> images;  // in order
  std::string cache_salt;           // a prefix is shared only among requests with the same one
  // The first choice of the same client request, for all its later ones. A group gets one share of
  // the slots and of each step, as a lone request does.
  std::optional<RequestId> group;
  AdapterChoice adapter;  // an adapter's own generator sets this
};

// Log-probabilities are the model's own, before bias, penalties, constraints and temperature.
struct ScoredToken {
  Token token = 0;
  float logprob = 0;
  std::vector<std::pair<Token, float>> alternatives;  // the likeliest first
};

enum class FinishReason { kStopToken, kLength, kCancelled, kBadConstraint, kFailed };

struct GenerationEnd {
  FinishReason reason = FinishReason::kLength;
  std::string error;  // for the last two reasons
  int cached_tokens = 0;
  double seconds_to_first_token = 0;
  double prefill_seconds = 0;
  double decode_seconds = 0;
};

// Called on the engine's thread, so each must return at once. `on_end` comes exactly once, last.
struct GenerationListener {
  std::function<void(std::vector<ScoredToken>)> on_prompt_logprobs;  // all but the first token
  std::function<void(ScoredToken)> on_token;                         // the stop token too
  std::function<void(GenerationEnd)> on_end;
  // How much of the prompt is in the cache: when work on it starts, and after each chunk.
  std::function<void(int)> on_prefill;
};

// Why a request was not taken. Its listener is never called.
struct Refusal {
  enum class Kind { kInvalid, kContextExceeded, kQueueFull, kEngineFailed };
  Kind kind = Kind::kInvalid;
  std::string message;
};

struct Submission {
  RequestId id = 0;
  std::optional<Refusal> refusal;
};

// Safe to call from any thread.
class Generator {
 public:
  virtual ~Generator() = default;

  virtual Submission submit(GenerationRequest request, GenerationListener listener) = 0;

  // Ends a request within one step. Does nothing if it has ended already.
  virtual void cancel(RequestId id) = 0;

  virtual int context() const = 0;
  virtual int vocabulary() const = 0;

  // False for good after a device failure.
  virtual bool healthy() const = 0;
};

}  // namespace hf2q
