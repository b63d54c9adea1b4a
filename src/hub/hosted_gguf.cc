#include "hub/hosted_gguf.h"

#include "base/spelling.h"
#include "base/strings.h"
#include "formats/byte_reader.h"
#include "formats/gguf_header.h"
#include "hub/gguf_names.h"
#include "hub/model_files.h"

namespace hf2q::hub {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

// A header does not give its own length. With a large vocabulary it is about 16 MiB.
constexpr uint64_t kFirstHeaderBytes = 256 << 10;
constexpr uint64_t kMaxHeaderBytes = 128 << 20;

GgufFile read_part_header(Repository& repository, const std::string& name) {
  const uint64_t size = repository.size_of(name);
  std::string start;
  for (uint64_t wanted = kFirstHeaderBytes;; wanted *= 2) {
    start += repository.read(name, start.size(), wanted);
    try {
      GgufFile part = parse_gguf_header(std::as_bytes(std::span(start)), size);
      part.paths = {name};
      return part;
    } catch (const CutShort&) {
      if (wanted >= std::min(size, kMaxHeaderBytes)) throw;
    }
  }
}

template <typename Choose>
std::optional<fs::path> find_in_snapshot(const fs::path& model, Choose choose) {
  const fs::path path = fs::absolute(model).lexically_normal();
  for (fs::path folder = path.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (!is_commit(folder.filename().string()) || folder.parent_path().filename() != "snapshots") {
      continue;
    }
    const std::optional<std::string> name =
        choose(path.lexically_relative(folder).string(), files_in_snapshot(folder));
    if (name) return folder / *name;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> gguf_with_quant(const Repository& repository, std::string_view quant) {
  const Names matches = gguf_models_with_quant(repository.listing(), quant);
  if (matches.size() > 1) {
    throw InputError("{} has several {} files; give the URL of one: {}",
                     repository.reference().repo, quant, join(matches, ", "));
  }
  return matches.empty() ? std::nullopt : std::optional(matches.front());
}

std::optional<std::string> choose_gguf(Repository& repository, std::string_view default_quant) {
  const ModelReference& reference = repository.reference();
  if (!reference.file.empty()) return gguf_parts(reference.file).front();
  const std::string_view quant = reference.quant.empty() ? default_quant : reference.quant;
  if (auto match = gguf_with_quant(repository, quant)) return match;
  const Names hosted = main_gguf_models(repository.listing());
  if (hosted.empty() || has_checkpoint(repository)) return std::nullopt;
  if (hosted.size() == 1 && reference.quant.empty()) return hosted.front();
  Names last_words;
  for (const std::string& name : hosted) {
    const std::string model = gguf_model_name(name);
    last_words.push_back(model.substr(model.find_last_of("-./") + 1));
  }
  throw InputError("{}; add :QUANT to its name for one of {}{}",
                   repository.lacks(fmt::format("{} file", quant)), join(hosted, ", "),
                   did_you_mean(reference.quant, last_words));
}

uint64_t hosted_gguf_bytes(Repository& repository, const std::string& name) {
  uint64_t bytes = 0;
  for (const std::string& part : gguf_parts(name)) bytes += repository.size_of(part);
  return bytes;
}

GgufFile read_hosted_header(Repository& repository, const std::string& name) {
  std::vector<GgufFile> parts;
  for (const std::string& part : gguf_parts(name)) {
    parts.push_back(read_part_header(repository, part));
  }
  return join_gguf_parts(std::move(parts));
}

fs::path download_gguf(Repository& repository, const std::string& name) {
  const Names parts = gguf_parts(name);
  repository.download(parts);
  repository.remember_revision();
  return repository.folder() / parts.front();
}

std::optional<fs::path> projector_in_snapshot(const fs::path& model) {
  return find_in_snapshot(model, projector_for);
}

std::optional<fs::path> drafter_in_snapshot(const fs::path& model) {
  return find_in_snapshot(model, drafter_for);
}

}  // namespace hf2q::hub
