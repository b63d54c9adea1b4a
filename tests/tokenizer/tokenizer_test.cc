#include "text/tokenizer/tokenizer.h"

#include <cmath>
#include <random>

#include "base/strings.h"
#include "base/utf8.h"
#include "support/errors.h"
#include "support/files.h"
#include "text/tokenizer/decoder.h"
#include "text/tokenizer/import.h"
#include "text/tokenizer/keys.h"
#include "text/tokenizer/stretch_memo.h"

namespace hf2q {
namespace {

namespace keys = tokenizer_keys;
using Tokens = std::vector<Token>;

constexpr Token kBos = 1, kEnd = 3, kThink = 4, kSpace = 8, kA = 9, kSpaceA = 11, kSpaceAb = 12;
constexpr Token kBlankLine = 13, kFirstByte = 17, kSize = kFirstByte + 257;

Token byte(int value) { return kFirstByte + value; }

// A small checkpoint in Llama 2's style. Its merges could spell the marker "<e>".
class Checkpoint {
 public:
  Checkpoint() {
    std::vector<std::string> pieces = {"<unk>",
                                       "<s>",
                                       "</s>",
                                       "<e>",
                                       "<think>",
                                       "<|fim_prefix|>",
                                       "<|fim_suffix|>",
                                       "<|fim_middle|>",
                                       "▁",
                                       "a",
                                       "b",
                                       "▁a",
                                       "▁ab",
                                       "\\n\\n",
                                       "<",
                                       "e>",
                                       "e"};
    for (int value = 0; value < 256; ++value) pieces.push_back(fmt::format("<0x{:02X}>", value));
    pieces.emplace_back(">");
    std::vector<std::string> entries, added;
    for (int id = 0; id < kSize; ++id) {
      entries.push_back(fmt::format(R"("{}": {})", pieces[id], id));
      if (id >= kSpace && id != kBlankLine) continue;
      added.push_back(fmt::format(R"({{"id": {}, "content": "{}", "special": {}}})", id, pieces[id],
                                  id != kThink && id != kBlankLine));
    }
    edit("@vocabulary", join(entries, ", "));
    edit("@added", join(added, ", "));
    write("tokenizer_config.json", R"({"bos_token": {"content": "<s>"}, "eos_token": "</s>",
        "add_bos_token": true, "pad_token": null, "extra_special_tokens": ["<pic>"]})");
  }

  void write(std::string_view name, std::string_view content) { folder_.write(name, content); }

  void edit(std::string_view from, std::string_view to) {
    EXPECT_NE(tokenizer_.find(from), std::string::npos) << from;
    tokenizer_ = replace_all(tokenizer_, from, to);
  }

  Metadata import(int rows = kSize, std::vector<std::string> end_markers = {}) {
    write("tokenizer.json", tokenizer_);
    Metadata metadata;
    import_tokenizer({folder_.path(), rows, std::move(end_markers)}, metadata);
    return metadata;
  }

 private:
  TemporaryFolder folder_;
  std::string tokenizer_ = R"({
    "added_tokens": [@added], "normalizer": null, "post_processor": null,
    "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first", "split": false},
    "model": {"type": "BPE", "byte_fallback": true, "vocab": {@vocabulary},
              "merges": ["▁ a", ["▁a", "b"], "e >", "< e>"]}})";
};

TEST(Import, AcceptsAFineTuneWithAnExtraMergeAndToken) {
  Checkpoint checkpoint;
  checkpoint.edit(R"(">": 273)", R"(">": 273, "bb": 274)");
  checkpoint.edit(R"("< e>")", R"("< e>", "b b")");
  checkpoint.write("tokenizer_config.json",
                   R"({"added_tokens_decoder": {"275": {"content": "<new>", "special": true}}})");
  EXPECT_EQ(Tokenizer(checkpoint.import(276)).encode("ab<new>bb"), (Tokens{kSpaceAb, 275, 274}));
}

TEST(Import, PadsAShortVocabularyAndListsIdsThatHaveNoRow) {
  Checkpoint checkpoint;
  const Tokenizer tokenizer(checkpoint.import(320));
  EXPECT_EQ(tokenizer.size(), 320);
  EXPECT_EQ(tokenizer.kind(319), TokenKind::kUnused);
  EXPECT_EQ(tokenizer.piece(319), "");
  EXPECT_TRUE(throws([&] { checkpoint.import(271); }, "ids 271, 272, 273 have none"));
}

TEST(Import, StopsOnEveryEndTokenThatAnyFileNames) {
  Checkpoint checkpoint;
  checkpoint.write("config.json",
                   R"({"eos_token_id": 5, "pad_token_id": -1, "text_config": null})");
  checkpoint.write("generation_config.json", R"({"eos_token_id": [5, 9]})");
  const Tokenizer tokenizer(checkpoint.import(kSize, {"<e>", "<absent>"}));
  EXPECT_EQ(Tokens(tokenizer.stop_tokens().begin(), tokenizer.stop_tokens().end()),
            (Tokens{2, kEnd, 5, 9}));
  EXPECT_EQ(tokenizer.eos(), 2);
}

TEST(Import, NamesThePartThatItCannotFollow) {
  const std::string_view cases[][3] = {
      {R"("normalizer": null)", R"("normalizer": {"type": "NFKC"})", "normalizer is not supported"},
      {R"("BPE")", R"("WordLevel")", "model.type is \"WordLevel\""},
      {R"("split": false)", R"("split": true)", "pre_tokenizer is not supported"},
      {R"("byte_fallback": true)", R"("byte_fallback": false)", "model.byte_fallback"},
      {R"("byte_fallback": true)", R"("dropout": 0.1)", "model.dropout"},
      {R"("post_processor": null)", R"("post_processor": {"type": "Roberta"})", "Roberta"},
      {R"({"type": "Metaspace")",
       R"({"type": "Sequence", "pretokenizers": [
           {"type": "Split", "pattern": {"Regex": "x+"}, "behavior": "Isolated"},
           {"type": "ByteLevel", "add_prefix_space": false, "use_regex": false}])",
       "not supported: [x+]"},
      {R"("e >")", "7", "tokenizer.json: model.merges[2] should be two tokens"},
      {R"("a": 9)", R"("a": "9")", "model.vocab.a must be an integer, but is a string"},
      {R"("a": 9)", R"("a": 10)", "gives id 10 to both"},
  };
  for (const auto& edit : cases) {
    Checkpoint checkpoint;
    checkpoint.edit(edit[0], edit[1]);
    EXPECT_TRUE(throws([&] { checkpoint.import(); }, edit[2]));
  }
}

TEST(Import, NamesTheFileKeyAndTypeOfAnOddSetting) {
  Checkpoint checkpoint;
  checkpoint.write("tokenizer_config.json", R"({"eos_token": ["</s>"]})");
  EXPECT_TRUE(throws([&] { checkpoint.import(); },
                     "tokenizer_config.json: eos_token must be a string, but is an array"));
  const TemporaryFolder empty;
  Metadata metadata;
  EXPECT_TRUE(throws([&] { import_tokenizer({empty.path(), 9}, metadata); }, "no tokenizer.json"));
}

class Tokenizing : public testing::Test {
 protected:
  Metadata metadata = Checkpoint().import();
  const Tokenizer tokenizer{metadata};

  std::vector<std::string> stream(const Tokens& tokens, StreamDecoder::Start start = {}) const {
    StreamDecoder decoder(tokenizer, start);
    std::vector<std::string> pieces;
    for (const Token token : tokens) pieces.push_back(decoder.push(token));
    pieces.push_back(decoder.finish());
    return pieces;
  }
};

TEST_F(Tokenizing, AddsExactlyOneBos) {
  EXPECT_EQ(tokenizer.encode(" a", {.add_special = true}), (Tokens{kBos, kSpaceA}));
  EXPECT_EQ(tokenizer.encode("<s> a", {.add_special = true}), (Tokens{kBos, kSpaceA}));
  EXPECT_EQ(tokenizer.encode(Prompt{"<s> a"}), (Tokens{kBos, kSpaceA}));
}

TEST_F(Tokenizing, AMarkerThatTouchesPlainTextStaysText) {
  EXPECT_EQ(tokenizer.encode(Prompt{"<s><e><e>", {{3, 6}}}), (Tokens{kBos, 14, 15, kEnd}));
  EXPECT_EQ(tokenizer.encode(Prompt{"<s><e>", {{5, 6}}}), (Tokens{kBos, 14, 15}));
  EXPECT_EQ(tokenizer.encode(Prompt{"<s><e>", {{4, 4}}}), (Tokens{kBos, kEnd}));
  EXPECT_EQ(tokenizer.encode(Prompt{"<s>\n\n", {{3, 5}}}), (Tokens{kBos, kBlankLine}));
  EXPECT_EQ(tokenizer.encode(Prompt{"<s><think>", {{3, 10}}}).size(), 8U);
  EXPECT_EQ(tokenizer.encode("<think><e>", {.parse_special = false}), (Tokens{kThink, 14, 15}));
}

// The first stretch of a prompt gains a space, and a user's marker does not end a stretch.
TEST_F(Tokenizing, AMemoChangesNoToken) {
  std::mt19937 random(1);
  const std::array<std::string, 5> parts = {"a", "b", " a", "<e>", "é"};
  std::vector<std::string> stretches(12);
  for (std::string& stretch : stretches) {
    for (int i = 0; i < 30; ++i) stretch += parts[random() % parts.size()];
  }
  StretchMemo memo(3000);  // for about half of them
  for (int round = 0; round < 300; ++round) {
    Prompt prompt;
    for (int i = 0; i < 3; ++i) {
      const size_t begin = prompt.text.size();
      prompt.text += stretches[random() % stretches.size()];
      if (random() % 4 != 0) prompt.plain.push_back({begin, prompt.text.size()});
      prompt.text += "<s>";
    }
    ASSERT_EQ(tokenizer.encode(prompt, &memo), tokenizer.encode(prompt)) << prompt.text;
  }
}

TEST(StretchMemo, ForgetsOnlyWhatHasGoneUnused) {
  const auto stretch = [](int number) { return fmt::format("{:100}", number); };
  StretchMemo memo(2000);
  Tokens recalled;
  for (Token number = 0; number < 50; ++number) {
    memo.keep(stretch(number), Tokens{number + 1});
    EXPECT_TRUE(memo.recall(stretch(0), recalled));
  }
  EXPECT_EQ(recalled, Tokens(50, 1));
  EXPECT_FALSE(memo.recall(stretch(1), recalled));
  memo.keep(std::string(2000, 'a'), Tokens{1});
  EXPECT_FALSE(memo.recall(std::string(2000, 'a'), recalled));
}

TEST_F(Tokenizing, FramesAGapToFill) {
  EXPECT_EQ(tokenizer.encode_infill(" a", " <e>"),
            (Tokens{kBos, 5, kSpaceA, 6, kSpace, 14, 15, 7}));
  Checkpoint without;
  without.edit("fim_middle", "other");
  EXPECT_TRUE(throws([&] { Tokenizer(without.import()).encode_infill("a", "b"); }, "fill-in-the"));
}

TEST_F(Tokenizing, RefusesBrokenTextAndIdsOutOfRange) {
  EXPECT_TRUE(throws([&] { tokenizer.encode("ab\xFF"); }, "not valid UTF-8 at byte 2"));
  EXPECT_TRUE(throws([&] { tokenizer.decode(Tokens{-1}); }, "names token -1"));
  EXPECT_TRUE(throws([&] { tokenizer.decode(Tokens{274}); }, "has 274 tokens"));
}

TEST_F(Tokenizing, StreamsWholeCharacters) {
  using Pieces = std::vector<std::string>;
  EXPECT_EQ(stream({byte(0xF0), byte(0x9F), byte(0xA6), byte(0x89)}),
            (Pieces{"", "", "", "🦉", ""}));
  EXPECT_EQ(stream({byte(0xF0), byte(0x9F)}), (Pieces{"", "", "\uFFFD"}));
  EXPECT_EQ(stream({byte(0xFF), byte(0xE2), kA}), (Pieces{"\uFFFD", "", "\uFFFDa", ""}));

  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Tokens tokens(12);
    for (Token& token : tokens) token = static_cast<Token>(random() % kSize);
    for (const std::string& piece : stream(tokens))
      ASSERT_EQ(valid_utf8_prefix(piece), piece.size());
    ASSERT_EQ(join(stream(tokens), ""), tokenizer.decode(tokens));
  }
}

TEST_F(Tokenizing, DropsTheFirstSpaceOfNewTextOnly) {
  EXPECT_EQ(join(stream({kBos, kSpaceA, kSpaceA}, StreamDecoder::Start::kNewText), ""), "<s>a a");
  EXPECT_EQ(join(stream({kSpaceA, kSpaceA}, StreamDecoder::Start::kContinuation), ""), " a a");
}

TEST_F(Tokenizing, RefusesCorruptMetadata) {
  const auto refuses = [&](const auto& damage, std::string_view words) {
    Metadata damaged = metadata;
    damage(damaged);
    return throws([&] { Tokenizer{damaged}; }, words);
  };
  const auto kinds = [](int kind) { return std::vector<int64_t>(kSize, kind); };
  EXPECT_TRUE(refuses([](auto& m) { m.set_string(keys::kModel, "rwkv"); }, "\"rwkv\""));
  EXPECT_TRUE(refuses([](auto& m) { m.set_string(keys::kModel, "gpt2"); }, "\"default\""));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integer(keys::kVersion, 2); }, "upgrade"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integer(keys::kSpacePrefix, 4); }, "cannot be 4"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_strings(keys::kTokens, {}); }, "is empty"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integer(keys::kTokens, 1); }, "should hold"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integers(keys::kKinds, {1}); }, "1 entries"));
  EXPECT_TRUE(refuses([&](auto& m) { m.set_integers(keys::kKinds, kinds(7)); }, "unknown type 7"));
  EXPECT_TRUE(refuses([&](auto& m) { m.set_integers(keys::kKinds, kinds(6)); }, "byte token"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_strings(keys::kMerges, {"ab"}); }, "entry 0"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integer(keys::kBos, 999); }, "names token 999"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integers(keys::kStopTokens, {-2}); }, "names token -2"));
  EXPECT_TRUE(refuses([](auto& m) { m.set_integers(keys::kFlaggedTokens, {1}); }, "token_flags"));
}

TEST_F(Tokenizing, ReadsTheSameFileByLlamaCppsKeysAlone) {
  Metadata theirs;
  for (const MetadataEntry& entry : metadata.entries()) {
    if (entry.key.starts_with("tokenizer.ggml.")) theirs.set(entry);
  }
  EXPECT_EQ(Tokenizer(theirs).encode("ab a é"), tokenizer.encode("ab a é"));
  theirs.set_reals(keys::kScores, {1});
  EXPECT_TRUE(throws([&] { Tokenizer{theirs}; }, "1 entries for 274 tokens"));
  theirs.set_reals(keys::kScores, std::vector<double>(kSize, NAN));
  EXPECT_TRUE(throws([&] { Tokenizer{theirs}; }, "not a number"));
}

}  // namespace
}  // namespace hf2q
