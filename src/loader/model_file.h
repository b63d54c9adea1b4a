// A GGUF whose model has been checked and recorded, but that no back end has seen yet.
#pragma once

#include <filesystem>
#include <memory>

#include "formats/gguf.h"
#include "loader/sampling_settings.h"
#include "models/model.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

struct ProjectorFile;

struct ModelFile {
  std::filesystem::path path;
  GgufFile gguf;
  ModelOptions options;  // with which it was recorded
  ModelFacts facts;
  Graph graph;
  std::optional<DraftFacts> drafter;               // if the graph was recorded with one
  std::shared_ptr<const ModelFile> drafter_file;   // if that is not its own MTP head
  std::shared_ptr<const Tokenizer> tokenizer;      // benchmark files have none
  SamplingSettings sampling;                       // the file's defaults
  std::shared_ptr<const ProjectorFile> projector;  // if the graph takes images

  uint64_t tensor_bytes() const;  // with its drafter's

  // Throws an InputError if there is none.
  const Tokenizer& require_tokenizer() const;
};

// Touches no matrix. Throws an InputError unless the file holds exactly the tensors that its
// architecture and settings call for.
ModelFile open_model(const std::filesystem::path& path, const ModelOptions& options = {});
ModelFile open_model(GgufFile gguf, const ModelOptions& options = {});

// Where conversion puts the drafter that a checkpoint holds, and where the runtime looks for one.
std::filesystem::path drafter_beside(const std::filesystem::path& model);

// Records the graph afresh, for other `options` or another `drafter_file`.
void record_again(ModelFile& model);

// Throws an InputError unless a token id means the same to both models.
void check_same_vocabulary(const ModelFile& a, const ModelFile& b);

}  // namespace hf2q
