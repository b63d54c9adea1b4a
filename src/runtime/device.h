// Which devices a model runs on, and how much of their memory it takes.
#pragma once

#include <memory>

#include "loader/model_file.h"
#include "runtime/device_list.h"
#include "runtime/memory_plan.h"

namespace hf2q {

struct DeviceChoice {
  std::shared_ptr<Backend> backend;
  Limits limits;
  int kv_bits = 16;
  uint64_t memory_bytes = 0;  // on all its devices, without the weights that stay mapped
  bool has_drafter = false;
};

// Follows the options, places the model as `placement.h` describes, and logs the outcome.
// `workload` says how many sequences the command could use; the options give the rest. Room is left
// for `drafter`, but one that the options do not ask for is left out if it would cost the model
// context or a place on the GPU. A model that does not fit is an Error with the sizes and what to
// try.
DeviceChoice choose_device(ModelFile& model, const RuntimeOptions& options, Workload workload = {},
                           const DrafterSpec* drafter = nullptr);

// How much of the devices' free memory the weights and state of several models may take together.
// The rest is left for their scratch, and for others.
uint64_t memory_for_models(const RuntimeOptions& options);

// The limits for a draft model, which gets `share` of the memory for state.
Limits fit_beside(const ModelFile& draft, const CompiledModel& model, double share,
                  const RuntimeOptions& options);

}  // namespace hf2q
