// The flags of every command that runs a model.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "runtime/options.h"

namespace hf2q {

// As they were typed.
struct EngineFlags {
  std::string model;
  std::string device = "auto";
  std::optional<int64_t> threads;
  std::optional<int64_t> context;
  std::string weight_budget;
  std::string gpu_memory;
  std::string kv_bits;
  std::string kv_cache_budget;
  std::optional<int64_t> cpu_experts;
  std::optional<int64_t> step_tokens;
  bool no_cache_rounding = false;

  std::string mmproj;  // empty for the one beside the model
  std::optional<int64_t> image_tokens;

  std::string chat_template_file;
  std::string speculative;
  std::string draft_model;

  std::vector<std::string> loras;  // NAME=PATH
  std::optional<int64_t> max_slots;
  std::optional<int64_t> queue_capacity;
  bool no_prefix_cache = false;
  std::string kv_host_budget;
  std::string kv_persist;
  std::string kv_persist_budget;
};

// MODEL, and where and how it runs.
std::vector<Flag> model_flags(EngineFlags& flags);

// Those, and the flags that concern images.
std::vector<Flag> seeing_flags(EngineFlags& flags);

// Those, and the flags that concern replies.
std::vector<Flag> generation_flags(EngineFlags& flags);

// Those, and the flags that concern many requests: --max-slots, --queue-capacity and so on.
std::vector<Flag> serving_flags(EngineFlags& flags);

// Throws a UsageError for a value that is unknown, or that another flag contradicts. MODEL may be
// absent.
RuntimeOptions common_options(const EngineFlags& flags, const GlobalOptions& global);

// The same, for a command that needs MODEL.
RuntimeOptions runtime_options(const EngineFlags& flags, const GlobalOptions& global);

// The value of --device.
std::optional<DeviceKind> device_named(const std::string& name);

// The same for a list, such as "cuda:0,cuda:1". It is empty for "auto".
std::vector<DeviceName> devices_named(std::string_view list);

}  // namespace hf2q
