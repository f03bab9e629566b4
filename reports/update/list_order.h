#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hash/key_layout.h"
#include "ingest/lists/row.h"

namespace unhash {

// A row of a published list that has a name or a hash.
struct PublishedRow {
  TextRange range;
  std::size_t section = 0;  // Headings and remarks end one.
  std::string name;
  bool is_target = false;
  std::optional<Key> key;  // If the list writes its hash.
};

// Where a new row goes.
struct RowPlace {
  TextRange neighbour;
  bool is_after = true;

  auto operator<=>(const RowPlace&) const = default;
};

// How a list is sorted, if it is, and so where a new row belongs.
class ListOrder {
 public:
  // The rows must outlive it.
  explicit ListOrder(std::span<const PublishedRow> rows);

  bool is_by_name() const { return sorting_ != Sorting::none && sorting_ != Sorting::hash; }
  // New rows that go to one place are in the order of this.
  std::string rank_of(std::string_view name, Key key) const;
  // That of the listed name that starts most like this one.
  std::size_t section_for(std::string_view name) const;
  // Nothing if the list has no rows.
  std::optional<RowPlace> place_in(std::size_t section, std::string_view name, Key key) const;

 private:
  enum class Sorting : std::uint8_t { lower_case, bytes, upper_case, hash, none };
  using RankedRow = std::pair<std::string, const PublishedRow*>;

  std::vector<std::vector<RankedRow>> ranked_sections() const;
  double share_in_order() const;

  std::span<const PublishedRow> rows_;
  Sorting sorting_ = Sorting::none;
  std::vector<std::vector<RankedRow>> sections_;  // Without the rows that are out of order.
  std::vector<RankedRow> by_name_;
};

}  // namespace unhash
