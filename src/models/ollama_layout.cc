#include "models/ollama_layout.h"

#include <algorithm>
#include <set>

#include "base/error.h"

namespace hf2q {
namespace {

struct Bundle {
  std::string_view what;
  std::vector<std::string_view> prefixes;
};

const Bundle kVision = {"vision tower", {"v.", "mm.", "model.vision_tower."}};
const Bundle kAudio = {"audio tower", {"a."}};
const Bundle kMtp = {"MTP head", {"mtp."}};

std::vector<std::string> leave_out(std::vector<Tensor>& tensors,
                                   std::initializer_list<Bundle> bundles) {
  std::vector<std::string> left_out;
  for (const Bundle& bundle : bundles) {
    const size_t count = std::erase_if(tensors, [&](const Tensor& tensor) {
      return std::ranges::any_of(bundle.prefixes, [&](std::string_view prefix) {
        return tensor.name.starts_with(prefix);
      });
    });
    if (count > 0) left_out.emplace_back(bundle.what);
  }
  return left_out;
}

// A file with both spellings keeps them, and is refused for the one that is unclaimed.
void rename_endings(std::vector<Tensor>& tensors, std::string_view from, std::string_view to) {
  for (Tensor& tensor : tensors) {
    if (!tensor.name.ends_with(from)) continue;
    const std::string name = tensor.name.substr(0, tensor.name.size() - from.size()).append(to);
    if (std::ranges::count(tensors, name, &Tensor::name) == 0) tensor.name = name;
  }
}

// Ollama gives a count for each layer, with 0 for the DeltaNet ones.
void collapse_kv_heads(Metadata& metadata, const std::string& architecture) {
  const std::string key = architecture + ".attention.head_count_kv";
  const MetadataEntry* entry = metadata.find(key);
  if (entry == nullptr || !entry->is_array) return;
  const std::vector<int64_t> heads = metadata.integers(key);
  std::set<int64_t> counts(heads.begin(), heads.end());
  const bool marks_layers = counts.erase(0) > 0;
  if (counts.size() != 1) {
    throw InputError("the setting {} must give every attention layer the same count", key);
  }
  metadata.set({.key = key, .type = entry->type, .integers = {*counts.begin()}});
  const std::string interval = architecture + ".full_attention_interval";
  if (marks_layers && !metadata.contains(interval)) {
    metadata.set_integer(interval, std::ranges::find(heads, *counts.begin()) - heads.begin() + 1);
  }
}

void adopt_qwen35(Metadata& metadata, std::vector<Tensor>& tensors,
                  const std::string& architecture) {
  if (const std::string key = architecture + ".ssm.v_head_reordered";
      metadata.contains(key) && !metadata.boolean(key)) {
    throw InputError("the setting {} is false, and that order of value heads is not supported",
                     key);
  }
  collapse_kv_heads(metadata, architecture);
  rename_endings(tensors, ".ssm_dt", ".ssm_dt.bias");

  // llama.cpp wants a fourth section.
  const std::string key = architecture + ".rope.dimension_sections";
  if (metadata.contains(key) && metadata.integers(key).size() == 3) {
    std::vector<int64_t> sections = metadata.integers(key);
    sections.push_back(0);
    metadata.set_integers(key, std::move(sections));
  }
}

// Its tokenizer is labelled as SentencePiece's, which would put a space before every text.
void adopt_gemma4(Metadata& metadata, std::vector<Tensor>& tensors) {
  const auto says = [&](const char* key, const std::string& value) {
    return metadata.contains(key) && metadata.string(key) == value;
  };
  if (says("tokenizer.ggml.model", "llama") && says("tokenizer.ggml.pre", "gemma4")) {
    metadata.set_string("tokenizer.ggml.model", "gemma4");
  }
  rename_endings(tensors, ".ffn_gate_inp.per_expert_scale", ".ffn_down_exps.scale");
}

}  // namespace

std::vector<std::string> adopt_ollama_layout(Metadata& metadata, std::vector<Tensor>& tensors) {
  const std::string architecture = metadata.string("general.architecture");
  if (architecture == "qwen35" || architecture == "qwen35moe") {
    adopt_qwen35(metadata, tensors, architecture);
    return leave_out(tensors, {kVision, kMtp});
  }
  if (architecture == "gemma4") {
    adopt_gemma4(metadata, tensors);
    return leave_out(tensors, {kVision, kAudio});
  }
  if (architecture == "qwen3vl" || architecture == "qwen3vlmoe")
    return leave_out(tensors, {kVision});
  return {};
}

}  // namespace hf2q
