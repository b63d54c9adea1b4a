#include <gtest/gtest.h>

#include "base/atomic_file.h"
#include "hub/gguf_names.h"
#include "hub/http.h"
#include "hub/model_store.h"
#include "hub/reference.h"
#include "hub/retry.h"
#include "support/errors.h"
#include "support/files.h"

namespace hf2q::hub {
namespace {

using Names = std::vector<std::string>;

TEST(ModelReference, ReadsEverySpelling) {
  const std::pair<const char*, ModelReference> cases[] = {
      {"Qwen/Qwen3-0.6B", {.repo = "Qwen/Qwen3-0.6B"}},
      {"a/b:Q4_K_M", {.repo = "a/b", .quant = "q4_k_m"}},
      {"a/b@refs/pr/3:q8_0", {.repo = "a/b", .revision = "refs/pr/3", .quant = "q8_0"}},
      {"https://huggingface.co/a/b/", {.repo = "a/b"}},
      {"hf.co/a/b:F16", {.repo = "a/b", .quant = "f16"}},
      {"https://huggingface.co/a/b?library=transformers#usage", {.repo = "a/b"}},
      {"https://huggingface.co/a/b/tree/v1.0", {.repo = "a/b", .revision = "v1.0"}},
      {"https://huggingface.co/a/b/tree/refs%2Fpr%2F3", {.repo = "a/b", .revision = "refs/pr/3"}},
      {"https://huggingface.co/a/b/tree/refs/pr/3", {.repo = "a/b", .revision = "refs/pr/3"}},
      {"https://huggingface.co/a/b/resolve/main/Q8/m%20x.gguf?download=true",
       {.repo = "a/b", .file = "Q8/m x.gguf"}},
  };
  for (const auto& [text, expected] : cases)
    EXPECT_EQ(parse_model_reference(text), expected) << text;
}

TEST(ModelReference, LeavesPathsAlone) {
  for (const char* text :
       {"", "model", "./a", "../a", "/a/b", "a/b/c", "a/", "models/x.gguf", "a b/c", "a/b:"}) {
    EXPECT_EQ(parse_model_reference(text), std::nullopt) << text;
  }
}

TEST(ModelReference, RefusesWhatIsNoModel) {
  const std::pair<const char*, const char*> cases[] = {
      {"https://example.com/a/b", "HF_ENDPOINT"},
      {"https://huggingface.co/datasets/a", "model repository"},
      {"https://huggingface.co/a", "model repository"},
      {"https://huggingface.co/a/b/blob/main/config.json", "GGUF"},
      {"https://huggingface.co/a/b/tree/main/folder", "GGUF"},
      {"https://huggingface.co/a/b/blob/main/%2E%2E/m.gguf", "relative name"},
      {"a/b@../c", "relative name"},
      {"a/b@", "relative name"},
  };
  for (const auto& test : cases) {
    EXPECT_TRUE(throws([&] { parse_model_reference(test.first); }, test.second)) << test.first;
  }
}

TEST(GgufNames, AQuantizationIsAWholeWord) {
  EXPECT_TRUE(names_quant("Model-Q4_K_M.gguf", "q4_k_m"));
  EXPECT_TRUE(names_quant("model.q8_0.gguf", "Q8_0"));
  EXPECT_TRUE(names_quant("Q6_K/model_q6_k-00001-of-00002.gguf", "q6_k"));
  EXPECT_FALSE(names_quant("Model-BF16.gguf", "f16"));
  EXPECT_FALSE(names_quant("Model-Q6_K_L.gguf", "q6_k"));
}

TEST(GgufNames, ASplitModelCountsOnceAndCompanionsNotAtAll) {
  const Names parts = {"m-00001-of-00002.gguf", "m-00002-of-00002.gguf"};
  EXPECT_EQ(gguf_parts(parts[1]), parts);
  EXPECT_EQ(gguf_models({"README.md", "mmproj-F16.gguf", "imatrix.gguf", parts[0], parts[1]}),
            Names{parts[0]});
}

TEST(GgufNames, AModelWithAnMtpHeadYieldsOnlyToOneOfTheSameQuantization) {
  const Names names = {"X-MTP-Q4_0.gguf", "X-MTP-Q8_0.gguf", "X-Q8_0.gguf"};
  EXPECT_EQ(gguf_models_with_quant(names, "q8_0"), Names{"X-Q8_0.gguf"});
  EXPECT_EQ(gguf_models_with_quant(names, "q4_0"), Names{"X-MTP-Q4_0.gguf"});
}

TEST(GgufNames, AProjectorIsChosenByItsModelAndThenItsType) {
  const Names names = {"mmproj-X-2B-F16.gguf", "mmproj-X-8B-BF16.gguf", "mmproj-X-8B-Q8_0.gguf",
                       "X-8B-Q8_0.gguf"};
  EXPECT_EQ(projector_for("X-8B-Q8_0.gguf", names), names[1]);
  EXPECT_EQ(projector_for("X-2B-Q4_0-00001-of-00002.gguf", names), names[0]);
  EXPECT_EQ(projector_for("X-8B-Q8_0.gguf", {names[3]}), std::nullopt);
}

TEST(Retry, PatienceOutlastsAMinutesOutage) {
  std::chrono::milliseconds total(0);
  for (int attempt = 1; const auto pause = retry_pause(kPatient, attempt, 0); ++attempt) {
    total += *pause;
  }
  EXPECT_EQ(total, std::chrono::milliseconds(102600));
  EXPECT_EQ(retry_pause(kPatient, 1, 300), std::chrono::minutes(5));
  EXPECT_EQ(retry_pause(kPatient, 1, UINT64_MAX), std::nullopt);
}

TEST(Retry, OnlyALimitThatIsUsedUpIsWaitedFor) {
  const auto wait = [](int status, const char* limits) {
    return seconds_to_wait({.status = status, .headers = {{"ratelimit", limits}}});
  };
  EXPECT_EQ(wait(429, R"("resolvers";r=0;t=5)"), 5);
  EXPECT_EQ(wait(429, R"("a"; t=7; r=0, "b";r=9;t=200, "c";r=0;t=3)"), 7);
  EXPECT_EQ(wait(429, "soon"), std::nullopt);
  EXPECT_EQ(wait(503, R"("resolvers";r=0;t=5)"), std::nullopt);
}

TEST(Origin, IsSchemeHostAndPort) {
  EXPECT_EQ(origin_of("https://HuggingFace.co/a"), origin_of("https://huggingface.co:443"));
  EXPECT_NE(origin_of("https://huggingface.co:8443"), origin_of("https://huggingface.co"));
  EXPECT_NE(origin_of("http://huggingface.co"), origin_of("https://huggingface.co"));
  EXPECT_EQ(origin_of("https://huggingface.co@example.com/"), "https://example.com:443");
  EXPECT_TRUE(throws<Error>([] { origin_of("file:///tmp/a"); }, "not an HTTP"));
}

TEST(ModelStore, FindsOnlyFinishedConversionsOfTheRevision) {
  const TemporaryFolder folder;
  const ModelStore store(folder.path());
  const ModelReference reference = {.repo = "a/b"};
  const std::string commit(40, 'c');
  const std::filesystem::path path = store.path_for(reference, commit, "Q8_0");

  store.remember(reference, commit);
  EXPECT_EQ(store.find(reference, "q8_0"), std::nullopt);
  write_file_atomically(path, "model");
  EXPECT_EQ(store.find(reference, "q8_0"), path);
  EXPECT_EQ(store.find({.repo = "a/b", .revision = commit}, "q8_0"), path);
  EXPECT_EQ(store.find({.repo = "a/b", .revision = "v2"}, "q8_0"), std::nullopt);
  EXPECT_EQ(store.find(reference, "f16"), std::nullopt);
}

TEST(ModelStore, AFoldersPlaceChangesWithItsFiles) {
  const TemporaryFolder folder;
  const ModelStore store(folder.path() / "state");
  const std::filesystem::path checkpoint = folder.write("tiny/config.json", "{}").parent_path();
  const std::filesystem::path first = store.path_for(checkpoint, "f16");

  EXPECT_EQ(first.filename(), "tiny-f16.gguf");
  EXPECT_EQ(store.path_for(checkpoint / ".", "f16"), first);
  folder.write("tiny/config.json", "{ }");
  EXPECT_NE(store.path_for(checkpoint, "f16"), first);
}

}  // namespace
}  // namespace hf2q::hub
