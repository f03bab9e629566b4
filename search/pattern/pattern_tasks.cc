#include "search/pattern/pattern_tasks.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "search/pattern/aim.h"
#include "storage/beliefs.h"
#include "storage/open_searches.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

double chance_matches(std::span<const Aim> aims) {
  double expected = 0;
  for (const auto& [texts, goals, bits] : aims) {
    expected += std::ldexp(static_cast<double>(size_of(texts)) * std::ssize(goals), -bits);
  }
  return expected;
}

void add_scheme_tasks(const Database& database, const PatternRequest& request,
                      const StoredScheme& stored, PatternTasks& all) {
  const Spelling& spelling = stored.scheme.spelling;
  std::vector<Target> targets = open_targets(database, stored.id);
  std::set<std::string> provisional;
  for (const ProvisionalName& one : provisional_names(database, request.pattern)) {
    provisional.insert(spelling.fold(one.name));
    if (one.scheme == stored.id) targets.push_back(one.target);
  }
  const auto teachers = [&] {
    std::vector<std::string> names = teaching_names(database, spelling);
    std::erase_if(names, [&](const std::string& name) { return provisional.contains(name); });
    return names;
  };
  const auto dictionary = [&](PatternList list) {
    return pattern_list(list, teachers(), learned_words(database, spelling));
  };
  const Texts texts = parse_pattern(request.pattern, spelling, {request.read_list, dictionary});
  std::vector<Aim> aims = aim_at(texts, stored.scheme, targets, teachers);
  const double false_matches = chance_matches(aims);
  all.size = std::max(all.size, static_cast<double>(size_of(texts)));
  all.open_targets += targets.size();
  all.false_matches += false_matches;
  for (Aim& aim : aims) {
    // Weighing asks how many names each target met, so those that its key ruled out do not count.
    const double met = std::ldexp(false_matches, stored.scheme.function.bits) / std::ssize(targets);
    all.tasks.push_back({.strategy = "pattern",
                         .scheme = stored,
                         .space = space_of(std::move(aim.texts)),
                         .goals = std::move(aim.goals),
                         .order = request.order,
                         .seed = request.seed,
                         .source = request.pattern,
                         .pattern_size = met});
  }
}

}  // namespace

PatternTasks pattern_tasks(const Database& database, const PatternRequest& request) {
  PatternTasks all;
  const std::vector<StoredScheme> schemes =
      request.scheme ? std::vector{stored_scheme(database, *request.scheme)}
                     : stored_schemes(database);
  for (const StoredScheme& scheme : schemes) add_scheme_tasks(database, request, scheme, all);
  return all;
}

}  // namespace unhash
