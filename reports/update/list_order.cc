#include "reports/update/list_order.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

// The longest subsequence that does not descend, by patience sorting.
template <class Ranked>
std::vector<Ranked> longest_ordered_part(std::vector<Ranked> rows) {
  std::vector<std::size_t> ends;  // Of the best subsequence of each length.
  std::vector<std::size_t> previous(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto end = std::ranges::upper_bound(
        ends, rows[i].first, {}, [&](std::size_t row) -> auto& { return rows[row].first; });
    previous[i] = end == ends.begin() ? i : *std::prev(end);
    (end == ends.end() ? ends.emplace_back() : *end) = i;
  }
  std::vector<Ranked> part(ends.size());
  for (std::size_t left = part.size(), i = left > 0 ? ends.back() : 0; left > 0; i = previous[i])
    part[--left] = std::move(rows[i]);
  return part;
}

}  // namespace

ListOrder::ListOrder(std::span<const PublishedRow> rows) : rows_(rows) {
  // Lists that people edit have a few rows out of place. Half are in order by chance.
  constexpr double least_share_in_order = 0.85;
  Sorting best = Sorting::none;
  double best_share = least_share_in_order;
  for (const Sorting sorting :
       {Sorting::lower_case, Sorting::bytes, Sorting::upper_case, Sorting::hash}) {
    sorting_ = sorting;
    const double share = best_share < 1 ? share_in_order() : 0;
    if (share > best_share) best = sorting;
    best_share = std::max(best_share, share);
  }
  sorting_ = best;
  sections_ = ranked_sections();
  for (std::vector<RankedRow>& section : sections_) {
    if (sorting_ != Sorting::none) section = longest_ordered_part(std::move(section));
  }
  for (const PublishedRow& row : rows) {
    if (!row.name.empty() && rows.front().section != rows.back().section)
      by_name_.emplace_back(to_lower(row.name), &row);
  }
  std::ranges::sort(by_name_);
}

std::string ListOrder::rank_of(std::string_view name, Key key) const {
  if (sorting_ == Sorting::hash) return fmt::format("{:016x}{:016x}", key.hash, key.rest);
  std::string rank(name);
  for (char& c : rank) {
    if (sorting_ == Sorting::lower_case) c = to_lower(c);
    if (sorting_ == Sorting::upper_case) c = to_upper(c);
  }
  return rank;
}

// A list in the order of its hashes is one section.
std::vector<std::vector<ListOrder::RankedRow>> ListOrder::ranked_sections() const {
  std::vector<std::vector<RankedRow>> sections(rows_.empty() ? 1 : rows_.back().section + 1);
  for (const PublishedRow& row : rows_) {
    if (sorting_ == Sorting::hash ? !row.key : row.name.empty()) continue;
    sections[sorting_ == Sorting::hash ? 0 : row.section].emplace_back(
        rank_of(row.name, row.key.value_or(Key{})), &row);
  }
  return sections;
}

double ListOrder::share_in_order() const {
  double pairs = 0;
  double ordered = 0;
  for (const std::vector<RankedRow>& section : ranked_sections()) {
    for (std::size_t i = 1; i < section.size(); ++i, ++pairs)
      ordered += section[i - 1].first <= section[i].first ? 1 : 0;
  }
  // Where nothing tells, names are sorted.
  if (pairs == 0) return sorting_ == Sorting::lower_case ? 0.9 : 0;
  return ordered / pairs;
}

std::size_t ListOrder::section_for(std::string_view name) const {
  if (by_name_.empty()) return rows_.empty() ? 0 : rows_.back().section;
  const std::string lower = to_lower(name);
  auto near = std::ranges::lower_bound(by_name_, lower, {}, &RankedRow::first);
  if (near == by_name_.end() ||
      (near != by_name_.begin() &&
       shared_prefix(lower, std::prev(near)->first) >= shared_prefix(lower, near->first)))
    --near;
  return near->second->section;
}

std::optional<RowPlace> ListOrder::place_in(std::size_t section, std::string_view name,
                                            Key key) const {
  if (rows_.empty()) return std::nullopt;
  const std::vector<RankedRow>& rows = sections_[sorting_ == Sorting::hash ? 0 : section];
  // Names come before the hashes that have none.
  if (rows.empty())
    return RowPlace{std::ranges::lower_bound(rows_, section, {}, &PublishedRow::section)->range,
                    false};
  const auto after = sorting_ == Sorting::none ? rows.end()
                                               : std::ranges::upper_bound(rows, rank_of(name, key),
                                                                          {}, &RankedRow::first);
  return after == rows.begin() ? RowPlace{after->second->range, false}
                               : RowPlace{std::prev(after)->second->range};
}

}  // namespace unhash
