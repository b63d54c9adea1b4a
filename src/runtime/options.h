// Which model to run, where, and within what limits. What is absent is chosen to suit the model and
// the machine.
//
// The runtime takes `model`, `draft_model` and `mmproj` as paths of GGUFs. A client that has them
// as people name them first calls `resolve_files`, which may download and convert.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/device.h"

namespace hf2q {

enum class DrafterKind { kOff, kAuto, kNgram, kMtp, kDraftModel };
constexpr std::array<const char*, 5> kDrafterNames = {"off", "auto", "ngram", "mtp", "draft"};

constexpr std::string_view kNoProjector = "none";

// A LoRA adapter to run beside the model, unmerged.
struct AdapterOption {
  std::string name;
  std::string path;  // of a PEFT folder or a GGUF

  bool operator==(const AdapterOption&) const = default;
};

// One device of a kind, or with no kind, the best that there is.
inline std::vector<DeviceName> devices_of_kind(std::optional<DeviceKind> kind) {
  return kind ? std::vector<DeviceName>{{*kind}} : std::vector<DeviceName>();
}

struct RuntimeOptions {
  std::string model;
  std::string state_root;  // which holds the model store; empty for the default

  // They share the layers in this order, and there are none for the best that the machine has. But
  // a CPU at the end, after a GPU, takes only what does not fit.
  std::vector<DeviceName> devices;
  std::optional<uint64_t> gpu_memory;  // the most that counts as free on each
  std::optional<int> threads;
  std::optional<int> context;
  std::optional<uint64_t> weight_budget;  // bytes, as are the other budgets
  std::optional<int> kv_bits;             // 16, or 8 if that spares the host some weights
  std::optional<uint64_t> kv_cache_budget;
  // In place of a budget, for a model among others. An agent's context may take more than this.
  std::optional<uint64_t> kv_cache_share;
  std::optional<int> cpu_experts;  // how many layers keep their experts in host memory
  bool expert_cache = true;        // without it, a lone request always gives the same tokens
  std::optional<int> step_tokens;
  bool cache_rounding = true;  // DeepSeek-V4's, with which it was trained

  std::string mmproj;  // empty for the model's own, or kNoProjector
  std::optional<int> image_tokens;

  std::vector<AdapterOption> adapters;

  std::string chat_template_file;
  // Absent is as kAuto, except that a drafter that the model brings gets no memory that the context
  // could use.
  std::optional<DrafterKind> drafter;
  std::string draft_model;

  std::optional<int> max_slots;
  std::optional<int> queue_capacity;
  bool prefix_cache = true;
  std::optional<uint64_t> kv_host_budget;
  std::string kv_persist;  // a folder
  std::optional<uint64_t> kv_persist_budget;

  bool embed = false;  // a model that generates is to give its last token's state instead

  DrafterKind drafter_kind() const { return drafter.value_or(DrafterKind::kAuto); }

  // For measuring: neither the memory that is free nor earlier requests then change the precision.
  void fix_arithmetic() {
    kv_bits = kv_bits.value_or(16);
    expert_cache = false;
  }

  // For a model that embeds or reranks beside this one, on the same device.
  RuntimeOptions for_embedding(std::string name) const {
    return {.model = std::move(name),
            .state_root = state_root,
            .devices = devices,
            .gpu_memory = gpu_memory,
            .threads = threads,
            .queue_capacity = queue_capacity,
            .embed = true};
  }
};

}  // namespace hf2q
