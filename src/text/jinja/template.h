// A Jinja template, rendered as Python's jinja2 renders it for transformers. A template may be
// hostile: it reaches only its variables, and its time, memory and recursion are bounded. Safe to
// render from several threads at once.
#pragma once

#include <string_view>

#include "text/jinja/syntax.h"
#include "text/jinja/value.h"

namespace hf2q::jinja {

// Statements and expressions that may be running at once, macros' included.
constexpr int kMaxRenderDepth = 400;

struct Rendering {
  Text text;
  // How much of it had been written when the watched variable was last read; all, if it never was.
  size_t before_watched = 0;
};

class Template {
 public:
  // Errors, here and below, are InputErrors that name the line, if one is at fault.
  explicit Template(std::string_view source) : statements_(parse(source)) {}

  Rendering render(const Dict& variables, std::string_view watched = {}) const;

 private:
  Block statements_;
};

}  // namespace hf2q::jinja
