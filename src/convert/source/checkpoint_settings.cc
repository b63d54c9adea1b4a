#include "convert/source/checkpoint_settings.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_field.h"
#include "base/strings.h"

namespace hf2q {

namespace fs = std::filesystem;

Origin origin_of(const fs::path& folder) {
  const fs::path path = fs::canonical(folder);
  const std::string cache_entry = path.parent_path().parent_path().filename().string();
  std::string_view repo = cache_entry;
  if (path.parent_path().filename() != "snapshots" || !consume_prefix(repo, "models--")) {
    return {.name = path.filename().string()};
  }
  const fs::path name = replace_all(std::string(repo), "--", "/");
  return {name.filename().string(), name.string(), path.filename().string()};
}

void import_generation_config(const fs::path& folder, int vocabulary, Metadata& metadata) {
  const fs::path path = folder / kGenerationConfigName;
  if (!fs::exists(path)) return;
  const Json document = read_json_file(path);
  const JsonField config(document, path.string());
  const std::string prefix = "general.sampling.";
  const auto copy_real = [&](const char* name, const char* key, double minimum, double maximum) {
    if (const auto value = config[name].number(minimum, maximum)) {
      metadata.set_real(prefix + key, *value);
    }
  };
  copy_real("temperature", "temp", 0, 100);
  copy_real("top_p", "top_p", 0, 1);
  copy_real("min_p", "min_p", 0, 1);
  copy_real("repetition_penalty", "penalty_repeat", 0.01, 100);
  // vLLM writes -1 for no limit.
  if (const auto top_k = config["top_k"].integer(-1, INT32_MAX)) {
    const int64_t count = std::max<int64_t>(0, *top_k);
    metadata.set({.key = prefix + "top_k", .type = ValueType::kI32, .integers = {count}});
  }
  if (!config["do_sample"].boolean().value_or(true)) metadata.set_real(prefix + "temp", 0);

  // An id with no row can never be sampled, and transformers passes over it too.
  const JsonField listed = config["suppress_tokens"];
  std::vector<int64_t> suppressed;
  for (size_t i = 0; i < listed.length(); ++i) {
    if (listed[i].index() < vocabulary) suppressed.push_back(listed[i].index());
  }
  if (!suppressed.empty()) metadata.set_integers("tokenizer.ggml.suppress_tokens", suppressed);
}

}  // namespace hf2q
