// Objective-C messages, sent from C++ through the runtime's own functions. So any compiler builds
// the driver, and tests can stand a fake runtime in for Apple's.
#pragma once

#include <memory>
#include <string>

namespace hf2q::metal {

struct Object;
using Id = Object*;
using Selector = const void*;

// Loads Apple's frameworks. The rest may be used only if this gives true.
bool has_metal();

// MTLCreateSystemDefaultDevice.
Id create_default_device();

Id class_named(const char* name);
Selector selector_named(const char* name);
void* implementation_of(Id receiver, Selector selector);

// Each argument must have the very type that the method declares.
template <typename Result = void, typename... Arguments>
Result send(Id receiver, const char* name, Arguments... arguments) {
  const Selector selector = selector_named(name);
  using Method = Result (*)(Id, Selector, Arguments...);
  return reinterpret_cast<Method>(implementation_of(receiver, selector))(receiver, selector,
                                                                         arguments...);
}

struct Releaser {
  void operator()(Id object) const { send(object, "release"); }
};

// For what a method whose name starts with "new" returns, or what has been retained.
using Retained = std::unique_ptr<Object, Releaser>;

Retained make_object(const char* class_name);
Retained make_string(std::string_view text);

// Of an NSString, and of an NSError. Either may be null.
std::string text_of(Id string);
std::string message_of(Id error);

// Whatever methods return without giving it away lasts until this ends.
class AutoreleasePool {
 public:
  AutoreleasePool();
  AutoreleasePool(const AutoreleasePool&) = delete;
  AutoreleasePool& operator=(const AutoreleasePool&) = delete;
  ~AutoreleasePool();

 private:
  void* token_;
};

}  // namespace hf2q::metal
