#pragma once

#include <span>

#include "app/operation.h"
#include "ingest/extract.h"
#include "reports/query/finder.h"

// If these are cancelled, the files written so far stay.
namespace unhash {

// The members that `unhash query` would find with this filter and these terms. Without either, all.
struct MemberChoice {
  QueryFilter filter;
  std::vector<std::string> terms;
};

Extracted extract_files(Database& database, const std::filesystem::path& archive,
                        const std::filesystem::path& folder, ExtractOptions options,
                        const Caller& caller, const MemberChoice& choice = {});

// Writes these targets' members from all the archives that hold them, and gives way after each
// archive. One that cannot be read is listed as skipped.
Extracted extract_targets(Database& database, std::span<const TargetId> targets,
                          const std::filesystem::path& folder, ExtractOptions options,
                          const Caller& caller);

// Where the page puts a game's files: among the user's data, and so outside the game.
std::filesystem::path usual_extraction_folder(const std::filesystem::path& database);

}  // namespace unhash
