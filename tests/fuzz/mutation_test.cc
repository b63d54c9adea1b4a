// A short, repeatable run of every fuzz target, which needs no fuzzer.
#include <gtest/gtest.h>

#include <random>

#include "base/error.h"
#include "fuzz/targets.h"

namespace hf2q::fuzz {
namespace {

std::string mutated(const std::vector<std::string>& seeds, std::mt19937& random) {
  constexpr std::string_view kEdges[] = {{"\0", 1}, "\x7F", "\x80",  "\xFF\xFF\xFF\xFF",
                                         "-1",      "0",    "1e308", "9223372036854775807"};
  std::string input = seeds[random() % seeds.size()];
  do {
    const std::string& other = seeds[random() % seeds.size()];
    const size_t at = random() % (input.size() + 1);
    const size_t length = 1 + random() % 12;
    const std::string_view edge = kEdges[random() % std::size(kEdges)];
    switch (random() % 5) {
      case 0: input.erase(at, length); break;
      case 1: input.insert(at, other, random() % other.size(), length); break;
      case 2: input.replace(at, 1, 1, other[random() % other.size()]); break;
      case 3: input.replace(at, edge.size(), edge); break;
      default: input.insert(std::min(input.find_first_of("0123456789", at), input.size()), edge);
    }
  } while (random() % 3 == 0);
  return input;
}

struct Campaign {
  const Target* target;
  int runs;  // about a tenth of a second's worth
};

class FuzzTarget : public testing::TestWithParam<Campaign> {};

TEST_P(FuzzTarget, AcceptsItsSeeds) {
  const Target& target = *GetParam().target;
  for (const std::string& seed : target.seeds()) {
    EXPECT_NO_THROW(target.run(seed)) << testing::PrintToString(seed);
  }
}

TEST_P(FuzzTarget, AcceptsOrRefusesMutations) {
  const Target& target = *GetParam().target;
  const std::vector<std::string> seeds = target.seeds();
  std::mt19937 random(1);
  int accepted = 0;
  for (int run = 0; run < GetParam().runs; ++run) {
    const std::string input = mutated(seeds, random);
    try {
      target.run(input);
      ++accepted;
    } catch (const InputError& error) {
      EXPECT_STRNE(error.what(), "");
    } catch (const std::exception& error) {
      FAIL() << error.what() << ", for " << testing::PrintToString(input);
    }
  }
  EXPECT_GT(accepted, 0);
}

INSTANTIATE_TEST_SUITE_P(, FuzzTarget,
                         testing::Values(Campaign{&kGguf, 2000}, Campaign{&kSafetensors, 2000},
                                         Campaign{&kPickle, 2000}, Campaign{&kTokenizer, 400},
                                         Campaign{&kJinja, 6000}, Campaign{&kSchema, 2000},
                                         Campaign{&kReply, 400}, Campaign{&kRequest, 2000}),
                         [](const auto& test) { return std::string(test.param.target->name); });

}  // namespace
}  // namespace hf2q::fuzz
