#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/matches.h"

// The tables of ledger.sql, row by row. search/running/ gives them their meaning.
namespace unhash {

using Fingerprint = std::uint64_t;

struct SearchedRow {
  std::string start;
  std::string stop;
  Fingerprint goal_set = 0;
};

// In the order they were written.
std::vector<SearchedRow> searched_rows(const Database& database, Fingerprint space);
void replace_searched_rows(Database& database, Fingerprint space, bool by_hand,
                           std::span<const SearchedRow> rows);

bool has_goal_set(const Database& database, Fingerprint set);
// Empty if there is no such set.
std::string packed_goal_set(const Database& database, Fingerprint set);
void store_goal_set(Database& database, Fingerprint set, std::string_view packed);

// The room that the ledger gives to patterns, and again to rounds.
struct LedgerLimits {
  std::int64_t rows = 30'000;
  std::int64_t goal_bytes = 8 << 20;
};

// Forgets the spaces that have gone unused for longest. That can only cause work to be repeated.
void prune_ledger(Database& database, const LedgerLimits& limits = {});

// A match, and the place in its round of the task that made it.
struct TaskMatch {
  std::int64_t task = 0;
  Match match;
};

struct TaskMatches {
  std::vector<TaskMatch> of_targets;
  std::vector<DecoyMatch> of_decoys;

  std::size_t size() const { return of_targets.size() + of_decoys.size(); }
};

// In all of these, `pattern` is that of a search, or empty for the open round.
void add_pending(Database& database, std::string_view pattern, const TaskMatches& matches);
// Sorted by target and name.
Matches pending_matches(const Database& database, std::string_view pattern);
std::int64_t count_pending(const Database& database, std::string_view pattern);
void drop_pending(Database& database, std::string_view pattern, const Matches& matches);
void clear_pending(Database& database, std::string_view pattern);

}  // namespace unhash
