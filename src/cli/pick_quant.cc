#include "cli/pick_quant.h"

#include "base/error.h"
#include "base/log.h"
#include "base/strings.h"
#include "cli/device.h"
#include "convert/checkpoint.h"
#include "convert/plan.h"
#include "hub/model_files.h"

namespace hf2q {
namespace {

// From the best to the smallest.
constexpr std::string_view kLadder[] = {kDefaultRecipe, "iq4_xs", "q3_k_m", "q2_k"};

struct Offer {
  uint64_t bytes = 0;
  bool has_experts = false;  // a hosted file does not say
};

// What each quantization of a repository would take: a file that it hosts, or else a conversion.
class Offers {
 public:
  explicit Offers(hub::Repository& repository) : repository_(repository) {}

  std::optional<Offer> of(std::string_view quant) {
    if (const auto bytes = hub::hosted_gguf_bytes(repository_, quant)) return Offer{*bytes};
    if (!hub::has_checkpoint(repository_)) return std::nullopt;
    if (!outline_)
      outline_ = outline_checkpoint(hub::download_checkpoint_settings(repository_), {});
    const ConversionPlan plan = make_plan(*outline_, {.recipe = std::string(quant)}, "model.gguf");
    return Offer{plan.layout.total_size(), outline_->declaration.facts.experts > 0};
  }

 private:
  hub::Repository& repository_;
  std::optional<SourceModel> outline_;  // read when it is first needed
};

uint64_t room_for(const Offer& offer, const EngineFlags& flags) {
  if (!flags.weight_budget.empty()) return parse_bytes(flags.weight_budget);
  const uint64_t host = memory_for_models({.device = "cpu"});
  if (!uses_gpu(flags)) return host;
  // Only experts can stay on the host while the rest of a model runs on the GPU.
  const uint64_t gpu = memory_for_models(flags);
  if (flags.device == "cuda" && !flags.cpu_experts) return gpu;
  return offer.has_experts || flags.cpu_experts ? gpu + host : std::max(gpu, host);
}

}  // namespace

std::string pick_quant(hub::Repository& repository, const EngineFlags& flags) {
  Offers offers(repository);
  const std::optional<Offer> best = offers.of(kDefaultRecipe);
  if (!best) return std::string(kDefaultRecipe);  // its download will say what there is instead
  const uint64_t room = room_for(*best, flags);
  std::string smallest;
  for (const std::string_view quant : kLadder) {
    const std::optional<Offer> offer = quant == kDefaultRecipe ? best : offers.of(quant);
    if (!offer) continue;
    smallest = fmt::format("{} takes {}", quant, format_bytes(offer->bytes));
    if (offer->bytes > room) continue;
    if (quant != kDefaultRecipe) {
      log::warning("there is room for {} of weights, but {} takes {}; {}, and is less accurate",
                   format_bytes(room), kDefaultRecipe, format_bytes(best->bytes), smallest);
    }
    return std::string(quant);
  }
  throw Error("{} does not fit: there is room for {} of weights, and even {}; {}",
              repository.reference().repo, format_bytes(room), smallest,
              flags.weight_budget.empty() ? "add :QUANT to its name to try it anyway"
                                          : "raise --weight-budget");
}

}  // namespace hf2q
