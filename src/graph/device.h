// What names a device, and what kind of memory it has.
#pragma once

#include <array>
#include <optional>
#include <string>

namespace hf2q {

enum class DeviceKind { kCpu, kCuda, kMetal, kVulkan, kReference };
constexpr std::array<const char*, 5> kDeviceKindNames = {"cpu", "cuda", "metal", "vulkan",
                                                         "reference"};

constexpr bool is_gpu(DeviceKind kind) {
  return kind != DeviceKind::kCpu && kind != DeviceKind::kReference;
}

constexpr const char* name_of(DeviceKind kind) { return kDeviceKindNames[static_cast<int>(kind)]; }

struct DeviceId {
  DeviceKind kind = DeviceKind::kCpu;
  int index = 0;  // among those of its kind

  bool operator==(const DeviceId&) const = default;
};

constexpr DeviceId kHostCpu = {};

enum class MemoryKind {
  kHost,      // the device is the CPU
  kDiscrete,  // a GPU with memory of its own
  kUnified,   // a GPU that takes its memory from the host's
};

struct DeviceInfo {
  DeviceId id;
  MemoryKind memory = MemoryKind::kHost;

  bool is_gpu() const { return memory != MemoryKind::kHost; }
};

// A device as people name it. Without an index, it is the best of its kind.
struct DeviceName {
  DeviceKind kind = DeviceKind::kCpu;
  std::optional<int> index;
};

}  // namespace hf2q
