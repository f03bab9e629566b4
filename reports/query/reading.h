#pragma once

#include <string_view>
#include <vector>

#include "storage/lookup.h"
#include "storage/names.h"

namespace unhash {

// A target that some text stands for, and how the text was read to reach it.
struct HashReading {
  TargetId target = 0;
  std::string_view how;  // Such as "hash" or "path hash".
  bool swapped = false;  // The text gave the bytes in the order that a hex editor shows.
};

// Reads `text` as a hash in every spelling.
std::vector<HashReading> read_as_hash(Lookup& lookup, const StoredScheme& stored,
                                      std::string_view text);

// The target of this name or, failing that, those of the name with each of the scheme's extensions.
std::vector<NamedTarget> read_as_name(Lookup& lookup, const StoredScheme& stored,
                                      std::string_view name);

// The archives that a user means by a path from here, its last parts with or without the extension,
// or a glob for either. If there is none, the lists that it so means.
TargetSources sources_called(const Database& database, Lookup& lookup, const std::string& text);
// These throw UsageError if there are none.
TargetSources required_sources(const Database& database, const std::string& text);
std::vector<ArchiveId> required_archives(const Database& database, const std::string& text);

// The target's record of `name`, however either is spelled.
const NameRecord* find_spelling(const TargetRecord& target, const Scheme& scheme,
                                std::string_view name);

}  // namespace unhash
