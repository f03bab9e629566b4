#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <numeric>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using testing::UnorderedElementsAre;
using testing::UnorderedElementsAreArray;
using Texts = std::vector<std::string>;

class Game : public testing::Test {
 protected:
  void import_hashes(const std::string& scheme, const Texts& names) const {
    std::string list;
    for (const std::string& name : names) {
      list += load_scheme(scheme).format(load_scheme(scheme).key(name)) + '\n';
    }
    run_ok({"import", db, "-", "--scheme", scheme}, list);
  }

  // Imports a WAD and learns all its names but the first `unnamed`.
  std::string import_wad(const Members& members, std::size_t unnamed = 0) const {
    std::string wad = sandbox.write("a.wad", wad_archive(3, 4, members));
    run_ok({"import", db, wad});
    std::string names;
    for (std::size_t i = unnamed; i < members.size(); ++i) names += members[i].name + '\n';
    if (!names.empty()) run_ok({"learn", db, "-"}, names);
    return wad;
  }

  std::string harvest(const std::string& bytes) const {
    return run_ok({"harvest", db, sandbox.write("game.exe", bytes)});
  }

  Texts select(const std::string& query) const {
    return lines_of(Process({"sqlite3", db, query}).wait().out);
  }
  Texts known() const { return select("SELECT name FROM names WHERE status = 'known'"); }

  std::map<std::string, std::string> files_in(const std::string& folder) const {
    std::map<std::string, std::string> files;
    for (const auto& item : std::filesystem::recursive_directory_iterator(folder)) {
      if (!is_regular_file(item.symlink_status())) continue;
      files[item.path().lexically_relative(folder).string()] = read_file(item.path(), 1 << 20);
    }
    return files;
  }

  Sandbox sandbox;
  std::string db = sandbox.path("game.db");
  std::string out = sandbox.path("deep/out");
};
using Harvest = Game;
using Extract = Game;
using Import = Game;

std::string widened(std::string_view text, std::endian order) {
  Bytes wide{order};
  for (const char c : text) wide.u16(c);
  return wide.all;
}

TEST_F(Harvest, FindsNamesInEveryEncodingAndSetting) {
  const Texts names = {"ui/one.png",  "ui/two.png", "ui/three.png", "ui/my four (2).png",
                       "ui/five.png", "ui/six.png", "ui/last.png"};
  import_hashes("riot-wad", names);
  Bytes program = Bytes().text(random_bytes(65'530, 1)).u8(0).text("UI\\One.png").u8(0xFF);
  program.text(widened("ui/two.png", std::endian::little))
      .u24(0xFFFFFF)
      .text(widened("ui/three.png", std::endian::big));
  program.u8(0xFF)
      .text("load(\"ui\\\\my four (2).png\"); // see C:\\build\\ui\\five.png too\n")
      .u8(0xFF);
  harvest(program.text("Xui/six.png").u8(1).text("ui/last.png").all);
  EXPECT_THAT(known(), UnorderedElementsAreArray(names));
}

TEST_F(Harvest, TriesOtherRootsAndExtensions) {
  const Texts names = {"game/art/logo.ctex", "game/art/heroes/knight.ctex", "game/art/shield.ctex",
                       "assets/intro.ogg"};
  import_hashes("riot-wad", names);
  harvest("game/art/logo.ctex\nheroes/knight.png\nshield\nsource/intro.wav\n");
  EXPECT_THAT(known(), UnorderedElementsAreArray(names));
}

TEST_F(Harvest, AddsThePlatformAndVersionOfTheReEngine) {
  const Texts names = {"natives/stm/data/skills.user.2", "natives/stm/gui/title.tex.34"};
  import_hashes("re-engine", names);
  harvest(widened("Data/Skills.user\n@gui/Title.tex", std::endian::little));
  EXPECT_THAT(known(), UnorderedElementsAreArray(names));
}

TEST_F(Harvest, TakesNoChanceMatchForKnown) {
  std::string hashes;
  const std::string noise = random_bytes(400'000, 2);
  for (std::size_t i = 0; i < noise.size(); i += 4)
    hashes += fmt::format("{:08x}\n", u32_at(noise, i));
  run_ok({"import", db, "-", "--scheme", "joaat"}, hashes);
  std::string strings;
  for (int i = 0; i < 40; ++i) strings += fmt::format("level{}/prop{}.mesh\n", i, i * i);
  EXPECT_THAT(harvest(strings), HasSubstr("weighed, 0 accepted"));
  EXPECT_THAT(known(), IsEmpty());
}

TEST_F(Harvest, ReadsMembersKeepsHintsAndWordsAndLeavesItsDatabaseAlone) {
  const Members members = {{"art/zorblax.dds", "DDS ...."},
                           {"script.lua", "spawnFireBall('art/zorblax.dds', 0x3fa9c2)\n"},
                           {"secret.txt", "x"}};
  import_wad(members, members.size());
  run_ok({"learn", db, "-"}, "stale/secret.txt\n");
  EXPECT_THAT(run_ok({"harvest", db, sandbox.path()}), HasSubstr("1 file and 3 members"));
  EXPECT_THAT(known(), ElementsAre("art/zorblax.dds"));
  EXPECT_THAT(select("SELECT extension_hint FROM targets WHERE extension_hint NOT NULL"),
              ElementsAre("dds"));
  EXPECT_THAT(select("SELECT word FROM words"),
              UnorderedElementsAre("spawn", "fire", "ball", "art", "zorblax"));
  EXPECT_THAT(run_ok({"harvest", db, sandbox.path()}), HasSubstr("0 new known names, 0 new words"));
}

TEST_F(Harvest, SettlesTheSchemeOfAMix) {
  const Members members = {{"rules.ini", "[Art]\nImage=tank.shp\nInclude=rules.ini\n; and so on\n"},
                           {"tank.shp", "?"}};
  const std::string mix = sandbox.write("a.mix", mix_archive("mix-crc", 0, members));
  run_ok({"import", db, mix});
  run_ok({"harvest", db, mix});
  EXPECT_THAT(select("SELECT scheme || ' ' || name FROM names"),
              UnorderedElementsAre("mix-crc rules.ini", "mix-crc tank.shp"));
}

// A WAD whose rows each name one of some zstd streams.
std::string wad_of_streams(const Texts& streams, std::size_t size, const std::vector<int>& rows) {
  Bytes wad = Bytes().text("RW\3\1").zeros(264).u32(rows.size());
  std::vector<std::size_t> offsets = {272 + 32 * rows.size()};
  for (const std::string& stream : streams) offsets.push_back(offsets.back() + stream.size());
  for (const int row : rows)
    wad.u64(wad.size()).u32(offsets[row]).u32(streams[row].size()).u32(size).u32(3).u64(0);
  for (const std::string& stream : streams) wad.text(stream);
  return wad.all;
}

TEST_F(Harvest, ReadsAMemberThatRowsShareOnce) {
  import_hashes("riot-wad", {"ui/one.png", "ui/two.png"});
  const std::string wad =
      wad_of_streams({zstd_packed("ui/one.png"), zstd_packed("ui/two.png")}, 10, {0, 0, 1, 0, 1});
  EXPECT_THAT(harvest(wad), HasSubstr("1 file and 2 members"));
  EXPECT_THAT(known(), UnorderedElementsAre("ui/one.png", "ui/two.png"));
}

// Here each row has its own list of chunks, and only the chunks are shared.
TEST_F(Harvest, ReadsSharedChunksOnce) {
  import_hashes("riot-wad", {"ui/one.png"});
  Bytes ba2 = Bytes().text("BTDX").u32(1).text("GNRL").u32(3).u64(0);
  for (int row = 0; row < 3; ++row) {
    ba2.u32(row).text("txt").zeros(6).u8(1).u16(16);
    ba2.u64(24 + 3 * 36).u32(0).u32(10).u32(0xBAADF00D);
  }
  EXPECT_THAT(harvest(ba2.text("ui/one.png").all), HasSubstr("1 file and 1 member "));
  EXPECT_THAT(known(), ElementsAre("ui/one.png"));
}

TEST_F(Harvest, StopsAtTheLimitOnWhatAnArchiveUnpacksTo) {
  import_hashes("riot-wad", {"ui/one.png"});
  constexpr std::size_t frame_size = 16 << 20;
  const std::string frame = zstd_packed(std::string(frame_size, '\xFF'));
  // 64 frames make a gibibyte, and the next is over 100 times the size of the file.
  Texts streams(65, frame);
  streams.push_back(zstd_packed(Bytes().text("ui/one.png").align(frame_size).all));
  std::vector<int> rows(streams.size());
  std::iota(rows.begin(), rows.end(), 0);
  // With more threads, several members would be cut short at once.
  const Outcome outcome =
      run({"harvest", db, sandbox.write("a.wad", wad_of_streams(streams, frame_size, rows)),
           "--threads", "1"});
  EXPECT_THAT(outcome.out, HasSubstr("1 file and 64 members"));
  EXPECT_THAT(outcome.err, HasSubstr("the rest were not scanned"));
  EXPECT_THAT(known(), IsEmpty());
  harvest(wad_of_streams(streams, frame_size, {65}));
  EXPECT_THAT(known(), ElementsAre("ui/one.png"));
}

TEST_F(Harvest, ReadsOodleMembersThroughTheLibraryThatIsNamed) {
  const Fixture& mod = fixture_named("mod.archive");
  const std::string file = sandbox.write(mod.file, mod.bytes);
  run_ok({"import", db, file});
  EXPECT_THAT(run({"harvest", db, file}).err, HasSubstr("give its file with --oodle"));
  EXPECT_THAT(known(), IsEmpty());
  EXPECT_THAT(run_ok({"harvest", db, file, "--oodle", oodle_stand_in()}), HasSubstr("4 members"));
  EXPECT_THAT(known(), ElementsAre(mod.names[0]));
}

// The key of a name that StormLib was given with forward slashes.
class SlashedName : public Game {
 protected:
  SlashedName() { run_ok({"import", db, "-", "--scheme", "mpq"}, "5e6c9ec72d024ecb\n"); }
};

TEST_F(SlashedName, IsHarvested) {
  harvest("call AddSpecialEffect(\"war3mapImported/hero.mdx\")");
  EXPECT_EQ(run_ok({"export", db}), "war3mapImported/hero.mdx\n");
}

TEST_F(SlashedName, IsFoundByAPatternThatHasTheSlash) {
  run_ok({"search", db, "war3mapImported/?l?l?l?l.mdx"});
  EXPECT_EQ(run_ok({"export", db}), "war3mapimported/hero.mdx\n");
}

TEST_F(Harvest, ChangesNothingIfAnInputIsMissing) {
  import_hashes("riot-wad", {"ui/one.png"});
  const Outcome outcome =
      run({"harvest", db, sandbox.write("a.txt", "ui/one.png"), sandbox.path("absent")});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("absent: cannot read"));
  EXPECT_THAT(known(), IsEmpty());
}

TEST_F(Harvest, NamesAMapFromAnother) {
  SKIP_WITHOUT_SHARED_DATA();
  run_ok({"import", db, shared_path("archives/mpq/listfilelessMap.w3x")});
  EXPECT_THAT(known(), IsEmpty());
  run_ok({"harvest", db, shared_path("archives/mpq/normalMap.w3x")});
  EXPECT_EQ(known().size(), 19);
  EXPECT_EQ(run_ok({"query", db, "--count"}), "19\n");
}

TEST_F(Extract, WritesNamedAndUnnamedMembers) {
  const Members members = usual_members();
  EXPECT_THAT(run_ok({"extract", db, import_wad(members, 1), out}),
              HasSubstr("4 files written (3 by name"));
  EXPECT_THAT(files_in(out),
              UnorderedElementsAre(
                  Pair(fmt::format("_unknown/{:016x}.dds", hash_of("riot-wad", members[0].name)),
                       members[0].contents),
                  Pair(members[1].name, members[1].contents),
                  Pair(members[2].name, members[2].contents), Pair("empty.dat", "")));
  EXPECT_THAT(select("SELECT extension_hint FROM targets WHERE extension_hint NOT NULL"),
              UnorderedElementsAre("dds", "ogg"));
}

TEST_F(Extract, GivesAnUnnamedSineMoraMemberItsHashedExtension) {
  const std::string archive = sandbox.write(
      "a.bin", sine_mora_archive({{"render/stateblocks/default.rsb", std::string(99, 'r')}}));
  run_ok({"import", db, archive});
  run_ok({"extract", db, archive, out});
  EXPECT_THAT(files_in(out),
              ElementsAre(Pair("_unknown/a9598550_5134cb8c_f10c041f.rsb", std::string(99, 'r'))));
}

TEST_F(Extract, ListsWhatItCannotUnpack) {
  const std::string archive = sandbox.write(
      "a.mpq", storm_archive(1, {{"text/story.txt", std::string(3000, '\0')}}, 0x200, 0x20));
  run_ok({"import", db, archive});
  const Outcome outcome = run({"extract", db, archive, out});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err,
              testing::ContainsRegex("skipped text.story.txt: .*0x20 is not supported"));
  EXPECT_THAT(files_in(out), ElementsAre(testing::Key("(listfile)")));
}

TEST_F(Extract, WritesNothingOutsideItsFolderOrThroughALink) {
  const std::string victim = sandbox.write("outside/victim", "safe");
  Members members;
  for (const char* name : {"../up", "a/../../../outside/victim", "..\\back", "c:/drive", "/rooted",
                           "door/in", "pointer", "dangling"}) {
    members.push_back({name, "harm"});
  }
  const std::string wad = import_wad(members);
  std::filesystem::create_directories(out);
  std::filesystem::create_directory_symlink(sandbox.path("outside"), out + "/door");
  std::filesystem::create_symlink(victim, out + "/pointer");
  std::filesystem::create_symlink(sandbox.path("outside/new"), out + "/dangling");
  EXPECT_THAT(run_ok({"extract", db, wad, out, "--overwrite"}),
              HasSubstr("(1 by name, 4 under _unknown), 3 skipped"));
  EXPECT_THAT(files_in(sandbox.path("outside")), ElementsAre(Pair("victim", "safe")));
  EXPECT_THAT(files_in(sandbox.path("deep")),
              testing::Each(testing::Key(testing::StartsWith("out/"))));
  EXPECT_EQ(sandbox.read("deep/out/rooted"), "harm");
}

TEST_F(Extract, LosesNothingWhereANameIsAlsoAFolder) {
  const Members members = {{"kits/flags", "1"},        {"kits/flags/red.bin", "2"},
                           {"kits/hats/cap.bin", "3"}, {"kits/Hats", "4"},
                           {"_unknown", "5"},          {"mine/too", "6"}};
  sandbox.write("deep/out/mine", "7");
  run_ok({"extract", db, import_wad(members), out});
  EXPECT_THAT(files_in(out),
              UnorderedElementsAre(Pair("kits/flags~file", "1"), Pair("kits/flags/red.bin", "2"),
                                   Pair("kits/hats/cap.bin", "3"), Pair("kits/Hats~file", "4"),
                                   Pair("_unknown~file", "5"), Pair("mine~folder/too", "6"),
                                   Pair("mine", "7")));
}

TEST_F(Extract, SplitsNoFolderByCase) {
  sandbox.write("deep/out/UI/old", "0");
  run_ok({"extract", db, import_wad({{"Units/Orc/a", "1"}, {"units/ORC/b", "2"}, {"ui/c", "3"}}),
          out});
  EXPECT_THAT(files_in(out),
              UnorderedElementsAre(Pair("Units/Orc/a", "1"), Pair("Units/Orc/b", "2"),
                                   Pair("UI/c", "3"), Pair("UI/old", "0")));
}

TEST_F(Extract, RefusesALibraryThatIsNotOodle) {
  const std::string wad = import_wad(usual_members());
  const Outcome outcome =
      run({"extract", db, wad, out, "--oodle", sandbox.write("oo2core.dll", "MZ")});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("oo2core.dll: cannot load it as a library"));
  EXPECT_FALSE(std::filesystem::exists(out));
}

TEST_F(Extract, WritesEveryMemberOfEveryVariantUnderItsName) {
  for (const Fixture& fixture : all_fixtures()) {
    if (std::ranges::none_of(fixture.members,
                             [](const Member& one) { return one.contents.has_value(); }))
      continue;
    SCOPED_TRACE(fixture.file);
    const Sandbox game;
    const std::string file = game.path(fixture.file);
    const std::string own_db = game.path("game.db");
    const bool needs_key = !fixture.write_to(game).keys.empty();
    const auto command = [&](Texts words) {
      if (needs_key) words.insert(words.end(), {"--key", game.path()});
      run_ok(words);
    };
    command({"import", own_db, file});
    std::string names;
    for (const Member& member : fixture.members) names += member.name + '\n';
    run_ok({"learn", own_db, "-"}, names);
    command({"extract", own_db, file, game.path("out"), "--oodle", oodle_stand_in()});
    const auto files = files_in(game.path("out"));
    for (const Member& member : fixture.members) {
      std::string path = member.name.substr(member.name.starts_with('/') ? 1 : 0) + member.ending;
      std::ranges::replace(path, '\\', '/');
      std::erase(path, ':');
      if (member.contents) {
        EXPECT_THAT(files, testing::Contains(Pair(path, *member.contents)));
      }
    }
  }
}

TEST_F(Import, KeepsTheTypeOfAGlacierResourceAsAHint) {
  run_ok({"import", db, sandbox.write("a.rpkg", fixture_named("chunk0.rpkg").bytes)});
  EXPECT_THAT(select("SELECT extension_hint FROM targets WHERE extension_hint NOT NULL"),
              UnorderedElementsAre("pc_json", "gfxf"));
}

TEST_F(Import, ExplainsWhichResourcesOfAnRpkgReferToWhich) {
  const std::string menu = "[assembly:/ui/menu.json].pc_json";
  const std::string hud = "[assembly:/ui/hud.swf].pc_swf";
  const std::string logo = "[assembly:/ui/logo.png].pc_gfx";
  const std::string archive = sandbox.write("a.rpkg", fixture_named("chunk0.rpkg").bytes);
  run_ok({"import", db, archive});
  run_ok({"learn", db, sandbox.write("names.txt", menu + '\n' + hud + '\n' + logo)});
  run_ok({"harvest", db, archive});
  const auto references_of = [&](const std::string& name) {
    const std::string text = run_ok({"query", db, name, "--explain"});
    const std::size_t start = std::min(text.find("By "), text.size());
    return text.substr(start, text.find("Named neighbours") - start);
  };
  EXPECT_THAT(references_of(hud), AllOf(HasSubstr("it refers to"), HasSubstr(menu), HasSubstr(logo),
                                        Not(HasSubstr("refer to it"))));
  EXPECT_THAT(references_of(logo), AllOf(HasSubstr("refer to it"), HasSubstr(menu), HasSubstr(hud),
                                         Not(HasSubstr("it refers to"))));
}

// The counts are wwiser's.
TEST_F(Import, GivesEveryHashedIdOfRealWwiseProjects) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [folder, count] : {std::pair("wwise154", 41), {"wwise172", 117}}) {
    const Outcome outcome =
        run({"import", sandbox.path(folder), shared_path("cases/formats") / folder});
    EXPECT_THAT(outcome.out, HasSubstr(fmt::format("0 skipped: {} new targets", count)));
    EXPECT_EQ(outcome.err, "");
  }
}

TEST_F(Extract, WritesTheMembersOfRealArchives) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::map<std::string, std::string> summaries = {
      {"cases/mpq-pkware/old.mpq", "15 by name, 0 under _unknown), 0 skipped"},
      {"cases/formats/imploded.scm", "2 by name, 0 under _unknown), 0 skipped"},
      {"cases/formats/pkware-listfile.w3m", "15 by name, 0 under _unknown), 0 skipped"},
      {"cases/formats/ignored-flags.w3x", "0 by name, 3 under _unknown), 0 skipped"},
      {"archives-2/qar/compressed.dat", "0 by name, 1 under _unknown), 0 skipped"},
      {"archives-2/iostore/zlib.utoc", "111 by name, 0 under _unknown), 0 skipped"},
      {"archives-2/iostore/v10.utoc", "2 by name, 0 under _unknown), 0 skipped"},
      {"archives-2/rpkg/dynamic_resources_h1.rpkg", "0 by name, 2 under _unknown), 0 skipped"},
      {"archives-2/rpkg/dynamic_resources_h3.rpkg", "0 by name, 2 under _unknown), 0 skipped"},
      {"archives-2/hd2/9ba626afa44a3aa3.patch_0", "0 by name, 12 under _unknown), 12 skipped"},
      {"archives-2/tab/test0.tab", "0 by name, 1 under _unknown), 1 skipped"},
      {"archives-2/sarc/ActorObserverByActorTagTag.sarc",
       "3 by name, 0 under _unknown), 0 skipped"},
      {"archives-2/bsa/v104_xbox.bsa", "6 by name, 0 under _unknown), 0 skipped"},
      {"archives-2/ba2/dx10.ba2", "1 by name, 0 under _unknown), 0 skipped"}};
  for (const auto& [name, summary] : summaries) {
    const Sandbox game;
    run_ok({"import", game.path("game.db"), shared_path(name)});
    EXPECT_THAT(run_ok({"extract", game.path("game.db"), shared_path(name), game.path("out")}),
                HasSubstr(summary))
        << name;
  }
}

// Each packs it in another way.
TEST_F(Extract, GetsTheSameFileFromFourRealArchives) {
  SKIP_WITHOUT_SHARED_DATA();
  std::set<std::string> copies;
  for (const char* name :
       {"bsa/v103.bsa", "bsa/v104_xbox.bsa", "bsa/v105.bsa", "ba2/gnrl_v8.ba2"}) {
    const Sandbox game;
    const std::string file = shared_path("archives-2") / name;
    run_ok({"import", game.path("game.db"), file});
    run_ok({"extract", game.path("game.db"), file, game.path("out")});
    const auto files = files_in(game.path("out"));
    const auto licence = std::ranges::find_if(
        files, [](const auto& one) { return one.first.ends_with("icense.txt"); });
    ASSERT_NE(licence, files.end()) << name;
    copies.insert(licence->second);
  }
  EXPECT_THAT(copies, ElementsAre(testing::SizeIs(574)));
}

TEST_F(Extract, OverwritesOnlyWhenAsked) {
  const std::string wad = import_wad({{"note.txt", "first"}, {"note.txt", "second"}});
  sandbox.write("deep/out/note.txt", "mine");
  EXPECT_THAT(run({"extract", db, wad, out}).err, HasSubstr("--overwrite"));
  EXPECT_THAT(files_in(out), ElementsAre(Pair("note.txt", "mine"), Pair("note.txt~2", "second")));
  run_ok({"extract", db, wad, out, "--overwrite"});
  EXPECT_EQ(sandbox.read("deep/out/note.txt"), "first");
}

}  // namespace
}  // namespace unhash::test
