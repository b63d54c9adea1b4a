// What storing each matrix in each type would cost, and the file that keeps those figures.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/json.h"
#include "quant/dtype.h"

namespace hf2q {

// In mean KL divergence from the original. Small costs add up.
using KlCosts = std::map<DType, double>;

// By tensor name. A matrix that the text does not reach is absent.
using SensitivityAnalysis = std::map<std::string, KlCosts>;

// The types that `auto` chooses from, for rows of this length. There may be none.
std::vector<DType> candidate_types(int64_t columns);

// As a survey has it. What is not such JSON is an InputError.
Json analysis_to_json(const SensitivityAnalysis& analysis);
SensitivityAnalysis analysis_from_json(const Json& costs);

// `subject` stands for the weights and the text. A survey of another is an InputError.
SensitivityAnalysis read_survey(const std::filesystem::path& path, const std::string& subject);
void write_survey(const std::filesystem::path& path, const std::string& subject,
                  const SensitivityAnalysis& analysis);

}  // namespace hf2q
