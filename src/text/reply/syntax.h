// The notations in which models write reasoning, answers and tool calls, as data. `text/probe`
// learns them from a chat template, and the parser and the grammar both read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hf2q {

// What may stand around a marker or a value without being part of the text.
inline constexpr std::string_view kWhiteSpace = " \t\r\n";

// lead open label REASONING close gap
struct ReasoningSyntax {
  std::string lead;  // white space
  std::string open;
  std::string label;
  std::string close;
  std::string gap;     // white space, or what starts the next message
  bool padded = true;  // line ends around the reasoning are framing
};

// open ANSWER close. Unless that is optional, a reply is a series of messages, as in Harmony: each
// has a header, which says whether it is reasoning, an answer or a call.
struct AnswerSyntax {
  std::string open;
  std::string close;        // if empty, what closes reasoning closes an answer too
  std::string remark_open;  // of text that comes before a call, if that has its own header
  bool is_optional = false;
};

inline bool has_headers(const std::optional<AnswerSyntax>& answer) {
  return answer && !answer->is_optional;
}

// One argument: open KEY key_close [string_flag | json_flag] padding VALUE padding close separator
struct ParameterTags {
  std::string open;
  std::string key_close;
  std::string string_flag;  // if there are no flags, only the schema tells a value's type
  std::string json_flag;
  std::string padding;
  std::string close;
  std::string separator;  // white space
  std::string end;        // follows the last argument
};

// A lone call: open head ARGUMENTS close. All three are patterns (see pattern.h). The head starts
// with the tool's name, and the others lack it.
struct CallForm {
  std::string open;
  std::string head;
  std::string close;
};

// Several calls: open head ARGUMENTS between head ARGUMENTS ... close
struct CallSyntax {
  enum class Arguments {
    kJson,    // {"x": "a"}
    kTagged,  // see ParameterTags
    kGemma,   // {x:<|"|>a<|"|>}
    kPython,  // x='a'), after a head that ends with the opening bracket
  };
  enum class Ids {
    kAny,
    kNineCharacters,  // letters and digits, as Mistral's templates insist
    kIndexed,         // functions.NAME:N, which Kimi's templates write in place of a name
  };

  std::string
      opener;  // in content, commits to a call; if empty, a call is a whole answer or message
  std::string other_opener;  // that the model writes in its place too
  CallForm form;
  std::optional<std::string> between;  // absent if a reply has at most one call
  std::vector<CallForm> other_forms;   // that the model writes too, though its template does not
  std::optional<CallForm>
      bare_form;  // one that lacks its tags, and counts only as the whole answer
  Arguments arguments = Arguments::kJson;
  ParameterTags tags;
  bool has_python_literals = false;  // in arrays and objects too
  Ids ids = Ids::kAny;
};

inline constexpr std::string_view kGemmaQuote = "<|\"|>";

// Templates often print a tagged value as Python does, so their models do too.
inline constexpr std::pair<std::string_view, std::string_view> kPythonConstants[] = {
    {"True", "true"}, {"False", "false"}, {"None", "null"}};

}  // namespace hf2q
