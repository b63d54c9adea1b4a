// A regular expression that a user or a file gives, to pick tensors or modules by name.
#pragma once

#include <memory>
#include <string_view>

struct pcre2_real_code_8;

namespace hf2q {

class NamePattern {
 public:
  // Throws an InputError that says only what is wrong with it.
  explicit NamePattern(std::string_view pattern);

  // Whether it matches any part of the name.
  bool is_in(std::string_view name) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace hf2q
