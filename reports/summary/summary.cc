#include "reports/summary/summary.h"

#include <algorithm>

#include "base/text.h"
#include "reports/query/finder.h"

namespace unhash {
namespace {

// Archives go by their paths below the folder that holds them all.
std::size_t shared_folder_length(const std::map<ArchiveId, std::string>& archives) {
  if (archives.empty()) return 0;
  std::string_view folder = directory_of(archives.begin()->second);
  for (const auto& [id, path] : archives) {
    while (!path.starts_with(folder)) folder = directory_of(folder.substr(0, folder.size() - 1));
  }
  return folder.size();
}

void count_targets(Summary& summary, Catalogue& catalogue, const std::vector<TargetLocation>& all) {
  for (const TargetLocation& target : all) {
    const bool placed = target.located_by != LocatedBy::none;
    for (TargetCounts* counts :
         {&summary.total, &summary.schemes[catalogue.scheme(target.scheme).name],
          placed ? &summary.directories[target.directory] : &summary.without_directory,
          target.extension ? &summary.extensions[*target.extension] : &summary.without_extension}) {
      counts->add(target.status);
    }
  }
  const std::map<ArchiveId, std::string> archives = catalogue.lookup().archives();
  const std::size_t folder = shared_folder_length(archives);
  for (const auto& [archive, path] : archives) {
    std::vector<std::size_t> rows = table_rows(catalogue.database(), archive, all);
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    TargetCounts& counts = summary.archives[path.substr(folder)];
    for (const std::size_t row : rows) counts.add(all[row].status);
  }
}

void add_history(Summary& summary, Catalogue& catalogue) {
  summary.runs = latest_runs(catalogue.database(), INT64_MAX);
  summary.discoveries = discoveries(catalogue.database());
  std::map<std::string, StrategyFigures> sums;
  for (const RunRecord& run : summary.runs) {
    // Only a search has a device, and it has one even if the ledger left it nothing to do.
    if (!run.device.empty() || !run.strategies.empty()) summary.last_search = run;
    for (const StrategyFigures& figures : run.strategies) {
      sums.try_emplace(figures.strategy, StrategyFigures{figures.strategy}).first->second +=
          figures;
    }
  }
  for (const auto& [strategy, sum] : sums) summary.strategies.push_back(sum);
  std::ranges::stable_sort(summary.strategies, std::greater(), &StrategyFigures::found);
  if (!summary.last_search) return;
  Finder finder(catalogue, {.status = "recovered", .run = summary.last_search->id});
  for (const QueryHit& hit : finder.everything()) {
    if (auto name = catalogue.answer(hit.target, hit.name).name)
      summary.last_finds.push_back(*name);
  }
}

void add_patch(Summary& summary, Catalogue& catalogue) {
  summary.patch = patch_between(catalogue.database());
  if (!summary.patch) return;
  for (const FileChange& change : summary.patch->changes)
    summary.patched_files.emplace_back(file_label(catalogue, change.target),
                                       describe_change(catalogue, change));
}

}  // namespace

Summary summarise(const Database& database) {
  const ReadTransaction snapshot(database);
  Catalogue catalogue(database);
  Summary summary = {database.path().filename().string()};
  const std::vector<TargetLocation> all = locate_targets(catalogue);
  count_targets(summary, catalogue, all);
  summary.false_names = estimate_false_names(database);
  summary.clusters = find_clusters(catalogue, all);
  summary.rules = found_rules(database);
  summary.unresolved = unresolved_groups(database);
  summary.unplaced = unplaced_files(database);
  add_history(summary, catalogue);
  add_patch(summary, catalogue);
  return summary;
}

}  // namespace unhash
