// Westwood's MIX, plain and encrypted, after electronicarts/CnC_Remastered_Collection and
// OlafvdSpek/xcc. There is no magic, and nothing in the header says which hash is used.
#include <algorithm>
#include <array>

#include "ingest/archives/ciphers.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::array<std::string_view, 2> mix_schemes = {"mix-classic", "mix-crc"};
constexpr std::string_view mix_modulus =
    "51BCDA086D39FCE4565160D651713FA2E8AA54FA6682B04AABDD0E6AF8B0C1E6D1FB4F3DAA437F15";
constexpr std::string_view mix_name_list = "local mix database.dat";
constexpr std::uint16_t mix_encrypted_flag = 2;

std::uint64_t mix_index_size(const ByteRange& index) {
  return 6 + 12 * Cursor(index, "the MIX header").u16();
}

ByteRange take_encrypted_mix_index(Cursor& header) {
  const RsaKey westwood{std::string(mix_modulus)};
  std::string key = apply_rsa(westwood, header.bytes(40), std::endian::little, 39);
  key += apply_rsa(westwood, header.bytes(40), std::endian::little, 17);
  const std::uint64_t start = header.position();
  const auto decrypt = [&](std::uint64_t size) {
    const ByteRange blocks = header.seek(start).take((size + 7) / 8 * 8, "the MIX index");
    std::string bytes = blocks.bytes();
    decrypt_blowfish(key, bytes);
    return blocks.decoded("decrypted", std::move(bytes));
  };
  return decrypt(mix_index_size(decrypt(2)));
}

// The XCC tools add a member that lists the names, and its own id gives the scheme away.
void settle_mix_scheme(Archive& archive, const ByteRange& file, const ArchiveOptions& options) {
  const auto* const chosen = std::ranges::find(mix_schemes, options.scheme);
  const auto* const evident = std::ranges::find_if(mix_schemes, [&](std::string_view scheme) {
    return entry_named(archive, scheme, mix_name_list) != nullptr;
  });
  const auto* const scheme = evident != mix_schemes.end() ? evident : chosen;
  if (scheme == mix_schemes.end()) {
    archive.possible_schemes.assign(mix_schemes.begin(), mix_schemes.end());
    return;
  }
  for (ArchiveEntry& entry : archive.entries) entry.scheme = *scheme;
  const ArchiveEntry* const list = entry_named(archive, *scheme, mix_name_list);
  if (list == nullptr) return;
  archive.names.emplace_back(mix_name_list);
  read_optional(archive, "its names", [&] {
    Cursor names(stored_bytes(file, *list), "the list of names");
    names.expect("XCC by Olaf van der Spek", "a list of names").seek(52);
    add_names(archive, names.take(names.remaining(), "the list of names").bytes(), {"\0", 1});
  });
}

Archive read_mix(const ByteRange& file, const ArchiveOptions& options) {
  Cursor header(file, "the MIX header");
  const bool has_flags = header.u16() == 0;
  const bool encrypted = has_flags && (header.u16() & mix_encrypted_flag) != 0;
  if (!has_flags) header.seek(0);
  const ByteRange index =
      encrypted ? take_encrypted_mix_index(header)
                : header.take(mix_index_size(file.from(header.position(), "the MIX index")),
                              "the MIX index");
  Archive archive{encrypted ? "MIX, encrypted" : "MIX"};
  // The body's size is passed over: the games ignore it, so mods falsify it to deter tools.
  Cursor table(index, "the MIX index");
  for (table.skip(6); table.remaining() >= 12;) {
    ArchiveEntry entry{{table.u32()}, mix_schemes[0], header.position() + table.u32()};
    entry.size = entry.stored_size = table.u32();
    add_member(archive, file, std::move(entry));
  }
  if (archive.entries.empty() && header.remaining() > 20) {
    header.fail("not a MIX archive: it has a body but no entries");
  }
  archive.read = members_by(read_plain_member, file);
  if (!archive.entries.empty()) settle_mix_scheme(archive, file, options);
  return archive;
}

// The games search the ids by bisection, and only padding and a SHA-1 follow the last member.
bool is_credible_mix(const ByteRange& file, const Archive& archive) {
  const auto disordered = [](const ArchiveEntry& a, const ArchiveEntry& b) {
    return static_cast<std::int32_t>(a.key.hash) >= static_cast<std::int32_t>(b.key.hash);
  };
  const auto is_last = [&](const ArchiveEntry& entry) {
    return entry.offset.value_or(0) + entry.size.value_or(0) + 36 >= file.size();
  };
  const auto is_hashed = [](const ArchiveEntry& entry) { return entry.key.hash >> 24 != 0; };
  const auto& entries = archive.entries;
  if (std::ranges::none_of(entries, is_hashed)) return false;
  if (has_extension(file, mix_format().extensions)) return true;
  return entries.size() > 1 && std::ranges::adjacent_find(entries, disordered) == entries.end() &&
         std::ranges::any_of(entries, is_last);
}

}  // namespace

ArchiveFormat mix_format() {
  return {{"mix", "mmx", "yro"},
          {mix_schemes.begin(), mix_schemes.end()},
          read_mix,
          nullptr,
          is_credible_mix};
}

}  // namespace unhash
