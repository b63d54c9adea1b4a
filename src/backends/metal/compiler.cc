#include "backends/metal/compiler.h"

#include "backends/metal/constants.h"
#include "backends/portable/kernel_code.h"

namespace hf2q::metal {
namespace {

// For a method whose last argument is where it leaves an NSError.
template <typename... Arguments>
Retained make_or_throw(const std::string& kernel, Id receiver, const char* method,
                       Arguments... arguments) {
  Id error = nullptr;
  Retained made(send<Id>(receiver, method, arguments..., &error));
  if (!made)
    throw DeviceFailure("Metal could not compile the kernel {}: {}", kernel, message_of(error));
  return made;
}

}  // namespace

std::unique_ptr<PipelineState> Compiler::compile(const portable::Kernel& kernel) {
  const AutoreleasePool pool;
  const Retained descriptor = make_object("MTLComputePipelineDescriptor");
  send(descriptor.get(), "setComputeFunction:", function(kernel).get());
  // Otherwise, a kernel with many registers might be given fewer threads than it needs.
  send(descriptor.get(),
       "setMaxTotalThreadsPerThreadgroup:", static_cast<uint64_t>(kernel.threads));
  send(descriptor.get(), "setThreadGroupSizeIsMultipleOfThreadExecutionWidth:", true);
  auto pipeline = std::make_unique<PipelineState>();
  pipeline->threads = kernel.threads;
  pipeline->state = make_or_throw(kernel.name, device_,
                                  "newComputePipelineStateWithDescriptor:options:reflection:error:",
                                  descriptor.get(), kPipelineOptionNone, static_cast<Id*>(nullptr));
  const auto lanes = send<uint64_t>(pipeline->state.get(), "threadExecutionWidth");
  if (std::cmp_not_equal(lanes, kernel.constants.front())) {
    throw DeviceFailure("Metal gave the kernel {} SIMD groups of {} lanes", kernel.name, lanes);
  }
  return pipeline;
}

// Fast math is the default, and would assume that every number is finite.
Id Compiler::library(const std::string& name) {
  std::unique_lock lock(mutex_);
  auto& [own_mutex, compiled] = libraries_[name];
  lock.unlock();
  const std::lock_guard own_lock(own_mutex);
  if (compiled) return compiled.get();
  const Retained options = make_object("MTLCompileOptions");
  send(options.get(), "setLanguageVersion:", kLanguageVersion3_1);
  send(options.get(), "setFastMathEnabled:", false);
  const Retained source = make_string(portable::kernel_code(name + ".metal").value());
  compiled = make_or_throw(name, device_, "newLibraryWithSource:options:error:", source.get(),
                           options.get());
  return compiled.get();
}

Retained Compiler::function(const portable::Kernel& kernel) {
  const Retained values = make_object("MTLFunctionConstantValues");
  for (uint64_t id = 0; id < kernel.constants.size(); ++id) {
    send(values.get(),
         "setConstantValue:type:atIndex:", static_cast<const void*>(&kernel.constants[id]),
         kDataTypeInt, id);
  }
  return make_or_throw(kernel.name, library(kernel.name),
                       "newFunctionWithName:constantValues:error:", make_string("main0").get(),
                       values.get());
}

}  // namespace hf2q::metal
