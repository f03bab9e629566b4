#include "reports/query/catalogue.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {

Catalogue::Catalogue(const Database& database) : database_(database), lookup_(database) {
  refresh();
}

void Catalogue::refresh() {
  const std::int64_t version = lookup_.data_version();
  if (version == version_) return;
  schemes_ = stored_schemes(database_);
  deducers_.clear();
  listed_folders_.reset();
  version_ = version;
}

const Scheme& Catalogue::scheme(SchemeId id) const {
  const auto found = std::ranges::find(schemes_, id, &StoredScheme::id);
  if (found == schemes_.end()) {
    throw StorageError(fmt::format("{}: scheme {} is missing", database_.path().string(), id));
  }
  return found->scheme;
}

TargetRecord Catalogue::target(TargetId id) {
  std::optional<TargetRecord> found = lookup_.target(id);
  if (!found) throw InputError(fmt::format("there is no target {}", id));
  return std::move(*found);
}

const Deducer& Catalogue::deducer(SchemeId id) {
  if (const auto made = deducers_.find(id); made != deducers_.end()) return made->second;
  const Scheme& own = scheme(id);
  return deducers_.try_emplace(id, own, trusted_names(database_, own.spelling)).first->second;
}

TargetClues Catalogue::clues(const TargetRecord& target) {
  const KeyLayout& layout = scheme(target.scheme).layout;
  if (layout.extension() != nullptr || layout.hashes_folder()) {
    if (auto deduction = deducer(target.scheme).deduce(target.key)) {
      return {deduction->extension.value_or(target.extension_hint),
              deduction->extension.has_value(), std::move(deduction->placements)};
    }
  }
  if (!listed_folders_) listed_folders_ = listed_folders(database_);
  const auto listed = listed_folders_->find(target.id);
  if (listed == listed_folders_->end()) return {target.extension_hint};
  return {target.extension_hint,
          false,
          {{.directory = scheme(target.scheme).spelling.fold(listed->second)}}};
}

Answer Catalogue::answer(TargetId id, std::optional<NameId> name) {
  Answer found = {.target = target(id)};
  found.scheme = &scheme(found.target.scheme);
  if (!name && found.target.named()) name = found.target.names.front().id;
  for (const NameRecord& record : found.target.names) {
    if (record.id == name) {
      found.name = record;
    } else {
      found.rivals.push_back(record);
    }
  }
  if (found.target.named()) return found;
  found.clues = clues(found.target);
  for (UnplacedFile& file : unplaced_files(database_, id)) found.clues.unplaced = std::move(file);
  return found;
}

}  // namespace unhash
