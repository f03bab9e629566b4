#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dictionary/tally.h"
#include "hash/spelling.h"
#include "scoring/candidate.h"

namespace unhash {

// What an entry's archive, its detail (such as the kind of a Wwise id), its neighbours in the table
// and its first bytes say about its name. Each counts only as far as it has held for the entries
// that have names.
class ArchivePlaces {
 public:
  static constexpr std::string_view term = "Its place in the archive";

  ArchivePlaces(std::vector<EntryContext> entries, const Spelling& spelling);

  // log2 of how much likelier the name is for this target than for any other.
  Term weigh(TargetId target, std::string_view name) const;

 private:
  struct OpenEntry {
    const EntryContext* entry = nullptr;
    std::vector<std::string_view> neighbours;  // The kinds of the named entries beside it.
  };

  // How the named entries of one group start.
  struct StartCounts {
    Tally starts;
    double names = 0;
  };

  double lift_of(const StartCounts& group, std::span<const std::string_view> starts,
                 double otherwise) const;

  std::vector<EntryContext> entries_;
  StartCounts all_;
  std::map<std::string_view, StartCounts> by_detail_;
  std::map<std::pair<std::int64_t, std::string_view>, StartCounts> by_archive_and_detail_;
  std::unordered_map<TargetId, OpenEntry> open_;
  std::unordered_map<TargetId, std::string> listed_folders_;  // The details that end in a slash.
  Tally kinds_;
  Tally extensions_;
  std::map<std::string, Tally> extensions_by_hint_;
  double orderliness_ = 0;  // How often, beyond chance, an entry is of the same kind as the last.
};

}  // namespace unhash
