#include "app/aim.h"

#include <fmt/core.h>

#include <set>

#include "base/error.h"
#include "base/text.h"
#include "ingest/lists/list_reader.h"
#include "ingest/matcher.h"
#include "reports/query/catalogue.h"
#include "reports/query/reading.h"
#include "storage/listing.h"

namespace unhash {
namespace {

// Returns whether it is the hash of any target.
bool add_keys_of(std::string_view hash, Catalogue& catalogue, std::set<Key>& keys) {
  bool found = false;
  for (const StoredScheme& scheme : catalogue.schemes()) {
    for (const HashReading& reading : read_as_hash(catalogue.lookup(), scheme, hash)) {
      keys.insert(catalogue.target(reading.target).key);
      found = true;
    }
  }
  return found;
}

bool add_listed_keys(const std::string& file, Catalogue& catalogue, std::set<Key>& keys,
                     std::vector<std::string>& warnings) {
  const Matcher matcher(catalogue.database());
  ListReader list(file, {}, {.schemes = matcher.schemes(), .targets = [&]() -> const Matcher& {
                               return matcher;
                             }});
  bool found = false;
  while (const auto row = list.next()) {
    if (add_keys_of(row->hash.empty() ? row->name : row->hash, catalogue, keys)) {
      found = true;
    } else if (!row->hash.empty()) {
      warnings.push_back(list.about(row->line, fmt::format("'{}' is no target", row->hash)));
    }
  }
  return found;
}

std::set<Key> only_keys(const Database& database, std::span<const std::string> only,
                        std::vector<std::string>& warnings) {
  Catalogue catalogue(database);
  std::set<Key> keys;
  for (const std::string& word : only) {
    std::error_code ignored;
    if (word == "-" || std::filesystem::exists(word, ignored)) {
      if (!add_listed_keys(word, catalogue, keys, warnings))
        throw UsageError(fmt::format("the `only` option: {} lists no target's hash", word));
    } else if (!add_keys_of(word, catalogue, keys)) {
      throw UsageError(
          fmt::format("the `only` option: '{}' is neither a file nor a target's hash", word));
    }
  }
  return keys;
}

}  // namespace

Focus focus_for(const Database& database, const Aim& aim, std::vector<std::string>& warnings) {
  Focus focus = {.directory = aim.directory};
  for (const std::string& hint : aim.hints) {
    if (trim(hint).empty() || hint.size() > longest_name || printable(hint) != hint)
      throw UsageError(fmt::format("the `hint` option takes a word, not '{}'", printable(hint)));
    focus.hints.emplace_back(trim(hint));
  }
  if (!aim.only.empty()) {
    const std::set<Key> keys = only_keys(database, aim.only, warnings);
    focus.keys.emplace(keys.begin(), keys.end());
  }
  if (aim.archives.empty()) return focus;
  TargetSources sources;
  for (const std::string& name : aim.archives) {
    const auto [archives, lists] = required_sources(database, name);
    sources.archives.insert(sources.archives.end(), archives.begin(), archives.end());
    sources.lists.insert(sources.lists.end(), lists.begin(), lists.end());
  }
  std::vector<Key> keys = unnamed_keys(database, {.sources = sources});
  std::erase_if(
      keys, [&](Key key) { return focus.keys && !std::ranges::binary_search(*focus.keys, key); });
  if (keys.empty() && focus.keys)
    throw UsageError("no unnamed target of the `only` option is in that archive");
  focus.keys = std::move(keys);
  return focus;
}

}  // namespace unhash
