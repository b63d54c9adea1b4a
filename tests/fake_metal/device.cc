// MTLDevice and NSProcessInfo. The settings macos, working_set and max_buffer describe the machine.
#include "fake_metal/buffers.h"
#include "fake_metal/commands.h"
#include "fake_metal/kernels.h"

namespace fake_metal {
namespace {

uint64_t number(const std::string& name, uint64_t otherwise) {
  return setting(name).empty() ? otherwise : std::stoull(setting(name));
}

uint64_t working_set() { return number("working_set", uint64_t{4} << 30); }
uint64_t max_buffer() { return number("max_buffer", uint64_t{1} << 30); }

Object* new_buffer(uint64_t length, uint64_t options, void* pages) {
  require((options & 0xF0) == 0, "storage is shared");
  require(Buffer::allocated_bytes + length <= working_set(),
          "the GPU keeps within its working set");
  return length <= max_buffer() ? new Buffer(length, pages) : nullptr;
}

const Class kDevice(
    {{"name", [](Object*, Selector) { return make_string("Emulated Apple GPU"); }},
     {"supportsFamily:",
      [](Object*, Selector, int64_t family) { return family > 1000 && family <= 1007; }},
     {"recommendedMaxWorkingSetSize", [](Object*, Selector) { return working_set(); }},
     {"maxBufferLength", [](Object*, Selector) { return max_buffer(); }},
     {"currentAllocatedSize", [](Object*, Selector) { return Buffer::allocated_bytes.load(); }},
     {"newCommandQueue", [](Object*, Selector) { return make_command_queue(); }},
     {"newFence", [](Object*, Selector) { return make_fence(); }},
     {"newResidencySetWithDescriptor:error:",
      [](Object*, Selector, Object*, Object**) { return make_residency_set(); }},
     {"newBufferWithLength:options:",
      [](Object*, Selector, uint64_t length, uint64_t options) {
        return new_buffer(length, options, nullptr);
      }},
     {"newBufferWithBytesNoCopy:length:options:deallocator:",
      [](Object*, Selector, void* pages, uint64_t length, uint64_t options, void*) {
        return new_buffer(length, options, pages);
      }},
     {"newLibraryWithSource:options:error:", new_library},
     {"newComputePipelineStateWithDescriptor:options:reflection:error:", new_pipeline_state}});

struct Version {
  uint64_t major, minor, patch;
};

const Class kProcessInfo({{"operatingSystemVersionString",
                           [](Object*, Selector) {
                             return make_string("Version " + std::to_string(number("macos", 15)));
                           }},
                          {"isOperatingSystemAtLeastVersion:",
                           [](Object*, Selector, Version version) {
                             return number("macos", 15) >= version.major;
                           }}});
const Named kProcessInfoClass("NSProcessInfo", {{"processInfo", [](Object*, Selector) {
                                                   return autorelease(new Object(kProcessInfo));
                                                 }}});

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name is Apple's
extern "C" Object* MTLCreateSystemDefaultDevice() { return new Object(kDevice); }

}  // namespace fake_metal
