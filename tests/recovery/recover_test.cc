#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <unordered_map>

#include "hash/scheme.h"
#include "tests/support/program.h"

namespace unhash::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSubsetOf;

using testing::UnorderedElementsAreArray;
using Names = std::vector<std::string>;

// Every way to fill the pattern's {0} and {1}.
Names crossed(std::string_view pattern, const Names& first, const Names& second = {""}) {
  Names names;
  for (const std::string& a : first) {
    for (const std::string& b : second) names.push_back(fmt::format(fmt::runtime(pattern), a, b));
  }
  return names;
}

Names operator+(Names first, const Names& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const Names beasts = {"wolf", "bear", "crow", "toad", "moth", "newt", "hare", "boar"};
const Names moves = {"idle", "walk", "bite", "flee", "sleep", "howl"};
const Names beast_sounds = crossed("sfx_{}_{}", beasts, moves);

class Game {
 public:
  Game(const std::string& scheme, const Names& known, const Names& hidden,
       const Names& examples = {})
      : scheme_(load_scheme(scheme)) {
    import(known + hidden);
    if (!known.empty() || !examples.empty()) learn(known + examples);
  }

  void import(const Names& names) const {
    std::string hashes;
    for (const std::string& name : names) hashes += scheme_.format(scheme_.key(name)) + '\n';
    command({"import", "-", "--scheme", scheme_.name}, hashes);
  }

  void learn(const Names& names, const Names& options = {}) const {
    std::string lines;
    for (const std::string& name : names) lines += name + '\n';
    command(Names{"learn", "-"} + options, lines);
  }

  std::string command(Names words, const std::string& input = "") const {
    words.insert(words.begin() + 1, files_.path("game.db"));
    return run_ok(words, input);
  }

  Names recover(const Names& options = {"--effort", "1"}) const {
    command(Names{"recover", "--device", "cpu"} + options);
    return with_status("recovered");
  }

  Names with_status(const std::string& status) const {
    return lines_of(command({"export", "--status", status}));
  }

 private:
  Scheme scheme_;
  Sandbox files_;
};

// Random letters that hash, after `start`, just as `twin` does.
std::string collide_with(const Scheme& scheme, const std::string& start, const std::string& twin) {
  std::mt19937 random(3);
  const auto letters = [&] {
    std::string text(6, 'a');
    for (char& c : text) c = static_cast<char>('a' + random() % 26);
    return text;
  };
  std::unordered_map<std::uint64_t, std::string> firsts;
  while (firsts.size() < 1 << 16) {
    const std::string first = start + letters();
    firsts.emplace(scheme.hash(first), first);
  }
  for (;;) {
    const std::string second = letters();
    const auto first = firsts.find(peel_suffix(scheme.function, scheme.hash(twin), second));
    if (first != firsts.end()) return first->second + second;
  }
}

}  // namespace

TEST(Recover, FindsEditsNumbersAndCrossedColumnsUnderEveryKindOfHash) {
  const Names known = crossed("text/en/{}_{}.txt", beasts, moves) +
                      crossed("text/{}/wolf_idle.txt", {"de", "fr"}) +
                      crossed("maps/{0}/{0}{1}.map", {"11", "12", "13"}, {"001", "002"});
  const Names hidden = {"text/fr/crow_bite.txt", "text/en/wolf_jump.txt",
                        "text/de/bear_jump.txt", "maps/14/14001.map",
                        "maps/14/14003.map",     "text/en/toad_idle_02.txt"};
  for (const char* scheme : {"cod", "riot-wad", "joaat", "sine-mora"}) {
    EXPECT_THAT(Game(scheme, known, hidden).recover({"--effort", "2"}),
                UnorderedElementsAreArray(hidden))
        << scheme;
  }
}

TEST(Recover, StartsFromNoNameAtAll) {
  const Names hidden = {"music",    "play_music", "stop_music", "ui_click",
                        "ui_hover", "tiger",      "x7q"};
  EXPECT_THAT(Game("wwise-64", {}, hidden).recover(), UnorderedElementsAreArray(hidden));
}

TEST(Recover, AppliesANewRootAndVersionToAWholeList) {
  const Names list = crossed("natives/x64/{}/{}_pose.tex.10", beasts, moves);
  const Names moved = crossed("natives/stm/{}/{}_pose.tex.28", beasts, moves);
  const Game game("re-engine", {moved[0], moved[7]}, moved, list);
  EXPECT_EQ(game.recover().size(), moved.size() - 2);
}

TEST(Recover, FindsANewDirectoryFromTheStemsInIt) {
  const Names hidden = crossed("voice_german/{}/{}.mp3", {"wolf", "crow"}, moves);
  const Game game("sine-mora", crossed("voice/{}/{}.mp3", beasts, moves), hidden);
  EXPECT_THAT(game.recover(), UnorderedElementsAreArray(hidden));
}

TEST(Recover, AcceptsNothingForTargetsThatNoNameExplains) {
  std::mt19937_64 random(5);
  Names noise;
  for (int i = 0; i < 3000; ++i) noise.push_back(fmt::format("{:x}", random()));
  const Game game("wwise", beast_sounds, noise);
  EXPECT_THAT(game.recover({"--effort", "2"}), IsEmpty());
  EXPECT_GT(game.with_status("candidate").size(), 100U);
}

TEST(Recover, AFamilySupportsAWordThatOneNameCannot) {
  const Names family = crossed("sfx_{}_tremble", {"wolf", "bear", "crow", "toad"});

  const Game alone("wwise", beast_sounds, {family[0]});
  EXPECT_THAT(alone.recover({"--effort", "2"}), IsEmpty());
  const Game together("wwise", beast_sounds, family);
  EXPECT_THAT(together.recover({"--effort", "2"}), UnorderedElementsAreArray(family));
  EXPECT_THAT(together.command({"query", "sfx_*_tremble", "--explain"}), HasSubstr("amily"));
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

TEST(Recover, TwoLikelyNamesForOneWeakHashStayCandidates) {
  const Names twins = {"tile_ar.png", "tile_c4.png"};
  const Names known = crossed("tile_{}{}.png", {"a", "b", "d"}, {"p", "q", "s", "3", "5"}) +
                      crossed("tile_c{}.png", {"2", "3", "5"});
  const Game game("js5", known, {twins[0]});
  EXPECT_THAT(game.recover(), IsEmpty());
  EXPECT_THAT(game.with_status("candidate"), IsSubsetOf(twins));
}

TEST(Recover, ARejectedNameNeverReturns) {
  const Game game("cod", beast_sounds, {"sfx_wolf_jump", "sfx_lynx_idle"});
  ASSERT_THAT(game.recover(), Contains("sfx_wolf_jump"));
  game.command({"reject", "sfx_wolf_jump"});
  game.learn({"sfx_crow_jump"});
  EXPECT_THAT(game.recover({"--effort", "2"}), ElementsAre("sfx_lynx_idle"));
}

TEST(Recover, ANameThatLosesItsSupportIsWeighedAgain) {
  const Game game("wwise", beast_sounds + Names{"sfx_wolf_qzxvkj"},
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
