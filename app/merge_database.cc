#include "app/merge_database.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/file_system.h"
#include "ingest/stored_layouts.h"
#include "storage/archives.h"
#include "storage/contents.h"
#include "storage/lists.h"
#include "storage/lookup.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

// Our known or rejected name that their known or rejected name goes against, if any.
const NameFact* contradicted_by(const NewFact& theirs, std::span<const NameFact> ours,
                                const Spelling& spelling) {
  const NameFact* same = deciding_fact(ours, spelling, theirs.name.match.name);
  if (same != nullptr && !is_score(same->claim))
    return same->status == theirs.name.status ? nullptr : same;
  // Lists may give two names for one hash, but accepting a name is a choice between them.
  const auto chosen = std::ranges::find_if(ours, [&](const NameFact& fact) {
    return fact.status == Status::known && theirs.name.status == Status::known &&
           (fact.claim == Claim::accepted || theirs.claim == Claim::accepted);
  });
  return chosen == ours.end() ? nullptr : &*chosen;
}

class DatabaseMerge {
 public:
  DatabaseMerge(Operation& operation, const Database& other)
      : operation_(operation),
        database_(operation.database()),
        other_(other),
        origin_(operation.origin(other.path().string())) {}

  MergedDatabase commit() && {
    add_targets_and_archives();
    merge_layouts(database_, other_, operation_.run());
    add_list_origins();
    if (merged_.new_targets > 0) learner_.retry();
    const std::vector<StoredScheme> schemes = every_scheme(other_);
    std::vector<std::pair<const Scheme*, std::vector<NewFact>>> scores;
    for (const StoredScheme& scheme : schemes)
      scores.emplace_back(&scheme.scheme, add_names_and_verdicts(scheme.scheme, facts_of(scheme)));
    add_examples_and_words();
    // Done last, it could demote names that a second merge would then restore.
    operation_.names().rescore_dependents();
    for (auto& [scheme, facts] : scores) restore(*scheme, std::move(facts));
    operation_.caller().cancellation.throw_if_cancelled();
    if (operation_.names().changes().restored > 0 && needs_recheck(other_))
      set_needs_recheck(database_, true);
    merged_.learned = learner_.commit();
    return std::move(merged_);
  }

 private:
  void add_targets_and_archives() {
    // Where we have settled an archive and they have not, its keys under the wrong scheme stay out.
    const std::vector<UnsettledArchive> open_here = unsettled_archives(database_);
    const std::vector<UnsettledArchive> unsettled = unsettled_archives(other_);
    for (const UnsettledArchive& archive : unsettled) {
      if (std::ranges::count(open_here, archive.path, &UnsettledArchive::path) > 0) continue;
      const std::optional<std::string> ours = archive_scheme(database_, archive.path);
      for (const std::string& scheme : archive.possible_schemes) {
        if (ours.value_or(scheme) == scheme) continue;
        for (const Key key : archive.keys) outdated_.emplace(scheme, key);
      }
    }
    std::map<SchemeId, SchemeId> our_ids;
    for (const StoredScheme& scheme : stored_schemes(other_)) {
      std::vector<Key> keys;
      for (const Target& target : targets_by_key(other_, scheme.id)) {
        if (!outdated_.contains({scheme.scheme.name, target.key})) keys.push_back(target.key);
      }
      if (keys.empty()) continue;
      const SchemeId id = our_ids[scheme.id] = store_scheme(database_, scheme.scheme);
      merged_.new_targets += add_targets(database_, id, std::move(keys), origin_);
      for (const auto& [key, extension] : extension_hints(other_, scheme.id))
        set_extension_hint(database_, id, key, extension);
    }
    for (const auto& [path, format] : stored_archives(other_)) {
      std::vector<EntryRecord> entries = archive_entries(other_, path);
      for (EntryRecord& entry : entries) entry.scheme = our_ids[entry.scheme];
      // Where our table of an archive differs, ours stays.
      const std::vector<EntryRecord> ours = archive_entries(database_, path);
      if (entries.empty() || (!ours.empty() && ours != entries)) continue;
      store_archive(database_, path, format, entries, origin_);
      const auto open = std::ranges::find(unsettled, path, &UnsettledArchive::path);
      if (open == unsettled.end() || !ours.empty()) continue;
      set_possible_schemes(database_, path,
                           std::vector<std::string_view>(open->possible_schemes.begin(),
                                                         open->possible_schemes.end()));
    }
  }

  // Each of their lists gets an origin of its own, so that `export --update` can tell them apart.
  // It goes by a number, as its path is no business of ours.
  void add_list_origins() {
    std::map<OriginId, std::string> sources;
    for (auto& [origin, path] : stored_origins(other_))
      sources[origin.id] = path.empty() ? origin.source : path + '\n' + origin.source;
    std::map<std::string, OriginId> ours;  // By their source, which they may have read many times.
    for (const NameFromList& name : names_from_lists(other_, false)) {
      const auto [list, is_new] = ours.try_emplace(sources[name.list]);
      if (is_new) {
        list->second = store_origin(database_, operation_.run(),
                                    fmt::format("{} (list {})", origin_.source, ours.size()),
                                    real_path(other_.path()).string())
                           .id;
      }
      list_origins_[name.list] = list->second;
    }
  }

  // Their facts of one scheme as facts about our keys, with only the last verdict on each name.
  std::vector<NewFact> facts_of(const StoredScheme& theirs) {
    const Scheme& scheme = theirs.scheme;
    std::vector<KeyedFact> shared = facts_to_share(other_, theirs.id);
    if (shared.empty()) return {};
    const SchemeId our_scheme = store_scheme(database_, scheme, false);
    const std::vector<Target> targets = targets_by_key(database_, our_scheme);
    std::set<std::pair<Key, std::string>> judged;
    std::vector<NewFact> facts;
    std::ranges::reverse(shared);
    for (auto& [key, fact] : shared) {
      operation_.caller().cancellation.throw_if_cancelled();
      Match& match = fact.name.match;
      const bool is_verdict = fact.claim == Claim::accepted || fact.claim == Claim::rejected;
      if (is_verdict && !judged.emplace(key, scheme.spelling.fold(match.name)).second) continue;
      if (outdated_.contains({scheme.name, key})) continue;
      if (!is_storable(match.name) ||
          (scheme.key(match.name) != key && scheme.variant_key(match.name) != key)) {
        learner_.warnings().push_back(fmt::format("{}: left out '{}', which does not hash to {}",
                                                  origin_.source, match.name, scheme.format(key)));
        continue;
      }
      const auto target = std::ranges::lower_bound(targets, key, {}, &Target::key);
      const bool is_target = target != targets.end() && target->key == key;
      match.target = is_target ? target->id : store_key(database_, our_scheme, key);
      match.source = origin_.source;
      const auto list = list_origins_.find(match.origin);
      const bool is_listed = fact.claim == Claim::given && list != list_origins_.end();
      match.origin = is_listed ? list->second : origin_.id;
      facts.push_back(std::move(fact));
    }
    std::ranges::reverse(facts);
    std::ranges::stable_sort(facts, {}, [](const NewFact& fact) { return fact.name.match.target; });
    return facts;
  }

  // Takes in the given names and the verdicts, and returns the scores.
  std::vector<NewFact> add_names_and_verdicts(const Scheme& scheme, std::vector<NewFact> facts) {
    std::map<std::pair<std::string, OriginId>, std::vector<Offer>>
        given;  // By strategy and origin.
    std::vector<NewFact> verdicts;
    std::vector<NewFact> scores;
    FactCursor cursor(database_);
    for (NewFact& fact : facts) {
      Match& match = fact.name.match;
      if (is_score(fact.claim)) {
        // A name that they recovered may have been overruled there.
        fact.claim = claim_for(fact.name.status);
        scores.push_back(std::move(fact));
        continue;
      }
      std::vector<NameFact> ours = cursor.facts_of(match.target);
      derive_statuses(ours, scheme.spelling);
      if (const NameFact* own = contradicted_by(fact, ours, scheme.spelling)) {
        merged_.conflicts.push_back({scheme.format(scheme.key(match.name)), *own, fact.name});
      } else if (fact.claim == Claim::given) {
        given[{match.strategy, match.origin}].push_back({{match.target, std::move(match.name)}});
      } else {
        verdicts.push_back(std::move(fact));
      }
    }
    for (auto& [from, offers] : given)
      operation_.names().give(scheme, std::move(offers), from.first, {origin_.source, from.second});
    restore(scheme, std::move(verdicts));
    return scores;
  }

  void restore(const Scheme& scheme, std::vector<NewFact> facts) {
    for (NewFact& fact : facts) {
      operation_.caller().cancellation.throw_if_cancelled();
      operation_.names().restore(scheme, std::move(fact));
    }
  }

  void add_examples_and_words() {
    GivenNames given = {"learn", origin_.source};
    for_each_example(other_,
                     [&](std::string_view name, const Origin&) { given.names.emplace_back(name); });
    learner_.learn(Matcher(database_), std::move(given));
    std::vector<std::string> words;
    for (TrainingName& word : training_words(other_)) words.push_back(std::move(word.text));
    merged_.new_words = add_words(database_, std::move(words), origin_);
  }

  Operation& operation_;
  Database& database_;
  const Database& other_;
  Origin origin_;
  std::map<OriginId, OriginId> list_origins_;       // Ours for each of theirs.
  std::set<std::pair<std::string, Key>> outdated_;  // Their keys under a scheme that proved wrong.
  Learner learner_{operation_};
  MergedDatabase merged_;
};

}  // namespace

MergedDatabase merge_database(Database& database, const std::filesystem::path& other,
                              const Caller& caller) {
  std::error_code ignored;
  if (equivalent(database.path(), other, ignored))
    throw UsageError(other.string() + " is the database itself");
  const Database theirs(other, Access::read);
  const ReadTransaction snapshot(theirs);
  Operation operation(database, caller);
  return DatabaseMerge(operation, theirs).commit();
}

}  // namespace unhash
