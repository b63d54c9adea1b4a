// Chooses the back end for a model, and how much of its memory to take. Nothing else in the program
// names a back end.
#pragma once

#include <memory>

#include "cli/engine_flags.h"
#include "engine/memory_plan.h"
#include "engine/model_file.h"

namespace hf2q {

struct DeviceChoice {
  std::shared_ptr<Backend> backend;
  bool discrete = false;  // it has memory of its own
  Limits limits;
  int host_expert_layers = 0;
};

// Whether a GPU is there, and the flags allow it. Throws an Error if they demand one that is not.
bool uses_gpu(const EngineFlags& flags);

// Follows the flags, places experts on the host where it must, and logs the outcome. `workload`
// says how many sequences the command could use; the flags give the rest. Room is left for `draft`,
// if there is one. Unless --speculative is given, the model loses a prediction head that would cost
// it context or a place on the GPU. A model that does not fit is an Error with the sizes and what
// to try.
DeviceChoice choose_device(ModelFile& model, const EngineFlags& flags, Workload workload = {},
                           const ModelFile* draft = nullptr);

// How much of the device's free memory the weights and state of several models may take together.
// The rest is left for their scratch, and for others.
uint64_t memory_for_models(const EngineFlags& flags);

// The back end that the flags name, for work that holds only part of a model at a time.
std::unique_ptr<Backend> choose_backend(const EngineFlags& flags);

// The limits for that draft model, once the other has been compiled.
Limits fit_draft(const ModelFile& draft, const DeviceChoice& device, const EngineFlags& flags);

}  // namespace hf2q
