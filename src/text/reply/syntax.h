// The notations in which models write reasoning and tool calls. The parser, the grammar and the
// recognition of a template all read these tables.
#pragma once

#include <string_view>

namespace hf2q {

// What may stand around a marker or a value without being part of the text.
inline constexpr std::string_view kWhiteSpace = " \t\r\n";

struct ReasoningSyntax {
  std::string_view open;
  std::string_view label;  // follows `open`
  std::string_view close;
  std::string_view gap;  // between `close` and the answer
  bool padded = true;    // line ends around the reasoning are framing
};

inline constexpr ReasoningSyntax kThinkTags{"<think>", "", "</think>", "\n\n"};
inline constexpr ReasoningSyntax kTightThinkTags{"<think>", "", "</think>", "", false};
inline constexpr ReasoningSyntax kThoughtChannel{"<|channel>", "thought\n", "<channel|>", ""};

// One argument: open KEY key_close [string_flag | json_flag] padding VALUE padding close \n
struct ParameterTags {
  std::string_view open;
  std::string_view key_close;
  std::string_view string_flag;  // if there are no flags, only the schema tells a value's type
  std::string_view json_flag;
  std::string_view padding;
  std::string_view close;
  std::string_view end;  // follows the last argument
};

// A reply's calls:  block_open CALL separator CALL ... block_close
// A call:           call_open NAME name_close gap ARGUMENTS call_close
struct CallSyntax {
  enum class Arguments { kJson, kTagged, kGemma };

  std::string_view opener;  // in content, commits to a call; if empty, a call is the whole answer
  std::string_view block_open;
  std::string_view call_open;
  std::string_view other_call_open;  // one that the model writes too, though its template does not
  std::string_view name_cue;         // a call's name is the first word after this
  std::string_view name_close;
  std::string_view gap;
  Arguments arguments = Arguments::kJson;
  ParameterTags tags;
  std::string_view call_close;
  std::string_view separator;
  std::string_view block_close;
  bool parallel = true;
  // A lone call that lacks its tags, as the whole answer. Small models often write that.
  std::string_view bare_open;
  std::string_view bare_close;
};

inline constexpr std::string_view kGemmaQuote = "<|\"|>";

inline constexpr CallSyntax kHermesCalls{
    .opener = "<tool_call>",
    .call_open = "<tool_call>\n{\"name\": \"",
    .name_cue = "\"name\":",
    .name_close = "\", \"arguments\":",
    .gap = " ",
    .call_close = "}\n</tool_call>",
    .separator = "\n",
    .bare_open = "{\"name\": \"",
    .bare_close = "}",
};

inline constexpr CallSyntax kLlamaCalls{
    .call_open = "{\"name\": \"",
    .other_call_open = "{\"type\": \"function\", \"name\": \"",
    .name_cue = "\"name\":",
    .name_close = "\", \"parameters\":",
    .gap = " ",
    .call_close = "}",
    .parallel = false,
};

inline constexpr CallSyntax kQwenXmlCalls{
    .opener = "<tool_call>",
    .call_open = "<tool_call>\n<function=",
    .name_cue = "<function=",
    .name_close = ">",
    .gap = "\n",
    .arguments = CallSyntax::Arguments::kTagged,
    .tags = {.open = "<parameter=",
             .key_close = ">",
             .padding = "\n",
             .close = "</parameter>",
             .end = "</function>"},
    .call_close = "\n</tool_call>",
    .separator = "\n",
};

inline constexpr CallSyntax kGemmaCalls{
    .opener = "<|tool_call>call:",
    .call_open = "<|tool_call>call:",
    .name_cue = "<|tool_call>call:",
    .arguments = CallSyntax::Arguments::kGemma,
    .call_close = "<tool_call|>",
};

// The opener is short because the model can forget the outer tag, which the grammar then supplies.
inline constexpr CallSyntax kDsmlCalls{
    .opener = "<｜DSML｜",
    .block_open = "<｜DSML｜tool_calls>\n",
    .call_open = "<｜DSML｜invoke name=\"",
    .name_cue = "<｜DSML｜invoke name=",
    .name_close = "\">",
    .gap = "\n",
    .arguments = CallSyntax::Arguments::kTagged,
    .tags = {.open = "<｜DSML｜parameter name=\"",
             .key_close = "\"",
             .string_flag = " string=\"true\">",
             .json_flag = " string=\"false\">",
             .close = "</｜DSML｜parameter>",
             .end = "</｜DSML｜invoke>"},
    .separator = "\n",
    .block_close = "\n</｜DSML｜tool_calls>",
};

inline constexpr CallSyntax kMiniMaxCalls{
    .opener = "<minimax:tool_call>",
    .block_open = "<minimax:tool_call>\n",
    .call_open = "<invoke name=\"",
    .name_cue = "<invoke name=",
    .name_close = "\">",
    .gap = "\n",
    .arguments = CallSyntax::Arguments::kTagged,
    .tags = {.open = "<parameter name=\"",
             .key_close = "\">",
             .close = "</parameter>",
             .end = "</invoke>"},
    .separator = "\n",
    .block_close = "\n</minimax:tool_call>",
};

inline constexpr const CallSyntax* kCallSyntaxes[] = {&kHermesCalls, &kQwenXmlCalls, &kGemmaCalls,
                                                      &kDsmlCalls,   &kMiniMaxCalls, &kLlamaCalls};

}  // namespace hf2q
