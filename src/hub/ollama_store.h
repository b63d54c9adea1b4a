// The models that Ollama keeps on this machine. Nothing here writes to its store:
//
//   manifests/HOST/NAMESPACE/NAME/TAG    JSON that lists a model's layers
//   blobs/sha256-HASH                    a layer: a GGUF, or a part of the Modelfile
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hf2q::hub {

struct OllamaModel {
  std::string name;  // as `ollama list` spells it: "llama3.2:latest"
  std::filesystem::path manifest;

  // Without ":latest", which may be left out.
  std::string short_name() const;
};

// What a Modelfile sets beside the weights. Its TEMPLATE, `stop` and `num_ctx` are left out: the
// GGUF's own template and end tokens stand in for the first two, and the context is chosen to fit.
struct Modelfile {
  std::string system;
  std::optional<double> temperature;
  std::optional<double> top_p;
  std::optional<int64_t> top_k;
  std::optional<double> min_p;
  std::optional<double> repeat_penalty;
  std::optional<int64_t> seed;
  std::optional<int64_t> num_predict;

  std::vector<std::string> read;    // the names of those above that it sets
  std::vector<std::string> unread;  // and of whatever else it does
};

// $OLLAMA_MODELS, or else the user's store and that of Ollama's Linux service.
std::vector<std::filesystem::path> ollama_stores();

// Sorted by name. A folder that is no such store has none.
std::vector<OllamaModel> ollama_models_in(const std::filesystem::path& store);

// Of all the stores. Where two have a name, the first counts.
std::vector<OllamaModel> ollama_models();

// In any letter case, and with or without ":latest".
std::optional<OllamaModel> find_ollama_model(std::string_view name);

// Throws an InputError unless the model is one GGUF that runs by itself.
std::filesystem::path gguf_of(const OllamaModel& model);

Modelfile read_modelfile(const OllamaModel& model);

// For a GGUF that is a blob of a store, the projector that a manifest lists beside it.
std::optional<std::filesystem::path> projector_in_ollama_store(const std::filesystem::path& gguf);

}  // namespace hf2q::hub
