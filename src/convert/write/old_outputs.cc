#include "convert/write/old_outputs.h"

#include <algorithm>

#include "base/log.h"
#include "base/option.h"
#include "base/part_name.h"
#include "convert/write/receipt.h"
#include "formats/gguf_format.h"
#include "loader/projector_file.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

bool is_among(const fs::path& path, const std::vector<fs::path>& paths) {
  std::error_code absent;
  return std::ranges::any_of(
      paths, [&](const fs::path& other) { return fs::equivalent(path, other, absent); });
}

bool suits(const fs::path& projector, const ModelFile& model) {
  try {
    open_projector(read_gguf(projector), model);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<fs::path> other_splits(const ConversionPlan& plan) {
  std::vector<fs::path> kept = plan.source.files;
  for (const GgufLayout::Part& part : plan.layout.parts) kept.push_back(part.path);
  const std::string stem = gguf::stem_of(plan.output);
  std::vector<fs::path> others;
  std::error_code absent;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(fs::absolute(plan.output).parent_path(), absent)) {
    const fs::path name = entry.path().filename();
    const std::optional<PartName> part = parse_part_name(name.string());
    // Where the output is named as a part, and is whole, its namesakes are other files.
    const bool is_part = part && part->stem == stem && plan.output.extension() == ".gguf" &&
                         !parse_part_name(plan.output.filename().string());
    if ((is_part || name == plan.output.filename()) && entry.is_regular_file() &&
        !is_among(entry.path(), kept)) {
      others.push_back(plan.output.parent_path() / name);
    }
  }
  std::ranges::sort(others);
  return others;
}

void settle_old_projector(const ConversionPlan& plan, const ModelFile& model, bool force) {
  const fs::path old = projector_beside(plan.output);
  if (!fs::is_regular_file(old) || is_among(old, plan.source.files)) return;
  if (plan.projector && is_among(old, {plan.projector->output})) return;
  const bool is_left_out = force && !plan.source.is_gguf && fs::exists(receipt_path(old));
  if (!is_left_out && suits(old, model)) return;
  if (!force) {
    log::warning("{} belongs to another model; move it away, or run this one with {} none",
                 old.string(), Option::kMmproj);
    return;
  }
  remove_old_output(old);
  fs::remove(receipt_path(old));
}

void remove_old_output(const fs::path& path) {
  fs::remove(path);
  log::info("deleted {}, which belonged to the old output", path.string());
}

}  // namespace hf2q
