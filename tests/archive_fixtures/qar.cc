#include <array>

#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"

namespace unhash::test {
namespace {

std::string masked_for_qar(const std::string& bytes, std::uint32_t hash) {
  constexpr std::array<std::uint32_t, 8> masks = {0xBB8ADEDB, 0x65229958, 0x08453206, 0x88121302,
                                                  0x4C344955, 0x2C02F10C, 0x4887F823, 0xF3818583};
  std::string padded = Bytes().text(bytes).align(8).all;
  for (std::size_t at = 0; at < padded.size(); at += 4) {
    const std::uint32_t mask = masks[(hash + at / 8 * 8 / 11) % 4 * 2 + at / 4 % 2];
    padded = patched(padded, at, u32_at(padded, at) ^ mask);
  }
  return padded.substr(0, bytes.size());
}

std::string in_second_cipher(std::string bytes) {
  constexpr std::uint32_t key = 0x12345678;
  std::uint32_t mask = key | (key ^ 25974) << 16;
  for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4, mask = 278 * key + 48828125 * mask)
    bytes = patched(bytes, at, u32_at(bytes, at) ^ mask);
  return Bytes().u32(0xA0F8EFE6).u32(key).text(bytes).all;
}

// With large blocks, its members are encrypted too.
Fixture qar_archive(const std::string& file, bool large_blocks, const Members& members) {
  constexpr std::array<std::uint32_t, 4> k = {0x41441043, 0x11C22050, 0xD05608C3, 0x532C7319};
  const std::size_t block = large_blocks ? 4096 : 1024;
  Bytes head =
      Bytes().text("SQAR").u32((large_blocks ? 0x800 : 0) ^ k[0]).u32(members.size() ^ k[1]);
  head.u32(k[2]).u32(k[3]).u32(k[0]).u32(1 ^ k[0]).u32(k[1]);
  Bytes body;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::uint64_t hash = hash_of("fox", members[i].name);
    const std::string bytes =
        large_blocks ? in_second_cipher(plain(members[i])) : plain(members[i]);
    const std::string stored = i == 1 ? deflated(bytes, 15) : bytes;
    head.u32(0).u32((1 + body.align(block).size() / block) << 8 ^ k[(i + (8 * i + 4) / 5) % 4]);
    body.u32(hash ^ k[0]).u32(hash >> 32 ^ k[0]).u32(stored.size() ^ k[1]).u32(bytes.size() ^ k[2]);
    body.zeros(16).text(masked_for_qar(stored, hash));
  }
  return {file, "fox", head.align(block).text(body.all).all, members};
}

}  // namespace

std::vector<Fixture> qar_fixtures() {
  return {qar_archive("small.qar", false, usual_members()),
          qar_archive("large.qar", true, {{"/Assets/tpp/a.1.ftexs", "a texture"}})};
}

}  // namespace unhash::test
