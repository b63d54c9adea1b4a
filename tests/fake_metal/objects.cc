#include "fake_metal/objects.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <vector>

namespace fake_metal {
namespace {

thread_local std::vector<std::unique_ptr<std::vector<Object*>>> pools;

std::map<std::string, Named*>& classes() {
  static std::map<std::string, Named*> all;
  return all;
}

const Class kString({{"initWithCString:encoding:",
                      [](String* self, Selector, const char* text, uint64_t encoding) {
                        require(encoding == 4, "strings are in UTF-8");
                        self->text = text;
                        return self;
                      }},
                     {"UTF8String", [](String* self, Selector) { return self->text.c_str(); }},
                     {"localizedDescription",
                      [](String* self, Selector) { return make_string(self->text); }}});

const Named kStringClass("NSString", {{"alloc", [](Object*, Selector) { return new String; }}});

}  // namespace

void require(bool condition, const std::string& rule) {
  if (condition) return;
  std::fprintf(stderr, "the fake Metal runtime requires that %s\n", rule.c_str());
  std::abort();
}

void release(Object* object) {
  if (--object->references == 0) delete object;
}

Object* autorelease(Object* object) {
  require(!pools.empty(), "a thread has an autorelease pool, or objects leak");
  pools.back()->push_back(object);
  return object;
}

Class::Class(Methods own) : methods(std::move(own)) {
  methods.insert({{"init", [](Object* self, Selector) { return self; }},
                  {"retain", [](Object* self, Selector) { return retain(self); }},
                  {"release", [](Object* self, Selector) { release(self); }}});
}

Named::Named(const char* name, Class::Methods methods)
    : Object(metaclass), metaclass(std::move(methods)) {
  classes()[name] = this;
}

String::String(std::string value) : Object(kString), text(std::move(value)) {}

Object* make_string(const std::string& text) { return autorelease(new String(text)); }
Object* make_error(const std::string& description) { return make_string(description); }

std::string setting(const std::string& name) {
  const char* all = std::getenv("HF2Q_FAKE_METAL");
  std::istringstream list(all != nullptr ? all : "");
  for (std::string entry; std::getline(list, entry, ',');) {
    if (entry.starts_with(name + "=")) return entry.substr(name.size() + 1);
  }
  return "";
}

// NOLINTBEGIN(readability-identifier-naming): the names are Apple's
extern "C" {

Object* objc_getClass(const char* name) {
  const bool is_too_new =
      std::string(name).starts_with("MTLResidencySet") && setting("macos") == "14";
  return classes().contains(name) && !is_too_new ? classes()[name] : nullptr;
}

const Class* object_getClass(Object* object) { return object->isa; }
Selector sel_registerName(const char* name) { return name; }

void* class_getMethodImplementation(const Class* of, Selector selector) {
  const auto method = of->methods.find(selector);
  if (method == of->methods.end()) require(false, std::string("the receiver knows ") + selector);
  return method->second.address;
}

void* objc_autoreleasePoolPush() {
  return pools.emplace_back(std::make_unique<std::vector<Object*>>()).get();
}

void objc_autoreleasePoolPop(void* token) {
  require(!pools.empty() && pools.back().get() == token,
          "pools end in the order opposite to their start");
  for (Object* object : *pools.back()) release(object);
  pools.pop_back();
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace fake_metal
