#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

// In blocks of 4,000 bytes, which are packed if there are several.
std::string sqpack_member(const std::string& bytes, std::endian order) {
  Bytes header = Bytes{order}.u32(128).u32(bytes.empty() ? 1 : 2).u32(bytes.size()).zeros(8);
  header.u32((bytes.size() + 3999) / 4000);
  Bytes blocks{order};
  for (std::size_t at = 0; at < bytes.size(); at += 4000) {
    const std::string piece = bytes.substr(at, 4000);
    const bool packed = bytes.size() > 4000;
    const std::string stored = packed ? deflated(piece, -15) : piece;
    header.u32(blocks.align(128).size()).u32(0);
    blocks.u32(16).u32(0).u32(packed ? stored.size() : 32000).u32(piece.size()).text(stored);
  }
  return header.align(128).text(blocks.all).all;
}

// The first member is in the table of collisions, and the members take turns in two .dat files.
Fixture sqpack_index(const std::string& stem, bool by_path, std::endian order) {
  const Members members = usual_members();
  const std::string scheme = by_path ? "sqpack-path" : "sqpack";
  const std::size_t width = by_path ? 4 : 8;
  std::vector<Bytes> dats(2, Bytes().zeros(128));
  Bytes files{order};
  Bytes collisions{order};
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::uint64_t hash = hash_of(scheme, members[i].name);
    const std::size_t offset = dats[i % 2].align(128).size();
    const bool is_ps3 = order == std::endian::big;
    const std::uint32_t locator = is_ps3 ? offset / 128 | i % 2 << 28 : offset / 8 | i % 2 << 1;
    dats[i % 2].text(sqpack_member(plain(members[i]), order));
    files.integer(hash, width).u32(i != 0 ? locator : is_ps3 ? 1U << 31 : 1).zeros(width - 4);
    if (i == 0) collisions.integer(hash, width).align(8).u32(locator).u32(0).text(members[i].name);
  }
  collisions.align(256).u64(~0ULL).u32(0).u32(~0U).align(256);
  Bytes index = Bytes{order}.text("SqPack").u16(0).u8(order == std::endian::big ? 1 : 0).zeros(3);
  index.u32(1024).u32(1).u32(2).align(1024).u32(1024).u32(1).u32(2048).u32(files.size());
  index.zeros(0x54 - 16).u32(2048 + files.size()).u32(collisions.size());
  index.zeros(0x12C - 0x5C).u32(by_path ? 2 : 0).align(1024).text(files.all).text(collisions.all);
  return {stem + (by_path ? ".index2" : ".index"),
          scheme,
          index.all,
          members,
          {members[0].name},
          {{stem + ".dat0", dats[0].all}, {stem + ".dat1", dats[1].all}}};
}

}  // namespace

std::vector<Fixture> sqpack_fixtures() {
  return {sqpack_index("0a.win32", false, std::endian::little),
          sqpack_index("0b.win32", true, std::endian::little),
          sqpack_index("0c.ps3", false, std::endian::big)};
}

}  // namespace unhash::test
