// What import and learn do to a database, and what export gives back.

#include "tests/lists/game.h"

namespace unhash::test {
namespace {

std::string little_endian(std::uint64_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
  return text;
}

std::string sine_mora_file(const Words& names) {
  std::string bytes;
  for (const std::string& name : names) {
    const std::string hashes = run_ok({"hash", "--scheme", "sine-mora", name});
    for (const int at : {0, 9, 18})
      bytes += little_endian(std::stoul(hashes.substr(at, 8), nullptr, 16), 4);
    bytes += little_endian(4, 4) + little_endian(4, 4) + "data";
  }
  return bytes;
}

std::string mix_file(const std::string& scheme, const std::string& name) {
  const auto id = std::stoul(run_ok({"hash", "--scheme", scheme, name}), nullptr, 16);
  return little_endian(0, 4) + little_endian(1, 2) + little_endian(4, 4) + little_endian(id, 4) +
         little_endian(0, 4) + little_endian(4, 4) + "data";
}

// Stands in for a search or a review. The name need not hash to its target for export to choose.
void put_name(const Game& game, const std::string& target_name, const std::string& name,
              const std::string& status, double confidence = 1, const std::string& run = "NULL") {
  game.sql(
      fmt::format("INSERT INTO name_facts (target, name, claim, status, confidence, strategy, run) "
                  "SELECT id, '{0}', replace('{1}', 'known', 'given'), '{1}', {2}, 'edits', {3} "
                  "FROM targets WHERE hash = {4}",
                  name, status, confidence, run, joaat(target_name)));
}

TEST(Import, AgainAddsNoFact) {
  const Game game;
  const Words command = {"import", game.path(),
                         game.files().write("a.bin", sine_mora_file({"a/b.dds"})),
                         game.files().write("cars.txt", "b779a091 adder\n8cb29a14\n")};
  run_ok(command);
  const std::string facts =
      "SELECT * FROM keys; SELECT * FROM name_facts; SELECT * FROM table_entries;"
      "SELECT * FROM origins WHERE source != ''";
  const std::string before = game.sql(facts);
  EXPECT_THAT(run_ok(command), HasSubstr("0 skipped: 0 new targets"));
  EXPECT_EQ(game.sql(facts), before);
}

TEST(Import, ThatFailsLeavesNothingBehind) {
  const Game game;
  const std::string good = game.files().write("good.txt", "b779a091\n");
  const std::string bad = game.files().write("bad.txt", "8cb29a14\nnot a hash\nc1e908d2\n");
  const Outcome first = run({"import", game.path(), good, bad, "--scheme", "joaat"});
  EXPECT_EQ(first.code, 3);
  EXPECT_THAT(first.err, HasSubstr("bad.txt: line 2: 'not a hash' is not a hash"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(game.files().path()), {}), 2);

  EXPECT_THAT(game.import_list("0x1\n").err, HasSubstr("needs --scheme"));
  game.import_list("0x1\n", {"--scheme", "joaat"});
  const std::string cut =
      game.files().write("cut.bin", sine_mora_file({"a.dds", "b.dds"}).substr(0, 40));
  for (const std::string& file : {bad, cut, game.files().path("missing.txt")}) {
    EXPECT_THAT(run({"import", game.path(), good, file}).err, HasSubstr(file));
    EXPECT_THAT(game.unnamed(), ElementsAre("00000001"));
  }
}

TEST(Import, OntoAFullDiskChangesNothing) {
  const Game game("joaat", {"adder"});
  std::string list;
  for (int i = 0; i < 100000; ++i) list += fmt::format("0x{:x}\n", i);
  for (const std::string& database : {game.path(), game.files().path("new.db")}) {
    const Outcome outcome = Process({"bash", "-c", R"(trap '' XFSZ; ulimit -f 500; exec "$@")", "-",
                                     program_path(), "import", database, "-", "--scheme", "joaat"},
                                    list)
                                .wait();
    EXPECT_EQ(outcome.code, 4);
    EXPECT_THAT(outcome.err, HasSubstr(database));
  }
  EXPECT_THAT(game.unnamed(), ElementsAre("b779a091"));
  EXPECT_FALSE(std::filesystem::exists(game.files().path("new.db")));
}

TEST(Import, WalksAFolderAndSaysWhatItSkipped) {
  const Game game;
  game.files().write("Game/data/a.bin", sine_mora_file({"a.dds", "b.dds", "a.dds"}));
  game.files().write("Game/readme.md", "Hello\n");
  game.files().write("Game/app_id.txt", "0x207040\n");
  std::filesystem::create_directory_symlink("..", game.files().path("Game/data/loop"));
  std::filesystem::create_symlink("nowhere", game.files().path("Game/broken"));
  const Outcome outcome =
      run({"import", game.path(), game.files().path("Game"), "--scheme", "sine-mora"});
  EXPECT_THAT(outcome.out, HasSubstr("1 file imported, 3 skipped: 2 new targets"));
  EXPECT_THAT(outcome.err,
              AllOf(testing::Not(HasSubstr("readme.md")), HasSubstr("broken: cannot read")));
  EXPECT_EQ(game.sql("SELECT count(*) FROM entries"), "3\n");
  game.files().write("Empty/readme.txt", "");
  EXPECT_EQ(run({"import", game.path(), game.files().path("Empty")}).code, 3);
}

TEST(Import, KeepsTheLinesOfASkippedListsError) {
  const Game game;
  game.files().write("Game/good.txt", "0x11111111\n0x22222222\n");
  game.files().write("Game/wide.txt", "0x33333333\n0x44444444\n0x5555555555\n");
  const Outcome outcome =
      run({"import", game.path(), game.files().path("Game"), "--scheme", "crc32"});
  EXPECT_THAT(outcome.out, HasSubstr("1 file imported, 1 skipped"));
  EXPECT_THAT(outcome.err, HasSubstr("\nThe list has 1 bad line"));
}

TEST(Import, OfAPatchReplacesEntriesAndTriesOldNamesAgain) {
  const Game game;
  const auto import_archive = [&](const Words& names) {
    run_ok({"import", game.path(), game.files().write("a.bin", sine_mora_file(names))});
  };
  import_archive({"old.dds", "ui/font.dds", "ui/logo.dds"});
  game.learn("old\nui/font\nui/next\nui/never\n");
  import_archive({"ui/next.xyz", "ui/font.dat"});
  EXPECT_THAT(game.names(), ElementsAre("old.dds", "ui/font.dat", "ui/font.dds", "ui/next.xyz"));
  EXPECT_EQ(game.sql("SELECT name FROM entries JOIN names USING (target) ORDER BY position"),
            "ui/next.xyz\nui/font.dat\n");
  EXPECT_EQ(game.sql("SELECT count(*) FROM entries; SELECT name FROM examples"), "2\nui/never\n");
}

TEST(Import, SettlesTheHashOfAMixFileByNamesWheneverTheyCome) {
  const std::string schemes =
      "SELECT group_concat(name) FROM schemes; SELECT count(*) FROM targets";
  for (const std::string scheme : {"mix-classic", "mix-crc"}) {
    const Game game;
    const std::string one = game.files().write("one.mix", mix_file(scheme, "cameo.pal"));
    const std::string two = game.files().write("two.mix", mix_file(scheme, "key.ini"));
    EXPECT_THAT(run({"import", game.path(), one, two}).err,
                HasSubstr("may use mix-classic or mix-crc"));
    const Outcome learned = game.learn("cameo.pal\nlater.shp\n");
    EXPECT_EQ(learned.err, "");
    EXPECT_THAT(learned.out, HasSubstr("1 matching a target: 1 new known name, 1 new example"));
    EXPECT_EQ(game.sql(schemes), scheme + "\n2\n");
    const std::string three = game.files().write("three.mix", mix_file(scheme, "later.shp"));
    EXPECT_EQ(run({"import", game.path(), one, three}).err, "");
    EXPECT_THAT(game.names(), ElementsAre("cameo.pal", "later.shp"));
    EXPECT_EQ(game.sql(schemes), scheme + "\n3\n");
  }
  const Game told;
  const std::string file = told.files().write("one.mix", mix_file("mix-crc", "cameo.pal"));
  run_ok({"import", told.path(), file});
  run_ok({"import", told.path(), file, "--scheme", "mix-crc"});
  EXPECT_EQ(run({"import", told.path(), file}).err, "");
  EXPECT_EQ(told.sql(schemes), "mix-crc\n1\n");
}

TEST(Learn, OverridesARecoveredNameButNotARejection) {
  const std::string name = "ba_prop_club_emis_rig_01";
  const Game game("joaat", {name, "adder", "banshee"});
  put_name(game, name, "cs6_08_props_combo0120_90_lod", "recovered");
  put_name(game, "adder", "adder", "rejected");
  put_name(game, "banshee", "banshee", "candidate");
  EXPECT_THAT(game.learn(name + "\nADDER\nBanshee\n").err, HasSubstr("'ADDER' was rejected"));
  EXPECT_EQ(game.sql("SELECT name, status FROM names ORDER BY name"),
            "Banshee|known\nadder|rejected\n" + name +
                "|known\ncs6_08_props_combo0120_90_lod|candidate\n");
}

TEST(Learn, TakesWordsApartFromNames) {
  const Game game("joaat", {"adder"});
  EXPECT_EQ(game.learn("# cars\r\nadder\r\nsports car\r\nadder\r\n", {"--words"}).out,
            "3 new words\n");
  EXPECT_EQ(game.sql("SELECT word FROM words"), "adder\ncar\nsports\n");
  EXPECT_THAT(game.names(), IsEmpty());
}

TEST(Learn, KeepsAFloodOfGuessesFromPassingAsKnowledge) {
  const Game game;
  const std::string scheme =
      game.files().write("narrow.toml", "name = 'narrow'\nalgorithm = 'joaat'\nbits = 20");
  std::string targets;
  std::string flood;
  for (int i = 0; i < 1000; ++i) targets += joaat_list({fmt::format("real/{}.dds", i)});
  for (int i = 0; i < 30000; ++i) flood += fmt::format("zq{}x\n", i * 7919);
  game.import_list(targets, {"--scheme", scheme});
  EXPECT_THAT(game.learn(flood, {"--guesses"}).out, HasSubstr(": 0 new recovered names"));
  EXPECT_THAT(game.names(), IsEmpty());
  EXPECT_EQ(game.sql("SELECT count(*) FROM examples"), "0\n");
  EXPECT_THAT(game.learn(flood).out,
              AllOf(HasSubstr(": 0 new known names"), HasSubstr("could be chance")));
  EXPECT_THAT(game.names(), IsEmpty());
}

TEST(Learn, RecoversAGuessThatIsNoAccident) {
  const Game game("riot-wad", {"ui/icon_1.png", "ui/icon_2.png"});
  game.learn("ui/icon_1.png\n");
  run_ok({"learn", game.path(), "-", "--guesses"}, "ui/icon_1.png\nUI/Icon_2.png\nui/icon_3.png\n");
  EXPECT_EQ(game.sql("SELECT name, status, strategy FROM names ORDER BY name"),
            "ui/icon_1.png|known|learn\nui/icon_2.png|recovered|outside\n");
}

TEST(Export, WritesEachCommunitysForm) {
  const Game cod;
  cod.import_list("0cc0a1bca6039d31\n0000000000000abc\n", {"--scheme", "riot-wad"});
  const std::string name = "plugins/rcp-be-lol-game-data/br/default/v1/champion-icons/104.png";
  cod.learn("P" + name.substr(1));
  EXPECT_EQ(cod.exported(), "P" + name.substr(1) + '\n');
  EXPECT_EQ(cod.exported({"--format", "cdtb"}), "0cc0a1bca6039d31 " + name + '\n');
  EXPECT_EQ(cod.exported({"--format", "cod"}), "cc0a1bca6039d31," + name + '\n');
  EXPECT_EQ(cod.exported({"--unknown", "--format", "cod"}), "abc\n");
  EXPECT_EQ(cod.exported({"--unknown", "--format", "cdtb"}), "0000000000000abc\n");
  EXPECT_EQ(cod.exported({"--unknown", "--format", "csv"}),
            "hash,scheme\n0x0000000000000abc,riot-wad\n");
  EXPECT_EQ(cod.exported({"--unknown", "--format", "jsonl"}),
            "{\"hash\":\"0000000000000abc\",\"scheme\":\"riot-wad\"}\n");
  const Game map("mpq", {"units\\orc.mdx", "war3map.j"});
  map.learn("war3map.j\nUnits/Orc.mdx\n");
  EXPECT_EQ(map.exported({"--format", "listfile"}), "Units\\Orc.mdx\r\nwar3map.j\r\n");
  EXPECT_EQ(run({"export", map.path(), "--format", "xml"}).code, 2);
}

TEST(Export, KeepsNamesTextInASpreadsheetAndReadsThemBack) {
  const Words names = {"'q", "007",        "1e5",  "=cmd|' /c calc'!a0",
                       "@a", "a \"b\", c", "mar1", "plain.png"};
  const Game game("joaat", names);
  std::string list;
  for (const std::string& name : names) list += name + '\n';
  game.learn(list);
  const std::string csv = game.exported({"--format", "csv"});
  for (const std::string cell : {"''q", "'007", "'1e5", "'=cmd|' /c calc'!a0", "'@a",
                                 R"("a ""b"", c")", "'mar1", "plain.png"}) {
    EXPECT_THAT(csv, HasSubstr(',' + cell + ",joaat,known,1,learn,"));
  }
  const Game copy;
  EXPECT_EQ(copy.import_list(csv).err, "");
  EXPECT_EQ(copy.names(), names);
}

TEST(Export, OfPairsImportsAsItWasUnderEveryScheme) {
  for (const std::string scheme : {"sine-mora", "bhd5-32", "mpq-het", "re-engine", "cod", "js5"}) {
    const Game game(scheme, {"a/b c.dds", "caf\xC3\xA9.mp3"});
    game.learn("a/b c.dds\ncaf\xC3\xA9.mp3\n");
    for (const std::string format : {"cdtb", "cod", "csv"}) {
      const Game copy;
      EXPECT_EQ(copy.import_list(game.exported({"--format", format}), {"--scheme", scheme}).err,
                "");
      EXPECT_EQ(copy.exported({"--format", "cdtb"}), game.exported({"--format", "cdtb"})) << format;
    }
  }
}

TEST(Export, GivesOneNameATargetByStatus) {
  const Game game("joaat", {"a", "b", "c", "d"});
  put_name(game, "a", "a_recovered", "recovered");
  put_name(game, "a", "a_known", "known");
  put_name(game, "b", "b_lead", "candidate");
  put_name(game, "b", "b_recovered", "recovered", 0.995);
  put_name(game, "c", "c_poor", "candidate", 0.1);
  put_name(game, "c", "c_unlikely_best", "candidate", 0.6);
  put_name(game, "c", "c_rejected", "rejected");
  EXPECT_EQ(game.exported(), "a_known\nb_recovered\n");
  EXPECT_EQ(game.exported({"--status", "recovered"}), "b_recovered\n");
  EXPECT_EQ(game.exported({"--status", "candidate"}), "c_unlikely_best\n");
  EXPECT_EQ(game.exported({"--status", "known,rejected"}), "a_known\nc_rejected\n");
  EXPECT_EQ(game.unnamed().size(), 2);
}

TEST(Export, NarrowsToOneScheme) {
  const Game game("joaat", {"adder"});
  game.import_list("50c63a23\n", {"--scheme", "wwise"});
  EXPECT_THAT(run({"export", game.path(), "--unknown"}).err, HasSubstr("several schemes"));
  game.learn("adder\nInit\n");
  EXPECT_EQ(game.exported(), "Init\nadder\n");
  EXPECT_EQ(game.exported({"--scheme", "joaat"}), "adder\n");
  EXPECT_EQ(game.exported({"--format", "wwnames"}), "Init\n");
  EXPECT_THAT(run({"export", game.path(), "--scheme", "cod"}).err,
              HasSubstr("only of joaat, wwise"));
  const Game copy;
  copy.import_list(game.exported({"--format", "csv"}));
  EXPECT_EQ(copy.sql("SELECT name, scheme FROM names ORDER BY name"), "Init|wwise\nadder|joaat\n");
}

TEST(Export, GivesWhatIsNewSinceARunOrADate) {
  const Game game("joaat", {"before", "first", "between", "second"});
  game.learn("before\n");
  game.sql(
      "UPDATE name_facts SET time = '2020-02-29T12:00:00Z';"
      "INSERT INTO runs (id, command) VALUES (3, 'recover')");
  put_name(game, "first", "first", "recovered", 1, "3");
  game.learn("between\n");
  game.sql("INSERT INTO runs (id, command) VALUES (5, 'recover')");
  put_name(game, "second", "second", "recovered", 1, "5");
  EXPECT_EQ(game.exported({"--since", "3"}), "between\nsecond\n");
  EXPECT_EQ(game.exported({"--since", "5"}), "");
  EXPECT_EQ(game.exported({"--since", "2020-02-29"}), game.exported());
  EXPECT_EQ(game.exported({"--since", "2020-02-29 12:01"}), "between\nfirst\nsecond\n");
  for (const std::string bad : {"6", "2021-02-29", "01/02/2024", "yesterday"}) {
    EXPECT_EQ(run({"export", game.path(), "--since", bad}).code, 2) << bad;
  }
}

TEST(Export, ReplacesAFileOnlyWhenItSucceeds) {
  const Game game("joaat", {"adder"});
  game.learn("adder\n");
  const std::string file = game.files().write("names.txt", "old\n");
  EXPECT_EQ(run({"export", game.path(), "-o", file, "--since", "9"}).code, 2);
  EXPECT_EQ(game.files().read("names.txt"), "old\n");
  EXPECT_EQ(game.exported({"-o", file}), "");
  EXPECT_EQ(game.files().read("names.txt"), "adder\n");
  EXPECT_EQ(run({"export", game.path(), "-o", "/dev/full"}).code, 4);
  EXPECT_EQ(run({"export", game.path(), "-o", game.path()}).code, 2);
}

}  // namespace
}  // namespace unhash::test
