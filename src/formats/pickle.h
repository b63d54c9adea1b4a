// Reads a Python pickle as inert data. Where Python would import a name or call it, this only
// records the name and the arguments, so no file can make anything run.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <vector>

namespace hf2q {

struct PickleObject {
  enum class Kind {
    kOther,  // None or a real number
    kInteger,
    kText,
    kSequence,
    kDict,
    kName,        // `text` is "module.name"
    kCall,        // `text` is the name of what would be called, and `items` its arguments
    kPersistent,  // `items` are the parts of a reference to something outside the pickle
  };

  Kind kind = Kind::kOther;
  int64_t integer = 0;
  std::string text;
  std::vector<const PickleObject*> items;
  std::vector<const PickleObject*> entries;  // keys and values in turn, set on a dict or a call

  // These throw an InputError if the object is of another kind, or has no such item.
  const PickleObject& expect(Kind expected) const;
  const PickleObject& item(size_t index, Kind expected) const;
};

class Pickle {
 public:
  // Takes the binary protocols. A damaged pickle is an InputError.
  explicit Pickle(std::span<const std::byte> bytes);
  Pickle(const Pickle&) = delete;
  Pickle& operator=(const Pickle&) = delete;

  // Objects may refer to each other in cycles.
  const PickleObject& root() const { return *root_; }

 private:
  std::deque<PickleObject> objects_;
  const PickleObject* root_;
};

}  // namespace hf2q
