#include "scoring/features/place.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace unhash::test {
namespace {

constexpr TargetId unnamed = 1000;

// Eighty named entries: `place` gives each its directory and archive.
template <class Place>
std::vector<EntryContext> table_of(Place place) {
  std::vector<EntryContext> entries;
  for (int i = 0; i < 80; ++i) {
    const auto [directory, archive] = place(i);
    entries.push_back({i, archive, "", fmt::format("d{}/{}.dat", directory, i)});
  }
  return entries;
}

}  // namespace

TEST(ArchivePlaces, AnArchiveFavoursTheDirectoriesThatItHolds) {
  auto entries = table_of([](int i) { return std::pair(i / 20, i / 20); });
  entries.push_back({unnamed, 3, "", ""});
  const ArchivePlaces evidence(entries, {});
  EXPECT_GT(evidence.weigh(unnamed, "d3/new.dat").bits, 1);
  EXPECT_LT(evidence.weigh(unnamed, "d0/new.dat").bits, -1);
}

TEST(ArchivePlaces, NeighboursCountOnlyInATableThatIsInOrder) {
  const auto favour = [](auto place) {
    auto entries = table_of(place);
    entries.insert(entries.begin() + 5, {unnamed, 0, "", ""});
    return ArchivePlaces(entries, {}).weigh(unnamed, entries[4].name + "2").bits;
  };
  EXPECT_GT(favour([](int i) { return std::pair(i / 10, 0); }), 2);
  EXPECT_NEAR(favour([](int i) { return std::pair(i % 8, 0); }), 0, 0.01);
}

TEST(ArchivePlaces, AHintFavoursItsExtensionUntilTheNamesSayOtherwise) {
  auto entries = table_of([](int) { return std::pair(0, 0); });
  entries.push_back({unnamed, 0, "wav", ""});
  EXPECT_GT(ArchivePlaces(entries, {}).weigh(unnamed, "a.wav").bits,
            ArchivePlaces(entries, {}).weigh(unnamed, "a.wem").bits + 2);
  for (int i = 0; i < 20; ++i) entries.push_back({100 + i, 0, "wav", fmt::format("d0/s{}.wem", i)});
  EXPECT_GT(ArchivePlaces(entries, {}).weigh(unnamed, "a.wem").bits,
            ArchivePlaces(entries, {}).weigh(unnamed, "a.wav").bits + 1);
}

}  // namespace unhash::test
