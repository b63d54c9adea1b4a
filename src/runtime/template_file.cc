#include "runtime/template_file.h"

#include "base/error.h"
#include "base/files.h"
#include "text/jinja/template.h"

namespace hf2q {

std::string read_template(const std::string& path) {
  std::string source = read_text_file(path);
  try {
    const jinja::Template parsed(source);
  } catch (const InputError& error) {
    throw InputError("{} is not a usable template: {}", path, error.what());
  }
  return source;
}

}  // namespace hf2q
