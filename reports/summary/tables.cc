#include "reports/summary/tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/units.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

ReportTable coverage_table(const std::string& kind, const Breakdown& breakdown,
                           const std::string& empty_label = "") {
  std::vector<std::pair<std::string, TargetCounts>> parts(breakdown.begin(), breakdown.end());
  std::ranges::stable_sort(parts, std::greater(), [](const auto& part) {
    return std::pair(part.second.unnamed(), part.second.targets);
  });
  ReportTable table = {"Coverage by " + kind, {"targets", "named", "unnamed", "share", kind}};
  for (const auto& [label, counts] : parts) {
    table.rows.push_back({{format_count(counts.targets), format_count(counts.named()),
                           format_count(counts.unnamed()), format_share(counts)},
                          label.empty() ? empty_label : label,
                          counts});
  }
  return table;
}

ReportTable place_table(const std::string& kind, const Breakdown& breakdown,
                        const std::string& empty_label, const TargetCounts& unplaced) {
  ReportTable table = coverage_table(kind, breakdown, empty_label);
  if (unplaced.targets > 0) {
    table.notes.push_back(fmt::format("Not counted here: {} whose {} is unknown.",
                                      counted(unplaced.targets, "unnamed target"), kind));
  }
  return table;
}

ReportTable archive_table(const Summary& summary) {
  ReportTable table = coverage_table("archive", summary.archives);
  if (table.rows.empty()) table.notes.emplace_back("No archive has been imported, only lists.");
  return table;
}

ReportTable patch_table(const Summary& summary, const Patch& patch) {
  ReportTable table = {"What the last import changed", {"change", "file"}};
  for (std::size_t i = 0; i < patch.changes.size(); ++i) {
    const auto& [file, remark] = summary.patched_files[i];
    table.rows.push_back({{std::string(word_for(patch.changes[i].kind))}, file, {}, remark});
  }
  table.notes.push_back(
      fmt::format("From run {} to run {}: {}.", patch.from, patch.to, patch.headline()));
  return table;
}

ReportTable finds_table(const Summary& summary) {
  ReportTable table = {"The last run's finds", {"confidence", "name"}};
  if (!summary.last_search) {
    table.notes.emplace_back("Nothing has been searched yet; `unhash recover` does that.");
    return table;
  }
  for (const NameRecord& name : summary.last_finds) {
    table.rows.push_back({{format_confidence(name.confidence)}, name.name, {}, name.strategy});
  }
  const RunRecord& run = *summary.last_search;
  table.notes.push_back(fmt::format(
      "Run {} ({}) started at {} and recovered {} in {}.", run.id, run.command, run.started,
      counted(summary.last_finds.size(), "name"), format_duration(run.seconds)));
  return table;
}

ReportTable yield_table(const Summary& summary) {
  ReportTable table = {"Yield by strategy, over all runs",
                       {"found", "matches", "hashed", "covered", "time", "found/min", "strategy"}};
  for (const StrategyFigures& sum : summary.strategies) {
    table.rows.push_back(
        {{format_count(sum.found), format_count(sum.matches), format_amount(sum.hashed),
          format_amount(sum.covered), format_duration(sum.seconds),
          sum.seconds > 0 ? format_amount(60 * sum.found / sum.seconds) : "-"},
         sum.strategy});
  }
  if (table.rows.empty()) table.notes.emplace_back("No strategy has run yet.");
  return table;
}

ReportTable cluster_table(const Summary& summary) {
  ReportTable table = {"Where the unnamed targets cluster", {"targets", "place"}};
  for (const Cluster& cluster : summary.clusters) {
    table.rows.push_back(
        {{format_count(cluster.targets)}, cluster.place, {}, cluster.evidence, cluster.command});
  }
  if (table.rows.empty()) table.notes.emplace_back("There are none: every target has a name.");
  return table;
}

// Only those that have rows, since a bare list of hashes has no mentions.
std::vector<ReportTable> mention_tables(const Summary& summary) {
  ReportTable rules = {"Rules that turn mentions into names", {"names", "rule"}};
  for (const auto& [rule, names, example] : summary.rules)
    rules.rows.push_back({{format_count(names)}, rule, {}, example});
  ReportTable groups = {"Mentions that no rule resolves yet", {"mentions", "group"}};
  for (const UnresolvedGroup& group : summary.unresolved)
    groups.rows.push_back({{format_count(group.size)}, group.description, {}, group.example});
  groups.notes.emplace_back("One name from a group, given to `unhash learn`, shows its rule.");
  std::map<std::string, std::vector<std::string>> by_folder;
  for (const UnplacedFile& file : summary.unplaced) by_folder[file.start].push_back(file.name);
  std::vector<std::pair<std::string, std::vector<std::string>>> largest(by_folder.begin(),
                                                                        by_folder.end());
  std::ranges::stable_sort(largest, std::greater(),
                           [](const auto& folder) { return folder.second.size(); });
  ReportTable folders = {"Files in unknown folders", {"files", "hash of the folder"}};
  for (const auto& [start, names] : largest)
    folders.rows.push_back({{format_count(names.size())}, start, {}, names.front()});
  folders.notes.emplace_back(
      "`unhash extract` writes them under their own names, in _unknown/HASH/.");
  std::vector<ReportTable> tables = {rules, groups, folders};
  std::erase_if(tables, [](const ReportTable& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace

std::string format_share(const TargetCounts& counts) {
  const std::int64_t thousandths =
      1000 * counts.named() / std::max<std::int64_t>(counts.targets, 1);
  return fmt::format("{}.{}%", thousandths / 10, thousandths % 10);
}

std::string headline(const TargetCounts& total) {
  return fmt::format("{} of {} named ({}): {} known, {} recovered; {} unnamed, {} with a candidate",
                     format_count(total.named()), counted(total.targets, "target"),
                     format_share(total), format_count(total.known), format_count(total.recovered),
                     format_count(total.unnamed()), format_count(total.with_leads));
}

std::vector<ReportTable> report_tables(const Summary& summary, std::size_t most_rows) {
  std::vector<ReportTable> tables = {
      archive_table(summary),
      place_table("directory", summary.directories, "(root)", summary.without_directory),
      place_table("extension", summary.extensions, "(none)", summary.without_extension),
      finds_table(summary),
      yield_table(summary),
      cluster_table(summary)};
  if (summary.patch) tables.insert(tables.begin() + 1, patch_table(summary, *summary.patch));
  std::ranges::move(mention_tables(summary), std::back_inserter(tables));
  if (summary.schemes.size() > 1) {
    tables.insert(tables.begin(), coverage_table("scheme", summary.schemes));
  }
  for (ReportTable& table : tables) {
    if (table.rows.size() <= most_rows) continue;
    table.notes.insert(table.notes.begin(),
                       fmt::format("And {} more; `unhash report --rows N` shows more.",
                                   format_count(table.rows.size() - most_rows)));
    table.rows.resize(most_rows);
  }
  return tables;
}

}  // namespace unhash
