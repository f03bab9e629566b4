#include "base/chance.h"

#include <gtest/gtest.h>

namespace unhash::test {
namespace {

// The probability of at least this many, summed term by term.
double poisson_tail(int count, double expected) {
  double term = std::exp(-expected);
  double below = 0;
  for (int k = 0; k < count; term *= expected / ++k) below += term;
  return 1 - below;
}

}  // namespace

TEST(Chance, AgreesWithThePoissonDistribution) {
  for (const double expected : {0.0, 1e-5, 0.01, 0.7, 3.0, 40.0, 500.0}) {
    for (const double attempts : {1.0, 300.0}) {
      for (int count = 0; count < 700; ++count) {
        const double luck = poisson_tail(count, expected) * attempts;
        if (luck > 0.8e-3 && luck < 1e-3) continue;  // The test is a bound, and errs on this side.
        ASSERT_EQ(is_beyond_chance(count, expected, attempts), luck < 1e-3)
            << count << " where " << expected << " are expected";
      }
    }
  }
}

TEST(Chance, TakesAwayWhatLuckCouldGive) {
  EXPECT_EQ(matches_beyond_chance(1, 1e-6), 1);
  EXPECT_EQ(matches_beyond_chance(5, 1), 0);
  EXPECT_EQ(matches_beyond_chance(100, 1), 95);
}

}  // namespace unhash::test
