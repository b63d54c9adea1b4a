#include "backends/vulkan/api.h"

#include <dlfcn.h>

#include "graph/failure.h"

namespace hf2q::vulkan {
namespace {

std::string cause_of(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "the host is out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "it is out of memory";
    case VK_ERROR_DEVICE_LOST:
      return "it was lost, as when a kernel faults or the system resets it";
    case VK_ERROR_INITIALIZATION_FAILED: return "its driver could not start";
    default: return fmt::format("Vulkan error {}", static_cast<int>(result));
  }
}

// The loader and the instance stay until the process ends.
Api load() {
  void* loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  if (loader == nullptr) throw Error("no Vulkan loader (libvulkan.so.1) is installed");
  const auto find =
      reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
  const auto create = reinterpret_cast<PFN_vkCreateInstance>(find(nullptr, "vkCreateInstance"));
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .pApplicationName = "hf2q",
                                         .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
  Api api;
  const VkResult result = create(&info, nullptr, &api.instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw Error("no Vulkan driver is installed");
  check(result, "start Vulkan");
#define HF2Q_FIND(name) api.name = reinterpret_cast<PFN_vk##name>(find(api.instance, "vk" #name));
  HF2Q_VULKAN_FUNCTIONS(HF2Q_FIND)
#undef HF2Q_FIND
  if (api.QueueSubmit2 == nullptr) throw Error("the Vulkan loader is older than 1.3");
  return api;
}

}  // namespace

const Api& vk() {
  static const Api api = load();
  return api;
}

void check(VkResult result, std::string_view action) {
  if (result != VK_SUCCESS)
    throw DeviceFailure("the GPU could not {}: {}", action, cause_of(result));
}

}  // namespace hf2q::vulkan
