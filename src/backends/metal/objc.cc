#include "backends/metal/objc.h"

#include <dlfcn.h>

#include "base/error.h"

namespace hf2q::metal {
namespace {

template <typename Function>
Function* find(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

// Without CoreGraphics, a program with no window gets no default device.
bool open_frameworks() {
  for (const char* name : {"CoreGraphics", "Foundation", "Metal"}) {
    dlopen(fmt::format("/System/Library/Frameworks/{0}.framework/{0}", name).c_str(),
           RTLD_LAZY | RTLD_GLOBAL);
  }
  return true;
}

struct Runtime {
  bool is_open = open_frameworks();
  Id (*create_device)() = find<Id()>("MTLCreateSystemDefaultDevice");
  Id (*get_class)(const char*) = find<Id(const char*)>("objc_getClass");
  Id (*class_of)(Id) = find<Id(Id)>("object_getClass");
  Selector (*register_selector)(const char*) = find<Selector(const char*)>("sel_registerName");
  void* (*get_implementation)(Id, Selector) =
      find<void*(Id, Selector)>("class_getMethodImplementation");
  void* (*push_pool)() = find<void*()>("objc_autoreleasePoolPush");
  void (*pop_pool)(void*) = find<void(void*)>("objc_autoreleasePoolPop");
};

const Runtime& runtime() {
  static const Runtime functions;
  return functions;
}

}  // namespace

bool has_metal() { return runtime().create_device != nullptr; }
Id create_default_device() { return runtime().create_device(); }
Id class_named(const char* name) { return runtime().get_class(name); }
Selector selector_named(const char* name) { return runtime().register_selector(name); }

void* implementation_of(Id receiver, Selector selector) {
  HF2Q_CHECK(receiver != nullptr);
  return runtime().get_implementation(runtime().class_of(receiver), selector);
}

Retained make_object(const char* class_name) {
  return Retained(send<Id>(send<Id>(class_named(class_name), "alloc"), "init"));
}

Retained make_string(std::string_view text) {
  constexpr uint64_t kUtf8StringEncoding = 4;
  return Retained(send<Id>(send<Id>(class_named("NSString"), "alloc"), "initWithCString:encoding:",
                           std::string(text).c_str(), kUtf8StringEncoding));
}

std::string text_of(Id string) {
  return string != nullptr ? send<const char*>(string, "UTF8String") : "";
}

std::string message_of(Id error) {
  return error != nullptr ? text_of(send<Id>(error, "localizedDescription"))
                          : "Metal gives no reason";
}

AutoreleasePool::AutoreleasePool() : token_(runtime().push_pool()) {}
AutoreleasePool::~AutoreleasePool() { runtime().pop_pool(token_); }

}  // namespace hf2q::metal
