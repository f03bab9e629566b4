// The .hed of Kingdom Hearts, with the contents in .pkg, after OpenKH/OpenKh.
#include <algorithm>
#include <array>

#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/layouts/table_layout.h"

namespace unhash {
namespace {

constexpr std::size_t hed_head_size = 16;
constexpr std::string_view hed_substitutes{
    "\x7E\x88\x97\x55\x0B\x06\xF1\x08\xEB\xBB\x14\x1C\xD8\x7A\xEC\x41\x34\xB2\xA3\x46\xEF\x6B"
    "\xFE\xE1\xCF\x53\xA5\x05\x12\xD2\x8E\x52\x4A\x80\xE9\x81\xB0\xF0\xB4\x9C\xFF\x0F\x15\x13"
    "\xDA\x73\x4E\x77\xBE\xD7\x30\xE5\xF6\x5A\x11\x37\x67\xBC\x83\x6F\x27\x76\xD0\xCD\x69\x0D"
    "\x2E\x51\x42\x90\xB8\xB6\x4C\xAD\xCE\x5B\x1A\x1F\xF5\xAF\x01\xF8\x5E\x3A\x6E\x68\x8B\xE8"
    "\x9F\xC9\xD9\x26\x92\x29\xC8\x33\x98\x32\x54\xD4\x44\x25\x66\xAC\x5F\x99\x21\xE4\x8F\x1D"
    "\xC2\xD5\xA4\x62\xF9\x02\x61\xDE\x59\xE7\x07\x9A\xFA\x2F\x95\x3F\x86\xD3\x78\xA7\x75\xED"
    "\xD6\x2D\x64\x87\xBD\xC7\xC1\xAA\xF2\x8C\x17\xCB\x31\x8A\xC3\xCC\x04\xEE\x6A\xAB\x5C\x22"
    "\x70\xCA\x9E\x71\x6D\x85\x45\x5D\xB9\xA9\xA6\x10\x47\xFB\x82\x7D\x84\x7B\xC6\xE2\x38\xFC"
    "\x2B\x0E\x20\x9D\xC5\xF3\x39\xA8\xA0\x65\x58\x43\x7C\xE3\x36\x18\x72\x49\x79\xAE\xD1\x74"
    "\x40\xC4\x91\x4F\x24\x63\xBF\xBA\x23\x96\x50\xB3\x57\xDF\x1E\x03\x48\x7F\x35\x4D\x3E\xE6"
    "\xA1\xDD\x09\x3C\x3D\x3B\x56\x8D\x93\x2A\x9B\x4B\x0C\x28\xB1\xE0\x60\x89\x19\xDB\x2C\xF7"
    "\x6C\xB5\x1B\x94\xC0\xDC\xEA\xB7\x0A\xF4\x16\xFD\xA2\x00",
    256};

// The head is expanded as an AES key, but with other substitutes, and the round keys are xored.
std::array<char, 16> hed_mask(std::string key) {
  constexpr std::string_view round_constants = "\x01\x02\x04\x08\x10\x20\x40\x80\x1B\x36";
  for (std::size_t i = 0; i < 16; ++i) {
    if (key[i] == 0) key[i] = static_cast<char>(i);
  }
  for (std::size_t i = 16; i < 176; ++i) {
    char added =
        i % 16 >= 4
            ? key[i - 4]
            : hed_substitutes[static_cast<std::uint8_t>(key[i / 16 * 16 - 4 + (i + 1) % 4])];
    if (i % 16 == 0) added ^= round_constants[i / 16 - 1];
    key += static_cast<char>(key[i - 16] ^ added);
  }
  std::array<char, 16> mask{};
  for (std::size_t i = 0; i < key.size(); ++i) mask[i % 16] ^= key[i];
  return mask;
}

// The extras that follow a member, such as its remastered textures, are left out.
void read_hed_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  constexpr std::int32_t plain = -2;
  const ByteRange stored = stored_bytes(companion(file, "pkg"), entry);
  Cursor member(stored, "a member");
  const std::uint32_t size = member.u32();
  const std::uint64_t extras = member.u32();
  const auto packing = static_cast<std::int32_t>(member.u32());
  const ByteRange bytes =
      member.skip(4 + 48 * extras).take(packing < 0 ? size : packing, "a member");
  if (packing == plain) return bytes.stream(sink);
  const auto mask_at = [mask = hed_mask(stored.peek(0, hed_head_size))](std::uint64_t at) {
    return at < 256 ? mask[at % 16] : '\0';
  };
  unpack(packing < 0 ? Codec::plain : Codec::zlib, unmasked(bytes, mask_at), size, sink);
}

Archive read_hed(const ByteRange& file, const ArchiveOptions& /*options*/) {
  static const auto layout = parse_layout(R"toml(
    name = "HED"
    scheme = "kingdom-hearts"
    files = "*.hed"
    data = "{stem}.pkg"
    row = "key:16 offset:8 stored:4 size:4")toml",
                                          "HED");
  Archive archive = read_by_layout(layout, file);
  const auto is_nonsense = [](const ArchiveEntry& entry) {
    return entry.offset >= std::uint64_t{1} << 40;
  };
  if (archive.entries.empty() || std::ranges::any_of(archive.entries, is_nonsense))
    file.fail(0, "not a HED of Kingdom Hearts");
  archive.read = members_by(read_hed_member, file);
  return archive;
}

}  // namespace

// Only its name marks it, so other files are not read on trial.
ArchiveFormat hed_format() {
  return {{"hed"}, {"kingdom-hearts"}, read_hed, [](const ByteRange& file) {
            return has_extension(file, {"hed"}) && file.has_at(21, {"\0\0\0", 3});
          }};
}

}  // namespace unhash
