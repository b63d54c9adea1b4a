// From tools' schemas to what a model may write when it calls them.
#pragma once

#include <string>
#include <vector>

#include "text/grammar/builder.h"
#include "text/grammar/schema.h"
#include "text/reply/rules.h"

namespace hf2q {

// How much of the schema of a tool that is not strict is compiled.
enum class ToolDetail {
  kWhole,
  kTypes,  // only the type of each parameter
  kNone,
};

struct CallRules {
  Rule rule;                                       // all of a reply's calls
  std::vector<std::vector<Parameter>> parameters;  // for each tool, if they stand in tags
  std::vector<std::string> relaxed;                // see ReplyFormat
};

// `details` has an entry for each tool. Throws a ChatError that names a strict tool and the place
// in its schema, or GrammarTooLarge. `reached` is then the tool that it had got to.
CallRules call_rules(GrammarBuilder& builder, const ReplyRules& rules,
                     const std::vector<ToolDetail>& details, size_t& reached);

}  // namespace hf2q
