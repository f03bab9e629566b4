#include "storage/rounds.h"

#include "storage/query.h"

namespace unhash {

RecoveryState load_recovery(const Database& database) {
  auto state = query<RecoveryState>(database, R"(
    SELECT rounds, depth, deep_target, new_depth, new_target, followed_name, followed_round, ?1,
           expanded_name, expanded_round
    FROM recovery)",
                                    Snapshot::all)
                   .front();
  state.mentions = query<MentionProgress>(database, R"(
    SELECT resolved_name, explored_name, explored_target, explored_files, explored_depth
    FROM recovery)")
                       .front();
  state.open = query<RoundPlan>(
      database,
      "SELECT kind, depth, last_name, number, last_target FROM open_rounds ORDER BY number");
  for (Statement yields(database, "SELECT strategy, yield FROM strategy_yields"); yields.next();)
    state.yields.emplace(yields.text(0), yields.real(1));
  return state;
}

void save_recovery(Database& database, const RecoveryState& state) {
  Transaction transaction(database);
  change(database, R"(
    UPDATE recovery SET rounds = ?1, depth = ?2, deep_target = ?3, new_depth = ?4, new_target = ?5,
      followed_name = ?6, followed_round = ?7, expanded_name = ?8, expanded_round = ?9;
    DELETE FROM open_rounds;
    DELETE FROM strategy_yields)",
         state.rounds, state.depth, state.deep_target, state.new_depth, state.new_target,
         state.followed.name, state.followed.round, state.expanded.name, state.expanded.round);
  const auto& [resolved, explored, target, files, explored_depth] = state.mentions;
  change(database, R"(
    UPDATE recovery SET resolved_name = ?1, explored_name = ?2, explored_target = ?3,
      explored_files = ?4, explored_depth = ?5)",
         resolved, explored, target, files, explored_depth);
  for (const auto& [kind, depth, snapshot] : state.open) {
    change(database, "INSERT INTO open_rounds VALUES (?1, ?2, ?3, ?4, ?5)", snapshot.round, kind,
           depth, snapshot.name, snapshot.target);
  }
  for (const auto& [strategy, yield] : state.yields)
    change(database, "INSERT INTO strategy_yields VALUES (?1, ?2)", strategy, yield);
  transaction.commit();
}

void treat_as_new_targets(Database& database, TargetId first) {
  change(database, R"(
    UPDATE recovery SET deep_target = min(deep_target, ?1 - 1), new_target = min(new_target, ?1 - 1),
      explored_target = min(explored_target, ?1 - 1))",
         first);
}

Additions additions_since(Database& database, const Snapshot& snapshot, std::int64_t next_round) {
  change(database, "UPDATE given_texts SET round = ?1 WHERE round IS NULL AND origin NOT NULL",
         next_round);
  return query<Additions>(database, R"(
    SELECT coalesce(max(id), ?1), ?3, (SELECT max(id) FROM targets),
           total(status = 'known') + (SELECT count(*) FROM examples WHERE round > ?2),
           (SELECT count(*) FROM words WHERE round > ?2),
           total(status = 'recovered')
    FROM target_names WHERE id > ?1 AND status IN ('known', 'recovered') AND NOT provisional)",
                          snapshot.name, snapshot.round, next_round)
      .front();
}

}  // namespace unhash
