// A draft is a short request to a scheduler of the draft model's own, whose prefix cache carries
// each sequence from one draft to the next. With the same seed, both models meet the same noise, so
// they tend to agree even when sampling.
#include "engine/drafter.h"
#include "engine/scheduler.h"

namespace hf2q {
namespace {

constexpr int kReach = 5;

class ModelDrafter final : public Drafter {
 public:
  explicit ModelDrafter(CompiledModel model)
      : model_(std::move(model)), scheduler_(model_, {.prefix_cache = true}) {}

  int reach() const override { return kReach; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests) override {
    std::vector<std::vector<Token>> drafts(requests.size());
    for (size_t i = 0; i < requests.size(); ++i) {
      const DraftRequest& request = requests[i];
      if (std::ssize(request.tokens) >= model_.limits.context) continue;
      scheduler_.add(
          i,
          {.prompt = {request.tokens.begin(), request.tokens.end()},
           .sampling = *request.sampling,
           .max_tokens = request.most},
          {.on_token = [&drafts, i](const ScoredToken& next) { drafts[i].push_back(next.token); }});
    }
    while (scheduler_.step()) {
    }
    return drafts;
  }

 private:
  CompiledModel model_;
  Scheduler scheduler_;
};

}  // namespace

std::unique_ptr<Drafter> make_model_drafter(CompiledModel model) {
  return std::make_unique<ModelDrafter>(std::move(model));
}

}  // namespace hf2q
