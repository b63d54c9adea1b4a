#include "convert/source/quantization_scheme.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json_field.h"
#include "base/strings.h"
#include "quant/grid_points.h"

namespace hf2q {
namespace {

using Packer = QuantizationScheme::Packer;

[[noreturn]] void refuse_scheme(const std::string& method, const JsonField& variant = {}) {
  throw InputError(
      "the quantization scheme \"{}\"{} is not supported; convert the original weights", method,
      variant ? fmt::format(" with {} = {}", variant.path(), dump_json(variant.json())) : "");
}

// Weights that were rotated need their inputs rotated too.
void refuse_transforms(const std::string& method, const JsonField& settings) {
  for (const auto& [key, value] : settings.members()) {
    if (value.json().empty() || value.json() == false) continue;
    for (const char* word : {"transform", "rotation", "hadamard"}) {
      if (key.find(word) != std::string::npos) refuse_scheme(method + ", with " + key);
    }
  }
}

DType integer_type(int64_t bits, bool is_symmetric, bool has_offset = false) {
  const int count = 1 << bits;
  const std::vector<DType> types = has_offset ? types_for_integers(0, count - 1, true)
                                   : is_symmetric
                                       ? types_for_integers(-count / 2, count / 2 - 1, false)
                                       : types_for_integers(-count, count - 1, false);
  return types.empty() ? DType::kQ8_0 : types.front();
}

// Notes the size of a field and of a group, and gives the first.
int64_t read_sizes(const JsonField& settings, const char* bits_key, QuantizationScheme& scheme) {
  if (const int64_t size = settings["group_size"].integer(-1, INT32_MAX).value_or(0); size > 0) {
    scheme.group_sizes.push_back(size);
  }
  return scheme.bits.emplace_back(*settings[bits_key].required().integer(1, 8));
}

void read_block(const JsonField& size, QuantizationScheme& scheme) {
  if (!size) return;
  if (size.length() != 2) size.fail("should give rows and columns");
  scheme.block = {*size[0].required().integer(1, INT32_MAX),
                  *size[1].required().integer(1, INT32_MAX)};
}

QuantizationScheme mlx_scheme(const JsonField& settings) {
  QuantizationScheme scheme = {.packer = Packer::kMlx};
  settings["group_size"].required().integer(1, INT32_MAX);
  const int64_t bits = read_sizes(settings, "bits", scheme);
  for (const auto& [module, own] : settings.members()) {
    if (!own.is_object() || !own["group_size"]) continue;
    scheme.module_groups[module] = *own["group_size"].integer(1, INT32_MAX);
  }
  const std::string mode =
      settings["mode"] ? settings["mode"].one_of({"affine", "mxfp4", "nvfp4", "mxfp8"}) : "affine";
  const DType type = mode == "mxfp4"   ? DType::kMXFP4
                     : mode == "nvfp4" ? DType::kNVFP4
                                       : integer_type(bits, false, true);
  scheme.usual_types = {type, type, type};
  return scheme;
}

QuantizationScheme compressed_tensors_scheme(const JsonField& settings) {
  constexpr std::string_view kFormats =
      R"(["float-quantized", "int-quantized", "naive-quantized", "pack-quantized", "mixed-precision",
          "nvfp4-pack-quantized", "mxfp4-pack-quantized", "mxfp8-quantized"])";
  if (!settings["format"].is_among(kFormats))
    refuse_scheme("compressed-tensors", settings["format"]);
  QuantizationScheme scheme = {.packer = Packer::kCompressedTensors};
  for (const auto& [name, group] : settings["config_groups"].members()) {
    if (group["format"] && !group["format"].is_among(kFormats)) {
      refuse_scheme("compressed-tensors", group["format"]);
    }
    const JsonField weights = group["weights"];
    read_block(weights["block_structure"], scheme);
    if (!weights["num_bits"]) continue;
    const int64_t bits = read_sizes(weights, "num_bits", scheme);
    const bool is_float = weights["type"].text_or("int") == "float";
    if (is_float && bits == 8) continue;
    if (is_float && bits != 4) refuse_scheme("compressed-tensors", weights["num_bits"]);
    const DType fp4 = weights["group_size"].json() == 32 ? DType::kMXFP4 : DType::kNVFP4;
    const DType type =
        is_float ? fp4 : integer_type(bits, weights["symmetric"].boolean().value_or(true));
    scheme.usual_types = {type, type};
  }
  return scheme;
}

QuantizationScheme modelopt_scheme(const JsonField& algorithm) {
  if (algorithm.json() == "FP8") return {};
  if (!algorithm.is_among(R"(["NVFP4", "W4A16_NVFP4", "MIXED_PRECISION"])")) {
    refuse_scheme("modelopt", algorithm);
  }
  return {.usual_types = UsualTypes{DType::kNVFP4, DType::kNVFP4}};
}

Packer packer_of(const std::string& method, const JsonField& settings) {
  const JsonField format = method == "auto-round"          ? settings["packing_format"]
                           : settings["checkpoint_format"] ? settings["checkpoint_format"]
                           : settings["format"]            ? settings["format"]
                                                           : settings["version"];
  const std::string name = ascii_lower(format.text_or(method));
  if (settings["is_marlin_format"].json() == true)
    refuse_scheme(method, settings["is_marlin_format"]);
  if (name == "gptq" || name == "auto_round:auto_gptq") return Packer::kGptq;
  if (name == "gptq_v2" || name == "auto_round" || name == "auto_round:gptqmodel") {
    return Packer::kGptqV2;
  }
  if (name == "awq" || name == "gemm" || name == "auto_round:auto_awq") return Packer::kAwq;
  refuse_scheme(method, format);
}

QuantizationScheme gptq_scheme(const std::string& method, const JsonField& settings) {
  QuantizationScheme scheme = {.packer = packer_of(method, settings)};
  if (settings["data_type"].text_or("int") != "int") refuse_scheme(method, settings["data_type"]);
  const int64_t bits = read_sizes(settings, "bits", scheme);
  const bool is_symmetric = settings["sym"].boolean().value_or(scheme.packer != Packer::kAwq);
  const bool is_scattered =
      settings["desc_act"].json() == true && settings["static_groups"].json() != true;
  const DType type = is_scattered ? DType::kQ8_0 : integer_type(bits, is_symmetric);
  scheme.usual_types = {type, type};
  return scheme;
}

}  // namespace

QuantizationScheme read_quantization_scheme(const std::filesystem::path& folder,
                                            const Json& config) {
  if (exists(folder / "hadamard_packing.json")) refuse_scheme("hadamard_packing.json");
  const JsonField root(config, "config.json");
  if (const JsonField mlx = root["quantization"]; mlx.is_object() && mlx["bits"]) {
    return mlx_scheme(mlx);
  }
  const std::string key = "quantization_config";
  const JsonField settings = root[key] ? root[key] : root["text_config"][key];
  if (settings.json().empty()) {
    const JsonField algorithm =
        JsonField::of_file(folder, "hf_quant_config.json")["quantization"]["quant_algo"];
    return algorithm ? modelopt_scheme(algorithm) : QuantizationScheme();
  }

  const std::string& method = settings["quant_method"].text();
  refuse_transforms(method, settings);
  if (method == "compressed-tensors") return compressed_tensors_scheme(settings);
  if (method.starts_with("modelopt")) return modelopt_scheme(settings["quant_algo"]);
  if (method == "gptq" || method == "awq" || method == "auto-round") {
    return gptq_scheme(method, settings);
  }
  if (method == "mxfp4") return {.usual_types = UsualTypes{.experts = DType::kMXFP4}};
  if (method != "fp8" && method != "fbgemm_fp8" && method != "mxfp8") refuse_scheme(method);
  QuantizationScheme scheme;
  read_block(settings["weight_block_size"], scheme);
  if (root["expert_dtype"].json() == "fp4") scheme.usual_types = {DType::kQ8_0, DType::kMXFP4};
  return scheme;
}

}  // namespace hf2q
