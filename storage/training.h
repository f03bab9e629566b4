#pragma once

#include <functional>
#include <string>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

// What searching and scoring read. A provisional name counts for nothing here: it does not teach,
// and its target is open.

// These draw on every scheme, and give names as they were written.
std::vector<TrainingName> given_training_names(const Database& database);
std::vector<TrainingName> training_words(const Database& database);
// The recovered names after an id, in the order they were accepted.
std::vector<TrainingName> recovered_training_names(const Database& database, NameId after = 0);

// The folded texts of the given and recovered names, and of the words.
std::vector<std::string> trusted_names(const Database& database, const Spelling& spelling);
std::vector<std::string> learned_words(const Database& database, const Spelling& spelling);

// A scheme's targets that had no known or recovered name at a snapshot, by id.
std::vector<Target> open_targets(const Database& database, SchemeId scheme,
                                 const Snapshot& snapshot = {});

// A scheme's entries, in the order of their tables.
std::vector<EntryContext> entry_contexts(const Database& database, SchemeId scheme);

// The highest id that a name has, or 0 if there are no names.
NameId newest_name(const Database& database);
// The targets of the known and recovered names that came after an id, sorted.
std::vector<TargetId> targets_named_after(const Database& database, NameId name);

// The trusted names, of which only the recovered ones come with an id, until `visit` returns false.
void for_each_trusted_name(const Database& database,
                           const std::function<bool(NameId, std::string_view)>& visit);

}  // namespace unhash
