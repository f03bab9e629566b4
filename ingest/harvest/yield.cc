#include "ingest/harvest/yield.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "ingest/harvest/clues.h"
#include "storage/archives.h"
#include "storage/beliefs.h"
#include "storage/given.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

constexpr std::size_t most_held = 500'000;
constexpr int most_rounds = 3;
constexpr std::string_view harvest_strategy = "harvest";

// Of those that several rounds found, the one that took the fewest tries stays.
void drop_repeats(std::vector<Match>& matches) {
  std::ranges::stable_sort(matches, {}, [](const Match& match) {
    return std::tie(match.target, match.name, match.pattern_size);
  });
  const auto same = [](const Match& a, const Match& b) {
    return a.target == b.target && a.name == b.name;
  };
  matches.erase(std::unique(matches.begin(), matches.end(), same), matches.end());
}

}  // namespace

void Yield::add(FoundString found) {
  for_each_clue(found,
                [&](std::string clue) { clues_.try_emplace(std::move(clue), files_.size() - 1); });
  for_each_word(found, [&](std::string word) { words_.insert(std::move(word)); });
  if (clues_.size() + words_.size() >= most_held) store();
}

void Yield::add_names(const std::vector<std::string>& names) {
  if (!names.empty()) carried_.push_back({std::string(harvest_strategy), files_.back(), names});
  for (const std::string& name : names) add({name, true});
}

void Yield::store() {
  Transaction transaction(database_);
  learn_carried_names();
  settle_archives();
  for (const StoredScheme& scheme : stored_schemes(database_)) name_targets(scheme);
  result_.new_words += add_words(database_, {words_.begin(), words_.end()});
  transaction.commit();
  drop_repeats(result_.matches);
  result_.strings += clues_.size();
  clues_.clear();
  words_.clear();
}

void Yield::learn_carried_names() {
  if (carried_.empty()) return;
  const Matcher matcher(database_);
  for (GivenNames& given : std::exchange(carried_, {})) {
    learn_names(database_, matcher, std::move(given), result_.learned);
  }
}

// An archive that does not tell its scheme may be stored under the wrong one, where no clue can
// match. Clues that name it under another are given as examples, and settle the matter.
void Yield::settle_archives() {
  std::map<std::string, std::vector<Target>> targets;
  for (const UnsettledArchive& archive : unsettled_archives(database_)) {
    for (const std::string& scheme : archive.possible_schemes) {
      if (scheme == archive.scheme) continue;
      std::vector<Target>& all = targets[scheme];
      for (const Key key : archive.keys) all.push_back({static_cast<TargetId>(all.size()), key});
    }
  }
  for (const auto& [scheme, all] : targets) {
    for (const Find& find : try_clues(load_scheme(scheme), all, clues_)) {
      if (find.certain) add_examples(database_, {find.name}, files_[find.file]);
    }
  }
  settle_schemes(database_, result_.learned);
}

// Each round tries the roots and endings that the last has brought to light.
void Yield::name_targets(const StoredScheme& stored) {
  const Scheme& scheme = stored.scheme;
  keep(scheme, try_clues(scheme, open_targets(database_, stored.id), clues_));
  for (int round = 0; round < most_rounds; ++round) {
    const std::vector<Target> open = open_targets(database_, stored.id);
    if (open.empty()) return;
    const std::vector<std::string> names = teaching_names(database_, scheme.spelling);
    if (keep(scheme, try_variants(scheme, open, clues_, names)) == 0) return;
  }
}

std::size_t Yield::keep(const Scheme& scheme, const std::vector<Find>& finds) {
  std::map<std::uint32_t, std::vector<KnownName>> by_file;
  for (const Find& find : finds) {
    if (find.certain) {
      by_file[find.file].push_back({find.target, find.name});
    } else {
      result_.matches.push_back({find.target, scheme.spelling.fold(find.name),
                                 std::string(harvest_strategy), files_[find.file], find.tries});
    }
  }
  std::size_t added = 0;
  for (auto& [file, names] : by_file) {
    const Origin origin = {std::string(harvest_strategy), files_[file]};
    const KnownCounts counts =
        add_known_names(database_, scheme.spelling, std::move(names), origin);
    added += counts.added;
    result_.learned.overridden += counts.overridden;
  }
  result_.learned.known += added;
  return added;
}

}  // namespace unhash
