#include "cli/flags/engine_flags.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/strings.h"
#include "cli/flags/config_file.h"

namespace hf2q {
namespace {

const std::vector<std::string> kDevices = [] {
  std::vector<std::string> names = {"auto"};
  names.insert(names.end(), kDeviceKindNames.begin(), kDeviceKindNames.end());
  return names;
}();
const std::vector<std::string> kKvBits = {"16", "8", "4"};
const std::vector<std::string> kSpeculations(kDrafterNames.begin(), kDrafterNames.end());

std::optional<uint64_t> bytes_of(const std::string& size) {
  return size.empty() ? std::nullopt : std::optional(parse_bytes(size));
}

std::optional<int> kv_bits_of(const std::string& bits) {
  if (bits.empty()) return std::nullopt;
  return std::stoi(kKvBits[choice_of("--kv-bits", bits, kKvBits)]);
}

DeviceName one_device(std::string_view text) {
  const size_t colon = text.find(':');
  const std::optional<DeviceKind> kind = device_named(std::string(text.substr(0, colon)));
  if (!kind) throw UsageError("--device auto cannot be numbered, or be part of a list");
  if (colon == std::string_view::npos) return {*kind};
  const char* const end = text.data() + text.size();
  int index = -1;
  if (!is_gpu(*kind) || std::from_chars(text.data() + colon + 1, end, index).ptr != end ||
      index < 0) {
    throw UsageError("--device numbers GPUs from 0, as in cuda:1, and cannot take \"{}\"", text);
  }
  return {*kind, index};
}

std::optional<DrafterKind> drafter_of(const EngineFlags& flags) {
  if (flags.speculative.empty()) return std::nullopt;
  const auto kind =
      static_cast<DrafterKind>(choice_of("--speculative", flags.speculative, kSpeculations));
  if (kind == DrafterKind::kDraftModel && flags.draft_model.empty()) {
    throw UsageError("--speculative draft needs --draft-model");
  }
  if (!flags.draft_model.empty() && kind != DrafterKind::kDraftModel &&
      kind != DrafterKind::kAuto) {
    throw UsageError("--speculative {} would not use --draft-model", flags.speculative);
  }
  return kind;
}

std::vector<AdapterOption> adapters_of(const EngineFlags& flags) {
  std::vector<AdapterOption> adapters;
  for (const std::string& text : flags.loras) {
    const size_t sign = text.find('=');
    if (sign == 0 || sign == text.npos || sign + 1 == text.size()) {
      throw UsageError("--lora takes NAME=PATH, not \"{}\"; a request then has NAME as its model",
                       text);
    }
    const std::string name = text.substr(0, sign);
    if (std::ranges::count(adapters, name, &AdapterOption::name) > 0) {
      throw UsageError("--lora names two adapters \"{}\"", name);
    }
    adapters.push_back({name, with_home(text.substr(sign + 1))});
  }
  return adapters;
}

void check_offload(const RuntimeOptions& options) {
  if (options.kv_persist_budget && options.kv_persist.empty()) {
    throw UsageError("--kv-persist-budget needs --kv-persist");
  }
  if (options.kv_persist_budget == uint64_t{0}) {
    throw UsageError("--kv-persist-budget must be more than 0");
  }
  if (!options.prefix_cache && (!options.kv_persist.empty() || options.kv_host_budget)) {
    throw UsageError(
        "--no-prefix-cache leaves nothing for --kv-persist or --kv-host-budget to keep");
  }
}

}  // namespace

std::vector<Flag> model_flags(EngineFlags& flags) {
  return {
      {"MODEL,--model",
       "A GGUF, a checkpoint folder, owner/repo[:QUANT], a huggingface.co URL or a name in `hf2q "
       "list`",
       &flags.model},
      {.names = "--device",
       .help =
           "auto, cpu, cuda, metal, vulkan, reference, or a list: cuda:0,cuda:1 (default: auto)",
       .target = &flags.device,
       .words = kDevices},
      {"--gpu-memory", "Most memory to take on each GPU (default: what is free)",
       &flags.gpu_memory},
      {"--threads", "CPU threads (default: one per core)", &flags.threads, 1, 1024},
      {"--ctx", "Most tokens in one sequence (default: the model's, if it fits)", &flags.context, 2,
       1 << 24},
      {"--weight-budget", "Most memory for the weights; owner/repo gets a quantization that fits",
       &flags.weight_budget},
      {.names = "--kv-bits",
       .help = "16, 8 or 4 bits for each cached key and value (default: 16, if it fits)",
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
  return joined(seeing_flags(flags),
                {
                    {"--chat-template-file", "A Jinja template to use in place of the model's",
                     &flags.chat_template_file},
                    {.names = "--speculative",
                     .help = "off, auto, ngram, mtp or draft (default: auto)",
                     .target = &flags.speculative,
                     .words = kSpeculations},
                    {"--draft-model",
                     "A drafter that was trained for it, or a smaller MODEL with its vocabulary",
                     &flags.draft_model},
                });
}

std::vector<Flag> serving_flags(EngineFlags& flags) {
  return joined(
      generation_flags(flags),
      {
          {"--lora", "NAME=PATH, a LoRA adapter that requests choose as their model; repeatable",
           &flags.loras},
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

std::optional<DeviceKind> device_named(const std::string& name) {
  const auto choice = choice_of("--device", name, kDevices);
  return choice == 0 ? std::nullopt : std::optional(static_cast<DeviceKind>(choice - 1));
}

std::vector<DeviceName> devices_named(std::string_view list) {
  std::vector<DeviceName> devices;
  if (list == "auto") return devices;
  for (size_t first = 0, end = 0; first <= list.size(); first = end + 1) {
    end = std::min(list.find(',', first), list.size());
    devices.push_back(one_device(list.substr(first, end - first)));
  }
  return devices;
}

RuntimeOptions common_options(const EngineFlags& flags, const GlobalOptions& global) {
  RuntimeOptions options{.model = flags.model,
                         .state_root = global.state_root,
                         .devices = devices_named(flags.device),
                         .gpu_memory = bytes_of(flags.gpu_memory),
                         .threads = flags.threads,
                         .context = flags.context,
                         .weight_budget = bytes_of(flags.weight_budget),
                         .kv_bits = kv_bits_of(flags.kv_bits),
                         .kv_cache_budget = bytes_of(flags.kv_cache_budget),
                         .cpu_experts = flags.cpu_experts,
                         .step_tokens = flags.step_tokens,
                         .cache_rounding = !flags.no_cache_rounding,
                         .mmproj = flags.mmproj,
                         .image_tokens = flags.image_tokens,
                         .adapters = adapters_of(flags),
                         .chat_template_file = flags.chat_template_file,
                         .drafter = drafter_of(flags),
                         .draft_model = flags.draft_model,
                         .max_slots = flags.max_slots,
                         .queue_capacity = flags.queue_capacity,
                         .prefix_cache = !flags.no_prefix_cache,
                         .kv_host_budget = bytes_of(flags.kv_host_budget),
                         .kv_persist = flags.kv_persist,
                         .kv_persist_budget = bytes_of(flags.kv_persist_budget)};
  check_offload(options);
  return options;
}

RuntimeOptions runtime_options(const EngineFlags& flags, const GlobalOptions& global) {
  if (flags.model.empty()) throw UsageError("name a MODEL: a GGUF, a folder or owner/repo");
  return common_options(flags, global);
}

}  // namespace hf2q
