// The contract for drafters, which guess a reply's next tokens so that one step can check several.
// A wrong guess costs only time.
//
// A DrafterSpec declares what a drafter needs, so that memory can be planned before anything is
// compiled. A trained drafter needs nothing more than its layers in the model's graph.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/generator.h"
#include "loader/compiled_model.h"

namespace hf2q {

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
  virtual ~Drafter() = default;

  // The longest draft that is worth making.
  virtual int reach() const = 0;

  // False if it would propose nothing after these tokens and one more, whichever that is. The
  // scheduler then need not wait for that token before it launches the next step.
  virtual bool may_propose(std::span<const Token> /*tokens*/) const { return true; }

  // Whether it writes to the model's pages as it drafts.
  virtual bool needs_room() const { return false; }

  // A draft for each request, which may be short or empty. Its tokens may be pending, as
  // `Program::draft` gives them.
  //
  // If it needs room, that is a step that is planned but will never run. Chunk i has a row for the
  // last token of request i, and one for each that it may draft.
  virtual std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                                  const Step& room) = 0;

  // Whether the last `propose` left a request without a draft because it has yet to read some of
  // its tokens. It reads on when it is asked again.
  virtual bool is_behind() const { return false; }
};

class DrafterSpec {
 public:
  virtual ~DrafterSpec() = default;

  // For people: "the draft model".
  virtual std::string name() const = 0;

  // It takes this part of the memory for state, and manages that by itself.
  virtual double own_state_share() const { return 0; }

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

// Runs the drafter that a program was compiled with. The program must outlive it.
std::unique_ptr<Drafter> make_trained_drafter(const DraftFacts& facts, Program& program);

// Runs a smaller model with the same vocabulary.
std::unique_ptr<Drafter> make_model_drafter(CompiledModel model);

}  // namespace hf2q
