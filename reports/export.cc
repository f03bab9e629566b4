#include "reports/export.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <ostream>
#include <set>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/cells.h"
#include "ingest/lists/wwnames.h"
#include "names/usual_spelling.h"
#include "reports/capitals.h"
#include "reports/query/reading.h"
#include "storage/derivations.h"
#include "storage/given.h"
#include "storage/listing.h"
#include "storage/patches.h"
#include "storage/runs.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

// "2026-01-31", "2026-01-31 23:59" or "2026-01-31T23:59:59Z" as the last of these.
std::optional<std::string> full_time(std::string text) {
  constexpr std::string_view midnight = "0000-00-00T00:00:00Z";
  if (text.ends_with('Z')) text.pop_back();
  if (text.size() != 10 && text.size() != 16 && text.size() != 19) return std::nullopt;
  std::ranges::replace(text, ' ', 'T');
  text += midnight.substr(text.size());
  const auto alike = [](char c, char model) { return model == '0' ? is_digit(c) : c == model; };
  if (!std::ranges::equal(text, midnight, alike)) return std::nullopt;
  const auto field = [&](std::size_t at, std::size_t size = 2) {
    return parse_integer<int>(std::string_view(text).substr(at, size)).value_or(0);
  };
  const bool real = (std::chrono::year(field(0, 4)) / field(5) / field(8)).ok() && field(11) < 24 &&
                    field(14) < 60 && field(17) < 60;
  return real ? std::optional(text) : std::nullopt;
}

void apply_since(const Database& database, const std::string& since, ListingFilter& filter) {
  filter.after_run = parse_integer<RunId>(since);
  filter.from_time = full_time(since);
  if (filter.after_run == 0) {
    filter.after_run.reset();
  } else if (filter.after_run && !find_run(database, *filter.after_run)) {
    throw UsageError(
        fmt::format("{} has no run {}; `unhash runs` lists them", database.path().string(), since));
  } else if (!filter.after_run && !filter.from_time) {
    throw UsageError(
        fmt::format("the `since` option takes a run's number, or a date such as 2026-01-31 or "
                    "2026-01-31T23:00, not '{}'",
                    since));
  }
}

std::map<SchemeId, Scheme> chosen_schemes(const Database& database, const ExportOptions& options) {
  std::vector<StoredScheme> stored = stored_schemes(database);
  const auto is_wwise = [](const StoredScheme& each) { return each.scheme.name == "wwise"; };
  if (options.scheme) {
    stored = {stored_scheme(database, *options.scheme)};
  } else if (options.format == ExportFormat::wwnames && std::ranges::any_of(stored, is_wwise)) {
    std::erase_if(stored, std::not_fn(is_wwise));
  }
  std::map<SchemeId, Scheme> schemes;
  for (StoredScheme& each : stored) schemes.emplace(each.id, std::move(each.scheme));
  return schemes;
}

std::string csv_cell(std::string_view text) {
  const std::string cell = (spreadsheet_would_alter(text) ? "'" : "") + std::string(text);
  return quoted_cell(cell, trim(text) == text ? "\",;\t" : text);
}

// The mark keeps a spreadsheet from rounding a hash that happens to have no letters.
std::string csv_hash(const Scheme& scheme, Key key) {
  return (scheme.layout.rest_bits() == 0 ? "0x" : "") + scheme.format(key);
}

std::string unpadded_hash(const Scheme& scheme, Key key) {
  return scheme.layout.rest_bits() == 0 ? fmt::format("{:x}", key.hash) : scheme.format(key);
}

ListingFilter listing_filter(const Database& database, const ExportOptions& options,
                             const std::map<SchemeId, Scheme>& schemes) {
  ListingFilter filter = {options.statuses};
  if (schemes.size() == 1) filter.scheme = schemes.begin()->first;
  if (options.archive) filter.sources = required_sources(database, *options.archive);
  filter.current = options.current;
  if (options.current && archive_imports(database).empty())
    throw UsageError(database.path().string() + " has no archive, so no name is current");
  if (options.since) apply_since(database, *options.since, filter);
  return filter;
}

void for_each_chosen(const Database& database, const std::map<SchemeId, Scheme>& schemes,
                     const ListingFilter& filter, const std::function<void(ChosenName)>& visit) {
  for_each_listed_name(database, filter, [&](const ListedName& listed) {
    // An import that ended a moment ago may have added a scheme.
    const auto scheme = schemes.find(listed.scheme);
    if (scheme == schemes.end()) return;
    visit({&scheme->second, listed.target, listed.key, usual_spelling(scheme->second, listed.name),
           std::string(listed.status), listed.confidence, std::string(listed.strategy),
           std::string(listed.time)});
  });
}

// The tools of each community expect their own spelling, whatever one was learned.
std::string spelt_for(ExportFormat format, const ChosenName& chosen,
                      const std::optional<Capitals>& capitals) {
  const Scheme& scheme = *chosen.scheme;
  std::string name =
      capitals && chosen.lacks_capitals() ? capitals->applied_to(chosen.name) : chosen.name;
  if (format == ExportFormat::cdtb || format == ExportFormat::cod) {
    const std::string folded = scheme.spelling.fold(name);
    name = scheme.spelling.display(capitals ? name.substr(name.size() - folded.size()) : folded);
  } else if (format == ExportFormat::listfile) {
    std::ranges::replace(name, '/', '\\');
  }
  return name == chosen.name || scheme.key(name) == chosen.key ? name : chosen.name;
}

// Empty where the line is the name alone.
std::string named_line(ExportFormat format, const ChosenName& chosen) {
  const Scheme& scheme = *chosen.scheme;
  switch (format) {
    case ExportFormat::cdtb:
      return scheme.format(chosen.key) + ' ' + chosen.name;
    case ExportFormat::cod:
      return unpadded_hash(scheme, chosen.key) + ',' + quoted_cell(chosen.name, ",");
    case ExportFormat::wwnames:
      return scheme.name == "wwise" ? wwnames_line(chosen.name) : "";
    case ExportFormat::csv:
      return fmt::format("{},{},{},{},{:.6g},{},{}", csv_hash(scheme, chosen.key),
                         csv_cell(chosen.name), csv_cell(scheme.name), chosen.status,
                         chosen.confidence, csv_cell(chosen.strategy), chosen.time);
    case ExportFormat::jsonl:
      return chosen_json(chosen).text();
    default:
      return {};
  }
}

std::string unnamed_line(ExportFormat format, const Scheme& scheme, Key key) {
  switch (format) {
    case ExportFormat::cod:
      return unpadded_hash(scheme, key);
    case ExportFormat::wwnames:
      return fmt::format("# {}", key.hash);
    case ExportFormat::csv:
      return csv_hash(scheme, key) + ',' + csv_cell(scheme.name);
    case ExportFormat::jsonl:
      return Json::object({{"hash", scheme.format(key)}, {"scheme", scheme.name}}).text();
    default:
      return scheme.format(key);
  }
}

}  // namespace

ExportFormat parse_export_format(std::string_view name) {
  const auto found = std::ranges::find(export_format_names, name);
  if (found == export_format_names.end()) {
    std::string all;
    for (const std::string_view each : export_format_names) all += fmt::format(" {}", each);
    throw UsageError(fmt::format("unknown format '{}'; the formats are:{}", name, all));
  }
  return static_cast<ExportFormat>(found - export_format_names.begin());
}

std::vector<Status> parse_statuses(std::string_view comma_separated) {
  std::vector<Status> statuses;
  for (const std::string_view word : split(comma_separated, ',')) {
    const std::optional<Status> status = parse_status(trim(word));
    if (!status) {
      throw UsageError(fmt::format(
          "unknown status '{}'; the statuses are known, recovered, candidate and rejected", word));
    }
    statuses.push_back(*status);
  }
  return statuses;
}

bool ChosenName::lacks_capitals() const {
  const bool given = strategy == "learn" || strategy == "archive";
  return !given && scheme->spelling.letter_case != LetterCase::kept &&
         std::ranges::none_of(name, is_upper);
}

ChosenNames choose_names(const Database& database, const ExportOptions& options) {
  ChosenNames chosen = {chosen_schemes(database, options)};
  for_each_chosen(database, chosen.schemes, listing_filter(database, options, chosen.schemes),
                  [&](ChosenName name) { chosen.names.push_back(std::move(name)); });
  return chosen;
}

std::uint64_t count_chosen_targets(const Database& database, const ExportOptions& options) {
  return count_targets(database,
                       listing_filter(database, options, chosen_schemes(database, options)));
}

Json chosen_json(const ChosenName& chosen) {
  return Json::object({{"hash", chosen.scheme->format(chosen.key)},
                       {"name", chosen.name},
                       {"scheme", chosen.scheme->name},
                       {"status", chosen.status},
                       {"confidence", chosen.confidence},
                       {"strategy", chosen.strategy},
                       {"time", chosen.time}});
}

std::vector<std::string> mentioned_spellings(const Database& database) {
  std::vector<std::string> texts = resolved_mentions(database);
  for (TrainingName& word : training_words(database)) texts.push_back(std::move(word.text));
  return texts;
}

Exported write_export(const Database& database, const ExportOptions& options, std::ostream& out) {
  const ExportFormat format = options.format;
  const std::map<SchemeId, Scheme> schemes = chosen_schemes(database, options);
  ListingFilter filter = listing_filter(database, options, schemes);

  Exported exported;
  std::set<const Scheme*> written;
  const std::string_view line_end = format == ExportFormat::listfile ? "\r\n" : "\n";
  const auto write = [&](std::string_view line) {
    out << line << line_end;
    ++exported.lines;
  };
  if (format == ExportFormat::csv) {
    out << (options.unknown ? "hash,scheme\n"
                            : "hash,name,scheme,status,confidence,strategy,time\n");
  }
  if (options.unknown) {
    for (const auto& [id, scheme] : schemes) {
      filter.scheme = id;
      for (const Key key : unnamed_keys(database, filter)) {
        write(unnamed_line(format, scheme, key));
        written.insert(&scheme);
      }
    }
  } else {
    std::vector<std::pair<std::string, std::string>> lines;  // Each after its name, to sort by.
    std::optional<Capitals> capitals;
    if (options.keep_case) {
      std::vector<SpelledName> names;
      for (std::string& name : given_spellings(database)) names.push_back({std::move(name)});
      capitals.emplace(std::move(names), mentioned_spellings(database));
    }
    for_each_chosen(database, schemes, filter, [&](ChosenName chosen) {
      chosen.name = spelt_for(format, chosen, capitals);
      std::string line = named_line(format, chosen);
      if (!line.empty()) written.insert(chosen.scheme);
      // These lists are in the order of the folded names, whatever capitals they show.
      if (capitals && (format == ExportFormat::cdtb || format == ExportFormat::cod))
        chosen.name = spelt_for(format, chosen, std::nullopt);
      lines.emplace_back(std::move(chosen.name), std::move(line));
    });
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    for (const auto& [name, line] : lines) write(line.empty() ? name : line);
  }
  exported.mixes_schemes =
      written.size() > 1 && format != ExportFormat::csv && format != ExportFormat::jsonl;
  return exported;
}

}  // namespace unhash
