// From tools' schemas to what a model may write when it calls them.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "text/grammar/builder.h"
#include "text/grammar/schema.h"
#include "text/reply/rules.h"

namespace hf2q {

// Qwen 3.5's template spells these as Python does, so its models do too.
inline constexpr std::pair<std::string_view, std::string_view> kPythonConstants[] = {
    {"True", "true"}, {"False", "false"}, {"None", "null"}};

// All of a reply's calls. Throws a ChatError that names the tool and the place in its schema.
Rule calls_rule(GrammarBuilder& builder, const ReplyRules& rules);

// What a tool's parameters may hold, taken from the rules that constrain them, so that reading and
// writing cannot differ on what a schema means. A parameter that is not known may hold anything.
class ParameterTypes {
 public:
  struct Allowed {
    bool string = true;
    bool other = true;
  };

  // `tool` may be null.
  explicit ParameterTypes(const Tool* tool);

  Allowed of(std::string_view key);

  // Whether `json`, which is not a string, is a value of the parameter.
  bool allows(std::string_view key, std::string_view json);

 private:
  std::vector<Parameter> named(std::string_view key);

  GrammarBuilder builder_;
  std::vector<Parameter> parameters_;
};

}  // namespace hf2q
