#include "app/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/learner.h"
#include "app/settle.h"
#include "base/error.h"
#include "base/file_system.h"
#include "ingest/walk.h"
#include "reports/query/reading.h"
#include "storage/history.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

enum class Change : std::uint8_t {
  // The same runs stand again as at some earlier time, so all that was derived then still holds.
  back_to_earlier_state,
  switched,
  erased,
};

// Calls `change_facts` with the run of a new operation, and derives all that follows.
HistoryOutcome revise(Database& database, Change change, bool dry_run, const Caller& caller,
                      const std::function<void(RunId)>& change_facts) {
  const bool is_new_state = change != Change::back_to_earlier_state;
  Operation operation(database, caller);
  NameUpdate& names = operation.names();
  const Holdings before = holdings(database);
  change_facts(operation.run());
  names.derive_all(is_new_state);
  if (change == Change::erased) erase_uncited(database);
  if (is_new_state) {
    // Names and targets that stand together now may never have met. A name that they make may be
    // known already, and then has an earlier origin.
    Learner(operation).retry_all();
    settle_schemes(database, names);
    names.derive_all();
  }
  const Holdings after = holdings(database);
  for (const auto texts : {&Holdings::examples, &Holdings::words}) {
    for (const std::string& text : before.*texts) {
      if (!std::ranges::binary_search(after.*texts, text)) names.unlearn(text);
    }
  }
  if (!is_new_state) names.skip_rescoring();
  caller.cancellation.throw_if_cancelled();
  return {std::nullopt,
          after.archives - before.archives,
          after.targets - before.targets,
          std::ssize(after.examples) - std::ssize(before.examples),
          std::ssize(after.words) - std::ssize(before.words),
          dry_run ? operation.roll_back() : operation.commit()};
}

HistoryOutcome switch_facts(Database& database, std::optional<RunId> id, bool on, bool dry_run,
                            const Caller& caller) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(database.path().string() + ": " + cause);
  };
  if (!id) throw refusal(on ? "there is nothing to redo" : "there is nothing to undo");
  const std::optional<RunRecord> run = find_run(database, *id);
  if (!run) throw refusal(fmt::format("there is no run {}", *id));
  if (run->subject) {
    throw refusal(fmt::format("run {} cannot be undone or redone; it switched run {}, so name that",
                              *id, *run->subject));
  }
  if (on && !run->undone_by) throw refusal(fmt::format("run {} is not undone", *id));
  if (!on && run->undone_by)
    throw refusal(fmt::format("run {} was undone by run {}", *id, *run->undone_by));
  if (!run->reversible) {
    throw refusal(fmt::format(
        on ? fmt::runtime("run {} ({}) cannot be redone, as what it said has been erased")
           : fmt::runtime("run {} ({}) cannot be undone, as no forget and no run of the first "
                          "release can; give another run's number, or use `unhash forget`"),
        *id, run->command));
  }
  const bool goes_back = nothing_since(database, run->undone_by.value_or(*id));
  HistoryOutcome outcome =
      revise(database, goes_back ? Change::back_to_earlier_state : Change::switched, dry_run,
             caller, [&](RunId by) { switch_run(database, *id, by); });
  outcome.run = run;
  return outcome;
}

Erasure erasure_for(const Database& database, const ForgetRequest& request) {
  constexpr std::size_t most_listed = 20;
  Erasure erasure = {.undone = request.undone};
  if (request.scheme) erasure.scheme = stored_scheme(database, *request.scheme).id;
  // A file goes by where it lay. A pattern has only its text, and so has a file that an earlier
  // release read, which is looked for from the current folder.
  std::multimap<std::string, OriginId> origins;
  std::set<std::string> sources;
  for (const auto& [origin, path] : stored_origins(database)) {
    sources.insert(path.empty() ? origin.source : path);
    origins.emplace(path.empty() ? real_path(origin.source).string() : path, origin.id);
  }
  const std::map<ArchiveId, std::string> archives = Lookup(database).archives();
  std::set<std::string> archive_paths;
  for (const auto& [id, path] : archives) archive_paths.insert(path);
  const auto select = [&](const std::string& path) {
    const auto [first, last] = origins.equal_range(path);
    for (auto place = first; place != last; ++place) erasure.origins.push_back(place->second);
    if (archive_paths.contains(path)) erasure.archives.push_back(path);
    return first != last || archive_paths.contains(path);
  };
  for (const std::string& file : request.sources) {
    const std::filesystem::path meant = real_path(file);
    bool is_found = select(meant.string());
    for (const std::string& source : sources) {
      if (source != meant && is_within(source, meant)) is_found = select(source) || is_found;
    }
    if (is_found) continue;
    const std::vector<std::string> some(
        sources.begin(), std::ranges::next(sources.begin(), most_listed, sources.end()));
    throw UsageError(fmt::format("{} has nothing from '{}'; its sources include: {}",
                                 database.path().string(), file, fmt::join(some, ", ")));
  }
  for (const std::string& name : request.archives) {
    for (const ArchiveId id : required_archives(database, name)) select(archives.at(id));
  }
  return erasure;
}

}  // namespace

HistoryOutcome undo_run(Database& database, std::optional<RunId> run, bool dry_run,
                        const Caller& caller) {
  return switch_facts(database, run ? run : run_to_undo(database), false, dry_run, caller);
}

HistoryOutcome redo_run(Database& database, std::optional<RunId> run, bool dry_run,
                        const Caller& caller) {
  return switch_facts(database, run ? run : run_to_redo(database), true, dry_run, caller);
}

HistoryOutcome forget(Database& database, const ForgetRequest& request, const Caller& caller) {
  const Erasure erasure = erasure_for(database, request);
  return revise(database, Change::erased, request.dry_run, caller,
                [&](RunId by) { withdraw(database, erasure, by); });
}

}  // namespace unhash
