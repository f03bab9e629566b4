#pragma once

#include "storage/facts.h"
#include "storage/targets.h"

// Reads what stands in another database, to merge it.
namespace unhash {

struct StoredArchive {
  std::string path;
  std::string format;
};
std::vector<StoredArchive> stored_archives(const Database& database);

struct ExtensionHint {
  Key key;
  std::string extension;
};
std::vector<ExtensionHint> extension_hints(const Database& database, SchemeId scheme);

struct KeyedFact {
  Key key;
  NewFact fact;
};
// The facts that give a name its status, and every verdict that stands, even if its key is no
// target. The oldest come first.
std::vector<KeyedFact> facts_to_share(const Database& database, SchemeId scheme);

}  // namespace unhash
