#include "ingest/discovery/members_place.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "ingest/archives/layouts/table_layout.h"
#include "ingest/members/extension_hint.h"

namespace unhash {
namespace {

constexpr std::int64_t members_sampled = 48;

ByteRange member_in(const KeyedRows& rows, const MembersPlace& place, std::int64_t row) {
  const std::uint64_t begin = place.base + rows.get(row, place.tiling.offset) * place.tiling.unit;
  const std::uint64_t size = rows.get(row, place.tiling.size);
  return place.data.holds(begin, size) ? place.data.part(begin, size, "")
                                       : place.data.part(0, 0, "");
}

// An extension, "packed" for a stream whose contents are of no known type, or nothing.
std::string_view type_of(const ByteRange& member) {
  const std::string head = member.peek(0, hint_bytes);
  if (!head.starts_with('x') && !head.starts_with(zstd_magic)) return extension_hint(head);
  const std::string inner =
      unpack_stream(head[0] == 'x' ? Codec::zlib : Codec::zstd, member, hint_bytes).bytes;
  return inner.empty() ? "" : extension_hint(inner).empty() ? "packed" : extension_hint(inner);
}

std::vector<std::int64_t> sampled_rows(const MemberTiling& tiling) {
  std::vector<std::int64_t> sample;
  const std::int64_t step = 1 + (tiling.last_row - tiling.first_row) / members_sampled;
  for (std::int64_t row = tiling.first_row; row <= tiling.last_row; row += step)
    sample.push_back(row);
  return sample;
}

// The first says whether the members are in the right place, and the second whether under the right
// keys.
std::pair<int, int> evidence_for(const KeyedRows& rows, const MembersPlace& place,
                                 std::span<const NamedKey> keys) {
  const MemberTiling& tiling = place.tiling;
  int of_place = 0;
  for (const std::int64_t row : sampled_rows(tiling))
    of_place += type_of(member_in(rows, place, row)).empty() ? 0 : 2;
  const std::uint64_t end = place.base + tiling.end;
  const auto table = static_cast<std::uint64_t>(rows.offset_of(tiling.first_row, rows.key));
  if (end == place.data.size() ||
      (end <= table && table - end < static_cast<std::uint64_t>(rows.stride)))
    ++of_place;
  int of_keys = int{rows.looks_hashed(tiling.first_row)} + int{rows.looks_hashed(tiling.last_row)};
  const auto rises = [&](std::int64_t row) {
    return rows.get(row, rows.key) < rows.get(row + 1, rows.key);
  };
  if (std::ranges::all_of(std::array{1, 2, 3, 4, 5, 6},
                          [&](int step) { return rises(tiling.first_row + step); }))
    of_keys += int{rises(tiling.first_row)} + int{rises(tiling.last_row - 1)};
  for (const NamedKey& key : keys.first(std::min<std::size_t>(keys.size(), members_sampled))) {
    const std::int64_t row =
        (static_cast<std::int64_t>(key.offset) - rows.offset_of(0, rows.key)) / rows.stride;
    const std::string_view type = type_of(member_in(rows, place, row));
    if (!type.empty() && type != "packed")
      of_keys += type == to_lower(extension_of(key.name)) ? 4 : -4;
  }
  return {of_place, of_keys};
}

// Offsets count from the start of the file, from the end of a header, or from the end of the table.
std::vector<std::uint64_t> possible_bases(const KeyedRows& rows, const MemberTiling& tiling,
                                          const ByteRange& data, bool is_index) {
  const auto table = static_cast<std::uint64_t>(rows.offset_of(tiling.first_row, rows.key));
  const auto last_key = static_cast<std::uint64_t>(rows.offset_of(tiling.last_row, rows.key));
  std::vector<std::uint64_t> bases = {0, data.size() - tiling.end};
  for (std::uint64_t header = 4; header <= 4096; header += header < 64 ? 4 : header)
    bases.push_back(header);
  for (std::int64_t more = 0; is_index && more <= rows.stride; ++more) {
    bases.push_back(table - more - tiling.end);
    bases.push_back(last_key + more);
  }
  for (std::uint64_t step = 8; is_index && step <= 4096; step *= 2) {
    for (const std::uint64_t end : {last_key + 4, last_key + rows.stride})
      bases.push_back((end + step - 1) / step * step);
  }
  std::erase_if(bases, [&](std::uint64_t base) {
    return !data.holds(base, tiling.end) ||
           (is_index && base + tiling.end > table && base + tiling.begin <= last_key);
  });
  return bases;
}

// The real size is the field to which some codec unpacks the members that it is larger than.
void find_packing(const KeyedRows& rows, MembersPlace& place) {
  const MemberTiling& tiling = place.tiling;
  for (RowField real = {1 - rows.stride, 4, tiling.size.order}; real.place < rows.stride;
       ++real.place) {
    if (!rows.fit_in_a_row({tiling.offset, tiling.size, real})) continue;
    std::vector<std::int64_t> packed = sampled_rows(tiling);
    std::erase_if(packed, [&](std::int64_t row) {
      return rows.get(row, real) <= rows.get(row, tiling.size) || rows.get(row, real) > 1 << 20;
    });
    packed.resize(std::min<std::size_t>(packed.size(), 4));
    for (const auto& [word, codec] : std::span(layout_codecs).subspan(1)) {
      const auto unpacks = [&, method = codec](std::int64_t row) {
        try {
          unpack(method, member_in(rows, place, row), rows.get(row, real));
          return true;
        } catch (const InputError&) {
          return false;
        }
      };
      if (packed.empty() || !std::ranges::all_of(packed, unpacks)) continue;
      for (std::int64_t row = tiling.first_row; row <= tiling.last_row; ++row) {
        if (rows.get(row, real) != rows.get(row, tiling.size) || rows.get(row, real) == 0) continue;
        place.packs_all = unpacks(row);
        break;
      }
      place.real_size = real;
      place.codec = word;
      return;
    }
  }
}

}  // namespace

std::optional<MembersPlace> find_members(const KeyedRows& rows, const ByteRange& index,
                                         std::span<const NamedKey> keys,
                                         std::span<const ByteRange> others) {
  std::vector<ByteRange> files = {index};
  files.insert(files.end(), others.begin(), others.end());
  std::optional<MembersPlace> best;
  std::pair<int, int> best_evidence;
  bool tied = false;
  for (const MemberTiling& tiling :
       best_tilings(rows, std::ranges::max(files, {}, &ByteRange::size).size())) {
    for (const ByteRange& data : files) {
      for (const std::uint64_t base :
           possible_bases(rows, tiling, data, data.name() == index.name())) {
        const MembersPlace place = {tiling, data, base};
        const auto evidence = evidence_for(rows, place, keys);
        const auto worth = [](std::pair<int, int> both) { return both.first + 8 * both.second; };
        if (best && worth(evidence) == worth(best_evidence))
          tied = tied || rows.get(0, tiling.offset) != rows.get(0, best->tiling.offset);
        if (best && worth(evidence) <= worth(best_evidence)) continue;
        best = place;
        best_evidence = evidence;
        tied = false;
      }
    }
  }
  if (!best || tied || best_evidence.first == 0) return std::nullopt;
  find_packing(rows, *best);
  return best;
}

}  // namespace unhash
