#include "storage/open_searches.h"

#include <algorithm>

#include "storage/sql.h"

namespace unhash {

std::vector<ProvisionalName> provisional_names(const Database& database, std::string_view pattern) {
  std::vector<ProvisionalName> names;
  Statement rows(database, R"(
      SELECT t.scheme, t.id, t.hash, t.extension_hash, n.name, n.run, n.time
      FROM open_searches s
      CROSS JOIN target_names n ON n.run = s.run AND n.status = 'recovered'
      JOIN targets t ON t.id = n.target
      WHERE s.pattern = ?1)");
  for (rows.with(pattern); rows.next();) {
    const Key key{static_cast<std::uint64_t>(rows.integer(2)),
                  static_cast<std::uint32_t>(rows.integer(3))};
    names.push_back({rows.integer(0),
                     {rows.integer(1), key},
                     std::string(rows.text(4)),
                     rows.integer(5),
                     std::string(rows.text(6))});
  }
  return names;
}

std::vector<ProvisionalName> withdraw_provisional(Database& database, std::string_view pattern) {
  std::vector<ProvisionalName> names = provisional_names(database, pattern);
  Statement demote(database,
                   "UPDATE target_names SET status = 'candidate' WHERE target = ?1 AND name = ?2");
  for (const ProvisionalName& one : names) demote.with(one.target.id, one.name).run();
  return names;
}

std::size_t weigh_afresh(Database& database, std::string_view pattern, RunId run, bool complete,
                         const std::function<std::size_t()>& weigh) {
  const std::vector<ProvisionalName> earlier = withdraw_provisional(database, pattern);
  std::size_t accepted = weigh();
  Statement uncredit(database, R"(
      UPDATE run_strategies SET found = found - 1 WHERE run = ?3 AND strategy IN (
        SELECT strategy FROM target_names WHERE target = ?1 AND name = ?2))");
  Statement backdate(database, R"(
      UPDATE target_names SET run = ?3, time = ?4
      WHERE target = ?1 AND name = ?2 AND status = 'recovered')");
  for (const ProvisionalName& one : earlier) {
    if (backdate.with(one.target.id, one.name, one.run, one.time).run() == 0) continue;
    uncredit.with(one.target.id, one.name, run).run();
    accepted -= std::min<std::size_t>(accepted, 1);
  }
  Statement(database, "INSERT OR IGNORE INTO open_searches VALUES (?1, ?2)")
      .with(pattern, run)
      .run();
  if (complete) {
    Statement(database, "DELETE FROM open_searches WHERE pattern = ?1").with(pattern).run();
  }
  return accepted;
}

std::vector<PatternLead> pattern_leads(const Database& database, std::string_view pattern,
                                       int most) {
  std::vector<PatternLead> leads;
  Statement rows(database, R"(
      SELECT name, confidence FROM target_names n
      WHERE status = 'candidate' AND source = ?1 AND NOT EXISTS (
        SELECT 1 FROM target_names WHERE target = n.target AND status IN ('known', 'recovered'))
      ORDER BY confidence DESC, name LIMIT ?2)");
  for (rows.with(pattern, most); rows.next();) {
    leads.push_back({std::string(rows.text(0)), rows.real(1)});
  }
  return leads;
}

}  // namespace unhash
