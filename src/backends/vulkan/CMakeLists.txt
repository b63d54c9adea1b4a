# Only the headers are needed. The loader is looked for when the program runs.
find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)

hf2q_module(backends/vulkan USES backends/portable LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(hf2q_vulkan SYSTEM PRIVATE ${VULKAN_HEADERS})
