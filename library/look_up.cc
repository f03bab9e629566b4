#include "library/look_up.h"

#include <algorithm>
#include <memory_resource>

#include "library/key_number.h"
#include "storage/believed_names.h"

namespace unhash {
namespace {

// The names that have been found for a list of keys, by each key's place.
class FoundNames {
 public:
  explicit FoundNames(std::span<const unhash_key> numbers)
      : numbers_(numbers), names_(numbers.size()) {}

  // Both of these fill in the names that are still missing.
  void query_each_key(Lookup& lookup, const StoredScheme& stored) {
    for (const auto& [key, place] : open_keys(stored.scheme)) {
      const std::optional<TargetId> id = lookup.target_with(stored.id, key);
      const std::optional<TargetRecord> target = id ? lookup.target(*id) : std::nullopt;
      if (target && target->named()) names_[place] = kept(target->names.front().name);
    }
  }

  // A sort-merge join. A hash table would miss the CPU's cache several times for each name.
  void scan_all_names(const Database& database, const StoredScheme& stored, std::size_t count) {
    std::vector<Keyed<std::string_view>> all;
    all.reserve(count);
    for_each_believed_name(database, stored.id, [&](Key key, std::string_view name) {
      all.push_back({key, kept(name)});
    });
    sort_by_key(all);
    auto named = all.begin();
    for (const auto& [key, place] : open_keys(stored.scheme)) {
      while (named != all.end() && named->key < key) ++named;
      if (named != all.end() && named->key == key) names_[place] = named->value;
    }
  }

  std::string lines() const {
    std::size_t size = 0;
    for (const std::string_view name : names_) size += name.size() + 1;
    std::string text(size, '\n');
    char* end = text.data();
    for (const std::string_view name : names_) end = std::ranges::copy(name, end).out + 1;
    return text;
  }

 private:
  template <class Value>
  struct Keyed {
    Key key;
    Value value;
  };

  static void sort_by_key(auto& items) {
    std::ranges::sort(items,
                      [](const auto& one, const auto& other) { return one.key < other.key; });
  }

  // Those that have no name yet, each with its place, sorted.
  std::vector<Keyed<std::size_t>> open_keys(const Scheme& scheme) const {
    std::vector<Keyed<std::size_t>> keys;
    keys.reserve(numbers_.size());
    for (std::size_t place = 0; place < numbers_.size(); ++place) {
      const std::optional<Key> key = key_of(scheme, numbers_[place]);
      if (key && names_[place].empty()) keys.push_back({*key, place});
    }
    sort_by_key(keys);
    return keys;
  }

  std::string_view kept(std::string_view name) {
    auto* copy = static_cast<char*>(texts_.allocate(name.size(), 1));
    return {copy, name.copy(copy, name.size())};
  }

  std::span<const unhash_key> numbers_;
  std::vector<std::string_view> names_;
  std::pmr::monotonic_buffer_resource texts_;
};

}  // namespace

std::string names_of_keys(Catalogue& catalogue, std::span<const StoredScheme> schemes,
                          std::span<const unhash_key> numbers) {
  // Asking for one key costs about as much as passing this many names in a scan.
  constexpr std::size_t names_scanned_per_query = 16;
  // Counting the names is not free either, so a few keys go without.
  constexpr std::size_t few_keys = 1000;
  Lookup& lookup = catalogue.lookup();
  const std::size_t count = numbers.size() > few_keys ? lookup.count_believed_names() : SIZE_MAX;
  const bool scans = count / names_scanned_per_query < numbers.size();
  FoundNames found(numbers);
  for (const StoredScheme& stored : schemes) {
    scans ? found.scan_all_names(catalogue.database(), stored, count)
          : found.query_each_key(lookup, stored);
  }
  return found.lines();
}

}  // namespace unhash
