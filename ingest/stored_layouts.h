#pragma once

#include <filesystem>
#include <span>

#include "ingest/archives/archive.h"
#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// The newest first, so that it wins where two are meant for one file.
TableLayouts stored_layouts(const Database& database);

// Each replaces any layout of its name. `fallback` serves those that have no scheme. Throws
// InputError.
void store_layouts(Database& database, std::span<const std::filesystem::path> files,
                   std::optional<RunId> run, const Scheme* fallback = nullptr);

// Adds the layouts of `other`, except those whose names are taken.
void merge_layouts(Database& database, const Database& other, RunId run);

}  // namespace unhash
