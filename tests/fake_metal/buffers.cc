#include "fake_metal/buffers.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>

namespace fake_metal {
namespace {

const uint64_t kPage = getpagesize();

const Class kBuffer({{"contents", [](Buffer* self, Selector) { return self->contents; }},
                     {"gpuAddress", [](Buffer* self, Selector) {
                        return std::bit_cast<uint64_t>(self->gpu_address);
                      }}});

struct ResidencySet : Object {
  using Object::Object;
  ~ResidencySet() override {
    require(buffers.empty(), "buffers leave their set, which would keep them");
  }

  std::set<Buffer*> buffers;
  bool has_changes = false;
};

const Class kResidencySet({{"addAllocation:",
                            [](ResidencySet* self, Selector, Buffer* buffer) {
                              self->has_changes = self->buffers.insert(retain(buffer)).second;
                            }},
                           {"removeAllocation:",
                            [](ResidencySet* self, Selector, Buffer* buffer) {
                              require(self->buffers.erase(buffer) == 1,
                                      "only a set's own buffers are removed");
                              self->has_changes = true;
                              release(buffer);
                            }},
                           {"commit",
                            [](ResidencySet* self, Selector) { self->has_changes = false; }},
                           {"requestResidency",
                            [](ResidencySet* self, Selector) {
                              require(!self->has_changes, "changes to a set are committed");
                            }},
                           {"endResidency", [](ResidencySet*, Selector) {}}});

const Class kDescriptor({});
const Named kDescriptorClass("MTLResidencySetDescriptor", {{"alloc", [](Object*, Selector) {
                                                              return new Object(kDescriptor);
                                                            }}});

char* map_pages(uint64_t bytes, int protection, int flags) {
  void* start = mmap(nullptr, bytes, protection, flags | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(start != MAP_FAILED, "the host has the memory");
  return static_cast<char*>(start);
}

}  // namespace

std::atomic<uint64_t> Buffer::allocated_bytes;

Buffer::Buffer(uint64_t bytes, void* pages)
    : Object(kBuffer),
      length(bytes),
      owns_contents(pages == nullptr),
      contents(owns_contents ? map_pages(bytes, PROT_READ | PROT_WRITE, MAP_SHARED)
                             : static_cast<char*>(pages)),
      gpu_address(map_pages(bytes + 2 * kPage, PROT_NONE, MAP_PRIVATE) + kPage) {
  require(bytes > 0 && (owns_contents || (std::bit_cast<uintptr_t>(pages) | bytes) % kPage == 0),
          "a buffer with no copy is whole pages");
  // An old size of 0 maps the same pages a second time.
  require(mremap(contents, 0, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, gpu_address) != MAP_FAILED,
          "a buffer with no copy is of one mapping");
  allow(0);
  allocated_bytes += length;
}

Buffer::~Buffer() {
  allocated_bytes -= length;
  munmap(gpu_address - kPage, length + 2 * kPage);
  if (owns_contents) munmap(contents, length);
}

void Buffer::allow(uint64_t usage) const {
  const int protection = usage == 0                   ? PROT_NONE
                         : (usage & kUsageWrite) != 0 ? PROT_READ | PROT_WRITE
                                                      : PROT_READ;
  require(mprotect(gpu_address, length, protection) == 0,
          "a file's pages are declared only for reading");
}

Object* make_residency_set() { return new ResidencySet(kResidencySet); }

}  // namespace fake_metal
