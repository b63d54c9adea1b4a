// All that the portable kernels need of Metal or Vulkan: buffers, pipelines, and lists of
// dispatches that run in order. Kernels reach all memory by address, so a dispatch binds only its
// arguments. Even copies are kernels.
//
// Any thread may call a device. A call that it refuses throws a DeviceFailure.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backends/gpu/memory.h"
#include "graph/device.h"
#include "graph/failure.h"

namespace hf2q::portable {

struct Traits {
  DeviceInfo info;
  std::string name;
  std::string driver;  // with its version, and the system's
  bool is_software = false;
  uint64_t memory_bytes = 0;
  uint64_t max_buffer_bytes = 0;
  int lanes = 32;
  int matrix_side = 0;            // of its matrix instructions; 0 if the kernels can use none
  int max_dispatches = 0;         // in a list
  bool separates_arrays = false;  // each is to have a buffer of its own
};

struct Kernel {
  std::string name;                // of its file in generated/, without the extension
  std::vector<int32_t> constants;  // by id; the first is the number of lanes
  int threads = 0;

  auto operator<=>(const Kernel&) const = default;
};

// A compiled kernel.
class Pipeline {
 public:
  virtual ~Pipeline() = default;
};

// Every dispatch has this much room for its arguments.
constexpr int kArgumentBytes = 512;

struct Dispatch {
  const Pipeline* pipeline = nullptr;
  std::array<uint32_t, 3> grid = {};  // in thread groups
  bool overlaps = false;              // it need not wait for those before it in its list
  std::vector<std::byte> arguments;
};

// A list starts once all that were submitted before it have ended.
struct CommandList {
  std::vector<Dispatch> dispatches;
  bool is_timed = false;
};

// A list in the device's own form. It may be submitted again, even while it runs.
class Commands {
 public:
  virtual ~Commands() = default;
};

class Submission {
 public:
  virtual ~Submission() = default;

  virtual bool is_done() const = 0;

  // Throws if the list failed. Afterwards, the host sees what it wrote.
  virtual void wait() const = 0;

  // How long a timed list ran, once it is done.
  virtual double seconds() const = 0;
};

class Device {
 public:
  virtual ~Device() = default;

  virtual const Traits& traits() const = 0;
  virtual uint64_t free_memory() const = 0;

  // Throws an Error if there is no room. Buffers start on a multiple of 256 bytes.
  virtual std::unique_ptr<gpu::Buffer> allocate(uint64_t bytes, gpu::Heap heap) = 0;

  // Lets kernels read whole pages of a mapped file where they lie. Null if it cannot.
  virtual std::unique_ptr<gpu::Buffer> wrap(std::span<const std::byte> pages) = 0;

  virtual std::unique_ptr<Pipeline> compile(const Kernel& kernel) = 0;

  // Commands, and their pipelines and buffers, must last until their submissions are done.
  virtual std::unique_ptr<Commands> record(CommandList list) = 0;
  virtual std::unique_ptr<Submission> submit(const Commands& commands) = 0;
};

// What a search for one API's devices finds.
struct FoundDevices {
  std::vector<Traits> usable;          // the best first
  std::vector<std::string> obstacles;  // for people: why each other GPU cannot be used
  std::string absence;                 // or why there is none at all
};

}  // namespace hf2q::portable
