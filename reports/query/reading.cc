#include "reports/query/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/file_system.h"
#include "base/text.h"
#include "hash/notation.h"
#include "reports/query/glob.h"

namespace unhash {
namespace {

// "3B B4 0C 62" as "3BB40C62". Any other text stays as it is.
std::string join_byte_pairs(std::string_view text) {
  std::string digits;
  for (const std::string_view pair : split(text, ' ')) {
    if (pair.size() != 2 && !pair.empty()) return std::string(text);
    digits += pair;
  }
  return digits;
}

std::uint32_t swap_word(std::uint32_t word) {
  return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

std::uint64_t swap_each_word(std::uint64_t value) {
  return std::uint64_t{swap_word(value >> 32)} << 32 | swap_word(value);
}

// The keys whose bytes in a little-endian file are `digits`. A file may keep 64 bits as one number
// or as two.
std::vector<Key> swapped_keys(const Scheme& scheme, std::string_view digits) {
  if (scheme.layout.rest_bits() > 0) {
    const std::optional<Key> key = parse_key(scheme, digits, Radix::hex);
    if (!key) return {};
    return {{swap_each_word(key->hash), swap_each_word(key->rest)}};
  }
  const int bits = scheme.layout.hash_bits();
  const auto value = parse_hash(digits, Radix::hex, bits);
  if (!value) return {};
  const auto cut = [&](std::uint64_t hash) {
    return Key{(hash & KeyPart{.bits = bits}.mask()) | scheme.function.forced_bits};
  };
  const std::uint64_t words = swap_each_word(*value);
  if (bits <= 32) return {cut(words)};
  return {cut(words), cut(words << 32 | words >> 32)};
}

// Some tools keep 60 bits of a wider hash, to have room for a type. These are the keys that it may
// have been.
std::vector<Key> uncut_keys(const Scheme& scheme, std::string_view digits) {
  constexpr int kept_bits = 60;
  std::vector<Key> keys;
  if (!scheme.layout.is_one_hash()) return keys;
  for (const Key cut : possible_keys(scheme, digits)) {
    for (std::uint64_t top = 1;
         cut.hash >> kept_bits == 0 && top <= scheme.function.mask() >> kept_bits; ++top)
      keys.push_back({cut.hash | top << kept_bits});
  }
  return keys;
}

}  // namespace

std::vector<HashReading> read_as_hash(Lookup& lookup, const StoredScheme& stored,
                                      std::string_view text) {
  const std::string digits = join_byte_pairs(trim(text));
  std::vector<HashReading> readings;
  const auto try_keys = [&](const std::vector<Key>& keys, bool swapped) {
    for (const Key key : keys) {
      const auto target = lookup.target_with(stored.id, key);
      if (target) readings.push_back({*target, "hash", swapped});
    }
  };
  const auto try_parts = [&](Radix radix, bool swapped) {
    // In the order of Covers.
    constexpr std::array labels = {"hash",      "path hash", "folder hash",
                                   "name hash", "stem hash", "extension hash"};
    const KeyLayout& layout = stored.scheme.layout;
    for (const KeyPart& part : layout.parts()) {
      const auto value = parse_hash(digits, radix, part.bits);
      if (!value || layout.is_one_hash() || part.holds != Holds::hash ||
          (swapped && part.bits != 32))
        continue;
      for (const TargetId target :
           lookup.targets_with(stored.id, layout, part, swapped ? swap_word(*value) : *value)) {
        readings.push_back({target, labels[static_cast<std::size_t>(part.covers)], swapped});
      }
    }
  };
  try_keys(possible_keys(stored.scheme, digits), false);
  try_parts(Radix::hex, false);
  try_parts(Radix::decimal, false);
  try_keys(swapped_keys(stored.scheme, digits), true);
  try_parts(Radix::hex, true);
  if (!readings.empty()) return readings;
  for (const Key key : uncut_keys(stored.scheme, digits)) {
    if (const auto target = lookup.target_with(stored.id, key))
      readings.push_back({*target, "low 60 bits"});
  }
  return readings;
}

std::vector<NamedTarget> read_as_name(Lookup& lookup, const StoredScheme& stored,
                                      std::string_view name) {
  std::vector<NamedTarget> found;
  const auto try_name = [&](std::string whole) {
    auto target = lookup.target_with(stored.id, stored.scheme.key(whole));
    if (const auto variant = stored.scheme.variant_key(whole); variant && !target)
      target = lookup.target_with(stored.id, *variant);
    if (target) found.push_back({*target, std::move(whole)});
  };
  if (name.empty() || name.size() > longest_name) return found;
  try_name(std::string(name));
  if (!found.empty()) return found;
  for (const std::string& extension : stored.scheme.hints.extensions) {
    try_name(std::string(name) + '.' + extension);
  }
  return found;
}

namespace {

// The ids of the files that a text means.
std::vector<std::int64_t> files_called(const std::map<std::int64_t, std::string>& files,
                                       const std::string& text) {
  const Glob whole(text);
  const Glob ending("*/" + text);
  const std::filesystem::path path = real_path(text);
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> by_stem;
  for (const auto& [id, stored] : files) {
    if (stored == path || whole.matches(stored) || ending.matches(stored)) ids.push_back(id);
    if (ending.matches(text_covered(Covers::path, stored))) by_stem.push_back(id);
  }
  return ids.empty() ? by_stem : ids;
}

[[noreturn]] void refuse_file(const Database& database, std::string_view kind,
                              const std::string& text) {
  throw UsageError(fmt::format("{} has no {} '{}'; `unhash report` lists its archives",
                               database.path().string(), kind, text));
}

}  // namespace

TargetSources sources_called(const Database& database, Lookup& lookup, const std::string& text) {
  TargetSources sources = {files_called(lookup.archives(), text)};
  if (!sources.archives.empty()) return sources;
  std::map<OriginId, std::string> lists;
  for (StoredList& list : stored_lists(database)) lists.emplace(list.id, std::move(list.path));
  return {.lists = files_called(lists, text)};
}

TargetSources required_sources(const Database& database, const std::string& text) {
  Lookup lookup(database);
  TargetSources sources = sources_called(database, lookup, text);
  if (sources.archives.empty() && sources.lists.empty())
    refuse_file(database, "archive or list", text);
  return sources;
}

std::vector<ArchiveId> required_archives(const Database& database, const std::string& text) {
  std::vector<ArchiveId> ids = files_called(Lookup(database).archives(), text);
  if (ids.empty()) refuse_file(database, "archive", text);
  return ids;
}

const NameRecord* find_spelling(const TargetRecord& target, const Scheme& scheme,
                                std::string_view name) {
  const auto folded = [&](const NameRecord& record) { return scheme.spelling.fold(record.name); };
  const auto found = std::ranges::find(target.names, scheme.spelling.fold(name), folded);
  return found == target.names.end() ? nullptr : &*found;
}

}  // namespace unhash
