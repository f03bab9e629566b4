#include "ingest/lists/name_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "hash/notation.h"

namespace unhash {
namespace {

constexpr std::uint64_t most_mismatches_shown = 20;

}  // namespace

bool rehashes(const Scheme& scheme, const Row& row) {
  const std::vector<Key> keys = possible_keys(scheme, row.hash);
  const auto fits = [&](std::string_view name) {
    return std::ranges::any_of(keys, [&](Key key) { return scheme.is_name_of(key, name); });
  };
  return fits(row.name) || fits(trim(row.name));
}

void NameColumn::add(Row row, std::span<const Scheme> schemes) {
  if (row.name.empty()) {
    if (row.hash.empty() && !trim(row.text).empty()) given_.remarks.push_back(std::move(row.text));
    return;
  }
  const auto explains = [&](const Scheme& scheme) { return rehashes(scheme, row); };
  if (!row.hash.empty() && std::ranges::none_of(schemes, explains) &&
      ++mismatches_ <= most_mismatches_shown) {
    warnings_->push_back(
        list_->about(row.line, fmt::format("{} does not hash to {}; the name is tried on its own",
                                           excerpt(row.name), excerpt(row.hash))));
  }
  given_.names.push_back(std::move(row.name));
}

GivenNames NameColumn::take() {
  if (mismatches_ > most_mismatches_shown) {
    warnings_->push_back(fmt::format("{}: nor do the names of {} more lines", list_->name(),
                                     format_count(mismatches_ - most_mismatches_shown)));
    mismatches_ = most_mismatches_shown;
  }
  given_.strategy = "learn";
  given_.source = list_->name();
  return std::exchange(given_, {});
}

}  // namespace unhash
