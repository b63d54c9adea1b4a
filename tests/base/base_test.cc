#include <atomic>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/digest.h"
#include "base/files.h"
#include "base/json.h"
#include "base/json_field.h"
#include "base/mapped_file.h"
#include "base/metadata.h"
#include "base/strings.h"
#include "base/thread_pool.h"
#include "base/utf8.h"
#include "support/errors.h"
#include "support/files.h"

namespace hf2q {
namespace {

using namespace std::string_view_literals;

TEST(Json, KeepsKeyOrderAndTheLastOfARepeatedKey) {
  EXPECT_EQ(dump_json(parse_json(R"({"z": 1, "a": [true, null], "z": {"b": -2.5}})", "text")),
            R"({"z":{"b":-2.5},"a":[true,null]})");
}

TEST(JsonField, NamesTheFileThePathAndWhatItFound) {
  const Json json = parse_json(R"({"a": [{"b": "x"}, null]})", "text");
  const JsonField root(json, "f.json");
  EXPECT_EQ(root["a"][0]["b"].text(), "x");
  EXPECT_FALSE(root["a"][1]["b"]);
  EXPECT_TRUE(throws([&] { root["a"][0]["b"].boolean(); },
                     R"(f.json: a[0].b must be true or false, but is a string ("x"))"));
  EXPECT_TRUE(throws([&] { root["a"][1].text(); }, "f.json: a[1] is required"));
  EXPECT_TRUE(throws([&] { root["a"][2]; }, "f.json: a must have at least 3 items"));
  EXPECT_TRUE(throws([&] { root.length(); }, "f.json: the whole file must be an array"));
}

// The values are from Python's xxhash and hashlib.
TEST(Digest, HashesAFileOfSeveralReads) {
  const TemporaryFolder folder;
  std::ofstream(folder.path() / "file") << std::string(1'000'000, 'a');
  const auto hash = [&](Digest digest) {
    digest.add_file(InputFile(folder.path() / "file"));
    return digest.finish();
  };
  EXPECT_EQ(hash(Digest::xxh3()), "a545df8e384a9579b1fd6fae5285c4eb");
  EXPECT_EQ(hash(Digest::sha256()),
            "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
  EXPECT_EQ(hash(Digest::git_blob(1'000'000)), "de1fbf0c2f34f67f01f355f31ed0cf7319643c5e");
}

TEST(Json, RefusesNestingPastTheLimit) {
  const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(parse_json(nested(kMaxJsonDepth), "text").is_array());
  EXPECT_TRUE(throws([&] { parse_json(nested(kMaxJsonDepth + 1), "text"); }, "128 levels"));
}

TEST(Json, FilesMayHoldPythonsConstants) {
  const TemporaryFolder folder;
  const Json json = read_json_file(folder.write("a", R"([NaN, -Infinity, "\"NaN"])"));
  EXPECT_TRUE(json[0].is_null());
  EXPECT_LT(json[1].get<double>(), -1e308);
  EXPECT_EQ(json[2], "\"NaN");
}

TEST(TextFiles, ReadInEveryMarkedEncoding) {
  const TemporaryFolder folder;
  EXPECT_EQ(read_text_file(folder.write("a", "\xEF\xBB\xBFé")), "é");
  EXPECT_EQ(read_text_file(folder.write("b", "\xFF\xFE\xE9\x00\x3E\xD8\x89\xDD"sv)), "é🦉");
  EXPECT_EQ(read_text_file(folder.write("c", "\xFE\xFF\x00\xE9"sv)), "é");
  EXPECT_TRUE(throws([&] { read_text_file(folder.write("d", "caf\xE9!")); }, "at byte 3"));
}

TEST(Files, NameAnLfsPointer) {
  const TemporaryFolder folder;
  const auto path = folder.write("a", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_TRUE(throws([&] { const MappedFile file(path); }, "Git LFS pointer"));
  EXPECT_TRUE(throws([&] { read_text_file(path); }, "Git LFS pointer"));
}

TEST(Utf8, EveryCodePointRoundTripsExceptSurrogates) {
  for (char32_t code = 0; code <= 0x10FFFF; code += 61) {
    std::string text;
    append_utf8(text, code);
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    ASSERT_EQ(first_utf8_char(text).code, is_surrogate ? 0xFFFD : code);
  }
  EXPECT_EQ(first_utf8_char("\xF0\x9F").kind, Utf8Char::Kind::kIncomplete);
  EXPECT_EQ(first_utf8_char("\xC0\x80").kind, Utf8Char::Kind::kInvalid);
}

TEST(Utf8, ABadByteIsFoundAtEveryPlace) {
  for (size_t place = 0; place < 20; ++place) {
    std::string text = "é" + std::string(20, 'a');
    text[2 + place] = '\x80';
    EXPECT_EQ(valid_utf8_prefix(text), 2 + place);
  }
}

TEST(Strings, SizesTakeUnits) {
  EXPECT_EQ(parse_bytes("8GiB"), 8ULL << 30);
  EXPECT_EQ(parse_bytes("1.5 mb"), 1'500'000U);
  for (const char* text : {"", "GiB", "-1", "1.2.3", "8G"}) {
    EXPECT_TRUE(throws<UsageError>([&] { parse_bytes(text); }, "not a size")) << text;
  }
  EXPECT_EQ(format_bytes(1536), "1.5 KiB");
}

TEST(Strings, PrintableTextCannotDriveATerminal) {
  EXPECT_EQ(printable("a\n\x1B[2J\xC2\x9Bé"), "a\\n\\x1b[2J\\u009bé");
}

TEST(Metadata, ErrorsNameTheKeyAndTheType) {
  Metadata metadata;
  metadata.set_strings("names", {"a"});
  EXPECT_TRUE(throws([&] { metadata.integer("names"); }, "names should hold one integer"));
  EXPECT_TRUE(throws([&] { metadata.real("absent"); }, "absent"));
}

TEST(ThreadPool, CoversEveryIndexAndSurvivesAnException) {
  ThreadPool pool(3);
  EXPECT_TRUE(
      throws([&] { pool.for_each(9, [](int64_t, int) { throw InputError("no"); }); }, "no"));
  std::atomic<int64_t> sum = 0;
  pool.for_each(1000, [&](int64_t index, int) { sum += index; });
  EXPECT_EQ(sum, 499500);
}

}  // namespace
}  // namespace hf2q
