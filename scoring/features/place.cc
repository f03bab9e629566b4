#include "scoring/features/place.h"

#include <algorithm>

#include "dictionary/logarithm.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

// What names that are stored together tend to share: the directory, or else the first word.
std::string_view kind_of_name(std::string_view name) {
  if (!directory_of(name).empty()) return directory_of(name);
  return name.substr(0, std::ranges::find_if_not(name, is_letter) - name.begin());
}

// The kind of a name, and ever more of its first words if it has no directory: "play", "play_door".
std::vector<std::string_view> starts_of(std::string_view name) {
  constexpr std::size_t most_starts = 4;
  std::vector<std::string_view> starts = {kind_of_name(name)};
  if (!directory_of(name).empty()) return starts;
  for (std::size_t end = starts[0].size() + 1; end <= name.size() && starts.size() < most_starts;
       ++end) {
    if (is_word_character(name[end - 1]) && (end == name.size() || !is_word_character(name[end])))
      starts.push_back(name.substr(0, end));
  }
  return starts;
}

// A fifth of the unnamed are taken to be unlike the named, however many of those there are.
double trust_in(double names) {
  return 0.8 * names / (names + 10);
}

// How much commoner a trait is in a group than in all.
double lift(const Tally& group, const Tally& all, std::string_view trait) {
  if (all.weight_of(trait) == 0) return 1;
  const double trust = trust_in(group.total());
  return 1 - trust +
         trust * group.weight_of(trait) / group.total() * all.total() / all.weight_of(trait);
}

}  // namespace

ArchivePlaces::ArchivePlaces(std::vector<EntryContext> entries, const Spelling& spelling)
    : entries_(std::move(entries)) {
  std::map<std::int64_t, Tally> kinds_by_archive;
  for (EntryContext& entry : entries_) {
    if (!entry.detail.empty() && base_name_of(entry.detail).empty())
      listed_folders_.try_emplace(entry.target, spelling.fold(entry.detail));
    if (entry.name.empty()) continue;
    entry.name = spelling.fold(entry.name);
    kinds_.add(kind_of_name(entry.name));
    kinds_by_archive[entry.archive].add(kind_of_name(entry.name));
    const std::vector<std::string_view> starts = starts_of(entry.name);
    for (StartCounts* group : {&all_, &by_detail_[entry.detail],
                               &by_archive_and_detail_[{entry.archive, entry.detail}]}) {
      ++group->names;
      for (const std::string_view start : starts) group->starts.add(start);
    }
    extensions_.add(extension_of(entry.name));
    if (entry.extension_hint.empty()) continue;
    extensions_by_hint_[entry.extension_hint].add(extension_of(entry.name));
  }
  double pairs = 10;
  double alike = 0;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const EntryContext& entry = entries_[i];
    OpenEntry open{&entry};
    for (const std::size_t beside : {i - 1, i + 1}) {
      if (beside >= entries_.size() || entries_[beside].archive != entry.archive) continue;
      if (!entries_[beside].name.empty())
        open.neighbours.push_back(kind_of_name(entries_[beside].name));
    }
    if (entry.name.empty()) {
      open_.try_emplace(entry.target, std::move(open));
      continue;
    }
    const Tally& archive = kinds_by_archive[entry.archive];
    for (const std::string_view kind : open.neighbours) {
      ++pairs;
      alike +=
          (kind == kind_of_name(entry.name) ? 1 : 0) - archive.weight_of(kind) / archive.total();
    }
  }
  orderliness_ = std::clamp(alike / pairs, 0.0, 0.8);
}

// By Bayes's rule, how much likelier a name is in a group is how much likelier the group is for
// such names. Each longer start refines that, with the shorter as its prior.
double ArchivePlaces::lift_of(const StartCounts& group, std::span<const std::string_view> starts,
                              double otherwise) const {
  const double share = group.names / all_.names;
  double share_of_such = share;
  for (const std::string_view start : starts) {
    share_of_such =
        (group.starts.weight_of(start) + share_of_such) / (all_.starts.weight_of(start) + 1);
  }
  const double trust = trust_in(group.names);
  return (1 - trust) * otherwise + trust * share_of_such / share;
}

Term ArchivePlaces::weigh(TargetId target, std::string_view name) const {
  const auto found = open_.find(target);
  if (found == open_.end()) return {};
  const auto& [entry, neighbours] = found->second;
  const std::string_view kind = kind_of_name(name);
  const std::vector<std::string_view> starts = starts_of(name);
  double ratio = 1;
  if (const auto group = by_detail_.find(entry->detail); group != by_detail_.end())
    ratio = lift_of(group->second, starts, ratio);
  const auto group = by_archive_and_detail_.find({entry->archive, entry->detail});
  if (group != by_archive_and_detail_.end()) ratio = lift_of(group->second, starts, ratio);
  if (!neighbours.empty()) {
    const auto alike = static_cast<double>(std::ranges::count(neighbours, kind));
    ratio *= 1 - orderliness_;
    if (alike > 0) {
      ratio +=
          orderliness_ * alike / std::ssize(neighbours) * kinds_.total() / kinds_.weight_of(kind);
    }
  }
  // A list's word for the folder takes the place of what the neighbours suggest. It is taken to be
  // wrong once in a hundred times.
  if (const auto listed = listed_folders_.find(target); listed != listed_folders_.end())
    ratio = directory_of(name) == listed->second
                ? (kinds_.total() + 2) / (kinds_.weight_of(kind) + 1)
                : 0.01;
  if (const std::string& hint = entry->extension_hint; !hint.empty()) {
    // Games give standard formats extensions of their own, so the named entries overrule the hint.
    const auto named = extensions_by_hint_.find(hint);
    const bool learned = named != extensions_by_hint_.end() && named->second.total() >= 10;
    ratio *= learned                      ? lift(named->second, extensions_, extension_of(name))
             : extension_of(name) == hint ? 4
                                          : 0.5;
  }
  return {term, log_bits(ratio)};
}

}  // namespace unhash
