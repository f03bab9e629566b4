#include "app/extract.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/desktop.h"
#include "base/file_system.h"
#include "storage/browsing.h"

namespace unhash {
namespace {

std::vector<TargetId> chosen_targets(const Database& database, const MemberChoice& choice) {
  Catalogue catalogue(database);
  Finder finder(catalogue, choice.filter);
  if (choice.terms.empty()) return targets_of(finder.everything());
  std::vector<QueryHit> hits;
  for (const std::string& term : choice.terms)
    std::ranges::copy(finder.find(term), std::back_inserter(hits));
  return targets_of(hits);
}

}  // namespace

Extracted extract_files(Database& database, const std::filesystem::path& archive,
                        const std::filesystem::path& folder, ExtractOptions options,
                        const Caller& caller, const MemberChoice& choice) {
  Transaction transaction(database);
  if (choice.filter != QueryFilter{} || !choice.terms.empty())
    options.only = keys_of_targets(database, chosen_targets(database, choice));
  Extracted extracted = extract_archive(database, archive, folder, options, caller.cancellation);
  transaction.commit();
  return extracted;
}

Extracted extract_targets(Database& database, std::span<const TargetId> targets,
                          const std::filesystem::path& folder, ExtractOptions options,
                          const Caller& caller) {
  std::map<std::string, std::vector<TargetId>> by_archive;
  Lookup(database).each_entry(targets, [&](const ListedEntry& entry) {
    by_archive[entry.archive].push_back(entry.target);
  });
  Extracted all;
  double archives_done = 0;
  for (const auto& [archive, held] : by_archive) {
    if (caller.cancellation.cancelled()) break;
    options.only = keys_of_targets(database, held);
    try {
      Extracted some = extract_files(database, archive, folder, options, caller);
      all.named += some.named;
      all.unnamed += some.unnamed;
      std::ranges::move(some.skipped, std::back_inserter(all.skipped));
      std::ranges::move(some.warnings, std::back_inserter(all.warnings));
    } catch (const InputError& error) {
      all.skipped.emplace_back(error.what());
    }
    caller.tell({Event::Kind::progress, archive, caller.cancellation.elapsed(),
                 ++archives_done / std::ssize(by_archive)});
    caller.give_way();
  }
  return all;
}

std::filesystem::path usual_extraction_folder(const std::filesystem::path& database) {
  const std::filesystem::path home = real_path(user_data_folder() / "unhash");
  const std::filesystem::path file = real_path(database);
  std::string name = file.stem().string();
  // Databases that lie elsewhere may all be called game.db.
  if (file.parent_path() != home)
    name += fmt::format("-{:08x}", load_scheme("joaat").hash(file.string()));
  return (home / (name + "-files")).make_preferred();
}

}  // namespace unhash
