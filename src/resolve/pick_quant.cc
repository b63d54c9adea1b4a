#include "resolve/pick_quant.h"

#include <algorithm>
#include <span>

#include "base/error.h"
#include "base/log.h"
#include "base/option.h"
#include "base/strings.h"
#include "convert/plan.h"
#include "convert/source/checkpoint.h"
#include "hub/gguf_names.h"
#include "hub/hosted_gguf.h"
#include "hub/model_files.h"
#include "runtime/device.h"

namespace hf2q {
namespace {

// From the best to the smallest. A model starts at its own default.
constexpr std::string_view kLadder[] = {"f16",    "q8_0",   kNativeRecipe, kDefaultRecipe,
                                        "iq4_xs", "q3_k_m", "q2_k"};

constexpr std::string_view kLeastBeforeSplit = "iq4_xs";

const std::string_view* rung_of(std::string_view quant) {
  return std::ranges::find(kLadder, quant);
}

struct Offer {
  uint64_t bytes = 0;
};

// What each quantization of a repository would take: a file that it hosts, or else a conversion.
class Offers {
 public:
  explicit Offers(hub::Repository& repository) : repository_(repository) {}

  std::optional<Offer> of(std::string_view quant) {
    if (quant == kNativeRecipe) {
      if (!hub::has_checkpoint(repository_) || !outline().packing) return std::nullopt;
    } else if (const auto hosted = hub::gguf_with_quant(repository_, quant)) {
      return Offer{hub::hosted_gguf_bytes(repository_, *hosted)};
    }
    if (!hub::has_checkpoint(repository_)) return std::nullopt;
    const ConversionPlan plan = make_plan(outline(), {.recipe = std::string(quant)}, "model.gguf");
    return Offer{plan.layout.total_size()};
  }

  // The quantization must be on offer.
  bool has_experts(std::string_view quant) {
    const auto hosted = hub::gguf_with_quant(repository_, quant);
    if (!hosted) return outline().declaration.facts.experts > 0;
    return read_model_header(hub::read_hosted_header(repository_, *hosted)).has_experts;
  }

  // The default for the model's task and size.
  std::string_view best() {
    const auto hosted = [&](std::string_view quant) {
      return hub::gguf_models_with_quant(repository_.listing(), quant);
    };
    if (hosted(kDefaultRecipe).empty() && hub::has_checkpoint(repository_)) {
      const DeclaredModel& model = outline().declaration;
      return default_recipe(model.facts.task, model.weight_count(), outline().packing.has_value());
    }
    for (const std::string_view quant : std::span(kLadder, rung_of(kNativeRecipe))) {
      const std::vector<std::string> names = hosted(quant);
      if (names.empty()) continue;
      try {
        const ModelHeader model =
            read_model_header(hub::read_hosted_header(repository_, names.front()));
        return default_recipe(model.task, model.weights);
      } catch (const InputError& error) {
        log::debug("{} does not tell the model's task: {}", names.front(), error.what());
      }
    }
    return kDefaultRecipe;
  }

 private:
  const SourceModel& outline() {
    if (!outline_)
      outline_ = outline_checkpoint(hub::download_checkpoint_settings(repository_), {});
    return *outline_;
  }

  hub::Repository& repository_;
  std::optional<SourceModel> outline_;  // read when it is first needed
};

struct Room {
  uint64_t all = 0;
  uint64_t on_gpus = 0;  // 0 if there is no choice between them and the host
};

Room room_for(const RuntimeOptions& options) {
  if (options.weight_budget) return {*options.weight_budget};
  const uint64_t host = memory_for_models({.devices = {{DeviceKind::kCpu}}});
  if (!uses_gpu(options)) return {host};
  const uint64_t gpus = memory_for_models(options);
  const bool may_use_host =
      options.devices.empty() || options.cpu_experts ||
      std::ranges::count(options.devices, DeviceKind::kCpu, &DeviceName::kind) > 0;
  if (!may_use_host) return {gpus};
  return {shares_host_memory(options) ? std::max(gpus, host) : gpus + host, gpus};
}

// A dense matrix on the host costs every token its reading, so a nearly as exact quantization that
// fits the GPUs is better than a split. Experts on the host cost far less.
const std::string_view* first_on_gpus(Offers& offers, const std::string_view* top, uint64_t room) {
  for (const auto* rung = top; room > 0 && rung <= rung_of(kLeastBeforeSplit); ++rung) {
    const std::optional<Offer> offer = offers.of(*rung);
    if (offer && offer->bytes <= room) return rung == top || offers.has_experts(*rung) ? top : rung;
  }
  return top;
}

}  // namespace

bool is_picked_to_fit(std::string_view quant) { return rung_of(quant) > rung_of(kDefaultRecipe); }

QuantPick pick_quant(hub::Repository& repository, const RuntimeOptions& options,
                     const std::optional<std::string>& first) {
  Offers offers(repository);
  const std::string_view* top = rung_of(first ? std::string_view(*first) : offers.best());
  std::optional<Offer> best = offers.of(*top);
  while (!best && *top != kDefaultRecipe) best = offers.of(*++top);
  if (!best) return {std::string(kDefaultRecipe)};  // its download will say what there is instead
  const auto [all, on_gpus] = room_for(options);
  const std::string_view* const start = first_on_gpus(offers, top, on_gpus);
  const uint64_t room = start != top ? on_gpus : all;
  std::string smallest;
  for (const std::string_view quant : std::span(start, std::end(kLadder))) {
    const std::optional<Offer> offer = quant == *top ? best : offers.of(quant);
    if (!offer) continue;
    smallest = fmt::format("{} takes {}", quant, format_bytes(offer->bytes));
    if (offer->bytes > room) continue;
    if (quant != *top) {
      log::warning("there is room for {} of weights, but {} takes {}; {}, and is less accurate",
                   format_bytes(room), *top, format_bytes(best->bytes), smallest);
    }
    return {std::string(quant), *top == kNativeRecipe};
  }
  throw Error("{} does not fit: there is room for {} of weights, and even {}; {}",
              repository.reference().repo, format_bytes(room), smallest,
              options.weight_budget ? fmt::format("raise {}", Option::kWeightBudget)
                                    : "add :QUANT to its name to try it anyway");
}

std::optional<std::string> kept_quant(const hub::ModelStore& store, const ModelLocation& model) {
  const std::string usual(kDefaultRecipe);
  if (const auto* folder = std::get_if<std::filesystem::path>(&model)) {
    if (auto picked = store.folder_pick(*folder)) return picked;
    return exists(store.path_for(*folder, usual)) ? std::optional(usual) : std::nullopt;
  }
  const auto& reference = std::get<hub::ModelReference>(model);
  if (auto picked = store.picked_quant(reference)) return picked;
  // Of any commit: most pushes change no weight.
  const bool is_stored = std::ranges::any_of(store.list(), [&](const hub::StoredModel& stored) {
    return stored.repo == reference.repo && stored.id.ends_with(":" + usual);
  });
  return is_stored ? std::optional(usual) : std::nullopt;
}

void explain_kept_quant(const std::string& quant, const ModelHeader& model) {
  const std::string_view fresh = default_recipe(model.task, model.weights);
  if (model.task == ModelTask::kGenerate || quant == fresh) return;
  log::warning(
      "keeping to {0}, as before, so that results stay the same; {1} is more exact: ask for it by "
      "name, or make it the default by deleting {0} with `hf2q cache clear`, and then index again",
      quant, fresh);
}

}  // namespace hf2q
