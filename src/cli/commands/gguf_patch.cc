// `hf2q gguf-patch`: changes a GGUF's metadata, and copies its tensors byte for byte.
#include <memory>

#include "base/error.h"
#include "base/log.h"
#include "base/strings.h"
#include "cli/commands/commands.h"
#include "cli/metadata_text.h"
#include "convert/source/source_model.h"
#include "formats/gguf_format.h"
#include "formats/gguf_patch.h"
#include "loader/model_file.h"
#include "loader/projector_file.h"
#include "text/chat/format.h"
#include "text/chat/import.h"
#include "text/tokenizer/keys.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

struct PatchFlags {
  std::string input;
  std::string output;
  std::string chat_template_file;
  std::vector<std::string> assignments;
  bool in_place = false;
  bool dry_run = false;
  bool force = false;
};

void check(const PatchFlags& flags) {
  if (flags.input.empty()) throw UsageError("name the GGUF to patch");
  if (flags.assignments.empty() && flags.chat_template_file.empty()) {
    throw UsageError("say what to change, with --set or --chat-template-file");
  }
  const int destinations = (flags.in_place ? 1 : 0) + (flags.output.empty() ? 0 : 1);
  if (destinations > 1 || (destinations == 0 && !flags.dry_run)) {
    throw UsageError("give either --output or --in-place");
  }
  if (flags.force && flags.output.empty()) throw UsageError("--force needs --output");
}

// Other engines prefer the named templates, such as "tool_use", so those go with the old one.
Metadata with_template(const Metadata& metadata, const std::string& source) {
  const std::string key(tokenizer_keys::kChatTemplate);
  Metadata patched;
  for (const MetadataEntry& entry : metadata.entries()) {
    if (!entry.key.starts_with(key + ".") && entry.key != key + "s") patched.set(entry);
  }
  patched.set_string(key, source);
  return patched;
}

Metadata patched_metadata(const Metadata& metadata, const PatchFlags& flags) {
  Metadata patched = flags.chat_template_file.empty()
                         ? metadata
                         : with_template(metadata, read_template(flags.chat_template_file));
  for (const std::string& assignment : flags.assignments) {
    MetadataEntry entry = parse_assignment(assignment, metadata);
    if (entry.key == "general.alignment" || entry.key.starts_with("split.")) {
      throw UsageError("{} describes the file's layout, and cannot be set", entry.key);
    }
    if (entry.key == tokenizer_keys::kChatTemplate) {
      throw UsageError("--chat-template-file is the way to set {}", entry.key);
    }
    patched.set(std::move(entry));
  }
  return patched;
}

// Nothing if hf2q would load the file, and could chat with it.
std::optional<std::string> objection_to(GgufFile file) {
  try {
    const ModelFile model = open_model(std::move(file));
    if (model.tokenizer) {
      const ChatFormat format(chat_template_in(model.gguf.metadata), *model.tokenizer, nullptr);
      if (std::string fault = format.template_fault(); !fault.empty()) return fault;
    }
    return std::nullopt;
  } catch (const InputError& error) {
    return error.what();
  }
}

void print_changes(const Metadata& before, const Metadata& after) {
  const auto print = [](const std::string& key, const MetadataEntry* old,
                        const MetadataEntry* now) {
    fmt::print("{}\n",
               printable(fmt::format("{}: {} -> {}", key, old ? describe_entry(*old) : "absent",
                                     now ? describe_entry(*now) : "absent")));
  };
  for (const MetadataEntry& now : after.entries()) {
    const MetadataEntry* old = before.find(now.key);
    if (!old || *old != now) print(now.key, old, &now);
  }
  for (const MetadataEntry& old : before.entries()) {
    if (!after.contains(old.key)) print(old.key, &old, nullptr);
  }
}

std::vector<fs::path> destinations(const GgufFile& file, const PatchFlags& flags) {
  if (flags.in_place && fs::is_symlink(file.paths.front())) {
    throw UsageError("{} is a link, and others may rely on what it points to; use --output",
                     file.paths.front().string());
  }
  if (flags.output.empty()) return file.paths;
  std::vector<fs::path> paths;
  const size_t count = file.paths.size();
  for (size_t i = 0; i < count; ++i) {
    paths.push_back(count == 1 ? fs::path(flags.output) : gguf::part_path(flags.output, i, count));
    if (fs::is_symlink(paths.back())) {
      throw UsageError("{} is a link; name another output", paths.back().string());
    }
    if (fs::exists(paths.back()) && !flags.force) {
      throw UsageError("{} exists; --force replaces it", paths.back().string());
    }
  }
  return paths;
}

void patch(const PatchFlags& flags) {
  check(flags);
  const GgufFile original = read_gguf(flags.input);
  GgufFile patched = original;
  patched.metadata = patched_metadata(original.metadata, flags);
  if (const auto objection = objection_to(patched); objection && !objection_to(original)) {
    throw InputError("with these changes the model would no longer load: {}", *objection);
  }
  const std::vector<fs::path> paths = destinations(original, flags);
  print_changes(original.metadata, patched.metadata);
  if (flags.dry_run) return;
  write_patched_gguf(patched, paths);
  log::info("wrote {}", paths.front().string());
  const fs::path projector = projector_beside(original.paths.front());
  if (fs::exists(projector) && !fs::exists(projector_beside(paths.front()))) {
    log::warning("to see images, the new file needs --mmproj {}", projector.string());
  }
}

}  // namespace

Command gguf_patch_command() {
  const auto flags = std::make_shared<PatchFlags>();
  return {
      .name = "gguf-patch",
      .summary = "Change a GGUF's metadata or chat template, and keep its tensors",
      .example = "hf2q gguf-patch model.gguf --set general.name=Mine --output mine.gguf",
      .flags = {{"IN", "The GGUF, or any part of a split one", &flags->input},
                {"--set", "KEY=VALUE, or KEY:TYPE=VALUE for a new key; repeatable",
                 &flags->assignments},
                {"--chat-template-file", "A Jinja template to store", &flags->chat_template_file},
                {"-o,--output", "The file to write", &flags->output},
                {"--in-place", "Replace IN, once the new file is whole", &flags->in_place},
                {"--dry-run", "Print the changes and write nothing", &flags->dry_run},
                {"--force", "Replace an existing output", &flags->force}},
      .run = [flags](const GlobalOptions& /*global*/) { patch(*flags); }};
}

}  // namespace hf2q
