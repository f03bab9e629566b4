#include "reports/summary/locations.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "storage/coverage.h"

namespace unhash {
namespace {

TargetLocation locate_alone(Catalogue& catalogue, const BestName& best) {
  TargetLocation found = {best.target, best.scheme, best.status};
  if (best.status && best.status != Status::candidate) {
    const std::string name = catalogue.scheme(best.scheme).spelling.fold(best.name);
    found.located_by = LocatedBy::name;
    found.directory = directory_of(name);
    found.extension = extension_of(name);
    return found;
  }
  const TargetClues clues = catalogue.clues(catalogue.target(best.target));
  if (!clues.extension.empty()) found.extension = clues.extension;
  if (!clues.placements.empty()) {
    found.located_by = LocatedBy::hashes;
    found.directory = clues.placements.front().directory;
    found.stem_length = clues.placements.front().stem_length;
  }
  return found;
}

// An unnamed entry between two of one directory is likely to be there too, unless the table is in
// some other order, such as by hash. Most named entries follow one of their directory if it is not.
void place_by_neighbours(std::span<const std::size_t> rows, std::vector<TargetLocation>& all) {
  std::vector<std::pair<std::size_t, std::size_t>> alike;
  std::size_t pairs = 0;
  std::optional<std::size_t> last;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!all[rows[row]].named()) continue;
    if (last) ++pairs;
    if (last && all[rows[*last]].directory == all[rows[row]].directory)
      alike.emplace_back(*last, row);
    last = row;
  }
  if (3 * alike.size() < 2 * pairs) return;
  for (const auto& [first, second] : alike) {
    const TargetLocation& before = all[rows[first]];
    for (std::size_t row = first + 1; row < second; ++row) {
      TargetLocation& between = all[rows[row]];
      if (between.located_by != LocatedBy::none) continue;
      between.located_by = LocatedBy::neighbours;
      between.directory = before.directory;
      if (!between.extension && before.extension == all[rows[second]].extension) {
        between.extension = before.extension;
      }
    }
  }
}

}  // namespace

std::vector<TargetLocation> locate_targets(Catalogue& catalogue) {
  std::vector<TargetLocation> all;
  each_best_name(catalogue.database(),
                 [&](const BestName& best) { all.push_back(locate_alone(catalogue, best)); });
  for (const auto& [archive, path] : catalogue.lookup().archives()) {
    std::vector<std::size_t> rows = table_rows(catalogue.database(), archive, all);
    for (const std::size_t row : rows) all[row].archive = all[row].archive.value_or(archive);
    // Hashes that can place a target and do not have ruled out every directory seen.
    std::erase_if(rows, [&](std::size_t row) {
      return catalogue.scheme(all[row].scheme).layout.hashes_folder();
    });
    place_by_neighbours(rows, all);
  }
  return all;
}

std::vector<std::size_t> table_rows(const Database& database, ArchiveId archive,
                                    const std::vector<TargetLocation>& all) {
  std::vector<std::size_t> rows;
  for (const TargetId target : targets_in_table(database, archive)) {
    rows.push_back(std::ranges::lower_bound(all, target, {}, &TargetLocation::target) -
                   all.begin());
  }
  return rows;
}

}  // namespace unhash
