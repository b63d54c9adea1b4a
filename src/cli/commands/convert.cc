#include <memory>

#include "base/error.h"
#include "base/strings.h"
#include "base/system.h"
#include "cli/commands/commands.h"
#include "cli/flags/engine_flags.h"
#include "resolve/conversion.h"
#include "text/chat/import.h"

namespace hf2q {
namespace {

// Those that concern importance matrices and `--quant auto`.
struct CalibrationFlags {
  std::string imatrix;
  std::string corpus;
  std::string imatrix_out;
  std::optional<int64_t> chunk_size;
  std::string survey;
  std::string target_size;
  std::optional<double> target_bpw;
  std::string device;
  bool none = false;
};

struct ConvertFlags {
  std::string source;
  std::string repo;
  std::string revision;
  std::string quant;
  std::string output;
  std::string mmproj_output;
  std::string chat_template_file;
  std::string lora;
  std::string split_size;
  std::vector<std::string> tensor_types;
  CalibrationFlags calibration;
  std::optional<int64_t> threads;
  bool dry_run = false;
  bool force = false;
  bool strict = false;
  bool allow_requantize = false;
  bool text_only = false;
};

std::vector<Flag> calibration_flags(CalibrationFlags& flags) {
  return {
      {"--no-calibration", "Round each matrix from its weights alone, and run no text",
       &flags.none},
      {"--imatrix", "An importance matrix to round by, in either of llama.cpp's formats",
       &flags.imatrix},
      {"--imatrix-corpus",
       "Text to calibrate on (default: a built-in one; for auto and apex-i, the model's own)",
       &flags.corpus},
      {"--imatrix-out", "Collect an importance matrix, and also write it here", &flags.imatrix_out},
      {"--imatrix-n-ctx", "Tokens in each chunk of that text (default: 512)", &flags.chunk_size, 4,
       16384},
      {"--target-size", "For auto: the most bytes, as in 4.5GB (default: q4_k_m's)",
       &flags.target_size},
      {"--target-bpw", "For auto: the most bits per weight", &flags.target_bpw, 1, 32},
      {"--survey", "For auto: keep its measurements in this file, or use those there",
       &flags.survey},
      {"--device",
       "Where to calibrate: auto, cpu, cuda, metal, vulkan or reference (default: auto; cpu for "
       "the built-in "
       "text)",
       &flags.device},
  };
}

CalibrationOptions calibration_options(const CalibrationFlags& flags) {
  CalibrationOptions options{.none = flags.none,
                             .imatrix = flags.imatrix,
                             .imatrix_corpus = flags.corpus,
                             .imatrix_out = flags.imatrix_out,
                             .imatrix_n_ctx = flags.chunk_size,
                             .survey = flags.survey,
                             .target_bpw = flags.target_bpw};
  if (!flags.device.empty()) options.device = device_named(flags.device);
  if (!flags.target_size.empty()) options.target_size = parse_bytes(flags.target_size);
  return options;
}

ModelLocation source_location(const ConvertFlags& flags) {
  if (flags.source.empty() == flags.repo.empty()) {
    throw UsageError("name one source, as SRC or with --repo");
  }
  if (flags.repo.empty()) return locate_model(flags.source);
  if (auto reference = hub::parse_model_reference(flags.repo)) return *reference;
  throw UsageError("--repo takes owner/name, not \"{}\"", flags.repo);
}

// A setting that may come from a flag or from the repository's name, which holds `unset` otherwise.
void merge_flag(std::string_view flag, const std::string& value, std::string& in_name,
                std::string_view unset) {
  if (value.empty()) return;
  if (in_name != unset && in_name != value) {
    throw UsageError("{} says {}, but the source's name says {}", flag, value, in_name);
  }
  in_name = value;
}

Conversion read_flags(const ConvertFlags& flags, const std::string& quant,
                      const GlobalOptions& global) {
  Conversion job{
      .state_root = global.state_root,
      .checkpoint = {.lora = flags.lora,
                     .has_own_template = !flags.chat_template_file.empty(),
                     .text_only = flags.text_only},
      .plan = {.strict = flags.strict,
               .projector_output = flags.mmproj_output,
               .calibration = calibration_options(flags.calibration)},
      .may_requantize = flags.allow_requantize,
      .convert = {.threads = static_cast<int>(flags.threads.value_or(default_thread_count())),
                  .force = flags.force},
      .output = flags.output,
      .dry_run = flags.dry_run};
  if (!flags.output.empty() && !job.output.has_filename()) {
    throw UsageError("the output must be a file, and {} is not one", flags.output);
  }
  job.convert.devices = devices_of_kind(job.plan.calibration.device);
  job.convert.state_root = job.state_root;
  job.has_named_recipe = !quant.empty();
  if (job.has_named_recipe) job.plan.recipe = recipe_named(quant).name;
  for (const std::string& text : flags.tensor_types) {
    job.plan.overrides.push_back(parse_type_override(text));
  }
  if (!flags.split_size.empty()) job.plan.split_size = parse_bytes(flags.split_size);
  if (job.plan.split_size == 0) throw UsageError("--split-size must be more than 0");
  if (job.checkpoint.has_own_template) {
    job.plan.chat_template = read_template(flags.chat_template_file);
  }
  return job;
}

std::filesystem::path convert_source(const ConvertFlags& flags, const GlobalOptions& global) {
  ModelLocation location = source_location(flags);
  if (const auto* path = std::get_if<std::filesystem::path>(&location)) {
    if (!flags.revision.empty()) throw UsageError("--revision needs a repository, not a path");
    return convert_local(*path, read_flags(flags, flags.quant, global));
  }
  auto& reference = std::get<hub::ModelReference>(location);
  merge_flag("--quant", ascii_lower(flags.quant), reference.quant, "");
  merge_flag("--revision", flags.revision, reference.revision, hub::ModelReference().revision);
  const Conversion job = read_flags(flags, reference.quant, global);
  hub::Repository repository(reference);
  return convert_repository(repository, job);
}

Flag quant_flag(std::string& quant) {
  std::vector<std::string> names;
  for (const Recipe& recipe : all_recipes()) names.emplace_back(recipe.name);
  return {.names = "--quant",
          .help = fmt::format("The recipe (default: {}; {} for a packed checkpoint; f16 or q8_0 to "
                              "embed or rerank): {}",
                              kDefaultRecipe, kNativeRecipe, join(names, " ")),
          .target = &quant,
          .words = names};
}

}  // namespace

Command convert_command() {
  const auto flags = std::make_shared<ConvertFlags>();
  return {
      .name = "convert",
      .summary = "Convert a checkpoint to a GGUF, and print its path",
      .example = "hf2q convert HuggingFaceTB/SmolLM2-135M-Instruct --quant q8_0 -o smollm.gguf",
      .flags = joined(
          {
              {"SRC", "A checkpoint folder, owner/repo[:QUANT], URL or GGUF", &flags->source},
              {"--repo", "A repository to convert, in place of SRC", &flags->repo},
              {"--revision", "Its branch, tag or commit (default: main)", &flags->revision},
              quant_flag(flags->quant),
              {"--tensor-type", "PATTERN=TYPE, for matrices whose names match",
               &flags->tensor_types},
              {"--strict", "Refuse to let a type fall back to another", &flags->strict},
              {"--allow-requantize", "Take a GGUF that is already quantized",
               &flags->allow_requantize},
              {"--lora", "The folder of a PEFT adapter to merge", &flags->lora},
              {"--chat-template-file", "A Jinja template to store", &flags->chat_template_file},
              {"--text-only", "Leave out the vision tower", &flags->text_only},
              {"-o,--output", "The file to write (default: in the model store)", &flags->output},
              {"--mmproj-output", "Where to write the vision tower (default: <stem>-mmproj.gguf)",
               &flags->mmproj_output},
              {"--split-size", "Write parts of at most this size, as in 45GB", &flags->split_size},
              {"--dry-run", "Print the plan and write nothing", &flags->dry_run},
              {"--force", "Replace an existing output", &flags->force},
              {"--threads", "Threads to use (default: one per core)", &flags->threads, 1, 256},
          },
          calibration_flags(flags->calibration)),
      .run = [flags](const GlobalOptions& global) {
        const std::filesystem::path path = convert_source(*flags, global);
        if (!flags->dry_run) fmt::print("{}\n", path.string());
      }};
}

}  // namespace hf2q
