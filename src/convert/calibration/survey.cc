#include "convert/calibration/survey.h"

#include <nlohmann/json.hpp>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/json.h"

namespace hf2q {
namespace {

constexpr int kSurveyVersion = 1;

KlCosts read_kl_costs(const std::string& tensor, const Json& entry) {
  if (!entry.is_object()) throw InputError("the entry of {} is not an object", tensor);
  KlCosts kl_costs;
  for (const auto& [name, kl_cost] : entry.items()) {
    const std::optional<DType> type = dtype_from_name(name);
    if (!type || !kl_cost.is_number() || kl_cost < 0 || kl_cost > 1e30) {
      throw InputError("{} of {} is not a type with a KL cost", name, tensor);
    }
    kl_costs[*type] = kl_cost;
  }
  return kl_costs;
}

}  // namespace

std::vector<DType> candidate_types(int64_t columns) {
  using enum DType;
  std::vector<DType> types = {kIQ2_XXS, kIQ2_XS, kIQ2_S, kQ2_K,   kIQ3_XXS, kIQ3_S,
                              kQ3_K,    kIQ4_XS, kQ4_K,  kIQ4_NL, kQ4_0,    kQ4_1,
                              kQ5_K,    kQ5_0,   kQ5_1,  kQ6_K,   kQ8_0};
  std::erase_if(types, [&](DType type) { return columns % info(type).block_size != 0; });
  return types;
}

Json analysis_to_json(const SensitivityAnalysis& analysis) {
  Json costs = Json::object();
  for (const auto& [tensor, kl_costs] : analysis) {
    for (const auto& [type, kl_cost] : kl_costs)
      costs[tensor][std::string(info(type).name)] = kl_cost;
  }
  return costs;
}

SensitivityAnalysis analysis_from_json(const Json& costs) {
  SensitivityAnalysis analysis;
  for (const auto& [tensor, entry] : costs.items()) analysis[tensor] = read_kl_costs(tensor, entry);
  return analysis;
}

SensitivityAnalysis read_survey(const std::filesystem::path& path, const std::string& subject) {
  Json file = read_json_file(path);
  try {
    if (!file.is_object() || file["survey_version"] != kSurveyVersion ||
        !file["damage"].is_object()) {
      throw InputError("it is not a survey of version {}", kSurveyVersion);
    }
    if (file["subject"] != subject) throw InputError("it was made with other weights or text");
    return analysis_from_json(file["damage"]);
  } catch (const InputError& error) {
    throw InputError("cannot use the survey {}: {}", path.string(), error.what());
  }
}

void write_survey(const std::filesystem::path& path, const std::string& subject,
                  const SensitivityAnalysis& analysis) {
  const Json file = {{"survey_version", kSurveyVersion},
                     {"subject", subject},
                     {"damage", analysis_to_json(analysis)}};
  write_file_atomically(path, file.dump(2) + "\n");
}

}  // namespace hf2q
