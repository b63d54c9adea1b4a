#include "backends/vulkan/physical_device.h"

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "base/system.h"

namespace hf2q::vulkan {
namespace {

constexpr int kListDispatches = 512;
constexpr uint32_t kWantedLanes = 32;

struct Features {
  explicit Features(bool with_matrices) {
    core.pNext = &v11;
    v11.pNext = &v12;
    v12.pNext = &v13;
    if (with_matrices) v13.pNext = &matrices;
  }
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  std::vector<std::pair<const char*, VkBool32*>> required() {
    return {{"64-bit integers", &core.features.shaderInt64},
            {"16-bit integers", &core.features.shaderInt16},
            {"8-bit integers", &v12.shaderInt8},
            {"16-bit floats", &v12.shaderFloat16},
            {"16-bit storage", &v11.storageBuffer16BitAccess},
            {"8-bit storage", &v12.storageBuffer8BitAccess},
            {"scalar layouts", &v12.scalarBlockLayout},
            {"device addresses", &v12.bufferDeviceAddress},
            {"timeline semaphores", &v12.timelineSemaphore},
            {"the Vulkan memory model", &v12.vulkanMemoryModel},
            {"that model's device scope", &v12.vulkanMemoryModelDeviceScope},
            {"synchronization2", &v13.synchronization2},
            {"control of the subgroup size", &v13.subgroupSizeControl},
            {"full subgroups", &v13.computeFullSubgroups}};
  }

  VkPhysicalDeviceFeatures2 core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  MatrixFeatures matrices;
};

// Only `core` is filled in for a device that is older than Vulkan 1.3.
struct Properties {
  Properties(VkPhysicalDevice device, bool can_import) {
    vk().GetPhysicalDeviceProperties2(device, &core);
    if (core.properties.apiVersion < VK_API_VERSION_1_3) return;
    core.pNext = &v11;
    v11.pNext = &v12;
    v12.pNext = &v13;
    if (can_import) v13.pNext = &import;
    vk().GetPhysicalDeviceProperties2(device, &core);
  }
  Properties(const Properties&) = delete;
  Properties& operator=(const Properties&) = delete;

  VkPhysicalDeviceProperties2 core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceVulkan11Properties v11 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
  VkPhysicalDeviceVulkan12Properties v12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceVulkan13Properties v13 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceExternalMemoryHostPropertiesEXT import = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT};
};

std::vector<std::string> lacks_of(const Properties& has, Features& features, int lanes) {
  const VkPhysicalDeviceLimits& limits = has.core.properties.limits;
  const std::pair<const char*, bool> needs[] = {
      {"32 KiB of shared memory", limits.maxComputeSharedMemorySize >= 32768},
      {"groups of 256 threads",
       std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]) >= 256},
      {"subgroups of 8 to 64 lanes", lanes >= 8 && lanes <= 64},
      {"shuffles", (has.v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT) != 0},
      {"rounding to even", has.v12.shaderRoundingModeRTEFloat16 != 0},
      {"infinities", has.v12.shaderSignedZeroInfNanPreserveFloat32 != 0}};
  std::vector<std::string> lacks;
  for (const auto& [name, is_there] : needs) {
    if (!is_there) lacks.emplace_back(name);
  }
  for (const auto& [name, is_there] : features.required()) {
    if (*is_there == VK_FALSE) lacks.emplace_back(name);
  }
  return lacks;
}

// The kernels have matrices of 16 for 32 lanes, and of 8 for 8.
int matrix_side_of(VkPhysicalDevice device, int lanes) {
  const uint32_t side = lanes == 32 ? 16 : lanes == 8 ? 8 : 0;
  const auto fits = [&](const MatrixShape& shape) {
    return std::ranges::count(shape.sizes, side) == 3 && shape.scope == MatrixShape::kSubgroup &&
           std::ranges::equal(shape.types, std::array{MatrixShape::kF16, MatrixShape::kF16,
                                                      MatrixShape::kF32, MatrixShape::kF32});
  };
  const auto shapes =
      enumerate<MatrixShape>(vk().GetPhysicalDeviceCooperativeMatrixPropertiesKHR, device);
  return std::ranges::any_of(shapes, fits) ? static_cast<int>(side) : 0;
}

// One that does no graphics, if there is one, so that a desktop stays quick beside it.
std::optional<uint32_t> compute_family(VkPhysicalDevice device) {
  const auto families =
      enumerate<VkQueueFamilyProperties>(vk().GetPhysicalDeviceQueueFamilyProperties, device);
  std::optional<uint32_t> found;
  for (uint32_t i = 0; i < families.size(); ++i) {
    if ((families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0 || families[i].timestampValidBits == 0)
      continue;
    if ((families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) return i;
    found = found.value_or(i);
  }
  return found;
}

}  // namespace

std::vector<VkPhysicalDevice> list_physical_devices() {
  return enumerate<VkPhysicalDevice>(vk().EnumeratePhysicalDevices, vk().instance);
}

PhysicalDevice::PhysicalDevice(int index) : handle(list_physical_devices().at(index)) {
  std::set<std::string> extensions;
  for (const auto& extension :
       enumerate<VkExtensionProperties>(vk().EnumerateDeviceExtensionProperties, handle, nullptr)) {
    extensions.emplace(static_cast<const char*>(extension.extensionName));
  }
  const Properties has(handle, extensions.contains(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME));
  const VkPhysicalDeviceProperties& core = has.core.properties;
  const bool is_discrete = core.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  traits = {.info = {{DeviceKind::kVulkan, index},
                     is_discrete ? MemoryKind::kDiscrete : MemoryKind::kUnified},
            .name = static_cast<const char*>(core.deviceName),
            .driver = fmt::format("{} {} ({:x}), {}", static_cast<const char*>(has.v12.driverName),
                                  static_cast<const char*>(has.v12.driverInfo), core.driverVersion,
                                  system_version()),
            .is_software = core.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
            .max_buffer_bytes = std::min(has.v11.maxMemoryAllocationSize, has.v13.maxBufferSize),
            .max_dispatches = kListDispatches};
  if (core.apiVersion < VK_API_VERSION_1_3) {
    obstacle = fmt::format("the driver of {} is older than Vulkan 1.3", traits.name);
    return;
  }

  fixes_lanes = (has.v13.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0;
  traits.lanes = static_cast<int>(
      fixes_lanes ? std::clamp(kWantedLanes, has.v13.minSubgroupSize, has.v13.maxSubgroupSize)
                  : has.v11.subgroupSize);
  Features features(extensions.contains(kMatrixExtension));
  vk().GetPhysicalDeviceFeatures2(handle, &features.core);
  std::vector<std::string> lacks = lacks_of(has, features, traits.lanes);
  const std::optional<uint32_t> family = compute_family(handle);
  if (!family) lacks.emplace_back("a queue for compute");
  if (!lacks.empty()) obstacle = fmt::format("{} lacks {}", traits.name, join(lacks, ", "));
  if (features.matrices.cooperative_matrix != VK_FALSE)
    traits.matrix_side = matrix_side_of(handle, traits.lanes);
  queue_family = family.value_or(0);
  seconds_per_tick = 1e-9 * core.limits.timestampPeriod;
  has_budget = extensions.contains(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
  import_alignment = has.import.minImportedHostPointerAlignment;

  // An integrated GPU may have a small heap of its own beside a large one of the host's.
  const VkPhysicalDeviceMemoryProperties heaps = memory();
  for (uint32_t i = 0; i < heaps.memoryHeapCount; ++i) {
    const VkMemoryHeap& each = heaps.memoryHeaps[i];
    if (each.size <= traits.memory_bytes ||
        (is_discrete && (each.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) == 0))
      continue;
    heap = i;
    traits.memory_bytes = each.size;
  }
}

VkDevice PhysicalDevice::open() const {
  Features features(traits.matrix_side > 0);
  for (const auto& [name, is_wanted] : features.required()) *is_wanted = VK_TRUE;
  features.matrices.cooperative_matrix = VK_TRUE;
  std::vector<const char*> extensions;
  if (traits.matrix_side > 0) extensions.push_back(kMatrixExtension);
  if (import_alignment > 0) extensions.push_back(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &features.core,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
      .ppEnabledExtensionNames = extensions.data()};
  VkDevice device = VK_NULL_HANDLE;
  check(vk().CreateDevice(handle, &info, nullptr, &device), "be opened");
  return device;
}

VkPhysicalDeviceMemoryProperties PhysicalDevice::memory() const {
  VkPhysicalDeviceMemoryProperties2 properties = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2};
  vk().GetPhysicalDeviceMemoryProperties2(handle, &properties);
  return properties.memoryProperties;
}

uint64_t PhysicalDevice::free_memory() const {
  uint64_t free = traits.memory_bytes;
  if (has_budget) {
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 properties = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, &budget};
    vk().GetPhysicalDeviceMemoryProperties2(handle, &properties);
    free = budget.heapBudget[heap] - std::min(budget.heapBudget[heap], budget.heapUsage[heap]);
  }
  return traits.info.memory == MemoryKind::kUnified ? std::min(free, available_memory()) : free;
}

}  // namespace hf2q::vulkan
