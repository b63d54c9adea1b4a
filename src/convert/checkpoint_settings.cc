#include "convert/checkpoint_settings.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

// Null if `object` lacks the key, or is no object.
const Json& member(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

// The writers of FP8 weights, each of which has other schemes too.
void check_scheme(const Json& settings) {
  const Json& method = member(settings, "quant_method");
  const Json& variant = member(settings, method == "modelopt" ? "quant_algo" : "format");
  if (method == "fp8" || method == "fbgemm_fp8" || method == "mxfp8") return;
  if (method == "compressed-tensors" && variant == "float-quantized") return;
  if (method == "modelopt" && variant == "FP8") return;
  throw InputError(
      "config.json: the quantization scheme {}{} is not supported; convert the original weights",
      dump_json(method.is_null() ? settings : method),
      variant.is_null() ? "" : " with " + dump_json(variant));
}

const Json& find_block_size(const Json& settings) {
  for (const Json& group : member(settings, "config_groups")) {
    const Json& size = member(member(group, "weights"), "block_structure");
    if (!size.is_null()) return size;
  }
  return member(settings, "weight_block_size");
}

}  // namespace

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

ScaleBlock read_scale_block(const Json& config) {
  const Json& outer = member(config, "quantization_config");
  const Json& settings =
      outer.is_null() ? member(member(config, "text_config"), "quantization_config") : outer;
  if (settings.empty()) return {};
  check_scheme(settings);

  const Json& size = find_block_size(settings);
  if (size.is_null()) return {};
  const auto is_side = [](const Json& side) {
    return side.is_number_integer() && side >= 1 && side <= INT32_MAX;
  };
  if (!size.is_array() || size.size() != 2 || !is_side(size[0]) || !is_side(size[1])) {
    throw InputError("config.json: the FP8 block size must be two positive integers, not {}",
                     dump_json(size));
  }
  return {size[0].get<int64_t>(), size[1].get<int64_t>()};
}

void import_sampling_defaults(const fs::path& folder, Metadata& metadata) {
  struct Setting {
    const char* name;
    const char* key;
    double most;
    ValueType type = ValueType::kF32;
  };
  constexpr Setting kSettings[] = {
      {"temperature", "general.sampling.temp", 100},
      {"top_k", "general.sampling.top_k", INT32_MAX, ValueType::kI32},
      {"top_p", "general.sampling.top_p", 1},
      {"min_p", "general.sampling.min_p", 1},
      {"repetition_penalty", "general.sampling.penalty_repeat", 100},
  };
  const fs::path path = folder / "generation_config.json";
  if (!fs::exists(path)) return;
  const Json config = read_json_file(path);
  for (const Setting& setting : kSettings) {
    const Json& value = member(config, setting.name);
    const bool is_count = setting.type == ValueType::kI32;
    if (value.is_null() || (is_count && value == -1)) continue;  // vLLM's way to say "no limit"
    if (!value.is_number() || value < 0 || value > setting.most) {
      throw InputError("{}: {} must be a number from 0 to {}, not {}", path.string(), setting.name,
                       setting.most, dump_json(value));
    }
    if (is_count) {
      metadata.set({.key = setting.key, .type = setting.type, .integers = {value.get<int64_t>()}});
    } else {
      metadata.set_real(setting.key, value.get<double>());
    }
  }
  if (member(config, "do_sample") == false) metadata.set_real(kSettings[0].key, 0);
}

}  // namespace hf2q
