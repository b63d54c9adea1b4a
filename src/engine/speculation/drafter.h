// Guessing a reply's next tokens, so that one step can check several. A wrong guess costs only
// time.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/generator.h"

namespace hf2q {

struct CompiledModel;
struct Step;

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

  // A draft for each request, which may be short or empty.
  virtual std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests) = 0;

  // Whether the last `propose` left a request without a draft because it has yet to read some of
  // its tokens. It reads on when it is asked again.
  virtual bool is_behind() const { return false; }

  // A drafter that needs a sequence's own pages proposes blanks, and writes over them once the step
  // is planned. Chunk i ends with drafted[i] of them.
  virtual void fill_in(Step& /*step*/, std::span<const int> /*drafted*/) {}
};

// Finds where the latest tokens occurred before, and proposes what followed them there.
std::unique_ptr<Drafter> make_ngram_drafter();

// Runs a smaller model with the same vocabulary.
std::unique_ptr<Drafter> make_model_drafter(CompiledModel model);

}  // namespace hf2q
