// Metal's values and structures, named as in metal-cpp. A test holds them to its headers.
#pragma once

#include <cstdint>

namespace hf2q::metal {

constexpr uint64_t kBarrierScopeBuffers = 1;
constexpr uint64_t kCommandBufferStatusCompleted = 4;
constexpr uint64_t kDataTypeInt = 29;
constexpr uint64_t kDispatchTypeConcurrent = 1;
constexpr uint64_t kGPUFamilyApple7 = 1007;
constexpr uint64_t kLanguageVersion3_1 = 196609;
constexpr uint64_t kPipelineOptionNone = 0;
constexpr uint64_t kResourceHazardTrackingModeUntracked = 1 << 8;
constexpr uint64_t kResourceStorageModeShared = 0;
constexpr uint64_t kResourceUsageRead = 1;
constexpr uint64_t kResourceUsageWrite = 1 << 1;

struct Size {
  uint64_t width;
  uint64_t height;
  uint64_t depth;
};

struct OperatingSystemVersion {
  int64_t major;
  int64_t minor;
  int64_t patch;
};

}  // namespace hf2q::metal
