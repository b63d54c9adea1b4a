#include "text/chat/import.h"

#include <map>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/strings.h"
#include "text/jinja/template.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

using NamedTemplates = std::map<std::string, std::string>;

// Jinja drops one line end at the end of a template, but not at the end of a branch.
std::string_view without_last_line_end(std::string_view source) {
  if (source.ends_with('\n')) source.remove_suffix(1);
  if (source.ends_with('\r')) source.remove_suffix(1);
  return source;
}

// transformers takes "tool_use" when tools are given, and "default" otherwise. One template that
// makes the same choice works in every runtime.
std::optional<FoundTemplate> choose(NamedTemplates templates, const std::string& origin) {
  // A blank one, as a failed export leaves, would make every prompt empty.
  std::erase_if(templates, [](const auto& named) { return trim(named.second).empty(); });
  if (templates.empty()) return std::nullopt;
  const auto plain = templates.find("default");
  if (plain == templates.end()) {
    throw InputError("{} has named chat templates, but none is named \"default\"", origin);
  }
  const auto with_tools = templates.find("tool_use");
  if (with_tools == templates.end()) return FoundTemplate{plain->second, origin};
  return FoundTemplate{
      fmt::format("{{% if tools %}}\n{}{{{{ '' }}}}{{% else %}}\n{}{{{{ '' }}}}{{% endif %}}",
                  without_last_line_end(with_tools->second), without_last_line_end(plain->second)),
      origin + " (default and tool_use)"};
}

NamedTemplates in_jinja_files(const fs::path& folder) {
  NamedTemplates templates;
  for (const auto& [name, file] :
       {std::pair{"default", "chat_template.jinja"},
        std::pair{"tool_use", "additional_chat_templates/tool_use.jinja"}}) {
    if (fs::exists(folder / file)) templates[name] = read_text_file(folder / file);
  }
  return templates;
}

NamedTemplates in_json_file(const fs::path& path) {
  if (!fs::exists(path)) return {};
  const Json document = read_json_file(path);
  const auto found = document.find("chat_template");
  if (found == document.end() || found->is_null()) return {};
  if (found->is_string()) return {{"default", found->get<std::string>()}};

  const auto text = [&](const Json& value) {
    if (!value.is_string()) {
      throw InputError("{}: chat_template must be text or named templates, but holds a JSON {}",
                       path.string(), value.type_name());
    }
    return value.get<std::string>();
  };
  NamedTemplates templates;
  for (const auto& entry : found->items()) {
    const Json& value = entry.value();
    if (found->is_array() && value.is_object()) {
      templates[text(value.value("name", Json()))] = text(value.value("template", Json()));
    } else {
      templates[entry.key()] = text(value);
    }
  }
  return templates;
}

}  // namespace

std::optional<FoundTemplate> find_chat_template(const fs::path& folder) {
  if (auto found = choose(in_jinja_files(folder), "chat_template.jinja")) return found;
  for (const char* name : {"tokenizer_config.json", "chat_template.json"}) {
    if (auto found = choose(in_json_file(folder / name), name)) return found;
  }
  return std::nullopt;
}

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
