// MTLLibrary, MTLFunction and MTLComputePipelineState. A library's source is turned into C++ by a
// few changes to its qualifiers and attributes, compiled against include/, and loaded.
//
// Tests plant faults with the settings wrong, crash, hang and fail, each a pattern of kernels'
// names.
#pragma once

#include <vector>

#include "fake_metal/include/msl_launch.h"
#include "fake_metal/objects.h"

namespace fake_metal {

struct PipelineState : Object {
  using Object::Object;

  bool has_fault(const std::string& kind) const;

  std::string name;
  decltype(&fake_run) run = nullptr;
  std::vector<int32_t> constants;
  uint64_t max_threads = 0;
  uint64_t argument_bytes = 0;
};

Object* new_library(Object* device, Selector, String* source, Object* options, Object** error);
Object* new_pipeline_state(Object* device, Selector, Object* descriptor, uint64_t options,
                           Object** reflection, Object** error);

}  // namespace fake_metal
