#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "hash/twins.h"
#include "storage/database.h"
#include "tests/support/game.h"

namespace unhash::test {
namespace {

Words numbers(int first, int last, int width = 1) {
  Words all;
  for (int number = first; number <= last; ++number)
    all.push_back(fmt::format("{:0{}}", number, width));
  return all;
}

// Every `step`-th, or the others.
Words some_of(const Words& all, std::size_t step, bool others = false) {
  Words some;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if ((i % step == 0) != others) some.push_back(all[i]);
  }
  return some;
}

}  // namespace

TEST(Twins, AreAllTheTextsOfAShortWindowThatKeepTheHash) {
  for (const char* scheme_name : {"js5", "bhd5-32", "sine-mora", "mix-classic"}) {
    const Scheme scheme = load_scheme(scheme_name);
    const std::string name = "obj/o304822.bnd";
    std::set<std::string> found;
    TwinFinder(scheme).for_each(
        name, [](auto...) { return true; },
        [&](std::string_view twin, auto...) { found.emplace(twin); });
    for (const std::string& twin : found) EXPECT_EQ(scheme.hash(twin), scheme.hash(name)) << twin;
    for (std::size_t at = 0; at + 1 < name.size(); ++at) {
      std::string other = name;
      for (other[at] = '!'; other[at] <= 'z'; ++other[at]) {
        for (other[at + 1] = '!'; other[at + 1] <= 'z'; ++other[at + 1]) {
          if (other != name && scheme.spelling.fold(other) == other &&
              scheme.hash(other) == scheme.hash(name)) {
            EXPECT_TRUE(found.contains(other)) << scheme_name << ' ' << other;
          }
        }
      }
    }
  }
}

TEST(Twins, TheTrueNameWinsThoughOnlyItsTwinWasSearched) {
  const Words all = crossed("obj/o3048{}.objbnd.dcx", numbers(10, 60));
  const Game game("bhd5-32", some_of(all, 5), some_of(all, 5, true));
  game.command({"search", "obj/o30482[0-7]xobjbnd.dcx", "--device", "cpu"});
  const Words accepted = game.with_status("recovered");
  EXPECT_THAT(accepted, testing::Contains("/obj/o304822.objbnd.dcx"));
  EXPECT_THAT(accepted, testing::Each(testing::EndsWith(".objbnd.dcx")));
}

TEST(Inheritance, AGridThatCollidesWithAnotherIsNotBelieved) {
  const Scheme scheme = load_scheme("crc32");
  const Words known = crossed("ui_{}_{}", {"tips", "hint", "note", "menu"}, numbers(100, 140));
  // A likely name has the hash of one cell of a grid that nothing can guess, and so has each of its
  // neighbours.
  const std::string head = collide_with(scheme, "zq", "ui_help_");
  const Game shifted("crc32", known,
                     crossed(head + "{}", crossed("1{}{}", numbers(0, 3),
                                                  {"2", "3", "4", "5", "6", "7", ":", ";"})));
  EXPECT_THAT(shifted.recover({"--effort", "2"}), testing::IsEmpty());
  const Game real("crc32", known, crossed("ui_help_{}", numbers(100, 139)));
  EXPECT_EQ(real.recover({"--effort", "2"}).size(), 40U);
}

TEST(Inheritance, LettersThatCollideWithTheDigitsOfAGridAreNotBelieved) {
  const Words sides = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o"};
  const Words known = crossed("bone_{}_{}", {"arm", "leg", "hip", "toe", "jaw", "rib"}, sides) +
                      Words{"bone_tail_end", "tail_up", "tail_down"};
  const auto recover = [&](const Words& hidden) {
    return Game("crc32", known, hidden).recover({"--effort", "2"});
  };
  // If a name has the CRC of the first of ten numbered ones, these have those of all ten.
  for (const char letter : {'c', 'm'}) {
    Words grid;
    for (int digit = 0; digit < 10; ++digit)
      grid.push_back(fmt::format("bone_tail_{:c}", letter ^ digit));
    EXPECT_THAT(recover(grid), testing::IsEmpty()) << letter;
  }
  EXPECT_EQ(recover(crossed("bone_tail_{}", sides)).size(), sides.size());
}

TEST(Patterns, OneThatHoldsNoRealNameGetsNoneAccepted) {
  const Words maps = crossed("m{}_{}", numbers(30, 59), numbers(40, 69)) +
                     crossed("l{}_{}", numbers(30, 59), numbers(40, 69));
  for (const Scheme& scheme : built_in_schemes()) {
    const char* ending = scheme.layout.extension() != nullptr ? ".dat" : "";
    const Words all = crossed("{}{}", maps, {ending});
    const Game game(scheme.name, some_of(all, 7), some_of(all, 7, true));
    for (const std::string pattern : {"[a-z]{3}_<0-99>", "[n-z][a-z0-9]{2}_<40-69>", "[a-z0-9]{5}"})
      game.command({"search", pattern + ending, "--device", "cpu"});
    // A twin of a match, or a sibling, may well be a real name.
    for (const std::string& name : game.with_status("recovered")) {
      EXPECT_THAT(all, testing::Contains(name.substr(name.starts_with('/') ? 1 : 0)))
          << scheme.name;
    }
  }
}

TEST(Control, CountsTheFalseNamesThatChanceGives) {
  std::mt19937_64 random(5);
  const Words moves = {"idle", "walk", "bite"};
  Words hidden = crossed("sfx_{}_{}", numbers(100, 2099), moves);
  for (int i = 0; i < 60'000; ++i) hidden.push_back(fmt::format("{:x}", random()));
  Game game("wwise", crossed("sfx_{}_{}", numbers(0, 99), moves), hidden);
  const std::string database = game.fresh_database();
  run_ok({"search", database, "sfx_<0-2099>_[a-z]{4}", "--device", "cpu"});
  const double real = std::stod(ask(database,
                                    "SELECT count(*) FROM target_names WHERE confidence >= 1e-3 "
                                    "AND substr(name, -4) NOT IN ('idle', 'walk', 'bite')")[0]);
  const double control = std::stod(ask(database, "SELECT total(weight) FROM control_matches")[0]);
  ASSERT_GT(real, 15);
  EXPECT_GT(control, real / 3);
  EXPECT_LT(control, real * 3);
}

TEST(Recheck, CleansWhatTheFirstReleaseAccepted) {
  const Words all = crossed("obj/o3048{}.objbnd.dcx", numbers(10, 60));
  const Words twins = {"/obj/o304820xobjbnd.dcx", "/obj/o304821xobjbnd.dcx",
                       "/obj/o304822xobjbnd.dcx"};
  for (const bool by_recover : {false, true}) {
    Game game("bhd5-32", some_of(all, 5), some_of(all, 5, true));
    game.command({"accept", twins[0], twins[1], twins[2], "obj/o304831.objbnd.dcx"});
    const std::string database = game.fresh_database();
    Database(database, Access::write)
        .execute(fmt::format("UPDATE name_facts SET status = 'recovered', claim = 'recovered' "
                             "WHERE strategy = 'accept' AND name <> '{}'; "
                             "UPDATE recovery SET needs_recheck = 1",
                             twins[0]));
    const Outcome output = by_recover
                               ? run({"recover", database, "--effort", "1", "--device", "cpu"})
                               : run({"recheck", database});
    EXPECT_THAT(
        output.out + output.err,
        testing::AllOf(testing::HasSubstr(twins[1]), testing::HasSubstr("2 names went from"),
                       testing::HasSubstr("Estimated false names")));
    EXPECT_THAT(
        ask(database,
            "SELECT name FROM names WHERE name LIKE '%xobj%' AND status IN ('known', 'recovered')"),
        testing::ElementsAre(twins[0]));
    EXPECT_THAT(recovered(database), testing::Contains(testing::HasSubstr("o304831.obj")));
    EXPECT_THAT(ask(database, "SELECT needs_recheck FROM recovery"), testing::ElementsAre("0"));
  }
}

}  // namespace unhash::test
