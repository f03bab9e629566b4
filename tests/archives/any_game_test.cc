// Formats that unhash was not built for: layouts, another tool's files, and finding a table.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <lzo/lzo1x.h>

#include <cmath>
#include <csignal>
#include <ranges>
#include <set>
#include <thread>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "ingest/archives/layouts/table_layout.h"
#include "ingest/archives/mpq/member.h"
#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

using testing::HasSubstr;

class AnyGame : public testing::Test {
 protected:
  static std::string key_of(const std::string& name) {
    return fmt::format("{:08X}", hash_of("crc32", name));
  }
  // A harvest passes over only files that are some seconds old.
  static void make_old(const std::filesystem::path& file) {
    last_write_time(file, last_write_time(file) - std::chrono::hours(1));
  }
  std::vector<std::string> exported() const { return lines_of(run_ok({"export", db})); }

  Sandbox files;
  std::string db = files.path("game.db");
};

TEST(Codecs, LzoAgreesWithItsLibrary) {
  std::string bytes;
  for (unsigned i = 0; i < 400; ++i)
    bytes += random_bytes(1 + i * 7 % 300, i % 90) + std::string(i % 40, 'a');
  for (const auto compress : {lzo1x_1_compress, lzo1x_999_compress}) {
    std::string packed(2 * bytes.size(), '\0');
    std::vector<char> work(LZO1X_999_MEM_COMPRESS);
    lzo_uint size = 0;
    compress(reinterpret_cast<lzo_bytep>(bytes.data()), bytes.size(),
             reinterpret_cast<lzo_bytep>(packed.data()), &size, work.data());
    EXPECT_EQ(unpack(Codec::lzo, ByteRange("lzo", packed.substr(0, size)), bytes.size()), bytes);
  }
}

TEST(Codecs, HuffmanAndAdpcmAgreeWithStormLib) {
  Bytes sound;
  for (int i = 0; i < 2048; ++i)
    sound.u16(static_cast<int>((i % 500 < 250 ? 9000 : 90) * std::sin(i * i / 9000.0)));
  for (const unsigned methods : {0x01, 0x40, 0x41, 0x81}) {
    for (const int level : {1, 3, -1}) {
      const auto [packed, bytes] = storm_round_trip(sound.all, methods, level);
      EXPECT_TRUE(unpack_mpq(ByteRange("sound", packed), bytes.size()) == bytes)
          << methods << ' ' << level;
    }
  }
}

TEST_F(AnyGame, RealSamplesGiveTheirKeysAndMembers) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<std::string> rows =
      lines_of(read_file(shared_path("archives-3/MANIFEST.tsv"), 1 << 20));
  for (const std::string& row : std::span(rows).subspan(1)) {
    const auto cells = split(row, '\t');
    if (cells[1].empty() || cells[0].ends_with(".json")) continue;
    SCOPED_TRACE(cells[0]);
    const std::string path = shared_path("archives-3/" + std::string(cells[0])).string();
    const Archive archive = open_archive(path, {.walking = true}).value_or(Archive());
    const Scheme scheme = load_scheme(cells[1]);
    std::set<std::string> keys;
    for (const ArchiveEntry& entry : archive.entries) {
      std::string key = scheme.format(entry.key);
      std::erase(key, ' ');
      keys.insert(key);
      // Method 3 of SCS is GDeflate.
      if (entry.has_contents() && (scheme.name != "scs" || entry.storage != 3))
        archive.read(entry, "", [](std::string_view) {});
    }
    std::set<std::string> expected;
    for (const std::string& line : lines_of(read_file(path + ".names.tsv", 1 << 20)))
      expected.emplace(split(line, '\t')[0]);
    expected.erase("hash");
    EXPECT_EQ(keys, expected);
    EXPECT_NE(archive.format, "");
  }
  run_ok({"import", db, shared_path("archives-3/hed/dummy_encrypted.hed").string()});
  run_ok({"learn", db, "-"}, "dummy.txt\n");
  run_ok({"extract", db, shared_path("archives-3/hed/dummy_encrypted.hed").string(),
          files.path("out")});
  EXPECT_EQ(files.read("out/dummy.txt"), "COUCOU");
}

TEST_F(AnyGame, ALayoutIsKeptAndServesImportHarvestAndExtract) {
  const std::string story = "see text/b.txt " + std::string(200, '.');
  const std::string packed = deflated(story, 15);
  Bytes index = Bytes{std::endian::big}.text("IDX1").u32(2);
  index.u16(1).u32(hash_of("joaat", "a.txt")).u32(1U << 31 | packed.size()).u16(story.size());
  index.u16(0).u32(hash_of("joaat", "text/b.txt")).u32(2).u16(2);
  const std::string path = files.write("game.idx", index.all);
  files.write("game.dat", Bytes().text("hi").align(16).text(packed).all);
  const std::string layout = files.write("my.toml", R"toml(name = "mine"
magic = "IDX1"
order = "big"
table = 8
rows = "u32(4)"
row = "block:2 key:4 word:4 size:2"
offset = "block * 16"
stored = "word & 0x7FFFFFFF"
codec = "word >> 31"
codecs = ["plain", "zlib"]
data = "{stem}.dat"
[scheme]
name = "own"
algorithm = "joaat"
)toml");
  EXPECT_THAT(run({"import", db, path}).err, HasSubstr("`unhash identify`"));
  // A file that was read as plain bytes is read again once a layout fits it.
  make_old(path);
  make_old(files.path("game.dat"));
  run_ok({"import", db, "-", "--scheme", "crc32"}, "1234abcd\n");
  run_ok({"harvest", db, path});
  EXPECT_THAT(
      run({"import", db, files.write("other.idx", '\0' + index.all), "--layout", layout}).err,
      HasSubstr("does not meet the key 'magic' of layout 'mine'"));
  EXPECT_THAT(run_ok({"import", db, path, "--layout", layout}), HasSubstr("(mine, own): 2 rows"));
  run_ok({"undo", db});
  EXPECT_THAT(run({"import", db, path}).err, HasSubstr("`unhash identify`"));
  run_ok({"redo", db});
  std::filesystem::remove(layout);
  run_ok({"harvest", db, path});
  run_ok({"learn", db, "-"}, "a.txt\n");
  const std::string merged = files.path("merged.db");
  run_ok({"import", merged, "-", "--scheme", "crc32"}, "1234abcd\n");
  run_ok({"merge", merged, db});
  run_ok({"extract", merged, path, files.path("out")});
  EXPECT_EQ(files.read("out/a.txt"), story);
  EXPECT_EQ(files.read("out/text/b.txt"), "hi");

  std::filesystem::create_directory(files.path("linked"));
  std::filesystem::create_symlink(files.path("game.dat"), files.path("linked/game.dat"));
  EXPECT_THAT(
      run({"extract", db, files.write("linked/game.idx", index.all), files.path("leak")}).err,
      HasSubstr("a link that leads out"));
  EXPECT_FALSE(std::filesystem::exists(files.path("leak/a.txt")));
}

TEST(Layouts, AreRefusedByLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"row = 'key:9'", "line 4: `row` has 'key:9'"},
      {"row = 'hash:4'", "no field named key"},
      {"row = 'key:4'\nrows = 'u32(4) +'",
       "line 5: `rows` needs a number or a known name at its end"},
      {"row = 'key:4'\nskip = 'u32(key)'",
       "line 5: `skip` needs a number or a known name at 'u32(key)'"},
      {"row = 'key:4'\ntable = '" + std::string(999, '(') + "'", "line 5: `table` is longer than"},
      {"row = 'key:4'\ndata = '../secret'", "line 5: `data` must be the name of a file beside"},
      {"row = 'key:4'\ndata = '{name}.dat'", "line 5: `data` may have no other holes"},
      {"row = 'key:4'\ncodecs = ['rar']", "line 5: `codecs` must be of these"},
      {"row = 'key:4'\nrow_size = 4", "line 5: `row_size` is not a setting"},
      {"row = 'key:4'\n[scheme]\nname = 'a'\nalgorithm = 'md4'", "line 7: `algorithm` must be"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(
        [&] { parse_layout("name = 'a'\nscheme = 'joaat'\nfiles = '*'\n" + bad.first, "my.toml"); },
        testing::ThrowsMessage<InputError>(HasSubstr(bad.second)));
  }
  const auto endless =
      parse_layout("name = 'a'\nscheme = 'joaat'\nfiles = '*'\nrow = 'key:4'\nrows = '0 - 1'", "");
  EXPECT_THROW(read_by_layout(endless, ByteRange("a", "12345678")), InputError);
}

TEST_F(AnyGame, HashNamedFilesAreImportedAndRenamedWithoutLoss) {
  for (const std::string name :
       {"ui/a.png", "ui/taken.png", "../out.png", "via/link.png", "unknown.png"})
    files.write("dump/x/" + key_of(name) + ".bin", "\x89PNG" + name);
  files.write("dump/ui/taken.png", "mine");
  files.write("dump/face.txt", "no hash");
  std::filesystem::create_directory(files.path("elsewhere"));
  std::filesystem::create_directory_symlink(files.path("elsewhere"), files.path("dump/via"));
  EXPECT_THAT(run_ok({"import", db, files.path("dump"), "--scheme", "crc32"}),
              HasSubstr("5 new targets"));
  EXPECT_THAT(run_ok({"query", db, key_of("unknown.png")}), HasSubstr("png"));
  run_ok({"learn", db, "-"}, "ui/a.png\nui/taken.png\n../out.png\nvia/link.png\n");

  const std::string move = "x/" + key_of("ui/a.png") + ".bin -> ui/a.png\n";
  EXPECT_EQ(run_ok({"rename", db, files.path("dump"), "--dry-run"}), move);
  const Outcome outcome = run({"rename", db, files.path("dump")});
  EXPECT_EQ(outcome.out, move);
  EXPECT_THAT(outcome.err, HasSubstr("1 file renamed, 1 without a name, 3 skipped"));
  EXPECT_EQ(files.read("dump/ui/a.png"), "\x89PNGui/a.png");
  EXPECT_EQ(files.read("dump/ui/taken.png"), "mine");
  EXPECT_TRUE(std::filesystem::is_empty(files.path("elsewhere")));
}

TEST_F(AnyGame, ASecondRenameLeavesANameThatLooksLikeAHash) {
  const std::string lookalike = key_of("door.png") + ".txt";
  files.write("dump/" + key_of(lookalike), "text");
  run_ok({"import", db, "-", "--scheme", "crc32"}, key_of(lookalike) + '\n' + key_of("door.png"));
  run_ok({"learn", db, "-"}, lookalike + "\ndoor.png\n");
  run_ok({"rename", db, files.path("dump")});
  EXPECT_EQ(run_ok({"rename", db, files.path("dump")}), "");
  EXPECT_EQ(files.read("dump/" + lookalike), "text");
}

TEST_F(AnyGame, AKilledRenameLosesNothingAndTheNextGoesOn) {
  constexpr int count = 1500;
  const auto name_of = [](int i) { return fmt::format("part{}/{}.txt", i % 50, i); };
  std::string names;
  for (int i = 0; i < count; ++i) {
    files.write("dump/" + key_of(name_of(i)), name_of(i));
    names += name_of(i) + '\n';
  }
  run_ok({"import", db, files.path("dump"), "--scheme", "crc32"});
  run_ok({"learn", db, "-"}, names);
  const auto count_in_place = [&](const auto& path_of) {
    return std::ranges::count_if(std::views::iota(0, count), [&](int i) {
      return std::filesystem::exists(files.path("dump/" + path_of(i))) &&
             files.read("dump/" + path_of(i)) == name_of(i);
    });
  };
  Process renaming({program_path(), "rename", db, files.path("dump")});
  while (!std::filesystem::exists(files.path("dump/part7")) && renaming.err().empty())
    std::this_thread::yield();
  renaming.signal(SIGKILL);
  renaming.wait();
  EXPECT_EQ(count_in_place(name_of) + count_in_place([&](int i) { return key_of(name_of(i)); }),
            count);
  run_ok({"rename", db, files.path("dump")});
  EXPECT_EQ(count_in_place(name_of), count);
}

TEST_F(AnyGame, AListingGivesTargetsAndAnnotatePutsInTheirNames) {
  const std::string hex = key_of("door");
  run_ok(
      {"import", db,
       files.write("files.txt", "C:\\Sand, Sea\\" + hex + ".dds\r\n" + key_of("wall") + ".ogg\r\n"),
       "--scheme", "crc32"});
  run_ok({"learn", db, "-"}, "door\n");
  const auto with_sign = static_cast<std::int32_t>(hash_of("crc32", "door"));
  EXPECT_EQ(run_ok({"annotate", db, "-"},
                   fmt::format("f(0x{0}u, hash_{0},{1});\r\nx{0} a-{0} {2} {1}.5 \xFF", hex,
                               with_sign, key_of("wall"))),
            fmt::format("f(door, door,door);\r\nx{} a-door {} {}.5 \xFF", hex, key_of("wall"),
                        with_sign));
}

TEST_F(AnyGame, UopAsItWasStoredKeepsItsNamesAndTakesMore) {
  const std::string old =
      files.write("uop.toml",
                  "name = 'uop'\nsummary = 'Ultima Online UOP archives'\nalgorithm = "
                  "'lookup3'\nbits = 64\nslash = 'forward'");
  run_ok({"import", db, "-", "--scheme", old},
         run_ok({"hash", "--scheme", old, "--names", "Data/A.lua"}));
  run_ok({"import", db, "-", "--scheme", "uop"}, run_ok({"hash", "--scheme", "uop", "Data/B.lua"}));
  run_ok({"learn", db, "-"}, "Data/B.lua\n");
  EXPECT_THAT(exported(), testing::ElementsAre("Data/A.lua", "Data/B.lua"));
}

TEST_F(AnyGame, JustCause2AsItWasStoredKeepsItsNamesAndTakesPaths) {
  const std::string old = "a.dds";
  const std::string path = "art/b.dds";
  run_ok({"import", db, "-", "--scheme", "avalanche"},
         run_ok({"hash", "--scheme", "avalanche", "--names", old}));
  Bytes tab = Bytes().u32(0x800).u32(hash_of("avalanche", old)).u32(0).u32(1);
  tab.u32(hash_of("avalanche", "b.dds")).u32(0x800).u32(1);
  run_ok({"import", db, files.write("pc0.tab", tab.all)});
  run_ok({"learn", db, "-"}, path + '\n');
  EXPECT_THAT(lines_of(run_ok({"export", db, "--scheme", "just-cause-2"})),
              testing::ElementsAre(old, path));
}

// A game of 300 pictures under FNV-1a of upper-case paths, whose program mentions some without
// their root.
class UnknownGame : public AnyGame {
 protected:
  UnknownGame() {
    std::string program = "\177ELF";
    for (int i = 0; i < 300; ++i) {
      const std::string path =
          fmt::format("art/{}_{}.png", std::string(1 + i % 9, static_cast<char>('a' + i % 26)), i);
      names.push_back("data/" + path);
      if (i * i % 11 < 2) program += '\0' + path;
    }
    files.write("game/game.exe", program + '\0');
  }

  std::string contents_of(std::size_t i) const {
    return "\x89PNG" + names[i] + std::string(i, 'x');
  }

  // Each row is the size, the key, a flag and the offset, and the table comes last.
  std::string write_archive(bool has_places) const {
    Bytes data{std::endian::big};
    Bytes table{std::endian::big};
    for (std::size_t i = 0; i < names.size(); ++i) {
      table.u32(has_places ? contents_of(i).size() : 7)
          .u64(secret.key(names[i]).hash)
          .u8(1)
          .u32(has_places ? 12 + data.size() : 9);
      data.text(contents_of(i));
    }
    return files.write(
        "game/all.res",
        Bytes{std::endian::big}.text("MINE").u32(names.size()).u32(12 + data.size()).all +
            data.all + table.all);
  }

  Scheme secret = parse_scheme(
      "name = 'a'\nalgorithm = 'fnv1a'\nbits = 64\ncase = 'upper'\nslash = 'backward'", "");
  std::vector<std::string> names;
};

TEST_F(UnknownGame, OpensFromItsFolderAlone) {
  const std::string archive = write_archive(true);
  const Outcome outcome =
      Process({"env", "XDG_DATA_HOME=" + files.path("home"), program_path(), files.path("game"),
               "--no-page", "--effort", "1", "--device", "cpu"})
          .wait();
  ASSERT_THAT(outcome.err, AllOf(HasSubstr("fnv1a of 64 bits"), HasSubstr("300 rows of 17 bytes"),
                                 HasSubstr(".toml")));
  db = lines_of(outcome.out).at(0).substr(std::string("Database: ").size());
  run_ok({"extract", db, archive, files.path("out")});
  EXPECT_EQ(files.read("out/" + names[297]), contents_of(297));
}

TEST_F(UnknownGame, ARowWithAsManyZerosAsFieldsIsNotTakenForTwo) {
  Bytes data;
  Bytes table;
  for (std::size_t i = 0; i < names.size(); ++i) {
    table.u64(secret.key(names[i]).hash).u32(data.size()).u32(contents_of(i).size()).u64(0).u64(0);
    data.text(contents_of(i));
  }
  EXPECT_THAT(run_ok({"identify", files.write("game/all.res", data.all + table.all), "--names",
                      files.path("game"), "--device", "cpu"}),
              HasSubstr("300 rows of 32 bytes"));
}

TEST_F(UnknownGame, GivesOnlyKeysWhereNothingTiles) {
  const std::string archive = write_archive(false);
  const std::string layout =
      run_ok({"identify", archive, "--names", files.path("game"), "--device", "cpu"});
  EXPECT_THAT(layout, HasSubstr("only its keys"));
  EXPECT_THAT(run_ok({"import", db, archive, "--layout", files.write("my.toml", layout)}),
              HasSubstr("300 new targets"));
}

TEST_F(UnknownGame, IsIdentifiedByThreeNamesInAnIndexOrAList) {
  std::string hashes;
  for (const std::string& name : names) hashes += secret.format(secret.key(name)) + '\n';
  const std::string known =
      files.write("known.txt", names[3] + '\n' + names[130] + '\n' + names[251] + '\n');
  for (const std::string& index : {write_archive(true), files.write("hashes.txt", hashes)}) {
    const std::string found =
        files.write("found.toml", run_ok({"identify", index, "--names", known, "--device", "cpu"}));
    EXPECT_TRUE(load_scheme(found).hashes_like(secret)) << files.read("found.toml");
  }
}

TEST_F(UnknownGame, SaysWhatItTriedWhereTheKeysAreNoHashesOfNames) {
  secret.function.seed = 12345;
  const Outcome outcome = run({"identify", write_archive(true), "--names", files.path("game"),
                               "--time", "2s", "--device", "cpu"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("No hash was found. Tried"));
}

}  // namespace
}  // namespace unhash::test
