#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <unordered_set>

#include "hash/scheme.h"
#include "hash/stepper.h"
#include "tests/support/game.h"

namespace unhash::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using testing::Not;
using testing::UnorderedElementsAreArray;

const Words beasts = {"wolf", "bear", "crow", "toad", "moth", "newt", "hare", "boar"};
const Words moves = {"idle", "walk", "bite", "flee", "sleep", "howl"};
const Words beast_sounds = crossed("sfx_{}_{}", beasts, moves);

// The odds that recovery gives the first of the hidden names, under a 32-bit hash.
double odds_of_first(const Words& known, const Words& hidden) {
  const Game game("wwise", known, hidden);
  game.recover({"--effort", "2"});
  const double confidence = game.confidence_of(hidden.front());
  return confidence / (1 - confidence);
}

Words random_ids(std::mt19937& random, int count) {
  Words ids;
  while (std::ssize(ids) < count) ids.push_back(fmt::format("{:08x}", random()));
  return ids;
}

// How many ids of six to eight digits hash, after `start`, as this one does.
int ids_like(const Scheme& scheme, const std::string& start, const std::string& id) {
  std::unordered_multiset<std::uint64_t> firsts;
  for (int n = 0; n < 1 << 16; ++n) firsts.insert(scheme.hash(fmt::format("{}{:04x}", start, n)));
  const Stepper stepper(scheme.function);
  int count = 0;
  for (int digits = 2; digits <= 4; ++digits) {
    for (int n = 0; n < 1 << 4 * digits; ++n) {
      count += firsts.count(
          stepper.without_suffix(scheme.hash(start + id), fmt::format("{:0{}x}", n, digits)));
    }
  }
  return count;
}

}  // namespace

TEST(Recover, FindsSeveralNewWordsThatANameHasTwice) {
  const char* frame = "props/{0}/models/{0}.mdl";
  const Words known = crossed(frame, crossed("{}_{}", beasts, {"den", "trap"})) + beast_sounds;
  const Words hidden = crossed(frame, {"wolf_howl_trap", "crow_sleep_den"});
  EXPECT_THAT(Game("riot-wad", known, hidden).recover({"--effort", "2"}),
              UnorderedElementsAreArray(hidden));
}

TEST(Recover, OpensAnUnseenFolderByTheFirstOfASeries) {
  const Words numbers = {"1", "2", "3"};
  const Words known =
      crossed("ui/{}_icons/{}.png", beasts, numbers) + crossed("sfx/{}/{}.ogg", beasts, moves);
  const Words hidden = crossed("ui/gold_door/{}.png", numbers);
  EXPECT_THAT(Game("riot-wad", known, hidden).recover(), UnorderedElementsAreArray(hidden));
}

TEST(Recover, ASecondStartLetsPairsThroughAndStopsChanceMatches) {
  const Words starts = {"play", "stop"};
  const Words pair = crossed("{}_fire_water_walk", starts);
  const auto figure_of = [&](const std::string& column, const Words& hidden) {
    Game game("joaat", crossed("{}_{}", starts, crossed("{}_{}", beasts, moves)), hidden);
    const std::string database = game.fresh_database();
    run_ok({"recover", database, "--effort", "2"});
    EXPECT_THAT(recovered(database), UnorderedElementsAreArray(pair));
    const std::string sql =
        "SELECT " + column + " FROM run_strategies WHERE strategy = 'second-starts'";
    return std::stod(ask(database, sql).at(0));
  };
  EXPECT_GT(figure_of("matches", pair), 0);

  constexpr int noise = 2000;
  Words noisy = pair;
  for (int i = 0; i < noise; ++i) noisy.push_back(fmt::format("zq{}x", i * 7919));
  // Behind one start, chance would match once in 2^32 / noise names.
  EXPECT_GT(figure_of("covered / (matches + 1)", noisy), 100 * 0x1p32 / noise);
}

TEST(Recover, FindsTheStartThatSeveralNumberedSeriesShare) {
  Words numbers;
  for (int number = 1; number <= 12; ++number) numbers.push_back(fmt::format("{:03}", number));
  const Words hidden = crossed("sfx_lantern_{}_{}", beasts, numbers);
  const Game game("cod", beast_sounds, hidden);
  EXPECT_THAT(game.recover({"--effort", "1"}), UnorderedElementsAreArray(hidden));
}

TEST(Recover, FindsEditsNumbersAndCrossedColumnsUnderEveryKindOfHash) {
  const Words known = crossed("text/en/{}_{}.txt", beasts, moves) +
                      crossed("text/{}/wolf_idle.txt", {"de", "fr"}) +
                      crossed("maps/{0}/{0}{1}.map", {"11", "12", "13"}, {"001", "002"});
  const Words hidden = {"text/fr/crow_bite.txt", "text/en/wolf_jump.txt",
                        "text/de/bear_jump.txt", "maps/14/14001.map",
                        "maps/14/14003.map",     "text/en/toad_idle_02.txt"};
  const Sandbox files;
  Words schemes = {"cod", "riot-wad", "joaat", "sine-mora"};
  for (const char* parts :
       {"{holds = 'length', bits = 8}, {}", "{covers = 'path'}, {covers = 'extension'}"}) {
    schemes.push_back(
        files.write(fmt::format("{}.toml", schemes.size()),
                    fmt::format("name = 'x'\nalgorithm = 'crc'\nbits = 32\npart = [{}]", parts)));
  }
  for (const std::string& scheme : schemes) {
    EXPECT_THAT(Game(scheme, known, hidden).recover({"--effort", "2"}),
                UnorderedElementsAreArray(hidden))
        << scheme;
  }
}

TEST(Recover, StartsFromNoNameAtAll) {
  const Words hidden = {"music",    "play_music", "stop_music", "ui_click",
                        "ui_hover", "tiger",      "x7q"};
  EXPECT_THAT(Game("wwise-64", {}, hidden).recover(), UnorderedElementsAreArray(hidden));
}

TEST(Recover, AppliesANewRootAndVersionToAWholeList) {
  const Words list = crossed("natives/x64/{}/{}_pose.tex.10", beasts, moves);
  const Words moved = crossed("natives/stm/{}/{}_pose.tex.28", beasts, moves);
  const Game game("re-engine", {moved[0], moved[7]}, moved, list);
  EXPECT_EQ(game.recover().size(), moved.size() - 2);
}

TEST(Recover, SolvesARewriteThatNoNameShows) {
  const Words list = crossed("natives/x64/{}/{}_pose.tex.10", beasts, moves);
  for (const char* moved : {"natives/q7z/{}/{}_pose.tex.10", "natives/x64/{}/{}_pose+hi.tex.10",
                            "natives/x64/{}/{}_pose.tex.20210715", "natives/x64/{}/{}_pose.tex"}) {
    const Words hidden = crossed(moved, beasts, moves);
    EXPECT_THAT(Game("re-engine", {}, hidden, list).recover({"--effort", "3"}),
                UnorderedElementsAreArray(hidden))
        << moved;
  }
}

TEST(Recover, FillsGridsOfEveryKindOfNumber) {
  const Words known = {"zq/7/kx_7_0120.v", "zq/8/kx_8_0120.v", "jw/0a1f3c.v", "jw/0a1f77.v",
                       "xv_1200_k",        "xv_3400_k",        "qj9_w3"};
  const Words hidden = {"zq/41/kx_41_0120.v", "zq/41/kx_41_0877.v", "jw/0a1ebd.v",
                        "xv_9700_k",          "qj112_w3",           "qj112_w58"};
  EXPECT_THAT(Game("riot-wad", known, hidden).recover(), UnorderedElementsAreArray(hidden));
}

TEST(Recover, TriesAGridInTheDirectoriesBesideItsOwn) {
  Words known = crossed("maps/{}/index.xml", beasts + Words{"qzxv"});
  Words hidden;
  for (int i = 0; i < 20; ++i) {
    for (const std::string& map : beasts)
      known.push_back(
          fmt::format("maps/{}/cells/sector{}.dat", map, 100 * map[0] + 7 * map[1] + i - 9000));
    hidden.push_back(fmt::format("maps/qzxv/cells/sector{}.dat", 7340 + i));
  }
  EXPECT_THAT(Game("riot-wad", known, hidden).recover(), UnorderedElementsAreArray(hidden));
}

TEST(Recover, TriesTheStandardFilesOfAnEngine) {
  EXPECT_THAT(Game("mpq", {}, {"war3map.w3e"}).recover(), ElementsAre("war3map.w3e"));
}

TEST(Recover, FindsANewDirectoryFromTheStemsInIt) {
  const Words hidden = crossed("voice_german/{}/{}.mp3", {"wolf", "horse"}, moves);
  const Sandbox files;
  Words schemes = {"sine-mora"};
  for (const char* parts :
       {"{covers = 'file'}", "{covers = 'stem'}, {covers = 'extension', holds = 'letters'}"}) {
    schemes.push_back(files.write(
        fmt::format("{}.toml", schemes.size()),
        fmt::format("name = 'x'\nalgorithm = 'crc'\nbits = 32\npart = [{{covers = 'folder'}}, {}]",
                    parts)));
  }
  for (const std::string& scheme : schemes) {
    const Game game(scheme, crossed("voice/{}/{}.mp3", beasts + Words{"horse"}, moves), hidden);
    EXPECT_THAT(game.recover(), UnorderedElementsAreArray(hidden)) << scheme;
  }
}

TEST(Recover, AcceptsNothingForTargetsThatNoNameExplains) {
  std::mt19937_64 random(5);
  Words noise;
  for (int i = 0; i < 3000; ++i) noise.push_back(fmt::format("{:x}", random()));
  const Game game("wwise", beast_sounds, noise);
  EXPECT_THAT(game.recover({"--effort", "2"}), IsEmpty());
  EXPECT_GT(game.with_status("candidate").size(), 100U);
}

TEST(Recover, AFamilySupportsAWordThatOneNameCannot) {
  const Words family = crossed("sfx_{}_tremble", {"wolf", "bear", "crow", "toad"});

  const Game alone("wwise", beast_sounds, {family[0]});
  EXPECT_THAT(alone.recover({"--effort", "2"}), IsEmpty());
  const Game together("wwise", beast_sounds, family);
  EXPECT_THAT(together.recover({"--effort", "2"}), UnorderedElementsAreArray(family));
  EXPECT_THAT(
      together.command({"query", "sfx_*_tremble", "--explain"}),
      testing::ContainsRegex("Fits the [a-z]+ .*: 4 of [0-9]+ names match, where chance gives"));
}

TEST(Recover, AnInheritedCollisionCountsOnce) {
  // The true head is beyond guessing, and a false one that can be guessed collides with it.
  const std::string false_head = "sfx_quince_sextant";
  const std::string true_head = collide_with(load_scheme("wwise"), "sfx_", false_head);
  const Game game("wwise", beast_sounds, crossed(true_head + "_{}", moves));
  game.learn({"quince", "sextant"}, {"--words"});
  EXPECT_THAT(game.recover({"--effort", "2"}), IsEmpty());
  EXPECT_THAT(game.with_status("candidate"), Contains(false_head + "_idle"));
}

TEST(Recover, SiblingsDoNotProveADigit) {
  const Words digits = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
  const Words known = crossed("sfx_{}_{}", beasts, digits);
  // Were the digit proved, the pair would be ten times as likely as one name.
  const double gain =
      odds_of_first(known, {"sfx_lynx_2", "sfx_lynx_3"}) / odds_of_first(known, {"sfx_lynx_2"});
  EXPECT_GT(gain, 0.5);
  EXPECT_LT(gain, 3);
}

TEST(Recover, TailsThatSuitAHeadSpeakForIt) {
  // Only birds have these sounds, and most names are of other things.
  const Words calls = {"chirp", "flap", "peck"};
  Words known = crossed("bird_{}_{}", {"crow", "wren", "lark", "dove"}, calls);
  for (int i = 0; i < 60; ++i) known = known + crossed(fmt::format("beast_{}_{{}}", i), moves);
  const Words family = crossed("bird_finch_{}", calls);
  // Among birds a call is one of three, and among all names one of a hundred.
  EXPECT_GT(odds_of_first(known, family) / odds_of_first(known, {family[0]}), 30);
}

TEST(Recover, AnIdIsKnownWhenNoOtherFits) {
  for (const char* scheme_name : {"wwise", "crc32"}) {
    const Scheme scheme = load_scheme(scheme_name);
    std::mt19937 random(11);
    const Words passes = {"vertex.bin", "pixel.bin", "hull_low.bin"};
    const Words known = crossed("cache_{}_{}", random_ids(random, 30), passes);
    const Words ids = random_ids(random, 8);
    Words alone;
    for (const std::string& id : ids) {
      if (ids_like(scheme, "cache_", id) == 1) alone.push_back(id);
    }
    // An id that only one target has is never proved, whether or not another fits.
    const Words hidden =
        crossed("cache_{}_{}", ids, passes) + crossed("cache_{}_pixel.bin", random_ids(random, 12));
    EXPECT_THAT(Game(scheme_name, known, hidden).recover({"--effort", "2"}),
                UnorderedElementsAreArray(crossed("cache_{}_{}", alone, passes)))
        << scheme_name;
    EXPECT_LT(alone.size(), ids.size());
    EXPECT_THAT(alone, Not(IsEmpty()));
  }
}

TEST(Recover, NoIdIsMadeUpForOtherText) {
  std::mt19937 random(13);
  const Words passes = {"vertex.bin", "pixel.bin", "hull_low.bin"};
  const auto accepted = [&](const Words& known_ids, const Words& hidden_heads) {
    const Words known = beast_sounds + crossed("cache_{}_{}", known_ids, passes);
    return Game("crc32", known, crossed("{}_{}", hidden_heads, passes)).recover({"--effort", "2"});
  };
  // Only one id fits each of these, though none is one.
  const Scheme scheme = load_scheme("crc32");
  Words mimics;
  while (mimics.size() < 2) {
    const std::string id = random_ids(random, 1)[0];
    if (ids_like(scheme, "cache_", id) == 1)
      mimics.push_back(collide_with(scheme, "x", "cache_" + id));
  }
  Words short_ids = random_ids(random, 30);
  for (std::string& id : short_ids) id.resize(6);
  EXPECT_THAT(accepted(random_ids(random, 1), mimics), IsEmpty()) << "one known id is no law";
  EXPECT_THAT(accepted(short_ids, mimics), IsEmpty()) << "short ids do not vouch for long ones";
  EXPECT_THAT(
      accepted(random_ids(random, 30), mimics + crossed("gles_cache_{}", random_ids(random, 8))),
      IsEmpty())
      << "some families fit no id";
}

TEST(Recover, ACollidingTailCountsOnceAfterHeadsOfAnyLength) {
  const Scheme scheme = load_scheme("crc32");
  const Words animals = {"ox", "wolf", "horse"};
  const std::string false_tail = "quince_sextant";
  const std::string true_tail = collide_with(scheme, "zq", false_tail);
  const Game game("crc32", crossed("sfx_{}_{}", animals + beasts, moves),
                  crossed("sfx_{}_" + true_tail, animals));
  game.learn({"quince", "sextant"}, {"--words"});
  EXPECT_THAT(game.recover({"--effort", "2"}), IsEmpty());
  EXPECT_THAT(game.with_status("candidate"), Contains("sfx_wolf_" + false_tail));
}

TEST(Recover, AWideHashGivesAnyIdAway) {
  std::mt19937 random(12);
  const Words hidden = crossed("cache_{}.bin", random_ids(random, 5));
  const Game game("cod", crossed("cache_{}.bin", random_ids(random, 5)), hidden);
  EXPECT_THAT(game.recover({"--effort", "2"}), UnorderedElementsAreArray(hidden));
}

TEST(Recover, StraysFromEarlierRunsDoNotOutweighASmallPattern) {
  const Words hidden = crossed("zq7x_kvw{}_jj", {"1", "2", "3", "4", "5", "6"});
  const Game game("wwise", beast_sounds, hidden);
  ASSERT_THAT(game.recover({"--effort", "2"}), IsEmpty());
  ASSERT_THAT(game.with_status("candidate"), Not(IsEmpty()));
  game.command({"search", "zq7x_kvw[0-9]_jj", "--device", "cpu"});
  EXPECT_THAT(game.with_status("recovered"), UnorderedElementsAreArray(hidden));
}

TEST(Recover, TwoLikelyNamesForOneWeakHashStayCandidates) {
  const Words twins = {"tile_ar.png", "tile_c4.png"};
  const Words known = crossed("tile_{}{}.png", {"a", "b", "d"}, {"p", "q", "s", "3", "5"}) +
                      crossed("tile_c{}.png", {"2", "3", "5"});
  const Game game("js5", known, {twins[0]});
  EXPECT_THAT(game.recover(), IsEmpty());
  for (const std::string& twin : twins) EXPECT_GT(game.confidence_of(twin), 0.01) << twin;
}

TEST(Recover, ARejectedNameNeverReturns) {
  const Game game("cod", beast_sounds, {"sfx_wolf_jump", "sfx_lynx_idle"});
  ASSERT_THAT(game.recover(), Contains("sfx_wolf_jump"));
  game.command({"reject", "sfx_wolf_jump"});
  game.learn({"sfx_crow_jump"});
  EXPECT_THAT(game.recover({"--effort", "2"}), ElementsAre("sfx_lynx_idle"));
}

TEST(Recover, ANameThatLosesItsSupportIsWeighedAgain) {
  const Game game("wwise", beast_sounds + Words{"sfx_wolf_qzxvkj"},
                  {"sfx_bear_qzxvkj", "sfx_crow_jump"});
  ASSERT_THAT(game.recover(), ElementsAre("sfx_bear_qzxvkj", "sfx_crow_jump"));
  game.command({"reject", "sfx_wolf_qzxvkj"});
  EXPECT_THAT(game.with_status("recovered"), ElementsAre("sfx_crow_jump"));
  EXPECT_THAT(game.with_status("candidate"), Contains("sfx_bear_qzxvkj"));
}

TEST(Recover, AnImportedNameOverridesARecoveredOneAndWhatRestedOnIt) {
  const Game game("wwise", beast_sounds, {"sfx_wolf_trembling", "sfx_bear_trembling"});
  ASSERT_THAT(game.recover({"--effort", "2"}),
              ElementsAre("sfx_bear_trembling", "sfx_wolf_trembling"));
  const Scheme scheme = load_scheme("wwise");
  const std::string truth = collide_with(scheme, "x", "sfx_wolf_trembling");
  game.command({"import", "-", "--scheme", "wwise"},
               scheme.format(scheme.key(truth)) + ' ' + truth);
  EXPECT_THAT(game.with_status("known"), Contains(truth));
  EXPECT_THAT(game.with_status("recovered"), IsEmpty());
  EXPECT_THAT(game.with_status("candidate"), ElementsAre("sfx_bear_trembling"));
}

TEST(Recover, LaterRunsTakeUpNewTargetsAndNewNames) {
  const Game game("cod", beast_sounds, {"sfx_zqkwvx_idle"});
  EXPECT_THAT(game.recover(), IsEmpty());
  game.import({"sfx_wolf_jump"});
  EXPECT_THAT(game.recover(), ElementsAre("sfx_wolf_jump"));
  game.learn({"sfx_zqkwvx_walk"});
  EXPECT_THAT(game.recover(), Contains("sfx_zqkwvx_idle"));
}

}  // namespace unhash::test
