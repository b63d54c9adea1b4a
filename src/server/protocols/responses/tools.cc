#include "server/protocols/responses/tools.h"

#include "server/protocols/tools.h"

namespace hf2q::server {
namespace {

using Kind = ClientTool::Kind;

std::string joined_name(const std::string& name_space, const std::string& name) {
  return name_space.empty() ? name : name_space + "__" + name;
}

// A pattern is enforced. A Lark grammar is only shown to the model.
Tool custom_tool(const Field& field) {
  Tool tool{.name = field["name"].text(), .description = field["description"].text_or("")};
  JsonText input = json_object({{"type", "string"}});
  if (const Field format = field["format"];
      format && format["type"].one_of({"text", "grammar"}) == "grammar") {
    const std::string definition = format["definition"].text();
    if (format["syntax"].one_of({"lark", "regex"}) == "regex") {
      input.set("pattern", "^(?:" + definition + ")$");
    } else {
      *tool.description += "\n\nThe input must follow this Lark grammar:\n" + definition;
    }
  }
  tool.parameters = json_object({{"type", "object"},
                                 {"properties", json_object({{kCustomInput, input}})},
                                 {"required", json_array({kCustomInput})},
                                 {"additionalProperties", false}})
                        .str();
  return tool;
}

// Nothing for a hosted tool.
std::optional<std::pair<Tool, Kind>> read_client_tool(const Field& field) {
  const std::string type = field["type"].text();
  if (type == "function") return {{read_tool(field, "parameters"), Kind::kFunction}};
  if (type == "custom") return {{custom_tool(field), Kind::kCustom}};
  if (type != "tool_search" || field["execution"].text_or("") != "client") return std::nullopt;
  return {{Tool{kToolSearchName, field["description"].text_or(""), field["parameters"].json_or("")},
           Kind::kSearch}};
}

}  // namespace

std::string flat_name(const Field& item) {
  return joined_name(item["namespace"].text_or(""), item["name"].text());
}

std::vector<std::string> ToolList::add(const Field& list, const std::string& name_space) {
  std::vector<std::string> names;
  for (const Field& field : list.items()) {
    if (field["type"].text() == "namespace" && name_space.empty()) {
      const size_t first = tools.size();
      for (std::string& name : add(field["tools"].required(), field["name"].text())) {
        names.push_back(std::move(name));
      }
      // The namespace's description is said once, before that of its first tool.
      const std::string about = field["description"].text_or("");
      if (!about.empty() && first < tools.size()) {
        tools[first].description = about + "\n\n" + tools[first].description.value_or("");
      }
    } else if (auto read = read_client_tool(field)) {
      auto& [tool, kind] = *read;
      const ClientTool client{tool.name, name_space, kind};
      tool.name = names.emplace_back(joined_name(name_space, tool.name));
      if (client_tools.insert_or_assign(tool.name, client).second) {
        tools.push_back(std::move(tool));
      } else {
        add_or_replace(tools, std::move(tool));
      }
    } else {
      skipped.push_back(field["type"].text());
    }
  }
  return names;
}

}  // namespace hf2q::server
