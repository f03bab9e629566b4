#pragma once

#include "storage/archives.h"

namespace unhash {

// The archives that may use either of two schemes, in a game that has settled on neither.
class UndecidedArchives {
 public:
  explicit UndecidedArchives(Database& database);

  bool empty() const { return archives_.empty(); }
  // How many of their targets have a name.
  std::size_t named() const;
  void move_to_other_scheme(RunId run, const Workers& workers);
  // Settles those that have names, if there are enough to rule out chance. Returns their scheme, or
  // else nothing.
  std::string settle();

 private:
  Database& database_;
  std::vector<UnsettledArchive> archives_;
};

// Calls `search` with a Cancellation. If archives are undecided, it does so for each scheme that
// they may use, and keeps the one that names more. `summary_of` finds the RunSummary in a result.
template <class Stop, class Search, class Summary>
auto under_each_scheme(Database& database, const Workers& workers, Stop& stop, Search search,
                       Summary summary_of) {
  UndecidedArchives archives(database);
  if (archives.empty()) return search(stop);
  const auto search_for = [&](double share) {
    Cancellation part(
        stop, stop.time_limit() ? std::optional(share * stop.seconds_left()) : std::nullopt);
    return search(part);
  };
  auto result = search_for(0.5);
  std::string settled = archives.settle();
  if (settled.empty() && !stop.requested()) {
    const std::size_t named = archives.named();
    Transaction trial(database);
    archives.move_to_other_scheme(std::invoke(summary_of, result).record.id, workers);
    auto other = search_for(1);
    if (archives.named() <= named) return result;
    result = std::move(other);
    settled = archives.settle();
    trial.commit();
  } else if (!std::invoke(summary_of, result).complete && !stop.requested()) {
    result = search_for(1);
  }
  std::invoke(summary_of, result).settled_scheme = settled;
  return result;
}

}  // namespace unhash
