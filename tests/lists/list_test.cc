// The forms in which lists come, and the traps in them.

#include "base/files.h"
#include "tests/lists/game.h"

namespace unhash::test {
namespace {

const Words joaat_scheme = {"--scheme", "joaat"};

std::string with_line_ends(const std::string& text, const std::string& end) {
  std::string result;
  for (const std::string& line : lines_of(text)) result += line + end;
  return result;
}

std::string in_utf16(const std::string& ascii, bool big_endian) {
  std::string bytes;
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

Words as_people_save(const std::string& text) {
  const std::string windows = with_line_ends(text, "\r\n");
  return {windows,
          with_line_ends(text, "\r"),
          with_line_ends(text, "\n\n \n"),
          with_line_ends(text, " \t\n"),
          with_line_ends(text, "\n\xEF\xBB\xBF"),
          text.substr(0, text.size() - 1),
          windows + '\x1A',
          "\xEF\xBB\xBF" + windows,
          "\xFF\xFE" + in_utf16(windows, false),
          "\xFE\xFF" + in_utf16(windows, true)};
}

TEST(Lists, ReadTheSameHoweverTheyWereSaved) {
  for (const std::string& list : as_people_save("b779a091\n8cb29a14\nc1e908d2\n")) {
    const Game game;
    EXPECT_EQ(game.import_list(list, joaat_scheme).err, "");
    EXPECT_THAT(game.unnamed(), ElementsAre("8cb29a14", "b779a091", "c1e908d2"));
  }
  for (const std::string& list : as_people_save("adder\nrapidgt\n")) {
    const Game game("joaat", {"adder", "rapidgt"});
    EXPECT_THAT(game.learn(list).out, HasSubstr("2 names read, 2 matching"));
    EXPECT_THAT(game.names(), ElementsAre("adder", "rapidgt"));
  }
}

TEST(Lists, KeepCharactersAndLineEndsThatStraddleABlock) {
  const std::string name = "a\xF0\x9F\x98\x80";
  std::string list = "\xFF\xFE";
  for (int i = 0; i < 40000; ++i) list += std::string("a\0\x3D\xD8\0\xDE\r\0\n\0", 10);
  const Game game("joaat", {name});
  EXPECT_THAT(game.learn(list).out, HasSubstr("40,000 names read, 40,000 matching"));
  EXPECT_THAT(game.learn(list + "\x3D\xD8").err, HasSubstr("line 40001: the UTF-16 text ends"));
}

TEST(Lists, TakeAHashInEveryNotation) {
  const Game narrow;
  narrow.import_list("-1934452204\n2360515092\n0x8CB29A14\nhash_8cb29a14\n", joaat_scheme);
  EXPECT_THAT(narrow.unnamed(), ElementsAre("8cb29a14"));
  const Game wide;
  wide.import_list("-2\n18446744073709551614\n0XFFFFFFFFFFFFFFFE\n", {"--scheme", "riot-wad"});
  EXPECT_THAT(wide.unnamed(), ElementsAre("fffffffffffffffe"));
  const Game cut;
  cut.import_list("8000000000000abc\n", {"--scheme", "cod"});
  EXPECT_THAT(cut.unnamed(), ElementsAre("0000000000000abc"));
}

TEST(Lists, HaveOneBaseForTheWholeFile) {
  const auto read = [](const std::string& list, const Words& options = joaat_scheme) {
    const Game game;
    const Outcome outcome = game.import_list(list, options);
    return outcome.code == 0 ? game.exported({"--unknown"}) : outcome.err;
  };
  EXPECT_EQ(read(with_line_ends(std::string(3000, '\n'), "1234567\n") + "abc"),
            "00000abc\n01234567\n");
  EXPECT_EQ(read("16\n2360515092\n"), "00000010\n8cb29a14\n");
  EXPECT_EQ(read("16\n-1\n"), "00000010\nffffffff\n");
  EXPECT_EQ(read("00000016\n12345678\n"), "00000016\n12345678\n");
  EXPECT_THAT(read("1\n1234567\n"), AllOf(HasSubstr("line 2"), HasSubstr("--base")));
  EXPECT_EQ(read("16\n", {"--scheme", "joaat", "--base", "decimal"}), "00000010\n");
  EXPECT_EQ(read("16\n", {"--scheme", "joaat", "--base", "hex"}), "00000016\n");
  EXPECT_THAT(read("b779a091\n2360515092\n"),
              HasSubstr("line 2: '2360515092' can only be decimal, but line 1"));
  EXPECT_THAT(read("0cc0a1bca6039d31\n"), HasSubstr("too wide for the 32 bits"));
  EXPECT_THAT(Game().import_list("b779a091\n", {"--scheme", "cod"}).err, HasSubstr("wrong one"));
}

TEST(Lists, AreRefusedWhereASpreadsheetRoundedAHash) {
  for (const std::string list :
       {"0x1234567890ab\n1.23457E+15\n", "0x1234567890ab\n1,23457E+15\n",
        "hash;name\n1,23457E+15;a\n", "hash,name\n12345678901234568.0,a\n",
        "0x1234567890ab,a\n1.23457E+15,b\n", "\n9188888888888880000\n12345678901234500000\n"}) {
    const Outcome outcome = Game().import_list(list, {"--scheme", "riot-wad"});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("list.txt: line 2"), HasSubstr("spreadsheet")));
  }
}

TEST(Lists, OfPairsAreUnderstoodInEveryForm) {
  const std::string odd = "my dir/a,b:c.png";
  for (const std::string form : {
           "b779a091 adder\n{0:08x} {1}\n",
           "b779a091,adder\n{0:x},{1}\n",
           "0xB779A091\tadder\n0x{0:X}\t{1}\n",
           "3078201489 : adder\n{0} : {1}\n",
           "-1216765807 = adder\n{0} = {1}\n",
           "b779a091:$HEX[6164646572]\n{0:08x}:{1}\n",
           "b779a091:00000000:adder\n{0:08x}:00000000:{1}\n",
           "\"b779a091\",\"adder\"\n\"{0:x}\",\"{1}\"\n",
           "adder,b779a091\n\"{1}\",{0:x}\n",
           "sep=,\nb779a091 , adder ,,\n{0:x} ,{1}\n",
           "hash,name\n\"3,078,201,489\",adder\n{0}.0,\"{1}\"\n",
           "hash,name\nb779a091,adder\n{0:x},\"{1}\"\n",
           "sep=;\nCars;;\n;;\nNo;File Name;Hash (hex)\n;adder;b779a091\n;;\n;{1};=\"{0:x}\"\n",
           "note,name,hash\n\"a \"\"b\"\"\nc\",adder,b779a091\n,\"{1}\",{0:x}\n",
           "Size\tPath\tID\n1\tadder\t3078201489\n2\t{1}\t{0}\n",
       }) {
    const std::string list = fmt::format(fmt::runtime(form), joaat(odd), odd);
    const Game imported;
    EXPECT_EQ(imported.import_list(list).err, "") << list;
    EXPECT_THAT(imported.names(), ElementsAre("adder", odd)) << list;
    EXPECT_THAT(imported.unnamed(), IsEmpty()) << list;
    const Game learned("joaat", {"adder", odd});
    EXPECT_EQ(learned.learn(list).err, "") << list;
    EXPECT_THAT(learned.names(), ElementsAre("adder", odd)) << list;
    EXPECT_EQ(learned.sql("SELECT name FROM examples"), "") << list;
  }
}

TEST(Lists, ReportSwappedRowsAndStillTryTheirNames) {
  const std::string list = "b779a091,adder\nc1e908d2,rapidgt\n8cb29a14,banshee\n";
  const Game game("joaat", {"adder", "banshee", "rapidgt"});
  const Game fresh;
  for (const Outcome& outcome : {game.learn(list), fresh.import_list(list, joaat_scheme)}) {
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("line 2: 'rapidgt' does not hash"), HasSubstr("line 3")));
  }
  const std::string right = "b779a091,adder\nc1e908d2,banshee\n8cb29a14,rapidgt\n";
  EXPECT_EQ(game.exported({"--format", "cod"}), right);
  EXPECT_EQ(fresh.exported({"--format", "cod"}), right);
}

TEST(Lists, OfWwiseHoldTargetsAmongTheirRemarks) {
  const std::string list =
      "#@classify-bank\n### BANK NAMES\nInit\n# made in 2024\n\n### MISSING\n# 723987762\n"
      "# 1355168291\n# 16\n393239870 : SFX\n3803692087: Master Audio Bus\n";
  const Game game;
  EXPECT_EQ(game.import_list(list).err, "");
  EXPECT_THAT(game.names(), ElementsAre("Init", "Master Audio Bus", "SFX"));
  EXPECT_EQ(game.exported({"--unknown", "--format", "wwnames"}), "# 16\n# 723987762\n");
  EXPECT_EQ(game.sql("SELECT name FROM examples"), "");
}

TEST(Lists, OfNamesLoseTheirHeadersButNoName) {
  const Words names = {"#odd.txt", "dir\\name.ext", "natives/x64/a.tex.10"};
  const Game game("dunia", names);
  game.learn(
      "; 10220/10237 (99%)\r\ndir\\name.ext\r\n# a remark\r\n#odd.txt\r\nnatives/x64/a.tex.10\r\n");
  EXPECT_EQ(game.names(), names);
  EXPECT_EQ(game.sql("SELECT name FROM examples"), "");
  const Game souls("bhd5-32", {"action/script/c0000.hks"});
  souls.learn("#Data1\n/action/script/c0000.hks\n");
  EXPECT_THAT(souls.names(), ElementsAre("/action/script/c0000.hks"));
}

TEST(Lists, OfNamesMayLookLikeHashes) {
  for (const Words& names : {Words{"12345678", "deadbeef"}, Words{"20240101 a.txt", "facade door"},
                             Words{"name", "path", "title"}, Words{"564442de/7760565d.dat"}}) {
    const Game game("joaat", names);
    std::string list;
    for (const std::string& name : names) list += name + '\n';
    EXPECT_EQ(game.learn(list).err, "");
    EXPECT_EQ(game.names(), names);
  }
  EXPECT_THAT(Game("joaat", {"adder"}).learn("b779a091\n").err, HasSubstr("unhash import"));
  EXPECT_THAT(Game().import_list("adder\nbanshee\n", joaat_scheme).err, HasSubstr("unhash learn"));
}

TEST(Lists, ThatWereJoinedKeepEachLinesForm) {
  for (const std::string list :
       {"adder\nbanshee\n8cb29a14,rapidgt\n", "b779a091 adder\nbanshee\n8cb29a14 rapidgt\n"}) {
    const Game game("joaat", {"adder", "banshee", "rapidgt"});
    EXPECT_EQ(game.learn(list).err, "");
    EXPECT_THAT(game.names(), ElementsAre("adder", "banshee", "rapidgt"));
  }
}

TEST(Lists, OfThreeHashesComeInEveryForm) {
  for (const std::string list :
       {"620CB43B B9C2E077 F10C041F", "620CB43B\tB9C2E077\trsb", "B9C2E077=620CB43B.rsb",
        "620CB43B/B9C2E077.rsb", "620cb43bb9c2e077f10c041f", "0x620CB43B, 0xB9C2E077, rsb",
        "Extension,Name hash,Path hash\nrsb,B9C2E077,620CB43B"}) {
    const Game game;
    EXPECT_EQ(game.import_list(list).err, "") << list;
    EXPECT_THAT(game.unnamed(), ElementsAre("620cb43b b9c2e077 f10c041f")) << list;
  }
  EXPECT_THAT(Game().import_list("620CB43B B9C2E077 rsb\n620CB43B B9C2E077\n").err,
              HasSubstr("line 2: '620CB43B B9C2E077' is not the three hashes"));
}

TEST(Names, KeepOddBlanksAndDotsOnlyIfTheyMatchThatWay) {
  const Words names = {"a .dds", "b..dds", "c.dds ", "d.dds", "e.dds", "f.dds", "g.dds"};
  const Game game("riot-wad", names);
  game.learn("a .dds\nb..dds\nc.dds \n  d.dds \ne .dds\nf..dds\n\"g.dds\" # new\n");
  EXPECT_EQ(game.names(), names);
}

TEST(Names, AreStoredOnceInTheirFirstSpelling) {
  const Game game("mpq", {"units\\orc.mdx"});
  game.learn("Units\\Orc.mdx\nUNITS/ORC.MDX\n");
  game.learn("units/orc.mdx\n");
  EXPECT_EQ(game.sql("SELECT name FROM names"), "Units\\Orc.mdx\n");
}

TEST(Names, AreBytesOfAnyLengthInAnyLocale) {
  const Words names = {std::string(1349, 'a') + ".png", "caf\xC3\xA9", "caf\xE9", "title"};
  const Game game;
  game.import_list(joaat_list(names), joaat_scheme);
  Process({"env", "LC_ALL=tr_TR.UTF-8", program_path(), "learn", game.path(), "-"},
          names[0] + "\ncaf\xC3\xA9\ncaf\xE9\nTITLE\n")
      .wait();
  EXPECT_THAT(game.names(), ElementsAre("TITLE", names[0], names[1], names[2]));
  EXPECT_THAT(game.exported({"--format", "jsonl"}),
              AllOf(HasSubstr("\"caf\xC3\xA9\""), HasSubstr("\"$HEX[636166e9]\"")));
}

TEST(Names, ThatCollideAreBothKeptAndTheFirstIsExported) {
  const Game game;
  game.import_list("FBF768EC\n", joaat_scheme);
  run_ok({"learn", game.path(), game.files().write("one", "cs6_08_props_combo0120_90_lod"),
          game.files().write("two", "ba_prop_club_emis_rig_01")});
  EXPECT_EQ(game.sql("SELECT name, substr(source, -3) FROM names ORDER BY name"),
            "ba_prop_club_emis_rig_01|two\ncs6_08_props_combo0120_90_lod|one\n");
  EXPECT_THAT(game.names(), ElementsAre("cs6_08_props_combo0120_90_lod"));
}

TEST(Names, ThatAllMissGetToldWhatWouldMatch) {
  const auto advice = [](const std::string& scheme, const std::string& list) {
    const Outcome outcome = Game(scheme, {"data/a.png", "data/b.png"}).learn(list);
    EXPECT_THAT(outcome.err, HasSubstr("NO NAME MATCHES"));
    return outcome.err;
  };
  EXPECT_THAT(advice("scs", "DATA/A.png\nDATA/B.png\n"), HasSubstr("case = \"lower\""));
  EXPECT_THAT(advice("wwise", "data\\a.png\ndata\\b.png\n"), HasSubstr("slash = \"forward\""));
  EXPECT_THAT(advice("cod", "/data/a.png\n/data/b.png\n"), HasSubstr("without the prefix '/'"));
  EXPECT_THAT(advice("cod", "C:\\Game\\data\\a.png\n"),
              HasSubstr("without the prefix 'C:\\Game\\'"));
  EXPECT_THAT(advice("cod", "other\n"), HasSubstr("No other case"));
  const Game rooted("cod", {"natives/stm/a", "natives/stm/b"});
  rooted.learn("natives/stm/a\n");
  EXPECT_THAT(rooted.learn("b.x\nstm/b\n").err, HasSubstr("with the prefix 'natives/' added"));
  const Game mistaken;
  mistaken.import_list(joaat_list({"adder", "banshee"}), {"--scheme", "wwise"});
  EXPECT_THAT(mistaken.learn("adder\nbanshee\n").err,
              HasSubstr("2 would match under scheme joaat"));
}

TEST(Limits, AreStatedWhenInputPassesThem) {
  const Game game("joaat", {"adder"});
  EXPECT_THAT(game.learn("adder\n" + std::string(4097, 'x')).err,
              HasSubstr("line 2: the name is longer than the limit of 4,096"));
  EXPECT_THAT(game.learn(std::string(1 << 20, 'x')).err,
              HasSubstr("line 1: the line is longer than the limit"));
  EXPECT_THAT(run({"learn", game.path(), "/dev/zero"}).err, HasSubstr("not a text file"));
  EXPECT_THAT(game.learn(in_utf16("adder\n", false)).err, HasSubstr("needs its byte order mark"));
  const std::string huge = game.files().write("huge.txt", "adder\n");
  std::filesystem::resize_file(huge, std::uint64_t{5} << 30);
  EXPECT_THAT(run({"learn", game.path(), huge}).err, HasSubstr("larger than the limit"));
  EXPECT_THAT(game.names(), IsEmpty());
}

TEST(RealGames, ExportJustTheKnownNamesThatTheyWereGiven) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, known] : {std::pair{"sine-mora", 13},
                                    {"sekiro", 828},
                                    {"astral-chain", 6929},
                                    {"cod-animations", 24638},
                                    {"lol-client", 23448}}) {
    const std::filesystem::path folder = shared_path("games") / name;
    const Game game;
    run_ok({"import", game.path(), folder / "targets.txt", "--scheme",
            lines_of(read_file(folder / "scheme", 100)).at(0)});
    EXPECT_EQ(run({"learn", game.path(), folder / "known.txt"}).err, "");
    EXPECT_EQ(game.names().size(), known) << name;
  }
}

}  // namespace
}  // namespace unhash::test
