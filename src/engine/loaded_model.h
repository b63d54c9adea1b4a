// A model that is ready for requests, with all that a server says about it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/mapped_file.h"
#include "base/metadata.h"
#include "engine/embedding/embedder.h"
#include "engine/generator.h"
#include "engine/statistics.h"
#include "loader/sampling_settings.h"
#include "loader/storage_proof.h"
#include "models/model.h"
#include "text/tokenizer/tokenizer.h"

namespace hf2q {

class ImageReader;

// What the options came to.
struct EngineSettings {
  std::string device;  // "cpu (AVX2, 8 threads)"
  int context = 0;
  int max_slots = 0;
  int queue_capacity = 0;
  int step_tokens = 0;
  int host_expert_layers = 0;
  bool prefix_cache = false;
  std::string speculation;  // which drafter was asked for
};

struct LoadedModel {
  std::filesystem::path path;
  MappedFiles files;  // all that it runs from: its parts, its projector and its draft model
  Metadata metadata;  // with any template that the options name as its tokenizer.chat_template
  ModelFacts facts;
  std::shared_ptr<const Tokenizer> tokenizer;  // benchmark files have none
  SamplingSettings sampling;                   // the file's defaults
  StorageProof storage;
  EngineSettings settings;
  std::shared_ptr<const ImageReader> images;  // null if it has no projector

  // Destroying the last of these three cancels all requests, and waits for their `on_end`.
  std::shared_ptr<Generator> generator;          // if the model's task is to generate
  std::shared_ptr<Embedder> embedder;            // if not
  std::function<EngineStatistics()> statistics;  // from any thread; never waits for a step

  // Each of its LoRA adapters, as a model that runs on the same engine and so keeps it alive.
  std::vector<LoadedModel> adapters;
  std::string adapter_name;  // in one of those

  bool healthy() const { return generator ? generator->healthy() : embedder->healthy(); }
};

}  // namespace hf2q
