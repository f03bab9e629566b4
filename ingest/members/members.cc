#include "ingest/members/members.h"

#include <algorithm>
#include <set>

#include "ingest/members/extension_hint.h"
#include "storage/derivations.h"
#include "storage/schemes.h"
#include "storage/targets.h"

namespace unhash {

Members::Members(Database& database, const Archive& archive)
    : database_(database),
      archive_(archive),
      lookup_(database),
      schemes_(stored_schemes(database)) {
  std::set<std::string_view> own(archive.possible_schemes.begin(), archive.possible_schemes.end());
  for (const ArchiveEntry& entry : archive.entries) own.insert(entry.scheme);
  // Older databases hold Just Cause 2 under the scheme of its sequels.
  if (own.contains("just-cause-2")) own.insert("avalanche");
  for (const std::string_view scheme_name : own) {
    const Scheme scheme = archive.scheme_named(scheme_name);
    for (const std::string& name : archive.names) {
      carried_names_.emplace(scheme.key(name), name);
      if (const auto variant = scheme.variant_key(name)) carried_names_.emplace(*variant, name);
    }
  }
  // The archive may also have been imported under a scheme of the user's.
  std::erase_if(schemes_, [&](const StoredScheme& stored) {
    return !own.contains(stored.scheme.name) &&
           std::ranges::count(built_in_schemes(), stored.scheme.name, &Scheme::name) > 0;
  });
}

std::optional<TargetRecord> Members::target_of(const ArchiveEntry& entry) {
  for (const StoredScheme& scheme : schemes_) {
    if (const auto id = lookup_.target_with(scheme.id, entry.key)) return lookup_.target(*id);
  }
  return std::nullopt;
}

std::string Members::name(const ArchiveEntry& entry) {
  if (const auto target = target_of(entry); target && target->named()) return target->names[0].name;
  const auto carried = carried_names_.find(entry.key);
  return carried == carried_names_.end() ? "" : std::string(carried->second);
}

std::string Members::name_in_unknown_folder(const ArchiveEntry& entry) {
  const auto target = target_of(entry);
  if (!target) return "";
  const std::vector<UnplacedFile> files = unplaced_files(database_, target->id);
  return files.empty() ? "" : files[0].start + '/' + files[0].name;
}

std::string_view Members::read(const ArchiveEntry& entry, std::string_view name, const Sink& sink) {
  std::string head;
  archive_.read(entry, name, [&](std::string_view piece) {
    head += piece.substr(0, hint_bytes - head.size());
    sink(piece);
  });
  // The type in an index says more than the first bytes, and import has stored it.
  if (!entry.extension_hint.empty()) return entry.extension_hint;
  const std::string_view hint = extension_hint(head);
  if (const auto target = hint.empty() ? std::nullopt : target_of(entry)) {
    set_extension_hint(database_, target->scheme, entry.key, hint);
  }
  return hint;
}

}  // namespace unhash
