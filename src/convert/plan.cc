#include "convert/plan.h"

#include <map>

#include "base/error.h"
#include "base/option.h"
#include "base/strings.h"
#include "convert/policy/native_types.h"
#include "convert/write/receipt.h"
#include "loader/projector_file.h"
#include "text/jinja/template.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

// The version of the block formats' layouts.
constexpr int kQuantizationVersion = 2;

constexpr const char* kCalibrationKey = "hf2q.calibration.xxh128";

std::vector<std::string> describe_fallbacks(const ConversionPlan& plan) {
  std::map<std::pair<DType, int64_t>, std::vector<size_t>> kinds;  // by wanted type and row length
  for (size_t i = 0; i < plan.tensors.size(); ++i) {
    if (plan.types[i].stored == plan.types[i].wanted) continue;
    kinds[{plan.types[i].wanted, plan.tensors[i].shape.back()}].push_back(i);
  }
  std::vector<std::string> lines;
  for (const auto& [kind, members] : kinds) {
    const Tensor& first = plan.tensors[members.front()];
    const DTypeInfo& wanted = info(kind.first);
    lines.push_back(
        fmt::format("{} falls back to {} for {}{}: rows of {} are not a multiple of {}",
                    wanted.name, info(first.type).name, first.name,
                    members.size() > 1 ? fmt::format(" and {} more", members.size() - 1) : "",
                    kind.second, wanted.block_size));
  }
  return lines;
}

// An outline gets only a notice, since it lacks the weights that only tensors reveal, such as
// MTP's.
void refuse_idle_patterns(const std::vector<std::string>& patterns, SourceModel& source) {
  for (const std::string& pattern : patterns) {
    const std::string problem = fmt::format("{}: \"{}\" matches no matrix whose type is open",
                                            Option::kTensorType, pattern);
    if (!source.weights.empty()) {
      throw UsageError("{}; {} lists the names", problem, Option::kDryRun);
    }
    source.notices.push_back(problem);
  }
}

// A model with a template that this program cannot parse still completes text, and other programs
// may do better.
void note_broken_template(SourceModel& source) {
  if (!source.metadata.contains(tokenizer_keys::kChatTemplate)) return;
  try {
    const jinja::Template parsed(source.metadata.string(tokenizer_keys::kChatTemplate));
  } catch (const InputError& error) {
    source.notices.push_back(fmt::format("the chat template cannot be used: {}", error.what()));
  }
}

// Refuses a further output that would be written over the model, its receipt or its source.
void require_own_file(const ConversionPlan& plan, const std::filesystem::path& output,
                      std::string_view what) {
  namespace fs = std::filesystem;
  std::vector<fs::path> taken = {plan.output, receipt_path(plan.output)};
  for (const GgufLayout::Part& part : plan.layout.parts) taken.push_back(part.path);
  taken.insert(taken.end(), plan.source.files.begin(), plan.source.files.end());
  const auto place = [](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); };
  const auto is_output = [&](const fs::path& path) { return place(path) == place(output); };
  if (!output.has_filename() || std::any_of(taken.begin(), taken.end(), is_output)) {
    throw UsageError("{} needs a file of its own, and {} is not one", what, output.string());
  }
}

// A tower is small beside its model, and loses more by rounding, so it is never quantized.
void plan_projector(ConversionPlan& plan, std::filesystem::path output) {
  if (!plan.source.projector) {
    if (output.empty()) return;
    throw UsageError("{} needs a checkpoint whose vision tower is being converted",
                     Option::kMmprojOutput);
  }
  if (output.empty()) output = projector_beside(plan.output);
  require_own_file(plan, output, "the projector");
  const bool keeps_type = plan.options.recipe == "f32" || plan.options.recipe == "bf16";
  plan.projector = std::make_shared<ConversionPlan>(make_plan(
      *plan.source.projector, {.recipe = keeps_type ? plan.options.recipe : "f16"}, output));
}

// No text runs through a drafter, so it cannot be calibrated. Its values stay as they are stored.
void plan_drafter(ConversionPlan& plan) {
  if (!plan.source.drafter) return;
  const std::filesystem::path output = drafter_beside(plan.output);
  require_own_file(plan, output, "the drafter");
  const std::string recipe(plan.options.recipe == "f32" ? "f32" : kNativeRecipe);
  plan.drafter =
      std::make_shared<ConversionPlan>(make_plan(*plan.source.drafter, {.recipe = recipe}, output));
}

// Being in the header, the fingerprint is in the receipt too.
void record_calibration(const CalibrationRequest& request, Metadata& metadata) {
  if (request.guidance == Guidance::kNone) return;
  metadata.set_string(kCalibrationKey, request.fingerprint);
  // An adapter that was made for the original weights does not fit rescaled ones.
  if (request.guidance == Guidance::kSensitivity)
    metadata.set_boolean("hf2q.channels_rescaled", true);
}

}  // namespace

ConversionPlan make_plan(SourceModel source, const PlanOptions& options,
                         const std::filesystem::path& output) {
  const Recipe& recipe = recipe_named(options.recipe);
  if (recipe.name == kNativeRecipe && source.is_gguf) {
    throw UsageError("{} is a recipe for checkpoints; a GGUF is native as it is", recipe.name);
  }
  source.metadata.set_integer("general.file_type", recipe.file_type);
  source.metadata.set_integer("general.quantization_version", kQuantizationVersion);
  if (options.chat_template) {
    source.metadata.set_string(tokenizer_keys::kChatTemplate, *options.chat_template);
  }
  note_broken_template(source);

  ConversionPlan plan{.source = std::move(source), .options = options, .output = output};
  plan.options.recipe = recipe.name;
  plan.calibration = read_calibration_request(options.calibration, recipe, plan.source);
  const Guidance guidance = plan.calibration.guidance;
  record_calibration(plan.calibration, plan.source.metadata);
  if (!plan.calibration.notice.empty()) plan.source.notices.push_back(plan.calibration.notice);
  const DeclaredModel& declaration = plan.source.declaration;
  TypeChoices choices =
      choose_types(declaration, recipe, options.overrides, guidance == Guidance::kImportance);
  refuse_idle_patterns(choices.idle_patterns, plan.source);
  plan.types = std::move(choices.types);
  if (recipe.name == kNativeRecipe) choose_native_types(plan.source, plan.types);
  for (size_t i = 0; i < plan.types.size(); ++i) {
    const WeightSpec& spec = declaration.weights[i];
    plan.tensors.push_back({spec.name, plan.types[i].stored, spec.shape});
  }
  if (recipe.name == kNativeRecipe) {
    plan.source.metadata.set_integer("general.file_type", file_type_of(plan.tensors));
  }
  plan.layout = lay_out_gguf(output, plan.source.metadata, plan.tensors, options.split_size);
  if (guidance == Guidance::kSensitivity) plan = with_guessed_types(std::move(plan));
  if (const auto fallbacks = describe_fallbacks(plan); options.strict && !fallbacks.empty()) {
    throw InputError("{} allows no fallbacks, but {}", Option::kStrict, join(fallbacks, "; "));
  }
  plan_projector(plan, options.projector_output);
  plan_drafter(plan);
  const CalibrationOptions& asked = options.calibration;
  if (!asked.imatrix_out.empty()) {
    require_own_file(plan, asked.imatrix_out, option_name(Option::kImatrixOut));
  }
  if (!asked.survey.empty()) require_own_file(plan, asked.survey, option_name(Option::kSurvey));
  return plan;
}

ConversionPlan without_built_in_text(ConversionPlan plan) {
  Metadata metadata;
  for (const MetadataEntry& entry : plan.source.metadata.entries()) {
    if (entry.key != kCalibrationKey) metadata.set(entry);
  }
  plan.calibration = {};
  plan.layout = lay_out_gguf(plan.output, metadata, plan.tensors, plan.options.split_size);
  plan.source.metadata = std::move(metadata);
  return plan;
}

int64_t weight_count(const ConversionPlan& plan) { return plan.source.declaration.weight_count(); }

uint64_t tensor_bytes(const ConversionPlan& plan) {
  uint64_t bytes = 0;
  for (const Tensor& tensor : plan.tensors) bytes += tensor.byte_size();
  return bytes;
}

double bits_per_weight(const ConversionPlan& plan) {
  return 8 * static_cast<double>(tensor_bytes(plan)) / static_cast<double>(weight_count(plan));
}

std::vector<std::string> summarize(const ConversionPlan& plan) {
  const GgufLayout& layout = plan.layout;
  std::vector<std::string> lines = {
      fmt::format("{} as {}: {} tensors, {:.2f} bits per weight, {} ({} bytes){}",
                  plan.source.origin.name, plan.options.recipe, plan.tensors.size(),
                  bits_per_weight(plan), format_bytes(layout.total_size()), layout.total_size(),
                  layout.parts.size() > 1 ? fmt::format(" in {} parts", layout.parts.size()) : "")};
  for (std::string& line : describe_fallbacks(plan)) lines.push_back(std::move(line));
  lines.insert(lines.end(), plan.source.notices.begin(), plan.source.notices.end());
  return lines;
}

std::string tensor_table(const ConversionPlan& plan) {
  size_t name_width = 0;
  for (const Tensor& tensor : plan.tensors) name_width = std::max(name_width, tensor.name.size());
  std::string table;
  for (size_t i = 0; i < plan.tensors.size(); ++i) {
    const Tensor& tensor = plan.tensors[i];
    const DType wanted = plan.types[i].wanted;
    table += fmt::format("{:<{}}  {:<7}  {:<18}  {:>10}{}\n", tensor.name, name_width,
                         info(tensor.type).name, format_shape(tensor.shape),
                         format_bytes(tensor.byte_size()),
                         wanted == tensor.type ? "" : fmt::format("  not {}", info(wanted).name));
  }
  return table;
}

}  // namespace hf2q
