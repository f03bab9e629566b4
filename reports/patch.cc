#include "reports/patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ostream>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "reports/query/catalogue.h"
#include "storage/patches.h"

namespace unhash {
namespace {

using Entries = std::span<const PatchedEntry>;

// Where an import did not read the contents, their sizes stand in for them.
bool are_alike(const PatchedEntry& one, const PatchedEntry& other) {
  if (one.fingerprint && other.fingerprint) return one.fingerprint == other.fingerprint;
  return one.size == other.size && one.stored_size == other.stored_size;
}

// The first of `entries` that is like none of `others`.
const PatchedEntry* first_unlike(Entries entries, Entries others, const auto& alike) {
  const auto found = std::ranges::find_if(entries, [&](const PatchedEntry& entry) {
    return std::ranges::none_of(others,
                                [&](const PatchedEntry& other) { return alike(entry, other); });
  });
  return found == entries.end() ? nullptr : &*found;
}

// Of a target that was there before, and still is.
std::optional<FileChange> change_of(Entries before, Entries after) {
  if (const PatchedEntry* changed = first_unlike(after, before, are_alike))
    return FileChange{ChangeKind::changed, changed->target, changed->archive};
  const auto are_together = [](auto& one, auto& other) { return one.archive == other.archive; };
  const PatchedEntry* const left = first_unlike(before, after, are_together);
  const PatchedEntry* const came = first_unlike(after, before, are_together);
  if (left == nullptr || came == nullptr) return std::nullopt;
  return FileChange{ChangeKind::moved, came->target, came->archive, left->target, left->archive};
}

// A new file has moved if it has the bytes of one that is gone.
void add_new_and_gone(const Database& database, std::span<const PatchedEntry* const> added,
                      std::span<const PatchedEntry* const> gone, std::vector<FileChange>& changes) {
  // Two files of one size are common, unless they are packed to one size too.
  const auto identity = [](const PatchedEntry& entry, bool by_fingerprint) {
    const bool telling = entry.size > 0 && (by_fingerprint ? entry.fingerprint.has_value()
                                                           : entry.size != entry.stored_size);
    return telling
               ? std::optional(std::tuple(by_fingerprint, entry.size,
                                          by_fingerprint ? entry.fingerprint : entry.stored_size))
               : std::nullopt;
  };
  std::multimap<decltype(identity({}, true)), const PatchedEntry*> by_identity;
  std::map<TargetId, const PatchedEntry*> still_gone;
  Lookup lookup(database);
  for (const PatchedEntry* entry : gone) {
    still_gone.emplace(entry->target, entry);
    if (const auto known = identity(*entry, entry->fingerprint.has_value()))
      by_identity.emplace(known, entry);
  }
  for (const PatchedEntry* entry : added) {
    auto twin = by_identity.find(identity(*entry, true));
    if (twin == by_identity.end() && by_identity.count(identity(*entry, false)) == 1)
      twin = by_identity.find(identity(*entry, false));
    if (twin == by_identity.end()) {
      changes.push_back({ChangeKind::added, entry->target, entry->archive,
                         entry->fingerprint ? lookup.earlier_twin(entry->target) : std::nullopt});
      continue;
    }
    changes.push_back({ChangeKind::moved, entry->target, entry->archive, twin->second->target,
                       twin->second->archive});
    still_gone.erase(twin->second->target);
    by_identity.erase(twin);
  }
  for (const auto& [target, entry] : still_gone)
    changes.push_back({ChangeKind::gone, target, entry->archive});
}

std::vector<FileChange> changes_between(const Database& database, RunId from, RunId to) {
  const std::vector<PatchedEntry> before = patched_entries(database, from, to);
  const std::vector<PatchedEntry> after = patched_entries(database, to, from);
  const auto those_of = [](Entries entries, TargetId target) -> Entries {
    return std::ranges::equal_range(entries, target, {}, &PatchedEntry::target);
  };
  std::vector<FileChange> changes;
  std::vector<const PatchedEntry*> added;
  std::vector<const PatchedEntry*> gone;
  for (const PatchedEntry& entry : before) {
    if (&entry == those_of(before, entry.target).data() && those_of(after, entry.target).empty())
      gone.push_back(&entry);
  }
  for (const PatchedEntry& entry : after) {
    const Entries now = those_of(after, entry.target);
    if (&entry != now.data()) continue;
    const Entries then = those_of(before, entry.target);
    if (then.empty()) {
      added.push_back(&entry);
    } else if (auto change = change_of(then, now)) {
      changes.push_back(std::move(*change));
    }
  }
  add_new_and_gone(database, added, gone, changes);
  std::ranges::stable_sort(changes, {}, &FileChange::kind);
  return changes;
}

Json file_json(Catalogue& catalogue, TargetId id, const std::string& archive) {
  const TargetRecord target = catalogue.target(id);
  const Scheme& scheme = catalogue.scheme(target.scheme);
  return Json::object({{"scheme", scheme.name},
                       {"hash", scheme.format(target.key)},
                       {"name", target.named() ? Json(target.names[0].name) : Json()},
                       {"archive", Json::unless_empty(archive)}});
}

}  // namespace

std::size_t Patch::count(ChangeKind kind) const {
  return std::ranges::count(changes, kind, &FileChange::kind);
}

std::string Patch::headline() const {
  std::vector<std::string> parts;
  for (const std::string_view word : change_words)
    parts.push_back(fmt::format("{} {}", format_count(count(ChangeKind(parts.size()))), word));
  return fmt::to_string(fmt::join(parts, ", "));
}

Json Patch::counts_json() const {
  Json counts = Json::object({{"from", from}, {"to", to}});
  for (std::size_t i = 0; i < change_words.size(); ++i)
    counts = std::move(counts).joined(Json::object({{change_words[i], count(ChangeKind(i))}}));
  return counts;
}

std::optional<Patch> patch_between(const Database& database, std::optional<RunId> from,
                                   std::optional<RunId> to) {
  const std::vector<RunId> imports = archive_imports(database);
  for (const std::optional<RunId> run : {from, to}) {
    if (!run || std::ranges::binary_search(imports, *run)) continue;
    throw UsageError(fmt::format("{}: run {} is no import of an archive that stands; those are: {}",
                                 database.path().string(), *run, fmt::join(imports, ", ")));
  }
  if (!from && imports.size() < 2) return std::nullopt;
  Patch patch = {from ? *from : imports[imports.size() - 2], to.value_or(imports.back())};
  patch.changes = changes_between(database, patch.from, patch.to);
  return patch;
}

std::string file_label(Catalogue& catalogue, TargetId id) {
  const TargetRecord target = catalogue.target(id);
  return target.named() ? target.names[0].name : catalogue.scheme(target.scheme).format(target.key);
}

std::string describe_change(Catalogue& catalogue, const FileChange& change) {
  std::string text = "in " + std::string(base_name_of(change.archive));
  if (!change.earlier_target) return text;
  text += change.kind == ChangeKind::moved ? ", was" : ", with the bytes of";
  if (change.earlier_target != change.target)
    text += ' ' + file_label(catalogue, *change.earlier_target);
  if (!change.earlier_archive.empty() && change.earlier_archive != change.archive)
    text.append(" in ").append(base_name_of(change.earlier_archive));
  return text;
}

void write_patch_text(std::ostream& out, const Database& database, const Patch& patch) {
  Catalogue catalogue(database);
  std::vector<std::pair<ChangeKind, std::string>> lines;
  for (const FileChange& change : patch.changes) {
    lines.emplace_back(change.kind, fmt::format("{}  ({})", file_label(catalogue, change.target),
                                                describe_change(catalogue, change)));
  }
  std::ranges::sort(lines);
  out << fmt::format("From run {} to run {}: {}\n", patch.from, patch.to, patch.headline());
  for (const auto& [kind, text] : lines)
    out << fmt::format("{:<7}  {}\n", word_for(kind), printable(text));
}

Json patch_json(const Database& database, const Patch& patch) {
  Catalogue catalogue(database);
  const auto change_json = [&](const FileChange& change) {
    const auto earlier = change.earlier_target;
    return file_json(catalogue, change.target, change.archive)
        .joined(Json::object(
            {{"was", earlier ? file_json(catalogue, *earlier, change.earlier_archive) : Json()}}));
  };
  Json all = Json::object({{"from", patch.from}, {"to", patch.to}});
  for (std::size_t i = 0; i < change_words.size(); ++i) {
    const auto changes =
        std::ranges::equal_range(patch.changes, ChangeKind(i), {}, &FileChange::kind);
    all =
        std::move(all).joined(Json::object({{change_words[i], Json::array(changes, change_json)}}));
  }
  return all;
}

}  // namespace unhash
