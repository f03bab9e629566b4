#include "dictionary/suffix_array.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>

#include "base/error.h"

namespace unhash {
namespace {

std::vector<std::int32_t> sort_suffixes_naively(std::string_view text) {
  std::vector<std::int32_t> starts(text.size());
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::sort(starts, {}, [&](std::int32_t start) { return text.substr(start); });
  return starts;
}

std::string text_of_pieces(const std::vector<std::string>& pieces, std::size_t size,
                           std::mt19937& random) {
  std::string text;
  while (text.size() < size) text += pieces[random() % pieces.size()];
  return text.substr(0, size);
}

class SuffixSort : public testing::TestWithParam<SortDevice> {
 protected:
  void SetUp() override {
    try {
      sort_suffixes("a", GetParam());
    } catch (const DeviceError& error) {
      if (GetParam() != SortDevice::cuda) throw;
      GTEST_SKIP() << "no GPU: " << error.what();
    }
  }
};

TEST_P(SuffixSort, OrdersAKnownWord) {
  EXPECT_EQ(sort_suffixes("banana", GetParam()), (std::vector<std::int32_t>{5, 3, 1, 0, 4, 2}));
}

// Zeros are the hard case, as the GPU pads short suffixes with them.
TEST_P(SuffixSort, AgreesWithANaiveSortAtEveryShortLength) {
  const std::string zero(1, '\0');
  const std::vector<std::vector<std::string>> alphabets = {
      {zero}, {"\xff"}, {zero, zero, zero, "a"}, {"ab"}, {"\x7f", "\x80", "\xff", zero}};
  std::mt19937 random(1);
  for (const std::vector<std::string>& alphabet : alphabets) {
    for (std::size_t size = 0; size <= 70; ++size) {
      const std::string text = text_of_pieces(alphabet, size, random);
      ASSERT_EQ(sort_suffixes(text, GetParam()), sort_suffixes_naively(text))
          << testing::PrintToString(text);
    }
  }
}

TEST_P(SuffixSort, AgreesWithANaiveSortOnPaths) {
  std::mt19937 random(2);
  const std::string text =
      text_of_pieces({"maps/", "textures/", "boss_", "0", "1", ".dds\n"}, 100'000, random);
  EXPECT_TRUE(sort_suffixes(text, GetParam()) == sort_suffixes_naively(text));
}

// Each half ties with the other to its end, which takes the GPU the most steps.
TEST_P(SuffixSort, AgreesWithLibdivsufsortOnLongRepeats) {
  std::mt19937 random(3);
  for (const std::size_t size : {(1 << 17) - 1, 1 << 17}) {
    const std::string half = text_of_pieces({"a", "b", "sounds/"}, size, random);
    const std::string text = half + half;
    const std::vector<std::int32_t> starts = sort_suffixes(text, GetParam());
    EXPECT_TRUE(starts == sort_suffixes(text, SortDevice::cpu));
    const auto whole = std::ranges::find(starts, 0);
    EXPECT_LT(std::ranges::find(starts, size), whole) << "a prefix comes before the whole";
  }
}

INSTANTIATE_TEST_SUITE_P(On, SuffixSort,
                         testing::Values(SortDevice::cpu, SortDevice::cuda, SortDevice::fastest),
                         [](const testing::TestParamInfo<SortDevice>& test) {
                           return test.param == SortDevice::cpu    ? "Cpu"
                                  : test.param == SortDevice::cuda ? "Gpu"
                                                                   : "Fastest";
                         });

}  // namespace
}  // namespace unhash
