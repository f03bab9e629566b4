#include "ingest/near_miss.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/chance.h"
#include "base/text.h"
#include "hash/description.h"
#include "storage/given.h"

namespace unhash {
namespace {

constexpr std::size_t sample_size = 500;
constexpr std::size_t most_borrowed_parts = 16;

// One way in which the list or the scheme may be wrong.
struct NameChange {
  std::string advice;
  std::function<std::string(std::string_view)> apply;
};

struct SchemeChange {
  std::string advice;
  Scheme scheme;
};

// The first `depth` directories of a name, with their slashes.
std::string_view leading_directories(std::string_view name, int depth) {
  std::size_t end = 0;
  for (int i = 0; i < depth; ++i) end = std::max(end, name.find_first_of("/\\", end) + 1);
  return name.substr(0, end);
}

// Names that are known already show which roots and extensions a list may have left off.
void add_missing_parts(const Database& database, std::vector<NameChange>& changes) {
  std::set<std::string> roots = {"/", "./"};
  std::set<std::string> extensions;
  for_each_known_name(database, [&](std::string_view name, const Origin&) {
    for (int depth = 1; depth <= 2 && roots.size() < most_borrowed_parts; ++depth) {
      roots.emplace(leading_directories(name, depth));
    }
    if (extensions.size() < most_borrowed_parts) extensions.emplace(extension_of(name));
  });
  roots.erase("");
  extensions.erase("");
  for (const std::string& root : roots) {
    changes.push_back({fmt::format("with the prefix '{}' added", root),
                       [=](std::string_view name) { return root + std::string(name); }});
  }
  for (const std::string& extension : extensions) {
    changes.push_back({fmt::format("with '.{}' added", extension),
                       [=](std::string_view name) { return std::string(name) + '.' + extension; }});
  }
}

std::vector<NameChange> name_changes(const Database& database, std::string_view first_name) {
  std::vector<NameChange> changes = {{"", [](std::string_view name) { return std::string(name); }}};
  for (int depth = 1;
       leading_directories(first_name, depth) != leading_directories(first_name, depth - 1) &&
       depth <= 8;
       ++depth) {
    changes.push_back(
        {fmt::format("without the prefix '{}'", leading_directories(first_name, depth)),
         [=](std::string_view name) {
           return std::string(name.substr(leading_directories(name, depth).size()));
         }});
  }
  changes.push_back({"without their directories",
                     [](std::string_view name) { return std::string(base_name_of(name)); }});
  changes.push_back({"without their extensions", [](std::string_view name) {
                       return std::string(name.substr(0, name.rfind('.')));
                     }});
  add_missing_parts(database, changes);
  return changes;
}

// The least change comes first.
std::vector<SchemeChange> scheme_changes(const Scheme& stored) {
  std::vector<SchemeChange> changes = {{"", stored}};
  for (const Scheme& other : built_in_schemes()) {
    const bool comparable = (other.layout == stored.layout ||
                             (other.layout.is_one_hash() && stored.layout.is_one_hash())) &&
                            (other.function.bits <= 32) == (stored.function.bits <= 32);
    if (comparable && !other.hashes_like(stored)) {
      const auto is_alike = [&](const Scheme& third) { return third.function == other.function; };
      const bool is_shared = std::ranges::count_if(built_in_schemes(), is_alike) > 1;
      changes.push_back(
          {fmt::format("under {}scheme {}, and not {}",
                       is_shared ? name_of_hash(other) + ", as in " : "", other.name, stored.name),
           other});
    }
  }
  if (stored.layout.is_one_hash() && stored.function.bits % 8 == 0) {
    changes.push_back({fmt::format("if scheme {} had reversed_bytes = {}", stored.name,
                                   !stored.function.reversed_bytes),
                       stored});
    HashFunction& function = changes.back().scheme.function;
    function.reversed_bytes = !function.reversed_bytes;
  }
  for (const Spelling& spelling : spellings_near(stored.spelling)) {
    std::string settings;
    for (const std::string& setting : spelling_differences(stored.spelling, spelling)) {
      settings += (settings.empty() ? "" : " and ") + setting;
    }
    if (settings.empty()) continue;
    changes.push_back({fmt::format("if scheme {} had {}", stored.name, settings), stored});
    changes.back().scheme.spelling = spelling;
  }
  return changes;
}

}  // namespace

std::vector<std::string> sample_of(std::span<const std::string> names) {
  const std::size_t size = std::min(names.size(), sample_size);
  std::vector<std::string> sample;
  for (std::size_t i = 0; i < size; ++i) sample.emplace_back(trim(names[i * names.size() / size]));
  return sample;
}

std::string no_match_warning(const Database& database, const Matcher& matcher,
                             const std::string& file, std::span<const std::string> sample) {
  const std::vector<NameChange> renamings = name_changes(database, sample.empty() ? "" : sample[0]);
  const double expected = static_cast<double>(sample.size()) * matcher.chance();
  std::size_t most = 0;
  std::string advice = "No other case, slash, prefix or built-in scheme makes them match.";
  for (std::size_t i = 0; i < matcher.schemes().size(); ++i) {
    const Scheme& stored = matcher.schemes()[i];
    const std::vector<SchemeChange> changes = scheme_changes(stored);
    for (const SchemeChange& change : changes) {
      for (const NameChange& renaming : renamings) {
        const std::size_t matches = std::ranges::count_if(sample, [&](const std::string& name) {
          Key key = change.scheme.key(renaming.apply(name));
          // Import cut the targets to the width of the stored scheme.
          if (stored.layout.is_one_hash()) key.hash &= stored.function.mask();
          return matcher.has(i, key);
        });
        if (matches <= most) continue;
        if (!is_beyond_chance(matches, expected, changes.size() * renamings.size())) continue;
        most = matches;
        advice = fmt::format("Of {} that were tried, {} would match {}.", sample.size(), matches,
                             trim(renaming.advice + ' ' + change.advice));
      }
    }
  }
  return fmt::format("{}: NO NAME MATCHES ANY TARGET. They are kept as examples. {}", file, advice);
}

}  // namespace unhash
