#include <atomic>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/json.h"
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
