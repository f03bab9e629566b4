#include "ingest/discovery/found_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/text.h"
#include "base/units.h"
#include "hash/description.h"
#include "ingest/discovery/members_place.h"

namespace unhash {
namespace {

constexpr std::int64_t widest_stride = 128;
constexpr std::uint64_t largest_header = 4096;

// The keys that share the commonest place in a row of this size, if nearly all do.
std::vector<NamedKey> keys_at_stride(std::vector<NamedKey> keys, std::uint64_t stride) {
  std::map<std::uint64_t, std::size_t> counts;
  for (const NamedKey& key : keys) ++counts[key.offset % stride];
  const auto [phase, count] =
      *std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
  if (count < 2 || 5 * count < 4 * keys.size()) return {};
  std::erase_if(keys,
                [&, wanted = phase](const NamedKey& key) { return key.offset % stride != wanted; });
  return keys;
}

// Writes a layout that reads what it can from the header, so that it suits the game's other
// archives.
class LayoutWriter {
 public:
  LayoutWriter(const ByteRange& file, const KeyedRows& rows, std::int64_t first_row,
               std::int64_t last_row, const MembersPlace* place)
      : file_(file),
        stride_(rows.stride),
        count_(last_row - first_row + 1),
        place_(place),
        order_(place != nullptr ? place->tiling.offset.order : rows.key.order) {
    fields_[rows.key.place] = {"key", rows.key};
    if (place != nullptr) {
      fields_[place->tiling.offset.place] = {"offset", place->tiling.offset};
      fields_[place->tiling.size.place] = {place->real_size ? "stored" : "size",
                                           place->tiling.size};
      if (place->real_size) fields_[place->real_size->place] = {"size", *place->real_size};
    }
    first_field_ = rows.offset_of(first_row, fields_.begin()->second.second);
    choose_start();
  }

  FoundTable write() {
    const std::string name(base_name_of(file_.name()));
    std::string toml = order_ == std::endian::big ? "order = \"big\"\n" : "";
    toml += extent_settings() + text_setting("row", row_text()) + '\n';
    if (place_ != nullptr) toml += member_settings();
    const bool has_magic =
        std::ranges::all_of(file_.peek(0, 3), [](char c) { return is_letter(c) || is_digit(c); }) &&
        start_ >= 4;
    const bool suits_others = is_general_ && has_magic && !extension_of(name).empty();
    std::string head =
        text_setting("name", "table of " + name) + '\n' +
        text_setting("files", suits_others ? "*." + std::string(extension_of(name)) : name) + '\n';
    if (suits_others) head += text_setting("magic", file_.peek(0, 3)) + '\n';
    const std::string members =
        place_ == nullptr
            ? "No offsets and sizes were found, so only its keys are read"
            : fmt::format("Its offsets and sizes tile {} bytes of {}",
                          format_count(place_->tiling.covered), base_name_of(place_->data.name()));
    return {fmt::format("{} has a table of {} of {} bytes at offset {}. {}.", name,
                        counted(count_, "row"), stride_, start_, members),
            head + toml};
  }

 private:
  std::uint64_t end() const { return start_ + count_ * stride_; }

  // A formula that reads this number near either end of the file, or nothing.
  std::string formula_for(std::uint64_t number) const {
    const auto has_at = [&](std::uint64_t offset) {
      return (offset + 4 <= start_ || offset >= end()) && file_.holds(offset, 4) &&
             number_in(file_.peek(offset, 4), 4, order_) == number;
    };
    for (std::uint64_t at = 0; at <= 64; at += 2) {
      if (has_at(at)) return fmt::format("u32({})", at);
      if (has_at(file_.size() - at)) return fmt::format("u32(end - {})", at);
    }
    return "";
  }

  // A row may start with fields that are not understood. What points at the table, or ends it,
  // tells.
  void choose_start() {
    const RowField& last = fields_.rbegin()->second.second;
    const std::uint64_t slack = stride_ - (last.place + last.size - fields_.begin()->first);
    std::pair<int, std::uint64_t> best = {-1, first_field_};
    for (std::uint64_t lead = 0; lead <= std::min(slack, first_field_); ++lead) {
      start_ = first_field_ - lead;
      const bool meets_members =
          place_ != nullptr && (end() == place_->base + place_->tiling.begin ||
                                start_ == place_->base + place_->tiling.end);
      const int worth = end() > file_.size() ? -1
                                             : (formula_for(start_).empty() ? 0 : 2) +
                                                   int{end() == file_.size() || meets_members};
      if (worth > best.first) best = {worth, start_};
    }
    start_ = best.second;
    if (end() > file_.size()) --count_;
  }

  std::string extent_settings() {
    std::string rows = formula_for(count_);
    if (rows.empty() && start_ >= 4 && number_in(file_.peek(start_ - 4, 4), 4, order_) == count_)
      rows = "u32(table - 4)";
    std::string table = start_ <= largest_header ? "" : formula_for(start_);
    if (table.empty() && start_ > largest_header && rows.find("table") == std::string::npos &&
        !rows.empty() && file_.size() - end() <= 64)
      table = fmt::format("end - {} - {} * {}", file_.size() - end(), rows, stride_);
    is_general_ =
        (start_ <= largest_header || !table.empty()) && (!rows.empty() || end() == file_.size());
    if (rows.empty() && end() != file_.size()) rows = std::to_string(count_);
    return text_setting("table", table.empty() ? std::to_string(start_) : table) + '\n' +
           (rows.empty() ? "" : text_setting("rows", rows) + '\n');
  }

  std::string row_text() const {
    std::string text;
    std::int64_t place = fields_.begin()->first - static_cast<std::int64_t>(first_field_ - start_);
    const std::int64_t row_end = place + static_cast<std::int64_t>(stride_);
    for (const auto& [start, named] : fields_) {
      const auto& [name, field] = named;
      if (start > place) text += fmt::format("_:{} ", start - place);
      text += fmt::format("{}:{}{} ", name, field.size,
                          field.order == order_             ? ""
                          : field.order == std::endian::big ? "be"
                                                            : "le");
      place = start + field.size;
    }
    return place < row_end ? text + fmt::format("_:{}", row_end - place) : std::string(trim(text));
  }

  std::string member_settings() {
    std::string toml;
    if (place_->tiling.unit > 1)
      toml += fmt::format("offset = \"offset * {}\"\n", place_->tiling.unit);
    if (place_->base != 0)
      toml +=
          text_setting("base", place_->base == end() ? "table_end" : std::to_string(place_->base)) +
          '\n';
    if (place_->base != end() && place_->base > 64) is_general_ = false;
    if (place_->packs_all)
      toml += fmt::format("codecs = [\"{}\"]\n", place_->codec);
    else if (place_->real_size)
      toml +=
          fmt::format("codec = \"stored != size\"\ncodecs = [\"plain\", \"{}\"]\n", place_->codec);
    if (place_->data.name() == file_.name()) return toml;
    const std::string_view stem = text_covered(Covers::stem, file_.name());
    const std::string_view data = base_name_of(place_->data.name());
    const bool shares_stem = text_covered(Covers::stem, data) == stem;
    is_general_ = is_general_ && shares_stem;
    return toml +
           text_setting("data", shares_stem ? "{stem}" + std::string(data.substr(stem.size()))
                                            : std::string(data)) +
           '\n';
  }

  const ByteRange& file_;
  std::uint64_t stride_;
  std::uint64_t count_;
  const MembersPlace* place_;
  std::endian order_;
  std::map<std::int64_t, std::pair<std::string_view, RowField>> fields_;  // By place.
  std::uint64_t first_field_ = 0;
  std::uint64_t start_ = 0;
  bool is_general_ = false;  // Whether it holds no number that is true of this file alone.
};

bool has_sorted_keys(const KeyedRows& rows) {
  bool is_sorted = rows.last_keyed_row >= 8;
  for (std::int64_t row = 0; row < rows.last_keyed_row && is_sorted; ++row)
    is_sorted = rows.get(row, rows.key) <= rows.get(row + 1, rows.key);
  return is_sorted;
}

// The table runs on while its keys look like hashes, keep any order that they have, and stay near
// those that the pool took for a column.
FoundTable keys_only(const KeyPool& pool, std::uint32_t file, const KeyedRows& rows) {
  const auto key_of = [&](std::int64_t row) { return rows.get(row, rows.key); };
  const bool is_sorted = has_sorted_keys(rows);
  // The bytes between two keys that never change. Some may belong to the row of either key.
  std::vector<std::int64_t> steady;
  for (std::int64_t place = rows.key.size; place < rows.stride; ++place) {
    const auto is_same = [&](std::int64_t row) {
      return rows.get(row, {place, 1}) == rows.get(0, {place, 1});
    };
    if (std::ranges::all_of(std::views::iota(std::int64_t{0}, rows.last_keyed_row), is_same))
      steady.push_back(place);
  }
  const auto has_steady_bytes = [&](std::int64_t row) {
    return rows.last_keyed_row < 24 || std::ranges::all_of(steady, [&](std::int64_t place) {
             return rows.get(row, {place, 1}) == rows.get(0, {place, 1});
           });
  };
  const auto edge_from = [&](std::int64_t edge, std::int64_t step) {
    for (std::int64_t row = edge + step, pooled = edge;
         rows.has(row, rows.key) && std::abs(row - pooled) < 24 && std::abs(row - edge) < 3;
         row += step) {
      if (is_sorted && (step > 0 ? key_of(row) < key_of(edge) : key_of(row) > key_of(edge))) break;
      if (pool.has(file, rows.offset_of(row, rows.key))) pooled = row;
      if (rows.looks_hashed(row) && has_steady_bytes(step > 0 ? row - 1 : row)) edge = row;
    }
    return edge;
  };
  return LayoutWriter(pool.files()[file], rows, edge_from(0, -1), edge_from(rows.last_keyed_row, 1),
                      nullptr)
      .write();
}

// At a stride that is too short, some rows have another field in place of the key. That shows in
// small numbers, or in every second or third row keeping to a narrow range, as offsets do.
bool is_all_hashes(const KeyedRows& rows) {
  constexpr std::int64_t longest_period = 8;
  constexpr std::int64_t fewest_to_judge = 16;
  const auto spread_of = [&](std::int64_t first, std::int64_t period) {
    std::uint64_t least = ~std::uint64_t{0};
    std::uint64_t most = 0;
    for (std::int64_t row = first; row <= rows.last_keyed_row; row += period) {
      least = std::min(least, rows.get(row, rows.key));
      most = std::max(most, rows.get(row, rows.key));
    }
    return most - least;
  };
  const std::uint64_t whole = spread_of(0, 1);
  for (std::int64_t period = 2;
       period <= std::min(longest_period, rows.last_keyed_row / fewest_to_judge); ++period) {
    for (std::int64_t first = 0; first < period; ++first) {
      if (spread_of(first, period) < whole / 4) return false;
    }
  }
  std::int64_t hashed = 0;
  for (std::int64_t row = 0; row <= rows.last_keyed_row; ++row) hashed += rows.looks_hashed(row);
  return 10 * hashed > 9 * rows.last_keyed_row;
}

}  // namespace

std::optional<FoundTable> describe_table(const KeyPool& pool, std::uint32_t file, RowField key,
                                         std::vector<NamedKey> keys,
                                         std::span<const ByteRange> others) {
  // With this many keys, it is no chance that all stand at a multiple of the stride.
  constexpr std::size_t enough_keys = 12;
  const ByteRange& index = pool.files()[file];
  std::ranges::sort(keys, {}, &NamedKey::offset);
  std::optional<FoundTable> of_keys;
  bool is_sorted = false;
  for (std::int64_t stride = key.size; stride <= widest_stride; ++stride) {
    const std::vector<NamedKey> aligned = keys_at_stride(keys, stride);
    if (aligned.empty()) continue;
    const KeyedRows rows(index, key, aligned.front().offset, aligned.back().offset, stride);
    if (const auto place = find_members(rows, index, aligned, others))
      return LayoutWriter(index, rows, place->tiling.first_row, place->tiling.last_row, &*place)
          .write();
    // Checksums look like keys, but are not in their order.
    const bool is_better =
        !of_keys || keys.size() >= enough_keys || (!is_sorted && has_sorted_keys(rows));
    if (!is_better || !is_all_hashes(rows)) continue;
    of_keys = keys_only(pool, file, rows);
    is_sorted = has_sorted_keys(rows);
  }
  return of_keys;
}

}  // namespace unhash
