// The contract for drafters, which guess a reply's next tokens so that one step can check several.
// A wrong guess costs only time.
//
// A DrafterSpec declares what a drafter needs, so that memory can be planned before anything is
// compiled. The scheduler then gives the Drafter exactly that, and knows nothing else about it.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/generator.h"
#include "loader/compiled_model.h"

namespace hf2q {

struct DrafterNeeds {
  // It taps the model's hidden states, which the graph emits as this many features for each token.
  int tapped_width = 0;

  // It keeps this for each sequence, under the numbers of the model's own pages and slots. So
  // whatever shares, rolls back or stores a sequence does the same for the drafter.
  StateLayout state;

  // It takes this part of the memory for state, and manages that by itself.
  double own_state_share = 0;

  bool has_state() const { return !state.rows.empty() || !state.recurrent.empty(); }

  // Whether a model emits the taps, and has the pages and slots whose numbers it would use.
  bool are_met_by(const Graph& model) const;

  // The state of both, as the scheduler counts it.
  StateLayout added_to(StateLayout model) const;
};

struct DraftRequest {
  std::span<const Token> tokens;  // so far
  const SamplingOptions* sampling = nullptr;
  int maximum = 0;
  RequestId id = 0;
  int prompt_length = 0;
  std::string_view cache_salt;
};

class Drafter {
 public:
  explicit Drafter(DrafterNeeds needs = {}) : needs_(std::move(needs)) {}
  virtual ~Drafter() = default;

  const DrafterNeeds& needs() const { return needs_; }

  // The longest draft that is worth making.
  virtual int reach() const = 0;

  // False if it would propose nothing after these tokens and one more, whichever that is. The
  // scheduler then need not wait for that token before it launches the next step.
  virtual bool may_propose(std::span<const Token> /*tokens*/) const { return true; }

  // A draft for each request, which may be short or empty.
  //
  // If it keeps state, `room` is a step that is planned but will never run, in whose pages it may
  // write. Chunk i has a row for the last token of request i, and one for each that it may draft.
  virtual std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                                  const Step& room) = 0;

  // Whether the last `propose` left a request without a draft because it has yet to read some of
  // its tokens. It reads on when it is asked again.
  virtual bool is_behind() const { return false; }

  // Called in order for each step of the model that succeeds, before it is committed. `taps` is
  // [rows, tapped_width], and lasts only for the call.
  virtual void follow(const Step& /*step*/, std::span<const float> /*taps*/) {}

  // Appends its pools to the model's, and the scales of its paged rows; see `scale_kv`.
  virtual void add_state(StateMemory& /*memory*/, std::vector<float>& /*kv_scales*/) {}

 private:
  DrafterNeeds needs_;
};

class DrafterSpec {
 public:
  virtual ~DrafterSpec() = default;

  // For people: "the draft model".
  virtual std::string name() const = 0;

  virtual DrafterNeeds needs() const { return {}; }

  // What it takes of the back end's memory beside a model with these limits, but for its own share
  // of the state.
  virtual uint64_t memory_needed(const Backend& /*backend*/, const Limits& /*limits*/) const {
    return 0;
  }

  // The files that it runs from, if they are not the model's.
  virtual MappedFiles files() const { return {}; }

  virtual std::unique_ptr<Drafter> compile(const CompiledModel& model) const = 0;
};

// Finds where the latest tokens occurred before, and proposes what followed them there.
std::unique_ptr<Drafter> make_ngram_drafter();

// Runs a smaller model with the same vocabulary.
std::unique_ptr<Drafter> make_model_drafter(CompiledModel model);

}  // namespace hf2q
