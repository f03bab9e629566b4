// Each kind of evidence on its own, with no search and no database.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "scoring/control.h"
#include "scoring/features/company.h"
#include "scoring/features/digits.h"
#include "scoring/features/ids.h"
#include "scoring/features/inheritance.h"
#include "scoring/features/naming.h"
#include "scoring/features/scarcity.h"
#include "scoring/features/search_price.h"
#include "scoring/features/siblings.h"
#include "scoring/rivals.h"
#include "scoring/scorer.h"
#include "tests/support/game.h"

namespace unhash::test {
namespace {

const Words beasts = {"wolf", "bear", "crow", "toad", "moth", "newt", "hare", "boar"};
const Words sounds = crossed("sfx_{}_{}", beasts, {"idle", "walk", "bite", "flee", "sleep"});

Words one_of_each(std::string_view characters) {
  Words all;
  for (const char c : characters) all.emplace_back(1, c);
  return all;
}

// Known names, and an open target for each hidden one.
struct Scene {
  Scene(const std::string& scheme_name, const Words& known, const Words& hidden)
      : scheme(load_scheme(scheme_name)),
        training(scheme, names_of(known), {}, 1 << 26, workers),
        open(scheme, targets_of(hidden), training) {}

  static std::vector<TrainingName> names_of(const Words& texts) {
    std::vector<TrainingName> names;
    for (const std::string& text : texts) names.push_back({text, std::ssize(names) + 1});
    return names;
  }

  std::vector<Target> targets_of(const Words& names) const {
    std::vector<Target> targets;
    for (const std::string& name : names)
      targets.push_back({std::ssize(targets), scheme.key(name)});
    return targets;
  }

  // A hidden name as a match of its target, with odds of 0.
  ScoredCandidate match(const std::string& name) const {
    const Target* target = open.with_key(scheme.key(name));
    ContextPricer pricer(training.model().contexts());
    Naming naming = NamingOdds(training, open).weigh(name, target->key, pricer);
    return {.match = {target->id, name},
            .key = target->key,
            .price = std::move(naming.price),
            .key_test = naming.key_test};
  }

  Workers workers{1};
  Scheme scheme;
  TrainingSet training;
  OpenTargets open;
};

float sibling_bits(const std::string& name, const Words& hidden) {
  const Scene scene("wwise", sounds, hidden);
  const SiblingOdds siblings(scene.training, scene.open);
  const ScoredCandidate candidate = scene.match(name);
  std::vector<SiblingTest> tests = siblings.test(candidate);
  for (SiblingTest& test : tests) {
    for (SiblingMatch& sibling : test.matches) sibling.prior = -5;
  }
  return siblings.weigh(candidate, tests).bits;
}

}  // namespace

TEST(Features, TheHashIsWorthItsWidthAndALikelyNameCostsLess) {
  const Words hidden = {"sfx_wolf_jump", "zq_xkcv_wpfy"};
  const Scene narrow("wwise", sounds, hidden);
  // Half of the open targets are taken to have names like the known ones, which costs one bit.
  EXPECT_NEAR(narrow.match(hidden[0]).key_test.bits, 31, 0.01);
  EXPECT_NEAR(Scene("wwise-64", sounds, hidden).match(hidden[0]).key_test.bits, 63, 0.01);
  EXPECT_LT(narrow.match(hidden[0]).price.cost + 20, narrow.match(hidden[1]).price.cost);
}

TEST(Features, SiblingsSpeakForANameOnlyIfTheyMatch) {
  EXPECT_EQ(sibling_bits("sfx_wolf_tremble", {"sfx_wolf_tremble", "other"}), 0);
  EXPECT_GT(sibling_bits("sfx_wolf_tremble", crossed("sfx_{}_tremble", beasts)), 7);
}

TEST(Features, SiblingsProveLittleWhereEveryTargetHasThem) {
  const Words family = {"sfx_lynx_idle", "sfx_lynx_walk"};
  const Words others = crossed("{}_{}", crossed("zq{}{}", beasts, beasts), {"idle", "walk"});
  EXPECT_GT(sibling_bits(family[0], family), 0);
  EXPECT_EQ(sibling_bits(family[0], family + others), 0);
}

TEST(Features, DigitsSpeakForANameUnlessTheCharactersPastThemMatch) {
  const auto bits_among = [](std::string_view last) {
    const Scene scene("crc32", {}, crossed("door_{}", one_of_each(last)));
    return digit_term(scene.match("door_2"), scene.training.index(), scene.open).bits;
  };
  // Of the shifts that keep a 2 a digit, two also keep all ten so: none, and that by XOR with 1.
  EXPECT_NEAR(bits_among("0123456789"), std::log2(10.0 / 2), 0.01);
  EXPECT_NEAR(bits_among("2"), 0, 0.01);
  EXPECT_LT(bits_among("234567:;"), -10);
  // The first is 1 to 5 by XOR with 1. No shift closes the gap in the second.
  EXPECT_LT(bits_among("02345"), -2);
  EXPECT_GE(bits_among("124"), 0);
}

TEST(Features, ASeriesOfLettersMustStartAtTheBeginningOfTheAlphabet) {
  const auto bits_among = [](std::string_view last) {
    const Scene scene("crc32", {}, crossed("door_{}", one_of_each(last)));
    return letter_term(scene.match("door_h"), scene.training.index(), scene.open).bits;
  };
  EXPECT_EQ(bits_among("abcdefghij"), 0);
  EXPECT_LT(bits_among("fghijklmno"), -10);
}

TEST(Features, ANameThatOnlyAddsANumberIsLessSureThanItsNeighbour) {
  Scene scene("wwise", {"lamp_on"}, {});
  scene.training.add_recovered({{.text = "door_open_2", .id = 2, .confidence = 1 - 1.0 / 256}});
  const auto odds_of = [&](const char* name) {
    return 20 + inheritance_of(name, scene.training, false).of_match(20).bits;
  };
  for (const char* name : {"door_open_3", "door_open_2_2", "door_open_3_2", "door_open_10"})
    EXPECT_LT(odds_of(name), 8) << name;
  for (const char* name : {"door_open_slowly", "lamp_on_2"}) EXPECT_EQ(odds_of(name), 20) << name;
}

TEST(Features, AChangedLetterLosesTheCreditForItsLength) {
  const Scene scene("hash40", {"deck_lamp_a"}, {});
  EXPECT_EQ(inheritance_of("deck_lamp_b", scene.training, true).of_length(5).bits, -5);
  EXPECT_EQ(inheritance_of("deck_rope_a", scene.training, true).of_length(5).bits, 0);
}

TEST(Features, AnIdNeedsTargetsThatProveTheTextAroundIt) {
  const Words passes = {"vertex.bin", "pixel.bin", "hull_low.bin"};
  Words ids;
  for (std::uint32_t i = 1; i <= 30; ++i) ids.push_back(fmt::format("{:08x}", i * 0x9E3779B1));
  const Words family = crossed("cache_5eedf00d_{}", passes);
  const auto bits_among = [&](const Words& hidden) {
    const Scene scene("crc32", crossed("cache_{}_{}", ids, passes), hidden);
    std::vector<ScoredCandidate> candidates;
    for (const std::string& name : hidden) candidates.emplace_back(scene.match(name)).odds = -20;
    return id_terms(candidates, scene.training, scene.open).front().bits;
  };
  EXPECT_EQ(bits_among({family[0]}), 0);
  EXPECT_GT(bits_among(family), 15);
}

TEST(Features, OtherStemsOfItsFrameSpeakForANameButItsOwnSeriesDoesNot) {
  const auto props = [](const Words& stems) {
    return crossed("props/{0}/{0}.{1}", stems, {"mdl"});
  };
  const auto bits_beside = [&](const Words& stems) {
    Words known = crossed("sfx/{}/{}_cry.wav", beasts, beasts);
    known.push_back(props({"crate01"})[0]);
    const Words others = props(stems);
    const Scene scene("wwise", known,
                      props({"rock01", "rock02", "rock03", "wall", "tree", "lamp"}));
    std::vector<ScoredCandidate> all;
    for (const std::string& name : others) all.emplace_back(scene.match(name)).odds = 4;
    return Company(all, 6).weigh(all.front()).bits;
  };
  EXPECT_GT(bits_beside({"rock01", "wall", "tree", "lamp"}), 3);
  EXPECT_EQ(bits_beside({"rock01", "rock02", "rock03"}), 0);
}

TEST(Features, AllOddsFallWhereFewLikelyNamesTurnUp) {
  const std::vector<ScoredCandidate> likely(100, {.odds = 12});
  EXPECT_EQ(scarcity_term(likely, 0, 1024).bits, 0);
  // One name stands for eight, where 512 were assumed.
  EXPECT_NEAR(scarcity_term({}, 0, 1024).bits, -6, 0.01);
}

TEST(Features, TheControlLowersOddsUntilTheyPredictItsFalseNames) {
  const std::vector<ScoredCandidate> candidates(1000, {.odds = 7});
  const auto correction_for = [&](std::size_t decoys) {
    return control_correction(candidates,
                              std::vector<ScoredCandidate>(decoys, {.control_weight = 1}));
  };
  EXPECT_EQ(correction_for(8), 0);
  // 36 decoys show 30 false names, which is one in 2^5.
  EXPECT_NEAR(correction_for(36), -2, 0.3);
}

TEST(Features, ASearchVouchesForItsMatchByHowSmallItIs) {
  const Scene scene("wwise", {}, {"zq7x_kvw"});
  const auto odds_from = [&](double size) {
    ScoredCandidate candidate = scene.match("zq7x_kvw");
    candidate.odds = -40;
    candidate.match.pattern_size = size;
    return candidate.odds + search_terms({&candidate, 1}, scene.open).front().bits;
  };
  EXPECT_NEAR(odds_from(1 << 10), 32 - 10 - 1, 0.01);
  EXPECT_NEAR(odds_from(0x1p33), -2, 0.01);
  EXPECT_EQ(odds_from(0), -40);
}

TEST(Features, ARulesPriceCompetesWithTheModels) {
  const Scene scene("wwise", sounds, {"zq7x_kvw", "sfx_wolf_jump"});
  const StoredScheme stored{1, scene.scheme};
  const auto confidence_of = [&](const std::string& name, double price) {
    Match match = scene.match(name).match;
    match.price = price;
    const Scores scores =
        score_matches({stored, scene.training, scene.open, {}, {}, scene.workers}, {&match, 1});
    return scores.candidates.at(0).confidence;
  };
  EXPECT_LT(confidence_of("zq7x_kvw", 0), 1e-3);
  // One name in 2^31 has the hash of one of the two targets.
  EXPECT_NEAR(confidence_of("zq7x_kvw", 31), 0.5, 0.01);
  EXPECT_GT(confidence_of("zq7x_kvw", 10), 0.9999);
  EXPECT_NEAR(confidence_of("sfx_wolf_jump", 60), confidence_of("sfx_wolf_jump", 0), 1e-4);
}

TEST(Rivals, ShareTheConfidenceAndATwinBorrowsTheSiblings) {
  const std::vector<ScoredCandidate> rivals = {{.match = {.name = "ab"}, .prior = 0, .odds = 4},
                                               {.match = {.name = "bC"}, .prior = -1, .odds = -1}};
  EXPECT_NEAR(confidence_among(rivals, rivals[0], false), 16 / (1 + 16 + 0.5), 1e-3);
  EXPECT_NEAR(confidence_among(rivals, rivals[0], true), 16.0 / (1 + 16 + 8), 1e-3);
}

TEST(Rivals, DoNotBorrowTheProofOfAnId) {
  std::vector<ScoredCandidate> rivals = {{.match = {.name = "ab"}, .prior = -20, .odds = -20},
                                         {.match = {.name = "bC"}, .prior = -19, .odds = -19}};
  rivals[0].add({id_term, 30});
  EXPECT_GT(confidence_among(rivals, rivals[0], true), 0.99);
}

}  // namespace unhash::test
