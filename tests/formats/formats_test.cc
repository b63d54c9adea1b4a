#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <random>
#include <thread>

#include "formats/gguf_writer.h"
#include "formats/safetensors.h"
#include "support/errors.h"
#include "support/files.h"

namespace hf2q {
namespace {

namespace fs = std::filesystem;

std::string content_of(const fs::path& path) {
  const MappedFile file(path);
  return {reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size()};
}

template <typename Number>
std::string bytes_of(Number value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

Tensor counting_tensor(const std::string& name, const Shape& shape) {
  std::vector<float> values(element_count(shape));
  std::iota(values.begin(), values.end(), static_cast<float>(name.size()));
  return f32_tensor(name, shape, values);
}

class GgufTest : public testing::Test {
 protected:
  GgufTest() {
    metadata.set_integer("general.alignment", 32);
    metadata.set_string("text", std::string("with\0null", 9));
    metadata.set_strings("list", {"a", ""});
    metadata.set_boolean("flag", true);
    metadata.set_reals("reals", {0.1, -2});
    metadata.set({.key = "double", .type = ValueType::kF64, .reals = {0.1}});
    for (const ValueType type : {ValueType::kI8, ValueType::kI16, ValueType::kI64}) {
      metadata.set_integers(fmt::format("signed{}", static_cast<int>(type)), {-128, 127}, type);
    }
    for (const ValueType type : {ValueType::kU8, ValueType::kU16, ValueType::kU64}) {
      metadata.set_integers(fmt::format("unsigned{}", static_cast<int>(type)), {255}, type);
    }
    write_gguf(path, metadata, tensors);
    whole = content_of(path);
  }

  // Opens the file with the number that lies `distance` bytes after `landmark` changed.
  template <typename Number>
  testing::AssertionResult refuses(const std::string& landmark, size_t distance, Number value,
                                   std::string_view words) const {
    std::string bytes = whole;
    bytes.replace(bytes.find(landmark) + landmark.size() + distance, sizeof value, bytes_of(value));
    return throws([&] { read_gguf(folder.write("changed.gguf", bytes)); }, words);
  }

  void expect_all_tensors(const GgufFile& file) const {
    ASSERT_EQ(file.tensors.size(), tensors.size());
    for (const Tensor& tensor : tensors) {
      const Tensor& found = *file.find(tensor.name);
      ASSERT_EQ(found.shape, tensor.shape);
      EXPECT_EQ(std::memcmp(found.bytes().data(), tensor.bytes().data(), tensor.byte_size()), 0);
    }
  }

  TemporaryFolder folder;
  fs::path path = folder.path() / "model.gguf";
  Metadata metadata;
  std::vector<Tensor> tensors = {counting_tensor("odd", {3}), counting_tensor("even", {2, 8}),
                                 counting_tensor("stack", {2, 3, 4})};
  std::string whole;
};

TEST_F(GgufTest, ReadsBackWhatWasWritten) {
  const GgufFile file = read_gguf(path);
  EXPECT_EQ(file.metadata.entries(), metadata.entries());
  expect_all_tensors(file);
}

TEST_F(GgufTest, RefusesAFileCutAtAnyLength) {
  for (size_t size = whole.size(); size-- > 0;) {
    fs::resize_file(path, size);
    ASSERT_TRUE(throws([&] { read_gguf(path); }, "model.gguf")) << size;
  }
}

TEST_F(GgufTest, RefusesEachHeaderNumberPastItsLimit) {
  EXPECT_TRUE(refuses<uint32_t>("GGUF", 0, 1, "version 1"));
  EXPECT_TRUE(refuses<uint32_t>("GGUF", 0, 4, "version 4"));
  EXPECT_TRUE(refuses<uint32_t>("GGUF", 0, 3 << 24, "big-endian"));
  EXPECT_TRUE(refuses<uint64_t>("GGUF", 4, 1ULL << 40, "tensors"));
  EXPECT_TRUE(refuses<uint64_t>("GGUF", 12, UINT64_MAX, "metadata keys"));
  EXPECT_TRUE(refuses<uint32_t>("alignment", 4, 0, "power of two"));
  EXPECT_TRUE(refuses<uint32_t>("alignment", 4, 24, "power of two"));
  EXPECT_TRUE(refuses<uint32_t>("text", 0, 13, "value type 13"));
  EXPECT_TRUE(refuses<uint64_t>("text", 4, UINT64_MAX, "cut short"));
  EXPECT_TRUE(refuses<uint32_t>("list", 4, 9, "value type 9"));
  EXPECT_TRUE(refuses<uint64_t>("list", 8, 1ULL << 61, "values in list"));
  EXPECT_TRUE(refuses<uint32_t>("even", 0, 0, "0 dimensions"));
  EXPECT_TRUE(refuses<uint32_t>("even", 0, 5, "5 dimensions"));
  EXPECT_TRUE(refuses<int64_t>("even", 4, 0, "even is empty"));
  EXPECT_TRUE(refuses<int64_t>("even", 4, -1, "impossible shape"));
  EXPECT_TRUE(refuses<int64_t>("even", 4, INT64_MAX, "impossible shape"));
  EXPECT_TRUE(refuses<uint32_t>("even", 20, 8, "not whole Q8_0 blocks"));
  EXPECT_TRUE(refuses<uint32_t>("even", 20, 24, "I8"));
  EXPECT_TRUE(refuses<uint64_t>("even", 24, 0, "overlaps"));
  EXPECT_TRUE(refuses<uint64_t>("even", 24, 36, "not aligned"));
  EXPECT_TRUE(refuses<uint64_t>("even", 24, UINT64_MAX - 31, "past the end"));
}

TEST_F(GgufTest, RandomDamageGivesAnErrorOrTensorsInsideTheFile) {
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string bytes = whole;
    for (int i = 0; i < 2; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      for (const Tensor& tensor : read_gguf(folder.write(std::to_string(trial), bytes)).tensors) {
        ASSERT_LE(tensor.offset + tensor.byte_size(), bytes.size());
      }
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(GgufTest, RefusesATensorThatAppearsTwice) {
  tensors.push_back(tensors.front());
  write_gguf(path, metadata, tensors);
  EXPECT_TRUE(throws([&] { read_gguf(path); }, "odd appears twice"));
}

TEST_F(GgufTest, ASplitFileOpensFromAnyPartAndNeedsThemAll) {
  GgufWriter writer(lay_out_gguf(path, metadata, tensors, 80));
  for (size_t i = 0; i < tensors.size(); ++i) writer.write(i, 0, tensors[i].bytes());
  writer.commit();
  const fs::path first = folder.path() / "model-00001-of-00002.gguf";
  const fs::path second = folder.path() / "model-00002-of-00002.gguf";
  expect_all_tensors(read_gguf(first));
  EXPECT_TRUE(read_gguf(second).metadata.boolean("flag"));

  fs::remove(second);
  EXPECT_TRUE(throws([&] { read_gguf(first); }, "model-00002-of-00002.gguf"));
  fs::copy(first, second);
  EXPECT_TRUE(throws([&] { read_gguf(first); }, "is not part 2 of 2"));
}

TEST_F(GgufTest, AFileTooLargeForTheDiskIsRefusedAndTheOldOneKept) {
  const Tensor huge{"huge", DType::kF32, {1 << 28, 1 << 28}};
  const auto start = [&] { const GgufWriter writer(lay_out_gguf(path, metadata, {&huge, 1})); };
  EXPECT_TRUE(throws<Error>(start, "not enough free disk"));
  EXPECT_EQ(content_of(path), whole);
  EXPECT_FALSE(fs::exists(path.string() + ".partial"));
}

TEST(AtomicFileTest, WritersOfOneFileTakeTurns) {
  const TemporaryFolder folder;
  const fs::path path = folder.path() / "new folder" / "file";
  std::vector<std::thread> writers;
  for (int size = 1; size <= 4; ++size) {
    writers.emplace_back([&path, size] { write_file_atomically(path, std::string(size, size)); });
  }
  for (std::thread& writer : writers) writer.join();
  const std::string content = content_of(path);
  EXPECT_EQ(content, std::string(content.at(0), content.at(0)));
}

TEST(AtomicFileTest, TakesOverAnAbandonedPartialFile) {
  const TemporaryFolder folder;
  const fs::path partial = folder.write("file.partial", "left by a killed process");
  write_file_atomically(folder.path() / "file", "new");
  EXPECT_EQ(content_of(folder.path() / "file"), "new");
  EXPECT_FALSE(fs::exists(partial));
}

class SafetensorsTest : public testing::Test {
 protected:
  fs::path write(const std::string& header) const {
    return folder.write("model.safetensors", bytes_of<uint64_t>(header.size()) + header +
                                                 bytes_of(1.5F) + bytes_of(-2.0F));
  }

  testing::AssertionResult refuses(std::string_view dtype, std::string_view shape,
                                   std::string_view offsets, std::string_view words) const {
    const std::string header = fmt::format(R"({{"w":{{"dtype":{},"shape":{},"data_offsets":{}}}}})",
                                           dtype, shape, offsets);
    return throws([&] { read_safetensors(write(header)); }, words);
  }

  TemporaryFolder folder;
};

TEST_F(SafetensorsTest, ReadsValuesAndRefusesAFileCutAtAnyLength) {
  const fs::path path =
      write(R"({"__metadata__":{},"w":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}} )");
  std::vector<float> values(2);
  read_safetensors(path).at(0).read_floats(0, values);
  EXPECT_EQ(values, (std::vector<float>{1.5, -2}));

  for (size_t size = fs::file_size(path); size-- > 0;) {
    fs::resize_file(path, size);
    ASSERT_TRUE(throws([&] { read_safetensors(path); }, "cut short")) << size;
  }
}

TEST_F(SafetensorsTest, RefusesEachHeaderNumberPastItsLimit) {
  constexpr std::string_view kF32 = R"("F32")";
  EXPECT_TRUE(refuses(R"("C64")", "[1]", "[0,8]", "dtype C64"));
  EXPECT_TRUE(refuses("7", "[2]", "[0,8]", "no dtype"));
  EXPECT_TRUE(refuses(kF32, "[-2]", "[0,8]", "whole numbers"));
  EXPECT_TRUE(refuses(kF32, "[2.0]", "[0,8]", "whole numbers"));
  EXPECT_TRUE(refuses(kF32, "[4294967296,4294967296]", "[0,0]", "impossible shape"));
  EXPECT_TRUE(refuses(kF32, "[0]", "[0,8]", "takes 0 bytes"));
  EXPECT_TRUE(refuses(kF32, "[2]", "[8,0]", "takes 8 bytes"));
  EXPECT_TRUE(refuses(kF32, "[2]", "[0]", "takes 8 bytes"));
  EXPECT_TRUE(refuses(kF32, "[2]", "[1,9]", "past the end"));
  EXPECT_TRUE(refuses(kF32, "[2]", "[18446744073709551608,0]", "whole numbers"));
  EXPECT_TRUE(throws([&] { read_safetensors(write("[]")); }, "not a JSON object"));
  EXPECT_TRUE(throws([&] { read_safetensors(write(R"({"w":3})")); }, "shape of tensor w"));
  const fs::path overlapping = write(R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},
                                         "b":{"dtype":"F32","shape":[1],"data_offsets":[4,8]}})");
  EXPECT_TRUE(throws([&] { read_safetensors(overlapping); }, "b overlaps"));
}

}  // namespace
}  // namespace hf2q
