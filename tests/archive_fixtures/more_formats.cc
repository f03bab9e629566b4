// SCS HashFS, PSARC, DBPF, Kingdom Hearts, Riot's BIN and RST, and World of Warcraft's root.
#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

constexpr std::endian msb_first = std::endian::big;

Members small_members() {
  return {{"ui/a.txt", "first"}, {"ui/b.txt", std::string(700, 'b') + "second"}};
}

Bytes& digest(Bytes& bytes, const std::string& name) {
  const Key key = load_scheme("md5").key(name);
  return bytes.text(Bytes{msb_first}.u64(key.hash).u64(key.rest).all);
}

Fixture scs_archive(int version) {
  const auto listing = [&](const std::vector<std::string>& items) {
    Bytes lines;
    Bytes lengths = Bytes().u32(items.size());
    for (const std::string& item : items) {
      lines.text(item).text(version == 1 ? "\n" : "");
      lengths.u8(item.size());
    }
    return version == 1 ? lines.all : lengths.all + lines.all;
  };
  Members members = small_members();
  members.push_back({"", listing({version == 1 ? "*ui" : "/ui"})});
  members.push_back({"ui", listing({"a.txt", "b.txt"})});
  Bytes body = Bytes().zeros(48);
  Bytes rows;
  Bytes words;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::string bytes = plain(members[i]);
    const std::string stored = i % 2 == 1 ? deflated(bytes, 15) : bytes;
    const std::size_t offset = body.align(16).size();
    body.text(stored);
    rows.u64(hash_of("scs", members[i].name));
    if (version == 1)
      rows.u64(offset).u32(i / 2 | i % 2 * 2).u32(0).u32(bytes.size()).u32(stored.size());
    if (version == 2) rows.u32(5 * i).u16(1).u16(i / 2);
    words.u32((5 * i + 1) | (128 + i / 2) << 24)
        .u32(stored.size() | i % 2 << 28)
        .u32(bytes.size())
        .u32(0)
        .u32(offset / 16);
    if (i >= 2) members[i].contents.reset();
  }
  const std::string first = version == 1 ? rows.all : deflated(rows.all, 15);
  const std::string second = version == 1 ? "" : deflated(words.all, 15);
  Bytes head = Bytes().text("SCS#").u16(version).u16(0).text("CITY").u32(members.size());
  version == 1 ? head.u32(body.size())
               : head.u32(first.size())
                     .u32(words.size() / 4)
                     .u32(second.size())
                     .u64(body.size())
                     .u64(body.size() + first.size());
  return {"v" + std::to_string(version) + ".scs",
          "scs",
          body.all.replace(0, head.size(), head.all) + first + second,
          members,
          {"ui", "ui/a.txt", "ui/b.txt"}};
}

// Its blocks have 512 bytes, so the second member has two.
Fixture psarc_archive() {
  const Members members = small_members();
  const std::string story = plain(members[1]);
  const std::vector<std::string> blocks = {"ui/a.txt\nui/b.txt", "first",
                                           deflated(story.substr(0, 512), 15),
                                           deflated(story.substr(512), 15)};
  const std::size_t table_end = 32 + 3 * 30 + 2 * blocks.size();
  Bytes file = Bytes{msb_first}
                   .text("PSAR")
                   .u16(1)
                   .u16(4)
                   .text("zlib")
                   .u32(table_end)
                   .u32(30)
                   .u32(3)
                   .u32(512)
                   .u32(0);
  file.zeros(16).u32(0).integer(blocks[0].size(), 5).integer(table_end, 5);
  digest(file, members[0].name).u32(1).integer(5, 5).integer(table_end + blocks[0].size(), 5);
  digest(file, members[1].name)
      .u32(2)
      .integer(story.size(), 5)
      .integer(table_end + blocks[0].size() + 5, 5);
  for (const std::string& block : blocks) file.u16(block.size());
  for (const std::string& block : blocks) file.text(block);
  return {"a.psarc", "psarc", file.all, members, names_of(members)};
}

// Its RefPack has each of the three kinds of copy.
Fixture dbpf_package() {
  const Members members = {
      {"trait_Brave", "<?xml version=\"1.0\"?>\n<I c=\"Trait\" n=\"trait_Brave\"/>"},
      {"song", "abcdabcdxxxxxxxxxxyz"}};
  const std::string tuning = deflated(plain(members[0]), 15);
  const std::string song = Bytes{msb_first}
                               .u16(0x10FB)
                               .u24(20)
                               .u8(0xE0)
                               .text("abcd")
                               .u16(0x0403)
                               .u24(0x804000)
                               .text("x")
                               .u32(0xC0000000)
                               .u8(0xFE)
                               .text("yz")
                               .all;
  Bytes index = Bytes().u32(2).u32(0);
  const auto row = [&](const Member& member, std::size_t offset, const std::string& stored,
                       int method) {
    const std::uint64_t hash = hash_of("sims", member.name);
    index.u32(1)
        .u32(hash >> 32)
        .u32(hash)
        .u32(offset)
        .u32(stored.size() | 1U << 31)
        .u32(plain(member).size())
        .u16(method)
        .u16(1);
  };
  row(members[0], 96, tuning, 0x5A42);
  row(members[1], 96 + tuning.size(), song, 0xFFFF);
  Bytes file =
      Bytes().text("DBPF").u32(2).u32(1).zeros(24).u32(2).u32(0).u32(index.size()).zeros(16);
  file.u64(96 + tuning.size() + song.size()).align(96).text(tuning).text(song).text(index.all);
  return {"a.package", "sims", file.all, members, {"trait_Brave"}};
}

Fixture hed_archive() {
  Bytes hed;
  Bytes pkg;
  for (const Member& member : small_members()) {
    digest(hed, member.name)
        .u64(pkg.size())
        .u32(16 + plain(member).size())
        .u32(plain(member).size());
    pkg.u32(plain(member).size()).u32(0).u32(~1U).u32(0).text(plain(member));
  }
  return {"kh.hed", "kingdom-hearts", hed.all, small_members(), {}, {{"kh.pkg", pkg.all}}};
}

// Before patch 10.8, the tag of a link was one lower.
Fixture riot_bin(const std::string& file, int link_tag) {
  const auto hash = [](const std::string& name) { return hash_of("riot-bin", name); };
  Bytes entry =
      Bytes().u32(hash("Skins/Base")).u16(2).u32(hash("texture")).u8(16).u16(5).text("a.dds");
  entry.u32(hash("parts")).u8(0x80).u8(link_tag).u32(8).u32(1).u32(hash("Skins/Other"));
  Bytes bin =
      Bytes().text("PROP").u32(3).u32(0).u32(1).u32(hash("Skin")).u32(entry.size()).text(entry.all);
  return {file,
          "riot-bin",
          bin.all,
          {{"Skin"}, {"Skins/Base"}, {"texture"}, {"parts"}, {"Skins/Other"}},
          {"a.dds"}};
}

Fixture string_table(int version, const std::string& scheme, int bits) {
  const Members members = {{"menu_play", "Play"}, {"menu_quit", "Quit now"}};
  Bytes table = Bytes().text("RST").u8(version).u32(2).u64(hash_of(scheme, "menu_play"));
  table.u64(hash_of(scheme, "menu_quit") | std::uint64_t{5} << bits).zeros(version < 5 ? 1 : 0);
  return {scheme + ".stringtable", scheme, table.text("Play").u8(0).text("Quit now").u8(0).all,
          members};
}

Fixture wow_root(bool has_header) {
  const Members members = {{"Spells/a.m2"}, {"Spells/b.m2"}, {"Spells/c.m2"}};
  Bytes root;
  if (has_header)
    root.text("TSFM")
        .u32(24)
        .u32(2)
        .u32(4)
        .u32(3)
        .u32(0)
        .u32(1)
        .u32(2)
        .u32(0x10000000)
        .u32(0)
        .u8(0)
        .u32(7)
        .zeros(16);
  root.u32(3)
      .u32(2)
      .u32(0)
      .zeros(has_header ? 5 : 0)
      .u32(100)
      .u32(0)
      .u32(4)
      .zeros(has_header ? 48 : 0);
  for (const Member& member : members)
    root.zeros(has_header ? 0 : 16).u64(hash_of("casc", member.name));
  return {has_header ? "new.root" : "old.root", "casc", root.all, members};
}

}  // namespace

std::vector<Fixture> more_format_fixtures() {
  return {scs_archive(1),
          scs_archive(2),
          psarc_archive(),
          dbpf_package(),
          hed_archive(),
          riot_bin("new.bin", 0x84),
          riot_bin("old.bin", 0x83),
          string_table(3, "riot-rst-xxh64-40", 40),
          string_table(5, "riot-rst-38", 38),
          string_table(4, "riot-rst-39", 39),
          wow_root(false),
          wow_root(true)};
}

}  // namespace unhash::test
