#include "reports/query/catalogue.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "storage/schemes.h"

namespace unhash {

Catalogue::Catalogue(const Database& database) : database_(database), lookup_(database) {
  refresh();
}

void Catalogue::refresh() {
  const std::int64_t version = lookup_.data_version();
  if (version == version_) return;
  schemes_ = stored_schemes(database_);
  placers_.clear();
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

const Placer& Catalogue::placer(SchemeId id) {
  if (const auto made = placers_.find(id); made != placers_.end()) return made->second;
  const Scheme& own = scheme(id);
  return placers_.try_emplace(id, own, teaching_names(database_, own.spelling)).first->second;
}

Clues Catalogue::clues(const TargetRecord& target) {
  if (scheme(target.scheme).layout == Layout::path_name_extension) {
    if (auto deduction = placer(target.scheme).deduce(target.key)) {
      return {std::move(deduction->extension), true, std::move(deduction->placements)};
    }
  }
  return {target.extension_hint};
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
  if (!found.target.named()) found.clues = clues(found.target);
  return found;
}

}  // namespace unhash
