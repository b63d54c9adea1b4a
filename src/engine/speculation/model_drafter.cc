// A draft is a short request to a scheduler of the draft model's own, whose prefix cache carries
// each sequence from one draft to the next. With the same seed, both models meet the same noise, so
// they tend to agree even when sampling.
//
// Other requests wait while it works, so each call reads only one step of prompts.
#include "engine/scheduler/scheduler.h"
#include "engine/speculation/drafter.h"

namespace hf2q {
namespace {

constexpr int kReach = 5;

class ModelDrafter final : public Drafter {
 public:
  explicit ModelDrafter(CompiledModel model)
      : model_(std::move(model)), scheduler_(model_, {.prefix_cache = true}) {}

  int reach() const override { return kReach; }
  bool is_behind() const override { return is_behind_; }

  std::vector<std::vector<Token>> propose(std::span<const DraftRequest> requests,
                                          const Step& /*room*/) override {
    std::vector<std::vector<Token>> drafts(requests.size());
    for (size_t i = 0; i < requests.size(); ++i) {
      const DraftRequest& request = requests[i];
      if (std::ssize(request.tokens) >= model_.limits.context) continue;
      Jobs job = scheduler_.make_job(
          request.id,
          {.prompt = {request.tokens.begin(), request.tokens.end()},
           .sampling = *request.sampling,
           .max_tokens = request.maximum,
           .cache_salt = std::string(request.cache_salt)},
          {.on_token = [&drafts, i](const ScoredToken& next) { drafts[i].push_back(next.token); },
           .on_end =
               [this](const GenerationEnd& end) {
                 is_behind_ |= end.reason == FinishReason::kCancelled;
               }});
      job.front().private_from = request.prompt_length;
      scheduler_.add(std::move(job));
    }
    is_behind_ = false;
    scheduler_.step();
    scheduler_.drain();
    for (size_t i = 0; i < requests.size(); ++i) {
      if (drafts[i].empty()) scheduler_.cancel(requests[i].id);  // which keeps what it has read
    }
    while (scheduler_.step()) {
    }
    return drafts;
  }

 private:
  CompiledModel model_;
  Scheduler scheduler_;
  bool is_behind_ = false;
};

}  // namespace

std::unique_ptr<Drafter> make_model_drafter(CompiledModel model) {
  return std::make_unique<ModelDrafter>(std::move(model));
}

}  // namespace hf2q
