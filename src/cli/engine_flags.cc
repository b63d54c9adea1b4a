#include "cli/engine_flags.h"

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {
namespace {

const std::vector<std::string> kDevices = {"auto", "cpu", "cuda", "reference"};
const std::vector<std::string> kKvBits = {"16", "8", "4"};
const std::vector<std::string> kSpeculations = {"off", "auto", "ngram", "mtp", "draft"};

void check_budgets(const EngineFlags& flags) {
  for (const std::string& size :
       {flags.weight_budget, flags.kv_cache_budget, flags.kv_host_budget}) {
    if (!size.empty()) parse_bytes(size);
  }
  if (!flags.kv_persist_budget.empty()) {
    if (flags.kv_persist.empty()) throw UsageError("--kv-persist-budget needs --kv-persist");
    if (parse_bytes(flags.kv_persist_budget) == 0) {
      throw UsageError("--kv-persist-budget must be more than 0");
    }
  }
  if (flags.no_prefix_cache && !(flags.kv_persist.empty() && flags.kv_host_budget.empty())) {
    throw UsageError(
        "--no-prefix-cache leaves nothing for --kv-persist or --kv-host-budget to keep");
  }
}

}  // namespace

EngineFlags EngineFlags::for_embedding(std::string name) const {
  return {.model = std::move(name),
          .device = device,
          .threads = threads,
          .queue_capacity = queue_capacity,
          .embed = true};
}

std::vector<Flag> model_flags(EngineFlags& flags) {
  return {
      {"MODEL,--model", "A GGUF, a checkpoint folder, owner/repo[:QUANT] or a huggingface.co URL",
       &flags.model},
      {.names = "--device",
       .help = "auto, cpu, cuda or reference (default: auto)",
       .target = &flags.device,
       .words = kDevices},
      {"--threads", "CPU threads (default: one per core)", &flags.threads, 1, 1024},
      {"--ctx", "Most tokens in one sequence (default: the model's, if it fits)", &flags.context, 2,
       1 << 24},
      {"--weight-budget", "Most memory for the weights; owner/repo gets a quantization that fits",
       &flags.weight_budget},
      {.names = "--kv-bits",
       .help = "16, 8 or 4 bits for each cached key and value (default: 16)",
       .target = &flags.kv_bits,
       .words = kKvBits},
      {"--kv-cache-budget", "Memory for all sequences and cached prefixes, such as 8GiB",
       &flags.kv_cache_budget},
      {.names = "--cpu-experts",
       .help = "Keep the experts of the first N layers, or of all, in host memory",
       .target = &flags.cpu_experts,
       .number_is_optional = true},
      {"--step-tokens", "Most tokens in one step (default: 512, or 2048 on a GPU)",
       &flags.step_tokens, 1, 16384},
      {"--no-cache-rounding", "Run DeepSeek-V4 without the cache rounding it was trained with",
       &flags.no_cache_rounding},
  };
}

std::vector<Flag> seeing_flags(EngineFlags& flags) {
  return joined(
      model_flags(flags),
      {
          {"--mmproj",
           "The projector for images, or none (default: <stem>-mmproj.gguf, if it exists)",
           &flags.mmproj},
          {"--image-tokens", "Most tokens for one image (default: the model's, up to 2048)",
           &flags.image_tokens, 1, 16384},
      });
}

std::vector<Flag> generation_flags(EngineFlags& flags) {
  return joined(
      seeing_flags(flags),
      {
          {"--chat-template-file", "A Jinja template to use in place of the model's",
           &flags.chat_template_file},
          {.names = "--speculative",
           .help = "off, auto, ngram, mtp or draft (default: auto)",
           .target = &flags.speculative,
           .words = kSpeculations},
          {"--draft-model", "A smaller MODEL with the same vocabulary", &flags.draft_model},
      });
}

std::vector<Flag> serving_flags(EngineFlags& flags) {
  return joined(
      generation_flags(flags),
      {
          {"--max-slots", "Most requests that run at once (default: 128, memory allowing)",
           &flags.max_slots, 1, 512},
          {"--queue-capacity", "Most requests that wait beyond those (default: 1024)",
           &flags.queue_capacity},
          {"--no-prefix-cache", "Compute every prompt in full", &flags.no_prefix_cache},
          {"--kv-host-budget",
           "Host memory for prefixes that a GPU evicts (default: a quarter of what is free)",
           &flags.kv_host_budget},
          {"--kv-persist", "A folder that keeps cached prefixes from one run to the next",
           &flags.kv_persist},
          {"--kv-persist-budget", "Disk space for that folder (default: 16GiB)",
           &flags.kv_persist_budget},
      });
}

void check_flags(const EngineFlags& flags) {
  if (flags.model.empty()) throw UsageError("name a MODEL: a GGUF, a folder or owner/repo");
  choice_of("--device", flags.device, kDevices);
  choice_of("--kv-bits", flags.kv_bits, kKvBits);
  check_budgets(flags);
  if (flags.speculative.empty()) return;
  choice_of("--speculative", flags.speculative, kSpeculations);
  if (flags.speculative == "draft" && flags.draft_model.empty()) {
    throw UsageError("--speculative draft needs --draft-model");
  }
  if (!flags.draft_model.empty() && flags.speculative != "draft" && flags.speculative != "auto") {
    throw UsageError("--speculative {} would not use --draft-model", flags.speculative);
  }
}

}  // namespace hf2q
