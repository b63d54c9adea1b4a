#include "fuzz/toy_model.h"

#include <fmt/format.h>

#include "fuzz/targets.h"
#include "text/tokenizer/keys.h"

namespace hf2q::fuzz {
namespace {

Metadata toy_vocabulary() {
  std::vector<std::string> pieces;
  std::vector<int64_t> kinds;
  const auto add = [&](TokenKind kind, const std::vector<std::string>& more) {
    pieces.insert(pieces.end(), more.begin(), more.end());
    kinds.resize(pieces.size(), static_cast<int>(kind));
  };
  for (int byte = 0; byte < 256; ++byte) add(TokenKind::kByte, {fmt::format("<0x{:02X}>", byte)});
  add(TokenKind::kControl, {"</s>", "<|fim_prefix|>", "<|fim_suffix|>", "<|fim_middle|>"});
  add(TokenKind::kUserDefined, {"<think>", "</think>", "<|channel>", "<channel|>", "<tool_call>",
                                "</tool_call>", "<|tool_call>", "<tool_call|>", "<|\"|>",
                                "｜DSML｜", "<minimax:tool_call>", "</minimax:tool_call>"});
  add(TokenKind::kNormal, {"{\"", "\":", "\",", "\"}", "}}", "\">", ">\n", "</", "\n\n", "\\\"",
                           "name", "parameter", "true", "é", "🦉", "\xA9\xC3", "12"});
  Metadata metadata;
  metadata.set_string(tokenizer_keys::kModel, "gemma4");
  metadata.set_strings(tokenizer_keys::kTokens, pieces);
  metadata.set_integers(tokenizer_keys::kKinds, kinds);
  metadata.set_strings(tokenizer_keys::kMerges, {});
  metadata.set_integer(tokenizer_keys::kEos, 256);
  return metadata;
}

}  // namespace

const std::shared_ptr<const Tokenizer>& toy_tokenizer() {
  static const auto tokenizer = std::make_shared<const Tokenizer>(toy_vocabulary());
  return tokenizer;
}

std::string toy_template(const CallSyntax& calls, const ReasoningSyntax& reasoning) {
  return fmt::format(
      "{{# {} #}}{{{{ tools | tojson }}}}{{% for m in messages %}}[{{{{ m.role }}}}]"
      "{{{{ m.content }}}}{{% for c in m.tool_calls or [] %}}{}{}{{{{ c.function.name }}}}{}"
      "{{{{ c.function.arguments | tojson }}}}{{% endfor %}}</s>{{% endfor %}}[assistant]",
      reasoning.close, calls.block_open, calls.call_open, calls.name_close);
}

std::vector<Token> random_reply(TokenConstraint* constraint, size_t maximum,
                                std::minstd_rand& random) {
  const Tokenizer& tokenizer = *toy_tokenizer();
  const auto size = static_cast<unsigned>(tokenizer.size());
  const std::string_view closers = "\"}],";  // favoured, so that replies end
  std::vector<Token> reply;
  while (reply.size() < maximum && (reply.empty() || reply.back() != tokenizer.eos())) {
    std::vector<uint32_t> mask(size / 32 + 1, ~0U);
    if (constraint && constraint->restricts()) constraint->fill_mask(mask);
    unsigned token = random() % 2 == 0 ? random() % size : closers[random() % closers.size()];
    for (unsigned tried = 0; (mask[token / 32] >> token % 32 & 1) == 0; ++tried) {
      require(tried < size, "a mask allows some token");
      token = (token + 1) % size;
    }
    reply.push_back(static_cast<Token>(token));
    if (constraint) constraint->accept(reply.back());
  }
  return reply;
}

}  // namespace hf2q::fuzz
