#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "base/error.h"
#include "ingest/references/limits.h"
#include "ingest/references/mention_reader.h"
#include "ingest/references/words.h"
#include "search/strategies/mentions/templates.h"
#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Key;
using testing::Not;
using testing::Pair;
using Texts = std::vector<std::string>;

// Each mention with its first key, through the form that is stored.
std::map<std::string, std::string> mentions_in(std::string_view bytes,
                                               bool* met_a_limit = nullptr) {
  MentionReader reader;
  constexpr std::size_t piece = 1 << 18;
  for (std::size_t at = 0; at < bytes.size() && reader.feed(bytes.substr(at, piece));) at += piece;
  std::map<std::string, std::string> found;
  for_each_mention(reader.finish().pack(),
                   [&](const Mention& mention) { found.emplace(mention.text, mention.key); });
  if (met_a_limit != nullptr) *met_a_limit = reader.met_a_limit();
  return found;
}

std::string utf16(std::u16string_view text, std::endian order) {
  Bytes bytes(order);
  for (const char16_t unit : text) bytes.u16(unit);
  return bytes.all;
}

TEST(Mentions, HaveTheKeysThatIntroduceThem) {
  const auto found = mentions_in(
      "<ship name=\"Iron Gull\"><gfx>gull_hull</gfx></ship>\n"
      "<field name=\"icon\" value=\"anchor\"/>\n"
      "sounds=splash.ogg,creak.ogg\n"
      "sprite ship/light shuttle\n"
      "{\"portrait\": \"old keeper\"}\n"
      "draw('tiles/sand-[1~3].png')\n"
      "load(\"maps/\" .. level.id .. \"/sky.dds\")\n");
  EXPECT_THAT(found,
              IsSupersetOf({Pair("Iron Gull", "ship name"), Pair("gull_hull", "gfx"),
                            Pair("anchor", "icon"), Pair("creak.ogg", "sounds"),
                            Pair("ship/light shuttle", "sprite"), Pair("old keeper", "portrait"),
                            Pair("tiles/sand-[1~3].png", "draw")}));
  EXPECT_THAT(found, Contains(Key("maps/%s/sky.dds")));
}

TEST(Mentions, AreReadInEveryEncodingAmongOtherBytes) {
  Bytes bytes = Bytes().text(random_bytes(5000, 1)).u8(0).text("données/剣.png").u32(0);
  bytes.text(utf16(u"地図/forêt.dds", std::endian::little)).u32(0);
  bytes.text(utf16(u"sons/öl/鐘.wav", std::endian::big)).u32(0);
  // The second length is a character itself.
  const std::string long_name = "characters/lighthouse_keeper/portrait";
  bytes.u8(6).text("harbor").u8(long_name.size()).text(long_name).text("Zz").u8(0);
  bytes.text("_ZN4Game11LanternSlotD2Ev").u8(0).text(".?AVTideTable@Game@@").u8(0);
  const auto found = mentions_in(bytes.all);
  for (const char* text : {"données/剣.png", "地図/forêt.dds", "sons/öl/鐘.wav", "harbor",
                           long_name.c_str(), "LanternSlot", "TideTable"})
    EXPECT_THAT(found, Contains(Key(text)));
}

TEST(Mentions, AreReadInsideArchivesAndStreams) {
  const std::string inner = wad_archive(3, 4, {{"a", zstd_packed("load inner/deep.png\n")}});
  const std::string bytes = Bytes().text("HEAD").zeros(40).text(deflated(inner, 15)).zeros(9).all;
  EXPECT_THAT(mentions_in(bytes), Contains(Key("inner/deep.png")));
}

TEST(Mentions, StopAtTheLimitsOnNestingAndUnpacking) {
  std::string nested = "deep/file.png\n" + std::string(300, '\n');
  for (int depth = 1; depth <= deepest_nesting + 3; ++depth) {
    // Padding keeps a small text from being stored as it stands.
    nested = deflated(nested + std::string(300, 0), depth % 2 == 0 ? 15 : 31);
    bool met_a_limit = false;
    mentions_in(nested, &met_a_limit);
    EXPECT_EQ(met_a_limit, depth > deepest_nesting) << depth;
  }
  bool met_a_limit = false;
  const auto found = mentions_in(
      zstd_packed("first/file.png" + std::string(most_nested_bytes, '\0')) + "\nlast/file.png\n",
      &met_a_limit);
  EXPECT_TRUE(met_a_limit);
  EXPECT_THAT(found, Contains(Key("first/file.png")));
}

TEST(Mentions, APictureIsReadNoFurtherThanItsHeader) {
  const auto found = mentions_in(
      Bytes().text("\x89PNG").u8(0).text("tag/source.psd").zeros(8000).text("pixels/x.png").all);
  EXPECT_THAT(found, Contains(Key("tag/source.psd")));
  EXPECT_THAT(found, Not(Contains(Key("pixels/x.png"))));
}

TEST(Mentions, NoneIsLostAtTheEdgeOfAWindow) {
  std::string bytes(window_bytes - 5000, '\0');
  Texts names;
  while (bytes.size() < window_bytes + (1 << 19)) {
    bytes += names.emplace_back(fmt::format("props/crate_{}.dds", names.size())) + '\n';
  }
  const auto found = mentions_in(bytes);
  EXPECT_EQ(std::ranges::count_if(names, [&](const auto& name) { return !found.contains(name); }),
            0);
}

TEST(Mentions, NoiseHoldsFewWords) {
  std::set<std::string> words;
  for (const auto& [text, key] : mentions_in(random_bytes(4 << 20, 3)))
    for_each_word(text, [&](std::string word) { words.insert(std::move(word)); });
  EXPECT_LE(words.size(), 200);
}

TEST(Mentions, ADamagedListIsRefused) {
  MentionList list;
  list.add({"a/b.png", "key", 7});
  const std::string packed = list.pack();
  const auto read = [](std::string_view bytes) { for_each_mention(bytes, [](const Mention&) {}); };
  for (std::size_t size = 1; size < packed.size(); ++size)
    EXPECT_THROW(read(packed.substr(0, size)), InputError) << size;
  EXPECT_THROW(read(zstd_packed("\x02\x05")), InputError);
}

TEST(Templates, HaveTheHolesOfEachNotation) {
  using mentions::parse_template;
  for (const char* text : {"ui/%s.png", "ui/{0}.png", "ui/$name.png", "ui/${name}.png", "ui/%1.png",
                           "ui/%lang%.png", "ui/*.png"})
    EXPECT_THAT(parse_template(text).value_or(mentions::Template{}).pieces,
                ElementsAre("ui/", ".png"))
        << text;
  for (const char* text : {"ui/a.png", "%s/%s", "took %d ms. Done", "100%"})
    EXPECT_FALSE(parse_template(text)) << text;
}

TEST(Templates, GiveTheTextsThatTheySurelyStandFor) {
  using mentions::instances_of;
  EXPECT_THAT(instances_of("c%04u/x.mdl"), ElementsAre("c0000/x.mdl", "c0001/x.mdl"));
  EXPECT_THAT(instances_of("idle_##.png"), ElementsAre("idle_00.png", "idle_01.png"));
  EXPECT_THAT(instances_of("a-[08~10,x*2].png"),
              ElementsAre("a-08.png", "a-09.png", "a-10.png", "a-x.png"));
  EXPECT_EQ(instances_of("a[0~999999999][0~999999999].png").size(), 200);
}

}  // namespace
}  // namespace unhash::test
