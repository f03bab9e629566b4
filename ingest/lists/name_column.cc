#include "ingest/lists/name_column.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "hash/notation.h"

namespace unhash {

constexpr std::uint64_t most_mismatches_shown = ListReader::most_lines_reported;

std::optional<PairFit> fit_pair(const Scheme& scheme, const ListRow& row) {
  constexpr int fewest_bits = 24;
  if (row.hash.empty() || row.name.empty()) return std::nullopt;
  // A name may hold blanks and commas, so only its hash tells it from padding and further columns.
  const std::string_view trimmed = trim(row.name);
  const std::vector<Key> keys = possible_keys(scheme, row.hash);
  for (const std::string_view name : {std::string_view(row.name), trimmed,
                                      trim(trimmed.substr(0, trimmed.find_first_of(",;\t")))}) {
    for (const Key key : keys) {
      if (scheme.is_name_of(key, name)) return PairFit{name, key};
    }
  }
  const Key whole = scheme.key(trimmed);
  for (const Radix radix : {Radix::hex, Radix::decimal}) {
    const auto written = parse_hash(row.hash, radix, 64);
    if (!written || !scheme.layout.is_one_hash()) continue;
    const int same = std::countr_zero(*written ^ whole.hash);
    if (same >= std::max<int>(fewest_bits, std::bit_width(*written)))
      return PairFit{trimmed, whole, same};
  }
  return std::nullopt;
}

void NameColumn::add(ListRow row, std::span<const Scheme> schemes) {
  if (row.name.empty()) {
    if (row.hash.empty() && !trim(row.text).empty()) given_.remarks.push_back(std::move(row.text));
    return;
  }
  if (const auto status = parse_status(to_lower(row.status)); status && status != Status::known) {
    std::ranges::replace(row.confidence, ',', '.');
    double confidence = 0;
    std::from_chars(row.confidence.data(), row.confidence.data() + row.confidence.size(),
                    confidence);
    given_.exported.push_back(
        {std::move(row.name), row.scheme, *status, confidence >= 0 ? confidence : 0, row.strategy});
    return;
  }
  std::optional<PairFit> fit;
  for (const Scheme& scheme : schemes) {
    if (!fit) fit = fit_pair(scheme, row);
  }
  if (fit) {
    cut_rows_ += fit->cut_to ? 1 : 0;
    cut_width_ = std::min(cut_width_, fit->cut_to.value_or(64));
    given_.names.emplace_back(fit->name);
    return;
  }
  if (!row.hash.empty() && ++mismatches_ <= most_mismatches_shown) {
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
  if (cut_rows_ > 0) {
    warnings_->push_back(fmt::format("{}: the hashes of {} are cut short: they fit with bits = {}",
                                     list_->name(), counted(std::exchange(cut_rows_, 0), "line"),
                                     cut_width_));
  }
  given_.strategy = "learn";
  given_.source = list_->name();
  return std::exchange(given_, {});
}

}  // namespace unhash
