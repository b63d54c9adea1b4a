// A fake Objective-C runtime: objects with reference counts, and classes that are tables of
// methods. Whatever Apple's would refuse, or leave undefined, ends the process with a message.
#pragma once

#include <atomic>
#include <map>
#include <string>

namespace fake_metal {

void require(bool condition, const std::string& rule);

struct Class;

struct Object {
  explicit Object(const Class& of) : isa(&of) {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  const Class* isa;
  std::atomic<int> references = 1;
};

template <typename Kind>
Kind* retain(Kind* object) {
  ++object->references;
  return object;
}

void release(Object* object);
Object* autorelease(Object* object);

// A reference that is released with its holder.
template <typename Kind>
class Held {
 public:
  explicit Held(Kind* object = nullptr) : object_(object != nullptr ? retain(object) : nullptr) {}
  Held(const Held& other) : Held(other.object_) {}
  Held& operator=(Held other) {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Held() {
    if (object_ != nullptr) release(object_);
  }

  Kind* get() const { return object_; }
  Kind* operator->() const { return object_; }

 private:
  Kind* object_;
};

// A method is a lambda that takes its receiver, its selector, and then its arguments.
using Selector = const char*;

struct Method {
  template <typename Lambda>
  Method(Lambda lambda) : address(reinterpret_cast<void*>(+lambda)) {}

  void* address;
};

struct Class {
  using Methods = std::map<std::string, Method>;

  explicit Class(Methods own);

  Methods methods;
};

// Makes a class known by name, with its class methods.
struct Named : Object {
  Named(const char* name, Class::Methods methods);

  Class metaclass;
};

struct String : Object {
  explicit String(std::string value = {});

  std::string text;
};

// Autoreleased, as is an NSError with such a description.
Object* make_string(const std::string& text);
Object* make_error(const std::string& description);

// HF2Q_FAKE_METAL is a list of "setting=value", with commas between. Gives "" for one that is
// absent.
std::string setting(const std::string& name);

}  // namespace fake_metal
