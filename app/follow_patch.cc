#include "app/follow_patch.h"

#include <map>

#include "reports/query/catalogue.h"
#include "search/renames.h"
#include "storage/listing.h"
#include "storage/patches.h"
#include "storage/training.h"

namespace unhash {

std::optional<Patch> follow_patch(Operation& operation) {
  const Database& database = operation.database();
  const std::vector<RunId> imports = archive_imports(database);
  if (imports.size() < 2 || imports.back() != operation.run()) return std::nullopt;
  Patch patch = patch_between(database).value();

  Catalogue catalogue(database);
  std::map<SchemeId, std::vector<MovedMember>> moved;
  for (const FileChange& change : patch.changes) {
    if (!change.earlier_target) continue;
    const TargetRecord target = catalogue.target(change.target);
    const TargetRecord earlier = catalogue.target(*change.earlier_target);
    if (target.named() || !earlier.named()) continue;
    moved[target.scheme].push_back(
        {target.id, target.key,
         catalogue.scheme(target.scheme).spelling.fold(earlier.names[0].name)});
  }
  for (const auto& [id, members] : moved) {
    const Scheme& scheme = catalogue.scheme(id);
    for (Match& match : find_new_names(scheme, members, trusted_names(database, scheme.spelling),
                                       unnamed_keys(database, {.scheme = id}).size(),
                                       operation.caller().cancellation))
      operation.names().guess(std::move(match));
  }
  return patch;
}

}  // namespace unhash
