// Whatever a model writes, in every syntax for reasoning and calls.
#include <deque>

#include "base/error.h"
#include "base/utf8.h"
#include "fuzz/targets.h"
#include "fuzz/toy_model.h"
#include "text/chat/format.h"

namespace hf2q::fuzz {
namespace {

const ReasoningSyntax& reasoning_with(const CallSyntax& calls) {
  return &calls == &kGemmaCalls ? kThoughtChannel : kThinkTags;
}

// One for each of kCallSyntaxes.
const std::vector<ReplyFormat>& reply_formats() {
  static std::deque<ChatFormat> chats;
  static const std::vector<ReplyFormat> formats = [] {
    const Conversation conversation = {
        .messages = {{.content = "Hi"}},
        .tools = {{"f", "",
                   R"({"properties": {"s": {"type": "string"}, "n": {"type": "array"}}})"}},
        .thinking = {.enabled = true}};
    std::vector<ReplyFormat> made;
    for (const CallSyntax* calls : kCallSyntaxes) {
      chats.emplace_back(toy_template(*calls, reasoning_with(*calls)), *toy_tokenizer());
      made.push_back(chats.back().prepare(conversation).reply);
    }
    return made;
  }();
  return formats;
}

std::string arguments_in(const CallSyntax& calls) {
  if (calls.arguments == CallSyntax::Arguments::kJson) return R"({"s": "é\"", "n": [1, {}]})";
  if (calls.arguments == CallSyntax::Arguments::kGemma) {
    return fmt::format("{{n:[1,{{k:true}}],s:{0}é\"{0}}}", kGemmaQuote);
  }
  const ParameterTags& tags = calls.tags;
  const auto parameter = [&](char key, std::string_view flag, std::string_view value) {
    return fmt::format("{0}{1}{2}{3}{4}{5}{4}{6}\n", tags.open, key, tags.key_close, flag,
                       tags.padding, value, tags.close);
  };
  return parameter('s', tags.string_flag, "é\"") + parameter('n', tags.json_flag, "[1, {}]") +
         std::string(tags.end);
}

std::vector<std::string> seeds() {
  std::vector<std::string> all;
  for (const CallSyntax* calls : kCallSyntaxes) {
    const ReasoningSyntax& reasoning = reasoning_with(*calls);
    const std::string call = fmt::format("{}f{}{}{}{}", calls->call_open, calls->name_close,
                                         calls->gap, arguments_in(*calls), calls->call_close);
    all.push_back(fmt::format("{}end{}{}{}hm{}{}{}{}{}</s>", static_cast<char>(all.size()),
                              kPartEnd, reasoning.open, reasoning.label, reasoning.close,
                              reasoning.gap, calls->block_open, call, calls->block_close));
  }
  return all;
}

// Markers are always whole. Other text is cut into bytes, or into words where it can be.
std::vector<Token> cut(std::string_view text, bool into_words) {
  const Tokenizer& tokenizer = *toy_tokenizer();
  std::vector<Token> tokens;
  while (!text.empty()) {
    Token token = static_cast<uint8_t>(text[0]);
    for (Token longer = 256; longer < tokenizer.size() && token < 256; ++longer) {
      const bool is_wanted = into_words || tokenizer.is_marker(longer);
      if (is_wanted && text.starts_with(tokenizer.piece(longer))) token = longer;
    }
    tokens.push_back(token);
    text.remove_prefix(tokenizer.piece(token).size());
  }
  return tokens;
}

// With the pieces of each block joined.
std::vector<ReplyEvent> parse(const ReplyFormat& format, std::string_view stop,
                              const std::vector<Token>& tokens) {
  using Kind = ReplyEvent::Kind;
  std::vector<std::string> stops;
  if (!stop.empty() && valid_utf8_prefix(stop) == stop.size()) stops.emplace_back(stop);
  const std::unique_ptr<ReplyParser> parser = format.make_parser(stops);
  std::vector<ReplyEvent> joined;
  const auto add = [&](const std::vector<ReplyEvent>& events) {
    for (const ReplyEvent& event : events) {
      require(valid_utf8_prefix(event.text) == event.text.size(), "an event is UTF-8");
      const Kind last = joined.empty() ? Kind::kCallEnd : joined.back().kind;
      require((event.kind != Kind::kCallArguments && event.kind != Kind::kCallEnd) ||
                  last == Kind::kCallBegin || last == Kind::kCallArguments,
              "a call begins before it goes on");
      if (event.kind != last || last == Kind::kCallBegin) joined.push_back({event.kind});
      joined.back().text += event.text;
    }
  };
  for (const Token token : tokens) add(parser->push(token));
  add(parser->finish());
  return joined;
}

// Takes a byte that picks the syntax, a stop string, and the reply.
void run(std::string_view input) {
  if (input.empty()) return;
  const ReplyFormat& format =
      reply_formats()[static_cast<uint8_t>(input[0]) % reply_formats().size()];
  input.remove_prefix(1);
  const std::string_view stop = take_part(input);
  try {
    require(parse(format, stop, cut(input, false)) == parse(format, stop, cut(input, true)),
            "the events do not depend on where tokens end");
  } catch (const InputError&) {
    require(false, "no reply is refused");
  }
}

}  // namespace

const Target kReply = {"reply", seeds, run};

}  // namespace hf2q::fuzz
