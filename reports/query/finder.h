#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/query/catalogue.h"
#include "reports/query/glob.h"

namespace unhash {

// What a query is narrowed to, in the user's words.
struct QueryFilter {
  std::optional<std::string> status;  // Any of the statuses and "unnamed", with commas between.
  std::optional<std::string> scheme;
  std::optional<std::string> archive;
  std::optional<std::string> directory;
  std::optional<std::string> extension;
  std::optional<std::string> strategy;
  std::optional<RunId> run;

  bool operator==(const QueryFilter&) const = default;
};

struct QueryHit {
  TargetId target = 0;
  std::optional<NameId> name;  // None for an unnamed target.
  std::string_view how;        // How the term was read: "hash", "name", "glob" and so on.
  bool swapped = false;
};

// A part of some hits.
struct HitPage {
  std::size_t total = 0;
  std::size_t offset = 0;
  std::vector<QueryHit> hits;
};

HitPage page_of(std::vector<QueryHit> hits, std::size_t offset, std::size_t limit);

// The targets of some hits, sorted, each once.
std::vector<TargetId> targets_of(const std::vector<QueryHit>& hits);

// Finds the names and the unnamed targets that pass a filter.
class Finder {
 public:
  // Throws UsageError for a status or a scheme that does not exist.
  Finder(Catalogue& catalogue, const QueryFilter& filter);

  // One hit for each target that `term` stands for, as a hash or as a name.
  std::vector<QueryHit> look_up(std::string_view term);
  // One hit for each name that matches, sorted by name.
  std::vector<QueryHit> match(std::string_view glob);
  // The first of the two above that finds anything.
  std::vector<QueryHit> find(std::string_view term);
  // The same or, failing that, the names that hold `term`.
  std::vector<QueryHit> find_part(std::string_view term);
  // The names, sorted, then the unnamed targets. Candidates and rejected names come only when the
  // filter asks for them by status, strategy or run.
  std::vector<QueryHit> everything();
  // A page of that. With no filter but status, it sorts only the names up to the page's end, and
  // with none at all an early page takes no scan.
  HitPage everything(std::size_t offset, std::size_t limit);

 private:
  Conditions listed_names() const;
  HitPage scan_for_page(std::size_t offset, std::size_t limit);
  std::vector<QueryHit> names(const Conditions& conditions, const Glob& glob);
  std::vector<QueryHit> unnamed(const Conditions& conditions);
  std::optional<QueryHit> narrow(QueryHit hit);
  bool in_place(std::string_view name) const;

  Catalogue& catalogue_;
  Conditions conditions_;
  std::vector<Glob> places_;  // The directory and the extension.
  bool wants_unnamed_ = true;
  bool unfiltered_;
  bool by_status_alone_;
};

}  // namespace unhash
