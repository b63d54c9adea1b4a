// Whatever a model writes, in every syntax for reasoning and calls.
#include <deque>

#include "base/error.h"
#include "base/utf8.h"
#include "fuzz/targets.h"
#include "fuzz/toy_model.h"
#include "text/chat/format.h"

namespace hf2q::fuzz {
namespace {

// One for each of `toy_syntaxes`.
const std::vector<ReplyFormat>& reply_formats() {
  static std::deque<ChatFormat> chats;
  static const std::vector<ReplyFormat> formats = [] {
    const Conversation conversation = {
        .messages = {{.content = "Hi"}},
        .tools = {{"f", "",
                   R"({"properties": {"s": {"type": "string"}, "n": {"type": "array"}}})"}},
        .thinking = {.enabled = true}};
    std::vector<ReplyFormat> made;
    for (const ToySyntax& syntax : toy_syntaxes()) {
      chats.emplace_back(toy_template(syntax), *toy_tokenizer());
      const PreparedChat prepared = chats.back().prepare(conversation);
      require(prepared.prompt.text.find("You can call") == std::string::npos,
              "its syntax is learnt");
      made.push_back(prepared.reply);
    }
    return made;
  }();
  return formats;
}

std::vector<std::string> seeds() {
  std::vector<std::string> all;
  for (const ToySyntax& syntax : toy_syntaxes()) {
    all.push_back(
        fmt::format("{}end{}{}</s>", static_cast<char>(all.size()), kPartEnd, syntax.reply));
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
