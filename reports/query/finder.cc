#include "reports/query/finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "reports/query/reading.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

std::string glob_under(std::string directory) {
  if (!directory.empty() && !base_name_of(directory).empty()) directory += '/';
  return directory + '*';
}

using NameRow = std::tuple<std::string, TargetId, NameId>;

std::vector<QueryHit> sorted_hits(std::vector<NameRow> rows) {
  std::ranges::sort(rows);
  std::vector<QueryHit> hits;
  hits.reserve(rows.size());
  for (const auto& [name, target, id] : rows) hits.push_back({target, id, "glob"});
  return hits;
}

}  // namespace

HitPage page_of(std::vector<QueryHit> hits, std::size_t offset, std::size_t limit) {
  const std::size_t total = hits.size();
  hits.erase(hits.begin(), hits.begin() + std::min(offset, total));
  hits.resize(std::min(limit, hits.size()));
  return {total, offset, std::move(hits)};
}

std::vector<TargetId> targets_of(const std::vector<QueryHit>& hits) {
  std::vector<TargetId> targets;
  targets.reserve(hits.size());
  for (const QueryHit& hit : hits) targets.push_back(hit.target);
  std::ranges::sort(targets);
  targets.erase(std::ranges::unique(targets).begin(), targets.end());
  return targets;
}

Finder::Finder(Catalogue& catalogue, const QueryFilter& filter)
    : catalogue_(catalogue),
      conditions_{.strategy = filter.strategy, .run = filter.run},
      wants_unnamed_(!filter.status && !filter.strategy && !filter.run),
      unfiltered_(filter == QueryFilter{}),
      by_status_alone_(filter == QueryFilter{.status = filter.status}) {
  if (filter.status) {
    std::vector<Status>& statuses = conditions_.statuses.emplace();
    for (const std::string_view word : split(*filter.status, ',')) {
      if (const auto status = parse_status(trim(word))) {
        statuses.push_back(*status);
      } else if (trim(word) == "unnamed") {
        wants_unnamed_ = !filter.strategy && !filter.run;
      } else {
        throw UsageError(fmt::format(
            "a status is known, recovered, candidate, rejected or unnamed, not '{}'", word));
      }
    }
  }
  if (filter.scheme) conditions_.scheme = stored_scheme(catalogue.database(), *filter.scheme).id;
  if (filter.archive)
    conditions_.sources = sources_called(catalogue.database(), catalogue.lookup(), *filter.archive);
  if (filter.directory) places_.emplace_back(glob_under(*filter.directory));
  if (filter.extension) {
    places_.emplace_back((filter.extension->starts_with('.') ? "*" : "*.") + *filter.extension);
  }
}

bool Finder::in_place(std::string_view name) const {
  return std::ranges::all_of(places_, [&](const Glob& place) { return place.matches(name); });
}

std::vector<QueryHit> Finder::names(const Conditions& conditions, const Glob& glob) {
  std::vector<NameRow> rows;
  catalogue_.lookup().each_name(
      conditions,
      [&](TargetId, std::string_view name) { return glob.matches(name) && in_place(name); },
      [&](TargetId target, NameId id, std::string_view name) {
        rows.emplace_back(name, target, id);
      });
  return sorted_hits(std::move(rows));
}

std::vector<QueryHit> Finder::unnamed(const Conditions& conditions) {
  if (!wants_unnamed_) return {};
  const auto fits = [&](TargetId id) {
    const TargetClues clues = catalogue_.clues(catalogue_.target(id));
    const std::string ending = '.' + clues.extension;
    return in_place(ending) || std::ranges::any_of(clues.placements, [&](const Placement& place) {
             return in_place(place.directory + ending);
           });
  };
  std::vector<QueryHit> hits;
  for (const TargetId id : catalogue_.lookup().unnamed_targets(conditions)) {
    if (places_.empty() || fits(id)) hits.push_back({id, {}, "glob"});
  }
  return hits;
}

// Moves a hit to the first of its target's names that passes the filter, if it does not itself.
std::optional<QueryHit> Finder::narrow(QueryHit hit) {
  if (unfiltered_) return hit;
  Conditions conditions = conditions_;
  conditions.target = hit.target;
  if (!hit.name && !unnamed(conditions).empty()) return hit;
  const std::vector<QueryHit> passing = names(conditions, Glob("*"));
  for (const NameRecord& record : catalogue_.target(hit.target).names) {
    const bool passes = std::ranges::find(passing, record.id, &QueryHit::name) != passing.end();
    if (passes && hit.name.value_or(record.id) == record.id) {
      hit.name = record.id;
      return hit;
    }
  }
  return std::nullopt;
}

std::vector<QueryHit> Finder::look_up(std::string_view term) {
  std::vector<QueryHit> hits;
  std::set<TargetId> seen;
  const auto add = [&](const QueryHit& hit) {
    if (!seen.insert(hit.target).second) return;
    if (const auto passing = narrow(hit)) hits.push_back(*passing);
  };
  for (const StoredScheme& stored : catalogue_.schemes()) {
    for (const HashReading& reading : read_as_hash(catalogue_.lookup(), stored, term)) {
      add({reading.target, {}, reading.how, reading.swapped});
    }
    for (const auto& [id, name] : read_as_name(catalogue_.lookup(), stored, term)) {
      const TargetRecord target = catalogue_.target(id);
      const NameRecord* record = find_spelling(target, stored.scheme, name);
      add(record != nullptr ? QueryHit{id, record->id, "name"} : QueryHit{id, {}, "new name"});
    }
  }
  // A name may really end in a space, so it is trimmed only when it must be.
  return seen.empty() && trim(term) != term ? look_up(trim(term)) : hits;
}

std::vector<QueryHit> Finder::match(std::string_view glob) {
  return names(conditions_, Glob(glob));
}

std::vector<QueryHit> Finder::find(std::string_view term) {
  std::vector<QueryHit> hits = look_up(term);
  return hits.empty() && Glob::has_wildcard(term) ? match(trim(term)) : hits;
}

std::vector<QueryHit> Finder::find_part(std::string_view term) {
  std::vector<QueryHit> hits = find(term);
  if (!hits.empty() || term.find_first_of("*?") != std::string_view::npos) return hits;
  return match('*' + Glob::quote(trim(term)) + '*');
}

Conditions Finder::listed_names() const {
  Conditions conditions = conditions_;
  if (!conditions.statuses && wants_unnamed_) {
    conditions.statuses = {Status::known, Status::recovered};
  }
  return conditions;
}

std::vector<QueryHit> Finder::everything() {
  std::vector<QueryHit> hits = names(listed_names(), Glob("*"));
  const std::vector<QueryHit> open = unnamed(conditions_);
  hits.insert(hits.end(), open.begin(), open.end());
  return hits;
}

HitPage Finder::everything(std::size_t offset, std::size_t limit) {
  if (!by_status_alone_) return page_of(everything(), offset, limit);
  if (!unfiltered_) return scan_for_page(offset, limit);
  Conditions early = listed_names();
  early.ids = catalogue_.first_names();
  HitPage page = page_of(names(early, Glob("*")), offset, limit);
  if (page.total < offset + limit) return scan_for_page(offset, limit);
  Lookup& lookup = catalogue_.lookup();
  page.total = lookup.count_believed_names() + lookup.count_unnamed_targets();
  return page;
}

HitPage Finder::scan_for_page(std::size_t offset, std::size_t limit) {
  const std::size_t wanted = offset + limit + 1;
  std::vector<NameRow> first;
  std::optional<std::string> last_wanted;
  std::size_t names = 0;
  Lookup& lookup = catalogue_.lookup();
  const auto count_and_test = [&](TargetId, std::string_view name) {
    ++names;
    return !last_wanted || name <= *last_wanted;
  };
  lookup.each_name(listed_names(), count_and_test,
                   [&](TargetId target, NameId id, std::string_view name) {
                     first.emplace_back(name, target, id);
                     if (first.size() / 2 < wanted) return;
                     std::ranges::nth_element(first, first.begin() + wanted - 1);
                     first.resize(wanted);
                     last_wanted = std::get<0>(first.back());
                   });
  std::vector<QueryHit> hits = sorted_hits(std::move(first));
  std::size_t open = 0;
  if (unfiltered_ && names >= wanted) {
    open = lookup.count_unnamed_targets();
  } else {
    const std::vector<QueryHit> targets = unnamed(conditions_);
    open = targets.size();
    hits.insert(hits.end(), targets.begin(), targets.end());
  }
  return {names + open, offset, page_of(std::move(hits), offset, limit).hits};
}

}  // namespace unhash
