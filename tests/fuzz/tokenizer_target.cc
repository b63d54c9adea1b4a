// Tokenizers from a checkpoint's files and from a GGUF's keys, and text through them. Byte tokens
// are added to each vocabulary here, which keeps the inputs small.
#include <numeric>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "formats/gguf_writer.h"
#include "fuzz/targets.h"
#include "text/tokenizer/decoder.h"
#include "text/tokenizer/import.h"
#include "text/tokenizer/keys.h"

namespace hf2q::fuzz {
namespace {

namespace keys = tokenizer_keys;

// Byte-level vocabularies spell a visible byte as itself, and the others from U+0100 on.
std::vector<std::string> byte_pieces(bool is_byte_level) {
  std::vector<std::string> pieces(256);
  char32_t spare = 256;
  for (unsigned byte = 0; byte < 256; ++byte) {
    const bool is_visible = (byte > 32 && byte < 127) || (byte > 160 && byte != 173);
    if (is_byte_level) append_utf8(pieces[byte], is_visible ? byte : spare++);
    if (!is_byte_level) pieces[byte] = fmt::format("<0x{:02X}>", byte);
  }
  return pieces;
}

// `@bytes` stands for ids 0 to 255.
Metadata import_files(std::string_view tokenizer, std::string_view config) {
  std::string entries;
  int id = 0;
  for (const std::string& piece : byte_pieces(tokenizer.find("ByteLevel") != tokenizer.npos)) {
    entries += fmt::format("{}:{},", json_quote(piece), id++);
  }
  write_input("tokenizer.json", replace_all(std::string(tokenizer), "@bytes", entries));
  Metadata metadata;
  import_tokenizer({write_input("tokenizer_config.json", config).parent_path(), 272}, metadata);
  return metadata;
}

Metadata read_keys(std::string_view file) {
  Metadata metadata = read_gguf(write_input("model.gguf", file)).metadata;
  const bool is_byte_level = metadata.string(keys::kModel) == "gpt2";
  std::vector<std::string> pieces = metadata.strings(keys::kTokens);
  std::vector<int64_t> kinds = metadata.integers(keys::kKinds);
  for (const std::string& piece : byte_pieces(is_byte_level)) {
    pieces.push_back(piece);
    kinds.push_back(static_cast<int>(is_byte_level ? TokenKind::kNormal : TokenKind::kByte));
  }
  metadata.set_strings(keys::kTokens, pieces);
  metadata.set_integers(keys::kKinds, kinds);
  if (metadata.contains(keys::kScores)) {
    std::vector<double> scores = metadata.reals(keys::kScores);
    scores.resize(scores.size() + 256);
    metadata.set_reals(keys::kScores, scores);
  }
  return metadata;
}

const std::string kText = std::string("<s>ab ab e\xCC\x81 123's\n\n 🦉 <t> </s>") + kPartEnd;

std::string gguf_seed(Metadata metadata, const std::string& model) {
  metadata.set_string(keys::kModel, model);
  metadata.set_strings(keys::kTokens, {"<s>", "</s>", "<t>", "ab", "▁", "▁ab"});
  metadata.set_integers(keys::kKinds,
                        {3, 3, 4, 1, model == "gpt2" ? 5 : 1, model == "gpt2" ? 5 : 1});
  metadata.set_integer(keys::kBos, 0);
  metadata.set_integer(keys::kEos, 1);
  return kText + lay_out_gguf("seed.gguf", metadata, {}).parts[0].header;
}

std::vector<std::string> seeds() {
  const std::string start = kText + R"({"bos_token":{"content":"<s>"},"eos_token":"</s>",
    "add_bos_token":true,"added_tokens_decoder":{"263":{"content":"<u>","special":true}}})" +
                            kPartEnd + R"({"added_tokens":[
    {"id":256,"content":"<s>","special":true},{"id":257,"content":"</s>","special":true},
    {"id":258,"content":"<t>","lstrip":true,"rstrip":true,"normalized":false}],)";
  Metadata scored;
  scored.set_reals(keys::kScores, {0, 0, 0, -1, -2, -3});
  Metadata merged;
  merged.set_string(keys::kSplitter, "qwen2");
  merged.set_strings(keys::kMerges, {"a b"});
  Metadata flagged = merged;
  flagged.set_integer(keys::kVersion, keys::kCurrentVersion);
  flagged.set_integer(keys::kSpacePrefix, 0);
  flagged.set_boolean(keys::kNfc, true);
  flagged.set_boolean(keys::kWholeWords, true);
  flagged.set_integers(keys::kStopTokens, {1});
  flagged.set_integers(keys::kFlaggedTokens, {2});
  flagged.set_integers(keys::kTokenFlags, {3});
  return {
      start + R"("pre_tokenizer":{"type":"Metaspace","replacement":"▁","prepend_scheme":"first",
            "split":false},"model":{"type":"BPE","byte_fallback":true,
            "vocab":{@bytes"a":259,"b":260,"ab":261,"▁":262},"merges":[["a","b"]]}})",
      start + R"("normalizer":{"type":"NFC"},"pre_tokenizer":{"type":"Sequence","pretokenizers":[
            {"type":"Digits","individual_digits":true},
            {"type":"ByteLevel","add_prefix_space":false,"use_regex":true}]},
            "post_processor":{"type":"TemplateProcessing","single":[{"SpecialToken":{"id":"<s>"}},
            {"Sequence":{"id":"A"}}],"special_tokens":{"<s>":{"ids":[256]}}},
            "model":{"type":"BPE","vocab":{@bytes"ab":259,"Ġab":260},"merges":["a b","Ġ ab"]}})",
      gguf_seed(scored, "llama"), gguf_seed(merged, "gpt2"), gguf_seed(flagged, "gpt2")};
}

void check_decoding(const Tokenizer& tokenizer, const std::vector<Token>& tokens) {
  StreamDecoder decoder(tokenizer, StreamDecoder::Start::kNewText);
  for (const Token token : tokens) {
    require(token >= 0 && token < tokenizer.size(), "a token is in the vocabulary");
    const std::string piece = decoder.push(token);
    require(valid_utf8_prefix(piece) == piece.size(), "decoded text is UTF-8");
  }
  decoder.finish();
  tokenizer.decode(tokens);
}

// Takes a text, and then a GGUF, or tokenizer_config.json and tokenizer.json.
void run(std::string_view input) {
  const std::string text(take_part(input));
  const bool is_gguf = input.starts_with("GGUF");
  const std::string_view config = is_gguf ? "" : take_part(input);
  const Tokenizer tokenizer(is_gguf ? read_keys(input) : import_files(input, config));

  std::vector<Token> every(tokenizer.size());
  std::iota(every.begin(), every.end(), 0);
  check_decoding(tokenizer, every);
  check_decoding(tokenizer, {tokenizer.stop_tokens().begin(), tokenizer.stop_tokens().end()});
  check_decoding(tokenizer, tokenizer.encode(text, {.add_special = true}));
  for (const Token token : tokenizer.encode(Prompt{text, {{0, text.size()}}})) {
    require(!tokenizer.is_marker(token), "a user's text gives no marker");
  }
}

}  // namespace

const Target kTokenizer = {"tokenizer", seeds, run};

}  // namespace hf2q::fuzz
