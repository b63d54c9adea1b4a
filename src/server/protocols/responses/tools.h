// The tools of a request in the format of OpenAI's Responses. A model knows only a flat list of
// functions, so every other kind of tool that the client runs is offered as one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/json/field.h"
#include "text/conversation.h"

namespace hf2q::server {

// What the client calls one of the model's functions.
struct ClientTool {
  enum class Kind {
    kFunction,
    kCustom,  // takes free text, which the model passes as the argument kCustomInput
    kSearch,  // finds further tools
  };

  std::string name;
  std::string name_space;
  Kind kind = Kind::kFunction;
};

constexpr std::string_view kCustomInput = "input";
constexpr const char* kToolSearchName = "tool_search";

// The name that the model sees, for a call or a choice of tool.
std::string flat_name(const Field& item);

struct ToolList {
  // Adds the tools of an array, and gives their names. One that is there already is replaced.
  std::vector<std::string> add(const Field& list, const std::string& name_space = {});

  std::vector<Tool> tools;
  std::map<std::string, ClientTool> client_tools;  // by the name that the model sees
  std::vector<std::string> skipped;                // the types of hosted ones
};

}  // namespace hf2q::server
