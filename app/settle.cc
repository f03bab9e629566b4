#include "app/settle.h"

#include <algorithm>

#include "base/chance.h"
#include "names/thresholds.h"
#include "storage/archives.h"
#include "storage/schemes.h"

namespace unhash {
namespace {

// The one possible scheme that passes the test, or nothing if none or several do.
std::string only_scheme(const UnsettledArchive& archive, const auto& test) {
  std::vector<std::string> passing;
  std::ranges::copy_if(archive.possible_schemes, std::back_inserter(passing), test);
  return passing.size() == 1 ? passing.front() : "";
}

// A known name is certain, and each recovered one may be chance.
std::string proved_scheme(const Database& database, const UnsettledArchive& archive) {
  return only_scheme(archive, [&](const std::string& scheme) {
    const auto [known, recovered] = count_trusted(database, archive.path, scheme);
    return is_beyond_chance(known + recovered, recovered * (1 - recovered_from));
  });
}

// An archive with a name of its own under another scheme follows nothing.
std::string followed_scheme(const Database& database, const UnsettledArchive& archive,
                            const std::vector<std::string>& in_use) {
  std::string likely = only_scheme(archive, [&](const std::string& scheme) {
    const auto [known, recovered] = count_trusted(database, archive.path, scheme);
    return std::ranges::count(in_use, scheme) > 0 || known + recovered > 0;
  });
  return std::ranges::count(in_use, likely) > 0 ? likely : "";
}

}  // namespace

void try_every_scheme(Database& database, FollowingArchives followers) {
  Transaction transaction(database);
  const std::vector<std::string> in_use = schemes_of_settled_archives(database);
  for (const UnsettledArchive& archive : unsettled_archives(database)) {
    if (followers == FollowingArchives::left_out &&
        !followed_scheme(database, archive, in_use).empty())
      continue;
    for (const std::string& scheme : archive.possible_schemes)
      add_archive_keys(database, archive.path, store_scheme(database, load_scheme(scheme)));
  }
  transaction.commit();
}

std::string settle_schemes(Database& database, NameUpdate& names) {
  std::vector<UnsettledArchive> narrowed;
  const auto keep_only = [&](const UnsettledArchive& archive, const std::string& scheme) {
    change_archive_scheme(database, archive.path, store_scheme(database, load_scheme(scheme)));
    narrowed.push_back(archive);
  };
  std::string settled;
  for (const UnsettledArchive& archive : unsettled_archives(database)) {
    const std::string scheme = proved_scheme(database, archive);
    if (scheme.empty()) continue;
    keep_only(archive, scheme);
    set_possible_schemes(database, archive.path, {});
    settled = scheme;
  }
  const std::vector<std::string> in_use = schemes_of_settled_archives(database);
  for (const UnsettledArchive& archive : unsettled_archives(database)) {
    const std::string scheme = followed_scheme(database, archive, in_use);
    if (!scheme.empty()) keep_only(archive, scheme);
  }
  std::vector<TargetId> spare;
  for (const UnsettledArchive& archive : narrowed)
    std::ranges::copy(spare_targets(database, archive), std::back_inserter(spare));
  if (!spare.empty()) names.drop_targets(std::move(spare));
  return settled;
}

}  // namespace unhash
