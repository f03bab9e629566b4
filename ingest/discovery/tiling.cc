#include "ingest/discovery/tiling.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "base/text.h"
#include "ingest/discovery/key_pool.h"

namespace unhash {
namespace {

// How far a table may run on from the keys that were found in it.
constexpr std::uint64_t table_reach = 32 << 20;
constexpr std::int64_t most_rows_screened = 2000;
constexpr std::uint64_t largest_unit = 4096;
constexpr std::int64_t header_reach = 64;
constexpr std::uint64_t largest_member_head = 64;

// The members that a pair of fields gives, gathered outwards from the rows that are known.
class Tiler {
 public:
  Tiler(const KeyedRows& rows, MemberTiling tiling, std::uint64_t data_size)
      : rows_(rows), tiling_(tiling), data_size_(data_size) {}

  std::optional<MemberTiling> run() && {
    for (std::int64_t row = 0; row <= rows_.last_keyed_row; ++row) {
      if (!add(row) && !is_blank(row)) return std::nullopt;
    }
    tiling_.last_row = extend(rows_.last_keyed_row, 1);
    tiling_.first_row = extend(0, -1);
    // If only every second row has a member, say, the rows are really twice as long.
    if (ends_.size() < 3 || member_period_ > 1) return std::nullopt;
    tiling_.begin = ends_.begin()->first;
    tiling_.end = ends_.rbegin()->second;
    std::uint64_t distances = largest_unit * 16;
    for (const auto& [begin, end] : ends_) distances |= begin - tiling_.begin;
    tiling_.alignment = distances & (0 - distances);
    std::size_t gaps = 0;
    std::uint64_t before = tiling_.begin;
    for (const auto& [begin, end] : ends_) {
      gaps += begin - std::exchange(before, end) >= tiling_.alignment + largest_member_head;
      tiling_.covered += end - begin;
    }
    // A field that is the same in every row fits any gap, but is no size.
    const auto differ = [](const auto& a, const auto& b) {
      return a.second - a.first != b.second - b.first;
    };
    const bool has_sizes = std::ranges::adjacent_find(ends_, differ) != ends_.end();
    return has_sizes && 5 * gaps <= ends_.size() ? std::optional(tiling_) : std::nullopt;
  }

 private:
  std::uint64_t begin_of(std::int64_t row) const {
    return rows_.get(row, tiling_.offset) * tiling_.unit;
  }
  // A hash table has empty slots.
  bool is_blank(std::int64_t row) const {
    return rows_.get(row, rows_.key) == 0 || rows_.get(row, tiling_.size) == 0;
  }

  // A header's small numbers can pass for a member that lies before all the others, and apart from
  // them.
  bool is_header(std::int64_t row) const {
    return rows_.offset_of(row, rows_.key) < header_reach && !is_blank(row) &&
           !rows_.looks_hashed(row) && !ends_.empty() &&
           begin_of(row) + rows_.get(row, tiling_.size) < ends_.begin()->first;
  }

  // False if the row has no member, or one that is out of bounds or overlaps another in part.
  bool add(std::int64_t row) {
    const std::uint64_t begin = begin_of(row);
    const std::uint64_t end = begin + rows_.get(row, tiling_.size);
    if (is_blank(row) || begin > data_size_ || end > data_size_) return false;
    const auto next = ends_.lower_bound(begin);
    if (next != ends_.end() && next->first < end)
      return next->first == begin && next->second == end;
    if (next != ends_.begin() && std::prev(next)->second > begin) return false;
    if (ends_.empty()) first_member_row_ = row;
    member_period_ = std::gcd(member_period_, row - first_member_row_);
    ends_.emplace_hint(next, begin, end);
    return true;
  }

  // Returns the outermost row of the table. Blank rows count at its edge only as empty members.
  std::int64_t extend(std::int64_t edge, std::int64_t step) {
    const auto exists = [&](std::int64_t row) {
      return rows_.has(row, rows_.key) && rows_.has(row, tiling_.offset) &&
             rows_.has(row, tiling_.size);
    };
    for (std::int64_t row = edge + step; exists(row) && std::abs(row - edge) < 64; row += step) {
      if (is_header(row)) break;
      if (add(row)) {
        edge = row;
      } else if (!is_blank(row)) {
        break;
      }
    }
    while (exists(edge + step) && rows_.looks_hashed(edge + step) && is_blank(edge + step) &&
           begin_of(edge + step) <= data_size_ && (begin_of(edge + step) != 0 || ends_.contains(0)))
      edge += step;
    return edge;
  }

  const KeyedRows& rows_;
  MemberTiling tiling_;
  std::uint64_t data_size_;
  std::int64_t first_member_row_ = 0;
  std::int64_t member_period_ = 0;  // It divides the distance between any two rows with members.
  std::map<std::uint64_t, std::uint64_t> ends_;  // By where each member begins.
};

// The least unit of offsets at which the members of `ordered` rows do not overlap, or 0.
std::uint64_t least_unit(const KeyedRows& rows,
                         const std::vector<std::pair<std::uint64_t, std::int64_t>>& ordered,
                         const RowField& size) {
  std::uint64_t unit = 1;
  for (std::size_t i = 1; i < ordered.size(); ++i) {
    const std::uint64_t room = ordered[i].first - ordered[i - 1].first;
    while (room != 0 && room * unit < rows.get(ordered[i - 1].second, size)) {
      unit *= 2;
      if (unit > largest_unit) return 0;
    }
  }
  return unit;
}

void add_tilings(std::vector<MemberTiling>& all, const KeyedRows& rows, const RowField& offset,
                 std::uint64_t data_size) {
  std::vector<std::pair<std::uint64_t, std::int64_t>> ordered;
  std::set<std::uint64_t> distinct;
  for (std::int64_t row = 0; row <= std::min(rows.last_keyed_row, most_rows_screened); ++row) {
    if (rows.get(row, rows.key) == 0) continue;
    if (rows.get(row, offset) > data_size) return;
    ordered.emplace_back(*distinct.insert(rows.get(row, offset)).first, row);
  }
  if (2 * distinct.size() < ordered.size()) return;
  std::ranges::sort(ordered);
  for (RowField size = {1 - rows.stride, 4, offset.order}; size.place < rows.stride; ++size.place) {
    if (!rows.fit_in_a_row({offset, size})) continue;
    const std::uint64_t unit = least_unit(rows, ordered, size);
    if (const auto tiling =
            unit == 0 ? std::nullopt : Tiler(rows, {offset, size, unit}, data_size).run())
      all.push_back(*tiling);
  }
}

}  // namespace

KeyedRows::KeyedRows(const ByteRange& file, RowField key_field, std::uint64_t first_key,
                     std::uint64_t last_key, std::int64_t row_size)
    : key(key_field),
      stride(row_size),
      last_keyed_row(static_cast<std::int64_t>(std::min(last_key - first_key, table_reach)) /
                     row_size),
      first_key_(static_cast<std::int64_t>(first_key)),
      start_(static_cast<std::int64_t>(first_key - std::min(first_key, table_reach))),
      bytes_(file.peek(start_, 3 * table_reach)) {}

std::uint64_t KeyedRows::get(std::int64_t row, const RowField& field) const {
  return has(row, field)
             ? number_in(std::string_view(bytes_).substr(offset_of(row, field) - start_),
                         field.size, field.order)
             : 0;
}

bool KeyedRows::fit_in_a_row(std::vector<RowField> fields) const {
  fields.push_back(key);
  std::ranges::sort(fields, {}, &RowField::place);
  const auto overlap = [](const RowField& a, const RowField& b) {
    return a.place + a.size > b.place;
  };
  return std::ranges::adjacent_find(fields, overlap) == fields.end() &&
         fields.back().place + fields.back().size - fields.front().place <= stride;
}

bool KeyedRows::looks_hashed(std::int64_t row) const {
  std::int64_t zeros = 0;
  std::int64_t letters = 0;
  for (std::int64_t i = 0; i < key.size; ++i) {
    const std::uint64_t byte = get(row, key) >> 8 * i & 0xFF;
    zeros += byte == 0;
    letters += is_letter(static_cast<char>(byte));
  }
  return 2 * zeros < key.size && zeros + letters < key.size;
}

std::vector<MemberTiling> best_tilings(const KeyedRows& rows, std::uint64_t data_size) {
  std::vector<MemberTiling> all;
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    for (RowField offset = {1 - rows.stride, data_size >> 32 == 0 ? 4 : 8, order};
         offset.place < rows.stride; ++offset.place) {
      for (RowField one = offset; one.size >= 4; one.size -= 4) {
        if (rows.fit_in_a_row({one})) add_tilings(all, rows, one, data_size);
      }
    }
  }
  const auto worth = [](const MemberTiling& tiling) {
    return std::pair(tiling.covered, 0 - tiling.unit);
  };
  if (all.empty()) return all;
  const auto best = worth(std::ranges::max(all, {}, worth));
  std::erase_if(all, [&](const MemberTiling& tiling) { return worth(tiling) != best; });
  return all;
}

}  // namespace unhash
