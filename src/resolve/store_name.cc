#include "resolve/store_name.h"

#include <cctype>

#include "base/digest.h"
#include "base/error.h"
#include "base/strings.h"
#include "hub/model_store.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

constexpr size_t kHashDigits = 8;
constexpr size_t kMaxWordLength = 32;

// As it can stand after the colon of owner/name:QUANT.
std::string as_word(const std::string& name) {
  std::string word = ascii_lower(name.substr(0, kMaxWordLength));
  for (char& c : word) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
  return word;
}

// A file stands for its place: if its content changes, the receipt says so.
std::string place_of(const fs::path& file) {
  return file.empty() ? "" : fs::weakly_canonical(fs::absolute(file)).string();
}

}  // namespace

std::string name_in_store(const Conversion& job) {
  const PlanOptions& plan = job.plan;
  std::string name = plan.recipe;
  Digest digest = Digest::xxh3();
  const auto add = [&](const std::string& word, const std::string& detail) {
    name += "-" + word;
    digest.add(fmt::format("{} {} {}", word, detail.size(), detail));
  };
  if (!job.checkpoint.lora.empty()) {
    const fs::path adapter = fs::canonical(job.checkpoint.lora);
    add("lora-" + as_word(adapter.filename().string()), hub::fingerprint(adapter));
  }
  std::string types;
  for (const TypeOverride& one : plan.overrides) {
    types += fmt::format("{}={}\n", one.pattern, info(one.type).name);
  }
  if (!types.empty()) add("types", types);
  if (plan.chat_template) add("template", *plan.chat_template);
  if (plan.split_size != PlanOptions().split_size) add("split", std::to_string(plan.split_size));
  const CalibrationOptions& asked = plan.calibration;
  if (asked.none && recipe_named(plan.recipe).guidance != Guidance::kNone) add("uncalibrated", "");
  if (asked != CalibrationOptions{.none = asked.none, .device = asked.device}) {
    add("calibrated", fmt::format("{}\n{}\n{} {} {}", place_of(asked.imatrix),
                                  place_of(asked.imatrix_corpus), asked.imatrix_n_ctx.value_or(0),
                                  asked.target_size.value_or(0), asked.target_bpw.value_or(0)));
  }
  if (name == plan.recipe) return name;
  return fmt::format("{}-{}-custom", name, digest.finish().substr(0, kHashDigits));
}

}  // namespace hf2q
