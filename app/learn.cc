#include "app/learn.h"

#include <map>

#include "base/lines.h"
#include "ingest/lists/name_list.h"
#include "ingest/near_miss.h"
#include "storage/runs.h"
#include "storage/training.h"

namespace unhash {
namespace {

GivenNames names_of_another_game(const Database& ours, const std::filesystem::path& file) {
  std::error_code ignored;
  if (equivalent(ours.path(), file, ignored))
    throw UsageError(file.string() + " is the database itself");
  GivenNames given = {"learn", file.string()};
  for_each_trusted_name(Database(file, Access::read), [&](NameId, std::string_view name) {
    given.names.emplace_back(name);
    return true;
  });
  return given;
}

}  // namespace

Learned learn_names(Database& database, std::span<const std::filesystem::path> files,
                    const Caller& caller, const ListOptions& options) {
  Operation operation(database, caller);
  Learner learner(operation);
  const Matcher matcher(database);
  std::vector<GivenNames> unmatched;  // A sample of each list that has no match.
  for (const auto& file : files) {
    if (belongs_to_database(file)) {
      learner.learn(matcher, names_of_another_game(database, file));
      continue;
    }
    GivenNames sample;
    std::size_t matched = 0;
    read_names(file, options, matcher, learner.warnings(), [&](GivenNames given) {
      caller.cancellation.throw_if_cancelled();
      if (sample.names.empty()) sample = {.source = given.source, .names = sample_of(given.names)};
      matched += learner.learn(matcher, std::move(given));
    });
    if (matched == 0 && !sample.names.empty()) unmatched.push_back(std::move(sample));
  }
  for (const GivenNames& list : unmatched)
    learner.warnings().push_back(no_match_warning(database, matcher, list.source, list.names));
  caller.cancellation.throw_if_cancelled();
  return learner.commit();
}

std::size_t learn_words(Database& database, std::span<const std::filesystem::path> files,
                        const Caller& caller) {
  Operation operation(database, caller);
  std::size_t added = 0;
  for (const auto& file : files) {
    read_words(file, [&](std::vector<std::string> words, const std::string& source) {
      caller.cancellation.throw_if_cancelled();
      added += add_words(database, std::move(words), operation.origin(source));
    });
  }
  operation.commit();
  return added;
}

Learned learn_guesses(Database& database, std::span<const std::filesystem::path> files,
                      const Caller& caller) {
  const std::string strategy = "outside";
  const Stopwatch clock;
  Operation operation(database, caller);
  const Matcher matcher(database);
  Learned learned;
  std::map<std::pair<TargetId, std::string>, Origin> sources;  // Of each distinct match.
  for (const auto& file : files) {
    LineReader lines(file);
    const Origin origin = operation.origin(lines.name());
    while (const auto line = lines.next()) {
      caller.cancellation.throw_if_cancelled();
      if (line->empty() || line->size() > longest_name) continue;
      ++learned.names;
      for (const Matcher::NameHit& hit : matcher.match(*line)) {
        sources.try_emplace({hit.target, matcher.schemes()[hit.scheme].spelling.fold(hit.name)},
                            origin);
      }
    }
  }
  const auto tries = static_cast<double>(learned.names);
  for (const auto& [match, origin] : sources)
    operation.names().guess(
        {match.first, match.second, strategy, origin.source, tries, 0, origin.id});
  learned.matched = sources.size();
  add_run_figures(database, operation.run(),
                  {strategy, tries, tries, clock.seconds(), std::ssize(sources)});
  learned.changes = operation.commit();
  return learned;
}

}  // namespace unhash
