// Schemes as data: the built-in ones, users' own, placement, and `identify`.

#include "hash/scheme.h"

#include <random>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "hash/deduction.h"
#include "hash/description.h"
#include "hash/notation.h"
#include "tests/lists/game.h"

namespace unhash::test {
namespace {

std::string hashed(const std::string& scheme_name, const std::string& name) {
  const Scheme scheme = load_scheme(scheme_name);
  return scheme.format(scheme.key(name));
}

Scheme described(const std::string& settings) {
  return parse_scheme("name = 'mine'\n" + settings, "my.toml");
}

// A key as the vectors write it. Some of them give a part of a key, or more than a game keeps.
std::string as_vector(const std::string& kind, const std::string& name) {
  if (kind == "bsa-folder") return hashed("bsa", name + "/a").substr(0, 16);
  if (kind == "bsa-file") return hashed("bsa", name).substr(16);
  if (kind == "disrupt-full") {
    const Scheme full = described("algorithm = 'fnv1'\nbits = 64");
    const std::uint64_t hash = full.key(name).hash;
    EXPECT_EQ(load_scheme("disrupt-32").key(name).hash, hash & 0xFFFFFFFF);
    EXPECT_EQ(load_scheme("disrupt-64").key(name).hash, (hash << 3 >> 3) + 0xA000000000000000);
    return full.format({hash});
  }
  std::string key = lines_of(run_ok({"hash", "--scheme", kind, "--", name})).at(0);
  std::erase(key, ' ');
  return kind == "glacier" ? "00" + key : key;
}

TEST(Schemes, PassEveryPublishedVector) {
  SKIP_WITHOUT_SHARED_DATA();
  std::set<std::string> untested;
  for (const Scheme& scheme : built_in_schemes()) untested.insert(scheme.name);
  for (const char* file :
       {"archives/vectors.tsv", "archives-2/vectors.tsv", "archives-3/vectors.tsv"}) {
    const Words rows = lines_of(read_file(shared_path(file), 1 << 20));
    for (const std::string& row : std::span(rows).subspan(1)) {
      const auto cells = split(row, '\t');
      std::string expected(cells[2]);
      std::erase(expected, ' ');
      if (cells[0] == "adler32" || cells[0] == "sha256")
        continue;  // No game of the list uses them.
      if (cells[0] == "sha1") expected.resize(32);
      EXPECT_EQ(as_vector(std::string(cells[0]), std::string(cells[1])), expected) << row;
      untested.erase(std::string(cells[0]));
    }
  }
  // No pair is published for cod-omnvar. The others are checked by as_vector, or by their own
  // vectors.
  EXPECT_THAT(untested, ElementsAre("bsa", "cod-omnvar", "disrupt-32", "disrupt-64", "fnv1a-32",
                                    "just-cause-2", "psarc-upper"));
}

TEST(Schemes, Js5AddsSignedBytesAndKnowsTheNamesOfToolsThatDoNot) {
  const std::string name = "a\xC3\xA9";
  EXPECT_EQ(load_scheme("js5").key(name).hash, 'a' * 31 + 0xE9 - 256);
  for (const int hash : {'a' * 31 + 0xE9 - 256, 'a' * 31 + 0xE9}) {
    const Game game;
    ASSERT_EQ(game.import_list(fmt::format("{:#x}", hash), {"--scheme", "js5"}).code, 0);
    game.learn(name);
    EXPECT_THAT(game.names(), ElementsAre(name));
  }
}

TEST(Schemes, Js5AsItWasStoredWithUnsignedBytesTakesMoreTargets) {
  const Game game;
  const std::string stored = game.files().write(
      "js5.toml",
      "name = 'js5'\nsummary = 'RuneScape JS5 caches'\nalgorithm = 'polynomial'\nbits = 32\n"
      "multiplier = 31\ncase = 'lower'\nencoding = 'windows-1252'");
  const auto target = [](int first, int second) {
    return fmt::format("{:#x}", first * 31 + second);
  };
  ASSERT_EQ(game.import_list(target('a', 0xE9), {"--scheme", stored}).code, 0);
  ASSERT_EQ(game.import_list(target('b', 0xE9 - 256), {"--scheme", "js5"}).code, 0);
  game.learn("a\xC3\xA9\nb\xC3\xA9\n");
  EXPECT_THAT(game.names(), ElementsAre("a\xC3\xA9", "b\xC3\xA9"));
}

TEST(Schemes, NameTheirTargetsFromAList) {
  const Words names = {"art/a_1.dds", "art/b/long_name_of_a_unit.unit", "top.lua"};
  for (const Scheme& scheme : built_in_schemes()) {
    const Game game(scheme.name, names);
    game.learn(fmt::format("{}\n{}\n{}\n", names[0], names[1], names[2]));
    EXPECT_EQ(game.names(), names) << scheme.name;
  }
}

TEST(Schemes, AreListedAndDescribed) {
  EXPECT_EQ(lines_of(run_ok({"schemes"})).size(), 1 + built_in_schemes().size());
  EXPECT_THAT(run_ok({"schemes", "bhd5-64"}), HasSubstr("multiplier = 133"));
  EXPECT_EQ(run_ok({"hash", "--scheme", "crc32", "123456789", "-"}, "a\r\n"),
            "cbf43926\ne8b7be43\n");
  EXPECT_EQ(run({"hash", "--scheme", "nonesuch", "a"}).code, 2);
  for (const Scheme& scheme : built_in_schemes()) {
    if (!scheme.layout.is_one_hash()) continue;
    EXPECT_TRUE(parse_scheme(describe(scheme), "").hashes_like(scheme)) << scheme.name;
  }
}

TEST(Schemes, FoldOnlyWhatTheGameFolds) {
  EXPECT_EQ(hashed("bhd5-32", "data1:\\CHR\\a.dcx"), hashed("bhd5-32", "chr/a.dcx"));
  EXPECT_EQ(hashed("mpq", "Units/a.mdx"), hashed("mpq", "UNITS\\A.MDX"));
  EXPECT_NE(hashed("wwise", "a/b"), hashed("wwise", "a\\b"));
  EXPECT_NE(hashed("stingray", "Unit"), hashed("stingray", "unit"));
  EXPECT_NE(hashed("joaat", "\xC3\x89"), hashed("joaat", "\xC3\xA9"));
  EXPECT_EQ(load_scheme("bhd5-32").spelling.display("chr/a"), "/chr/a");
  EXPECT_EQ(load_scheme("mpq").spelling.display("units/a"), "units\\a");
}

TEST(Schemes, EncodeTextAsTheGameDoes) {
  const Spelling wide = {.encoding = Encoding::utf16le};
  EXPECT_EQ(wide.encode("a\xE2\x82\xAC\xF0\x9F\x98\x80"),
            std::string("a\0\xAC\x20\x3D\xD8\0\xDE", 8));
  EXPECT_EQ(wide.encode("\x80"), "\xAC\x20");
  const Spelling legacy = {.encoding = Encoding::windows1252};
  EXPECT_EQ(legacy.encode("\xC3\xA9\xE2\x82\xAC\xE3\x81\x82\xE9"), "\xE9\x80?\xE9");
}

TEST(Schemes, TakeOtherConstantsAndWidths) {
  // The standard check values of CRC-32C, CRC-64/XZ, CRC-16/MODBUS and FNV-1a, and djb2 by hand.
  const auto check = [](const std::string& settings, const std::string& text = "123456789") {
    return described(settings).key(text).hash;
  };
  EXPECT_EQ(check("algorithm = 'crc'\nbits = 32\npolynomial = 0x82F63B78"), 0xE3069283);
  EXPECT_EQ(check("algorithm = 'crc'\nbits = 64"), 0x995DC9BBDF1939FA);
  EXPECT_EQ(check("algorithm = 'crc'\nbits = 16\npolynomial = 0xA001\nfinal_xor = 0"), 0x4B37);
  EXPECT_EQ(check("algorithm = 'fnv1a'\nbits = 32", "foobar"), 0xBF9CF968);
  EXPECT_EQ(check("algorithm = 'fnv1a'\nbits = 60", "foobar"), 0x05944171F73967E8);
  EXPECT_EQ(check("algorithm = 'polynomial'\nbits = 32\nmultiplier = 33\nseed = 5381", "ab"),
            (5381 * 33 + 'a') * 33 + 'b');
}

TEST(Schemes, RefuseABadDescriptionByLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"algorithm = 'md4'", "line 2: `algorithm` must be one of"},
      {"algorithm = 'polynomial'\nbits = 32", "`multiplier` is missing"},
      {"algorithm = 'joaat'\nbits = 64", "line 3: `bits` must be from 8 to 32"},
      {"algorithm = 'joaat'\nsead = 1", "line 3: `sead` is not a setting"},
      {"algorithm = 'fnv1'\nbits = 32\nseed = 0x100000000", "line 4: `seed` must be a number"},
      {"algorithm = 'xxh64'\nseed = 0xCBF29CE484222325", "in quotes"},
      {"algorithm = 'joaat'\nlayout = 'path-name-extension'", "line 3: `layout` needs"},
      {"algorithm = 'joaat'\nsalt = 'a'", "line 3: `salt` is not a setting"},
      {"algorithm = 'fnv1a'\nbits = 32\nsalt = 'a'\nsuffix = 'b'", "line 4: `salt` cannot go"},
      {"algorithm = 'crc-left'\nbits = 16", "`polynomial` must fit in `bits`"},
      {"algorithm = 'joaat'\nversion = 2", "newer unhash"},
      {"algorithm = ", "my.toml: line 2"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { described(bad.first); },
                testing::ThrowsMessage<InputError>(HasSubstr(bad.second)));
  }
}

TEST(Schemes, OfTheUserAreKeptInTheDatabase) {
  const Game game;
  const std::string settings =
      "name = 'mine'\r\nalgorithm = 'polynomial'\r\nbits = 32\r\nmultiplier = ";
  const std::string file = game.files().write("my.toml", "\xEF\xBB\xBF" + settings + "1000");
  ASSERT_EQ(game.import_list("97098", {"--scheme", file, "--base", "decimal"}).code, 0);
  game.files().write("my.toml", settings + "1001");
  EXPECT_THAT(game.import_list("0x1", {"--scheme", file}).err, HasSubstr("hashes differently"));
  std::filesystem::remove(file);
  game.learn("ab\n");
  EXPECT_THAT(game.names(), ElementsAre("ab"));
  EXPECT_EQ(game.import_list("0x1", {"--scheme", "mine"}).code, 0);
  EXPECT_THAT(game.unnamed(), ElementsAre("00000001"));
}

TEST(Notation, ReadsBackWhatAnySchemeWrites) {
  std::mt19937_64 random(1);
  for (const Scheme& scheme : built_in_schemes()) {
    for (int i = 0; i < 50; ++i) {
      const Key key = scheme.key(fmt::format("a/{}.b{}", random(), i));
      EXPECT_EQ(parse_key(scheme, scheme.format(key), Radix::hex), key);
      if (!scheme.layout.is_one_hash()) continue;
      const std::int64_t with_sign = scheme.function.bits <= 32
                                         ? static_cast<std::int32_t>(key.hash)
                                         : static_cast<std::int64_t>(key.hash);
      EXPECT_EQ(parse_key(scheme, std::to_string(with_sign), Radix::decimal), key);
      EXPECT_EQ(parse_key(scheme, std::to_string(key.hash), Radix::decimal), key);
    }
  }
  EXPECT_EQ(parse_hash("-2147483649", Radix::decimal, 32), std::nullopt);
  EXPECT_EQ(possible_keys(load_scheme("joaat"), "1234").size(), 2);
}

TEST(Deducer, FindsDirectoryLengthAndExtensionFromHashesAlone) {
  const Scheme seeded = described(
      "algorithm = 'polynomial'\nbits = 32\nmultiplier = 131\nseed = 7\n"
      "addend = 3\nlayout = 'path-name-extension'");
  for (const Scheme& scheme : {load_scheme("sine-mora"), seeded}) {
    const Deducer deducer(scheme, Words{"render/stateblocks/default.stateblock"});
    const auto placed = [&](const std::string& name) {
      const Deduction deduction = deducer.deduce(scheme.key(name)).value_or(Deduction{});
      std::string text = deduction.extension.value_or("?");
      for (const Placement& place : deduction.placements) {
        text += fmt::format(" {}{}", place.directory, place.stem_length);
      }
      return text;
    };
    EXPECT_EQ(placed("render/stateblocks/depth_as_16.rsb"), "rsb render/stateblocks/11");
    EXPECT_EQ(placed("render/x.stateblock"), "stateblock render/1");
    EXPECT_EQ(placed("top.q3_z"), "q3_z 0");
    EXPECT_EQ(placed("render/makefile"), " render/8");
    EXPECT_EQ(placed("elsewhere/a.dds"), "dds");
    EXPECT_FALSE(deducer.deduce(scheme.key("render/a.neverseen")));
    const Deduction lost =
        deducer.deduce(scheme.key("new/" + std::string(200, 'a') + ".dds")).value_or(Deduction{});
    EXPECT_EQ(deducer.directory_hash(lost, 200), scheme.hash("new/"));
    EXPECT_EQ(lost.stem_hash, scheme.hash(std::string(200, 'a')));
  }
}

TEST(KeyLayout, ExpressesTuplesAndLengths) {
  const std::string crc = "algorithm = 'crc'\nbits = 32\n";
  const auto written = [](const Scheme& scheme, const std::string& name) {
    const std::string text = scheme.format(scheme.key(name));
    EXPECT_EQ(parse_key(scheme, text, Radix::hex), scheme.key(name)) << text;
    return text;
  };
  // The check value of CRC-32, and that of the same register without the final xor.
  EXPECT_EQ(written(described(crc + "part = [{holds = 'length', bits = 8}, {}]"), "123456789"),
            "09cbf43926");
  EXPECT_EQ(
      written(described(crc + "final_xor = 0\npart = [{covers = 'folder'}, {covers = 'file'}]"),
              "123456789/123456789"),
      "340bc6d9340bc6d9");
  EXPECT_EQ(written(described(crc + "part = [{covers = 'folder'}, {covers = 'stem'}, {covers = "
                                    "'extension', holds = 'letters'}]"),
                    "123456789.dds"),
            "00000000 cbf43926 00736464");
  const Scheme plain = load_scheme("stingray");
  EXPECT_EQ(
      written(
          described("algorithm = 'murmur64a'\npart = [{covers = 'path'}, {covers = 'extension'}]"),
          "a/b.unit"),
      plain.format(plain.key("a/b")) + plain.format(plain.key("unit")));
  EXPECT_THROW(described(crc + "part = [{covers = 'folder'}, {covers = 'stem'}]"), InputError);
}

const Words identifying_names = {"Maps/Forest.bin", "ui\\Title.PNG",        "sounds/Wind_03.ogg",
                                 "a.txt",           "Chars/Hero/body.mesh", "Data\\x"};

std::string pairs_under(const Scheme& scheme) {
  std::string pairs;
  for (const std::string& name : identifying_names) {
    pairs += scheme.format(scheme.key(name)) + ' ' + name + '\n';
  }
  return pairs;
}

TEST(Identify, NamesEveryBuiltInScheme) {
  for (const Scheme& scheme : built_in_schemes()) {
    const std::string answer = run_ok({"identify", "-"}, pairs_under(scheme));
    EXPECT_THAT(answer, AllOf(HasSubstr("explains 6 of 6"), HasSubstr(' ' + scheme.name)));
    EXPECT_EQ(pairs_under(parse_scheme(answer, "")), pairs_under(scheme)) << answer;
  }
}

TEST(Identify, SolvesForSpellingWidthMultiplierAndSeed) {
  for (const std::string settings : {
           "'joaat'\ncase = 'upper'\nslash = 'backward'\nprefix = '/'",
           "'fnv1a'\nbits = 32\nencoding = 'utf-16le'",
           "'fnv1a'\nbits = 60\ncase = 'lower'\nslash = 'forward'",
           "'polynomial'\nbits = 32\nmultiplier = 131\ncase = 'lower'",
           "'polynomial'\nbits = 32\nmultiplier = 0x9E3779B1\nadd_first = true",
           "'polynomial'\nbits = 32\nmultiplier = 33\nseed = 5381\ncase = 'upper'",
           "'polynomial'\nbits = 64\nmultiplier = 1000003\nseed = 12345",
           "'fnv1a'\nbits = 32\nsuffix = \"\\u0000\"",
           "'xxh64'\nbits = 32\ntop_bits = true",
           "'md5'\nbits = 32\ntop_bits = true",
           "'city-1.0.3'\ncase = 'lower'",
           "'crc-left'\nbits = 32\nfinal_xor = 0",
           "'murmur2'",
           "'murmur2'\nseed = 0x7A3B91C5",
           "'murmur3'\nseed = 0x7A3B91C5\ncase = 'lower'",
           "'murmur64a'\nseed = 0x7A3B91C5D2E4F607",
           "'xxh64'\nseed = 0x7A3B91C5D2E4F607",
           "'xxh32'\nseed = 0x7A3B91C5",
           "'joaat'\nseed = 0x7A3B91C5",
           "'xxh3'\nseed = 1337",
           "'xxh64'\nprefix = 'assets/'\nslash = 'forward'",
           "'xxh64'\nseed = 0x7A3B91C5D2E4F607\nprefix = 'assets/'\nslash = 'forward'",
           "'fnv1a'\nbits = 32\nseed = 0x7A3B91C5\nsuffix = \"\\u0000\"",
           "'fnv1a'\nbits = 64\nprefix = 'zq7/'\nslash = 'forward'",
           "'fnv1a'\nbits = 64\nsuffix = '.q2x'",
           "'xxh64'\nforced_bits = '0x8000000000000001'",
           "'fnv1a'\nbits = 32\npart = [{ holds = 'length', bits = 8 }, {}]",
           "'murmur3'\nhashed = 'file'\nslash = 'forward'",
           "'xxh64'\nhashed = 'path'",
           "'joaat'\nreversed_bytes = true",
           "'rotate-xor'\nrotation = 7",
           "'sha1'\nbits = 128\ncase = 'upper'",
           "'polynomial'\nbits = 32\nmultiplier = 131\nseed = 7\naddend = 3",
           "'crc'\nbits = 32\npolynomial = 0x992C1A4C\nseed = 0\nfinal_xor = 0",
           "'crc-left'\nbits = 64\npolynomial = '0xAD93D23594C935A9'",
           "'fnv1'\nbits = 64\nmultiplier = 0x10000000233\nslash = 'forward'",
       }) {
    const Scheme secret = described("algorithm = " + settings);
    const std::string answer = run_ok({"identify", "-"}, pairs_under(secret));
    EXPECT_TRUE(parse_scheme(answer, "").hashes_like(secret)) << settings << '\n' << answer;
  }
}

// Another seed and final xor can give the same hashes, so it is checked on a further name.
TEST(Identify, SolvesForAnyCrc) {
  std::mt19937_64 random(3);
  for (const int bits : {24, 32, 32, 64}) {
    for (const bool left : {false, true}) {
      const auto number = [&] { return random() >> (64 - bits); };
      const std::uint64_t polynomial = number() | (left ? 1 : std::uint64_t{1} << (bits - 1));
      const Scheme secret = described(fmt::format(
          "algorithm = '{}'\nbits = {}\npolynomial = '{}'\nseed = '{}'\nfinal_xor = '{}'",
          left ? "crc-left" : "crc", bits, polynomial, number(), number()));
      const std::string answer = run({"identify", "-"}, pairs_under(secret)).out;
      ASSERT_NE(answer, "") << secret.toml;
      EXPECT_EQ(parse_scheme(answer, "").key("One/More.x"), secret.key("One/More.x"))
          << secret.toml << answer;
    }
  }
}

TEST(Identify, ExplainsLengthsTopBitsAndFinalZeros) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto answer = [](const std::string& file) {
    return run_ok({"identify", shared_path("cases/missing-schemes/" + file).string()});
  };
  EXPECT_THAT(answer("smash.csv"), AllOf(HasSubstr("explains 6 of 6"), HasSubstr("hash40")));
  EXPECT_THAT(answer("thin.txt"), HasSubstr("stingray-thin explains 6 of 6"));
  EXPECT_THAT(answer("nul.csv"), HasSubstr("explains 6 of 6"));
}

TEST(Identify, TakesNoSchemeThatGivesEveryNameOneHash) {
  const Scheme secret = described("algorithm = 'polynomial'\nbits = 32\nmultiplier = 127");
  std::string zeros;
  std::string log;
  for (int i = 0; i < 24; ++i) {
    const std::string name = fmt::format("Sound {}", i * i);
    zeros += fmt::format("00000000 {}\n", name);
    log += fmt::format("{}:00000000:{}\n", secret.format(secret.key(name)), name);
  }
  EXPECT_EQ(run({"identify", "-"}, zeros).code, 1);
  const Outcome outcome = run({"identify", "-"}, log);
  EXPECT_THAT(outcome.out + outcome.err,
              testing::AnyOf(HasSubstr("multiplier = 127\n"), HasSubstr("--hash-column")));
  const Game game;
  const std::string constant =
      game.files().write("my.toml", "name = 'a'\nalgorithm = 'fnv1a'\nbits = 32\nmultiplier = 0");
  EXPECT_THAT(game.import_list("0x0", {"--scheme", constant}).err, HasSubstr("the same hash"));
}

TEST(Identify, SurvivesAWrongPairAndInventsNothing) {
  const Scheme secret = described("algorithm = 'polynomial'\nbits = 32\nmultiplier = 101");
  const Outcome outcome = run({"identify", "-"}, "1234abcd wrong.txt\n" + pairs_under(secret));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("6 of 7"), HasSubstr("multiplier = 101\n")));
  EXPECT_THAT(outcome.err, HasSubstr("line 1: 'wrong.txt'"));
  std::mt19937 random(2);
  for (std::size_t count = 1; count <= 6; ++count) {
    std::string noise;
    for (std::size_t i = 0; i < count; ++i)
      noise += fmt::format("{:08x} {}\n", random(), identifying_names[i]);
    EXPECT_EQ(run({"identify", "-"}, noise).code, 1) << noise;
  }
}

}  // namespace
}  // namespace unhash::test
