#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "dictionary/lexicon.h"
#include "dictionary/logarithm.h"
#include "dictionary/model/enumeration.h"
#include "dictionary/model/name_model.h"
#include "dictionary/suffix_index.h"

namespace unhash::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using Texts = std::vector<std::string>;

Texts split_into_words(std::string_view name) {
  Texts words;
  for (const Word word : words_of(name)) words.emplace_back(word.in(name));
  return words;
}

Texts texts_of(const Fragments& fragments) {
  Texts texts;
  for (std::uint32_t i = 0; i < fragments.size(); ++i) texts.emplace_back(fragments[i]);
  return texts;
}

Lexicon lexicon_of(const Texts& names) {
  const Workers workers(1);
  return {FragmentCounts(names, {}, Segmenter(), SortDevice::cpu, workers), workers};
}

struct Learned {
  explicit Learned(Texts known, bool keeps_case = false)
      : texts(std::move(known)),
        names(texts.begin(), texts.end()),
        segmenter(names),
        model(names, {}, segmenter, keeps_case, workers) {
    index.add(names, workers);
  }

  Workers workers{2};
  Texts texts;
  std::vector<std::string_view> names;
  Segmenter segmenter;
  NameModel model;
  NameIndex index{segmenter};
};

Texts creature_names() {
  Texts names;
  for (const char* creature : {"wolf", "bear", "crow", "toad", "moth", "newt"}) {
    for (const char* action : {"idle", "walk", "bite", "flee"}) {
      for (int take = 1; take <= 3; ++take) {
        names.push_back(fmt::format("beasts/{0}/{0}_{1}_{2:02}.anm", creature, action, take));
      }
    }
  }
  return names;
}

Texts random_texts(std::mt19937& random, std::string_view alphabet, int count) {
  Texts texts(count);
  for (std::string& text : texts) {
    for (auto length = random() % 12; length > 0; --length)
      text += alphabet[random() % alphabet.size()];
  }
  return texts;
}

}  // namespace

TEST(Words, SplitAtGapsAndDigitsButKeepHexAndRepeatedDirectories) {
  EXPECT_THAT(split_into_words("ui/icon02_b.png"), ElementsAre("ui", "icon", "02", "b", "png"));
  EXPECT_THAT(split_into_words("c/5a42abd8_1"), ElementsAre("c", "5a42abd8", "1"));
  EXPECT_THAT(split_into_words("245/245015"), ElementsAre("245", "245", "015"));
  EXPECT_THAT(split_into_words("wolf/wolfpack"), ElementsAre("wolf", "wolf", "pack"));
  EXPECT_THAT(split_into_words("_caf\xC3\xA9--"), ElementsAre("caf\xC3\xA9"));
}

TEST(SuffixIndex, ListsEveryWordStartInOrderWithWhatItShares) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Texts names = random_texts(random, "ab1_/", 20);
    Texts expected;
    for (const std::string& name : names) {
      for (const Word word : Segmenter().words(name)) expected.push_back(name.substr(word.begin));
    }
    std::ranges::sort(expected);
    const SuffixIndex index(names, Segmenter(), SortDevice::cpu);
    ASSERT_EQ(index.size(), expected.size());
    for (std::size_t rank = 0; rank < index.size(); ++rank) {
      ASSERT_EQ(index[rank].rest(), expected[rank]);
      ASSERT_EQ(index[rank].shared,
                rank > 0 ? shared_prefix(expected[rank - 1], expected[rank]) : 0);
    }
  }
}

TEST(Lexicon, RanksAHeadByHowManyWordsFollowItNotByHowOftenItOccurs) {
  Texts names = {"b/x_one", "b/x_two", "b/x_three"};
  for (int i = 0; i < 50; ++i) names.push_back(fmt::format("a/y_same_{}", i));
  const Lexicon lexicon = lexicon_of(names);
  const Texts heads = texts_of(*lexicon[FragmentKind::head]);
  ASSERT_THAT(heads, Contains("a/y_"));
  EXPECT_EQ(heads.front(), "a/y_same_");
  EXPECT_LT(std::ranges::find(heads, "b/x_"), std::ranges::find(heads, "a/y_"));
}

TEST(Lexicon, RankingAgainstASortedTallyEqualsRankingTheirMixture) {
  std::mt19937 random(2);
  const auto random_tally = [&] {
    Tally tally;
    for (const std::string& text : random_texts(random, "ab", 300))
      tally.add(text, 1 + random() % 9);
    return tally;
  };
  const Tally old = random_tally();
  const Tally extra = random_tally();
  const Fragments ranked = rank(extra, mix(std::array{Share{&old, 1}}), 0.25);
  const Tally expected = mix(std::array{Share{&old, 0.75}, Share{&extra, 0.25}});
  ASSERT_EQ(ranked.size(), expected.size());
  EXPECT_TRUE(std::ranges::is_sorted(ranked.costs()));
  for (std::uint32_t i = 0; i < ranked.size(); ++i) {
    EXPECT_NEAR(ranked.costs()[i], -std::log2(expected.weight_of(ranked[i])), 1e-3);
  }
}

TEST(Lexicon, BlanksAWordOutEverywhereThatItOccurs) {
  const Lexicon lexicon = lexicon_of(creature_names());
  std::string frame = "beasts/#/#_idle_01.anm";
  std::ranges::replace(frame, '#', '\0');
  EXPECT_THAT(texts_of(*lexicon[FragmentKind::frame]), Contains(frame));
}

TEST(Segmenter, CutsByCapitalsAndByVocabulary) {
  const auto cut = [](const Texts& known, std::string_view name) {
    Texts words;
    for (const Word word :
         Segmenter(std::vector<std::string_view>(known.begin(), known.end())).words(name))
      words.emplace_back(word.in(name));
    return words;
  };
  EXPECT_THAT(cut({}, "worldsector12"), ElementsAre("world", "sector", "12"));
  EXPECT_THAT(cut({}, "carpet"), ElementsAre("carpet"));
  EXPECT_THAT(cut({"QzvkXjw"}, "qzvkxjw"), ElementsAre("qzvk", "xjw"));
  EXPECT_THAT(cut({"qzvk_xjw"}, "xjwdoorqzvk"), ElementsAre("xjw", "door", "qzvk"));
}

TEST(NameIndex, AgreesWithAScanHoweverItWasAddedTo) {
  std::mt19937 random(4);
  const Texts texts = random_texts(random, "ab_", 2000);
  const Segmenter segmenter;
  const Workers workers(2);
  NameIndex index(segmenter);
  const std::vector<std::string_view> names(texts.begin(), texts.end());
  for (std::span left(names); !left.empty();) {
    const std::size_t count =
        std::min<std::size_t>(left.size(), index.size() == 0 ? 1000 : 1 + random() % 200);
    index.add(left.first(count), workers);
    left = left.subspan(count);
  }
  const std::set<std::string_view> distinct(names.begin(), names.end());
  ASSERT_EQ(index.size(), distinct.size());
  for (std::uint32_t id = 0; id < index.size(); ++id) {
    const std::string_view name = index[id];
    const std::size_t length = random() % (name.size() + 1);
    const std::string_view head = name.substr(0, length);
    const std::string_view tail = name.substr(name.size() - length);
    ASSERT_EQ(index.starting_like(id, length).size(),
              std::ranges::count_if(distinct, [&](auto other) { return other.starts_with(head); }));
    ASSERT_EQ(index.ending_like(id, length).size(),
              std::ranges::count_if(distinct, [&](auto other) { return other.ends_with(tail); }));
    ASSERT_EQ(index.starting_like(id, length).data(), index.starting_with(head).data());
    ASSERT_EQ(index.ending_like(id, length).data(), index.ending_with(tail).data());
  }
}

TEST(Enumeration, LeavesOutNoNewNameThatIsLikelierThanOneItHas) {
  const Learned learned({"a", "b", "a_b", "b_a", "a_1", "b_1", "1", "ab", "a_a"});
  const Tally found =
      enumerate(learned.model.contexts(), learned.index, 20'000, learned.workers).names;
  ASSERT_GT(found.size(), 1000U);
  float least = 1;
  for (std::uint32_t i = 0; i < found.size(); ++i) least = std::min(least, found.weight(i));
  ContextPricer pricer(learned.model.contexts());
  Texts all = {""};
  int checked = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::string name = all[i];
    for (const char c : std::string_view(name.size() < 5 ? "ab1_" : "")) all.push_back(name + c);
    const double probability = std::exp2(-pricer.costs(name).back());
    if (name.empty() || probability < 20 * least) continue;
    ++checked;
    EXPECT_NEAR(found.weight_of(name), learned.index.find(name) ? 0 : probability,
                probability / 100)
        << name;
  }
  EXPECT_GT(checked, 30);
}

TEST(Logarithm, AgreesWithTheCLibrary) {
  for (int tenths = -1000; tenths <= 1000; tenths += 7) {
    const double bits = tenths / 10.0;
    EXPECT_NEAR(log_bits(std::exp2(bits)), bits, 1e-4);
    EXPECT_NEAR(from_bits(static_cast<float>(bits)) / std::exp2(bits), 1, 1e-4);
  }
}

// Every bound on chance matches rests on this.
TEST(NameModel, ProbabilitiesSumToNoMoreThanOne) {
  const Learned learned({"a", "b", "a_b", "b_a", "a_1", "b_1", "1", "ab", "a_a"});
  const NameModel& model = learned.model;
  Texts all = {""};
  double sum = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    sum += std::exp2(-model.price(all[i]).cost);
    for (const char c : std::string_view(all[i].size() < 6 ? "ab1_" : ""))
      all.push_back(all[i] + c);
  }
  EXPECT_GT(sum, 0.05);
  EXPECT_LE(sum, 1);
}

TEST(StemModel, TheStemsOfAFrameShareAtMostItsProbabilityAndFollowItsOwn) {
  StemModel model;
  WordModel plain;
  for (const std::string_view name : {"p/a1/a1.m", "p/a_b/a_b.m", "p/b/b.m", "q/a.m", "q/1.m"}) {
    model.learn(name, words_of(name), false);
    plain.learn(name, words_of(name));
  }
  const auto price = [&](const std::string& name) {
    return model.price(name, words_of(name), plain);
  };
  const auto cost = [&](const std::string& stem) {
    return price(fmt::format("p/{0}/{0}.m", stem)).value_or(StemPrice{}).cost;
  };
  Texts all = {"a", "b", "1"};
  double sum = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    sum += std::exp2(-cost(all[i]));
    for (const char c : std::string_view(all[i].size() < 5 ? "ab1_" : ""))
      all.push_back(all[i] + c);
  }
  EXPECT_GT(sum, 0.02);
  EXPECT_LE(sum, 1);
  EXPECT_LT(cost("b_a") + 2, cost("b-a"));
  EXPECT_FALSE(price("p/a/b.m"));
}

TEST(NameModel, PricesLikelyNamesBelowUnlikelyOnes) {
  const Learned learned(creature_names());
  const NameModel& model = learned.model;
  const auto cost = [&](std::string_view name) { return model.price(name).cost; };
  EXPECT_LT(cost("beasts/wolf/wolf_idle_04.anm") + 4, cost("beasts/wolf/wolf_idle_87.anm"));
  EXPECT_LT(cost("beasts/wolf/wolf_jump_01.anm") + 8, cost("beasts/wolf/wolf_qzxv_01.anm"));
  EXPECT_LT(cost("beasts/lynx/lynx_idle_01.anm") + 8, cost("beasts/lynx/hare_idle_01.anm"));
  EXPECT_EQ(model.price("beasts/wolf/wolf_idle_01_old.anm").original,
            "beasts/wolf/wolf_idle_01.anm");
}

TEST(NameModel, AnEndingCostsNoMoreThanItsShareOfTheNames) {
  Texts known;
  for (int i = 0; i < 64; ++i) {
    known.push_back("head" + std::to_string(i) + (i % 2 == 0 ? "_69940a84_" : "_ab8e9822_") +
                    (i < 16 ? "near" : "far"));
  }
  const Learned learned(known);
  const NameModel& model = learned.model;
  const auto cost = [&](std::string_view name, std::size_t length) {
    const std::vector<float> costs = model.ending_costs(name, 2);
    EXPECT_EQ(costs.size(), name.size() - 2 + 1);
    return std::accumulate(costs.begin(), costs.begin() + static_cast<std::ptrdiff_t>(length),
                           0.0F);
  };
  // Half of them have the field, whatever follows it, and an eighth the whole ending.
  EXPECT_LE(cost("x_69940a84_qzx", 9), 1.01);
  EXPECT_LE(cost("x_69940a84_near", 14), 3.01);
  EXPECT_GT(cost("x_5e9b1d17_near", 9), 20);
}

TEST(NameModel, TheCasesOfANameShareItsProbabilityAndFollowTheGame) {
  const Texts known = {"Maps/RedDoor", "Maps/BigDoor", "Maps/RedGate", "Maps/OldWall",
                       "Maps/BigTree"};
  const Learned cased(known, true);
  const std::string name = "maps/oldgate";
  double sum = 0;
  for (unsigned capitals = 0; capitals < 1U << name.size(); ++capitals) {
    if ((capitals >> name.find('/') & 1) != 0) continue;
    std::string variant = name;
    for (std::size_t at = 0; at < name.size(); ++at)
      variant[at] = (capitals >> at & 1) != 0 ? to_upper(name[at]) : name[at];
    sum += std::exp2(-cased.model.price(variant).cost);
  }
  EXPECT_NEAR(sum / std::exp2(-Learned(known).model.price(name).cost), 1, 0.01);
  EXPECT_LT(cased.model.price("Maps/OldGate").cost + 3, cased.model.price(name).cost);
}

}  // namespace unhash::test
