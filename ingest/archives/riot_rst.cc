// Riot's string tables, after CommunityDragon/CDTB and LeagueToolkit/league-toolkit. A row is a
// hash below the offset of a text, which is its member. The file says neither which hash, nor how
// wide.
#include <fmt/core.h>

#include <algorithm>

#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::array<std::string_view, 4> rst_schemes = {"riot-rst-38", "riot-rst-39",
                                                         "riot-rst-xxh64-39", "riot-rst-xxh64-40"};

// The width at which every offset is the start of a text, or 0 if that does not settle it.
int rst_hash_bits(const std::vector<std::uint64_t>& rows, std::string_view texts,
                  std::string_view given) {
  const auto fits = [&](int bits) {
    return std::ranges::all_of(rows, [&](std::uint64_t row) {
      return row >> bits < texts.size() && (row >> bits == 0 || texts[(row >> bits) - 1] == '\0');
    });
  };
  if (fits(38) != fits(39)) return fits(38) ? 38 : 39;
  if (!fits(38)) return 0;
  if (rows.empty() || given == rst_schemes[0]) return 38;
  return given.starts_with("riot-rst") ? 39 : 0;
}

Archive read_rst(const ByteRange& file, const ArchiveOptions& options) {
  Cursor in(file, "the RST header");
  const unsigned version = in.expect("RST", "a Riot string table").u8();
  Archive archive{fmt::format("RST {}", version)};
  if (version < 2 || version > 5) file.fail(3, archive.format + " is not a known version");
  if (version == 2 && in.u8() != 0) in.skip(in.u32());
  std::vector<std::uint64_t> rows;
  for (Cursor table = in.rows(in.u32(), 8, "the RST table"); !table.at_end();)
    rows.push_back(table.u64());
  const std::uint64_t start = in.skip(version < 5 ? 1 : 0).position();
  const std::string texts = in.take(in.remaining(), "the texts").bytes();
  const int bits = version < 4 ? 40 : rst_hash_bits(rows, texts, options.scheme);
  if (bits == 0)
    file.fail(start, "truncated or damaged: the texts do not tell how wide the hashes are");
  const std::string_view scheme = rst_schemes[bits == 38                         ? 0
                                              : bits == 40                       ? 3
                                              : options.scheme == rst_schemes[2] ? 2
                                                                                 : 1];
  if (bits == 39 && options.scheme != scheme)
    archive.possible_schemes = {rst_schemes[1], rst_schemes[2]};
  std::vector<std::uint32_t> ends;
  for (std::size_t at = 0; (at = texts.find('\0', at)) != std::string::npos;) ends.push_back(at++);
  for (const std::uint64_t row : rows) {
    const std::uint64_t offset = row >> bits;
    const auto end = std::ranges::lower_bound(ends, offset);
    if (end == ends.end()) file.fail(start + offset, "truncated or damaged: a text has no end");
    archive.entries.push_back(
        {{row ^ offset << bits}, scheme, start + offset, *end - offset, *end - offset});
  }
  archive.read = members_by(read_plain_member, file);
  return archive;
}

bool is_rst(const ByteRange& file) {
  const std::string head = file.peek(0, 4);
  return head >= "RST\2" && head <= "RST\5";
}

}  // namespace

ArchiveFormat riot_rst_format() {
  return {{"stringtable"}, {rst_schemes.begin(), rst_schemes.end()}, read_rst, is_rst};
}

}  // namespace unhash
