#include "search/running/journal.h"

#include "search/running/coverage.h"

namespace unhash {

Request Piece::request(std::optional<Method> method) const {
  const Task& whole = task();
  const Scheme& scheme = whole.scheme.scheme;
  std::vector<std::uint64_t> values;
  values.reserve(goals.size());
  for (const std::uint32_t goal : goals) values.push_back(whole.goals[goal].value);
  return {scheme.function, scheme.spelling, whole.space, std::move(values),
          whole.order,     whole.seed,      method};
}

std::vector<Piece> unsearched(const std::shared_ptr<const TrackedTask>& tracked, Range range,
                              const Coverage& coverage) {
  const std::vector<Goal>& goals = tracked->task.goals;
  std::vector<Piece> pieces;
  for (const auto& [part, met] : coverage.within(range)) {
    if (met.includes(tracked->goals)) continue;
    Piece& piece = pieces.emplace_back(Piece{tracked, part});
    for (std::uint32_t i = 0; i < goals.size(); ++i) {
      if (!met.contains(goals[i])) piece.goals.push_back(i);
    }
  }
  return pieces;
}

}  // namespace unhash
