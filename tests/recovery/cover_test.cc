#include "search/strategies/cover.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

namespace unhash::test {
namespace {

std::shared_ptr<const Fragments> ranked_list(char label, int count, float slope) {
  auto list = std::make_shared<Fragments>();
  for (int i = 0; i < count; ++i)
    list->add(fmt::format("{}{}", label, i), slope * std::log2(i + 1.0F));
  return list;
}

std::set<std::string> members_of(const Space& space) {
  std::set<std::string> members;
  for (Index i = 0; i < space.size(); ++i) members.insert(space.spell(i));
  return members;
}

}  // namespace

TEST(Cover, HoldsNoNameTwiceKeepsToItsBudgetAndGrowsWithIt) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 12; ++trial) {
    const auto list = [&](char label) {
      return ranked_list(label, 1 + random() % 40, 1 + random() % 2);
    };
    const Chain heads = {list('a'), list('b')};
    const Chain tails = trial % 3 == 0 ? Chain{} : Chain{list('c')};
    std::set<std::string> smaller;
    for (const double steps : {10, 200, 3000}) {
      const Space space = cover(heads, tails, {steps, 1, 1e9, false});
      const std::set<std::string> members = members_of(space);
      ASSERT_EQ(members.size(), space.size());
      ASSERT_LE(members.size(), steps);
      ASSERT_TRUE(members.contains(tails.empty() ? "a0b0" : "a0b0c0"));
      ASSERT_TRUE(std::ranges::includes(members, smaller));
      smaller = members;
    }
  }
}

TEST(Cover, TakesEverythingWhenItCanPay) {
  const Space space = cover({ranked_list('a', 700, 0), ranked_list('b', 9, 3)},
                            {ranked_list('c', 5, 1)}, {1e6, 1, 1e9, false});
  EXPECT_EQ(members_of(space).size(), 700U * 9 * 5);
}

TEST(Cover, AJoinReachesFurtherUnlessChanceMatchesForbid) {
  const Chain side = {ranked_list('a', 100'000, 1)};
  const auto size = [&](double most_names, bool joins) {
    return static_cast<double>(cover(side, side, {1e5, 10, most_names, joins}).size());
  };
  EXPECT_GT(size(1e18, true), 100 * size(1e18, false));
  EXPECT_LE(size(1e6, true), 1e6);
}

}  // namespace unhash::test
