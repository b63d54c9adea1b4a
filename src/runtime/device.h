// Chooses the back end for a model, and how much of its memory to take. Nothing else in the program
// names a back end.
#pragma once

#include <memory>

#include "loader/model_file.h"
#include "runtime/memory_plan.h"
#include "runtime/options.h"

namespace hf2q {

struct DeviceChoice {
  std::shared_ptr<Backend> backend;
  bool discrete = false;  // it has memory of its own
  Limits limits;
  int host_expert_layers = 0;
};

// Whether a GPU is there, and the options allow it. Throws an Error if they demand one that is not.
bool uses_gpu(const RuntimeOptions& options);

// Follows the options, places experts on the host where it must, and logs the outcome. `workload`
// says how many sequences the command could use; the options give the rest. Room is left for
// `draft`, if there is one. Unless --speculative is given, the model loses an MTP head that
// would cost it context or a place on the GPU. A model that does not fit is an Error with the sizes
// and what to try.
DeviceChoice choose_device(ModelFile& model, const RuntimeOptions& options, Workload workload = {},
                           const ModelFile* draft = nullptr);

// How much of the device's free memory the weights and state of several models may take together.
// The rest is left for their scratch, and for others.
uint64_t memory_for_models(const RuntimeOptions& options);

// The back end that the options name, for work that holds only part of a model at a time.
std::unique_ptr<Backend> choose_backend(const RuntimeOptions& options);

// The limits for that draft model, once the other has been compiled.
Limits fit_draft(const ModelFile& draft, const DeviceChoice& device, const RuntimeOptions& options);

}  // namespace hf2q
