// A Jinja template, rendered as Python's jinja2 renders it for transformers. A template may be
// hostile: it reaches only its variables, and its time, memory and recursion are bounded. Safe to
// render from several threads at once.
#pragma once

#include <string_view>

#include "text/jinja/syntax.h"
#include "text/jinja/value.h"
#include "text/prompt.h"

namespace hf2q::jinja {

// Statements and expressions that may be running at once, macros' included.
constexpr int kMaxRenderDepth = 400;

class Template {
 public:
  // Errors, here and below, are InputErrors that name the line, if one is at fault.
  explicit Template(std::string_view source) : statements_(parse(source)) {}

  Prompt render(const Dict& variables) const;

 private:
  Block statements_;
};

}  // namespace hf2q::jinja
