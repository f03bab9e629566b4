#include "tests/running/game.h"

#include <gtest/gtest.h>

#include <thread>

#include "hash/scheme.h"
#include "storage/sql.h"

namespace unhash::test {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string hash_lines(const std::string& scheme, const Words& names) {
  const Scheme loaded = load_scheme(scheme);
  std::string lines;
  for (const std::string& name : names) lines += loaded.format(loaded.key(name)) + '\n';
  return lines;
}

SmallGame::SmallGame(std::string scheme, const Words& more_hidden)
    : hidden(more_hidden), scheme_(std::move(scheme)) {
  Words known;
  std::string known_lines;
  int count = 0;
  for (const std::string ship : {"barge", "canoe", "dinghy", "ferry", "galley", "ketch", "yawl"}) {
    for (const std::string part : {"hull", "mast", "deck", "keel"}) {
      for (const std::string ending : {"_01.dds", "_02.dds", "_03.dds", ".mtl"}) {
        const std::string name = "ships/" + ship + '/' + part + ending;
        (++count % 5 == 0 ? hidden : known).push_back(name);
        if (count % 5 != 0) known_lines += name + '\n';
      }
    }
  }
  const std::string targets =
      files.write("targets.txt", hash_lines(scheme_, joined(known, hidden)));
  run_ok({"import", files.path("start.db"), targets, "--scheme", scheme_});
  run_ok({"learn", files.path("start.db"), files.write("known.txt", known_lines)});
}

std::string SmallGame::fresh_database() {
  std::string copy = files.path(std::to_string(++copies_) + ".db");
  std::filesystem::copy_file(files.path("start.db"), copy);
  return copy;
}

void SmallGame::add_targets(const std::string& database, const Words& names) const {
  run_ok({"import", database, "-", "--scheme", scheme_, "--base", "hex"},
         hash_lines(scheme_, names));
}

Words ask(const std::string& database, const std::string& sql) {
  const Database opened(database, Access::read);
  Words column;
  for (Statement rows(opened, sql); rows.next();) column.emplace_back(rows.text(0));
  return column;
}

Words findings(const std::string& database) {
  return ask(database,
             "SELECT printf('%s %s %.6g %s', name, status, confidence, strategy) FROM names "
             "WHERE status != 'known' ORDER BY 1");
}

Words recovered(const std::string& database) {
  return lines_of(run_ok({"export", database, "--status", "recovered"}));
}

double last_covered(const std::string& database) {
  const std::string sql =
      "SELECT total(covered) FROM run_strategies WHERE run = (SELECT max(id) FROM runs)";
  return std::stod(ask(database, sql).at(0));
}

void await_progress(const std::string& database) {
  const std::string sql =
      "SELECT 1 FROM run_strategies JOIN runs ON run = id WHERE outcome IS NULL AND covered > 0";
  for (int tries = 0; ask(database, sql).empty(); ++tries) {
    ASSERT_LT(tries, 3000) << "the run never committed";
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

}  // namespace unhash::test
