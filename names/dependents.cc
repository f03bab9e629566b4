#include "names/dependents.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "dictionary/tally.h"
#include "dictionary/words.h"
#include "scoring/features/search_price.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

using Traits = boost::unordered_flat_set<std::uint64_t>;

// What a name can teach: each word, and each pair of them with the gap between, with all digits
// alike.
template <class Use>
void for_each_trait(std::string_view name, Use use) {
  std::string text = to_lower(name);
  std::ranges::replace_if(text, is_digit, '0');
  std::ranges::replace(text, '\\', '/');
  const std::vector<Word> words = words_of(text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    use(fingerprint_of(words[i].in(text)));
    if (i > 0) use(fingerprint_of(Word{words[i - 1].begin, words[i].end}.in(text)));
  }
}

}  // namespace

std::vector<NameId> dependents_of(const Database& database, std::span<const GoneName> gone) {
  if (gone.empty()) return {};
  NameId first = Snapshot::all;
  Traits traits;
  for (const auto& [text, recovered_by] : gone) {
    // A given name may have taught any. The names of one run may have proved each other.
    first = std::min(first, recovered_by ? names_before(database, *recovered_by) : 0);
    for_each_trait(text, [&](std::uint64_t trait) { traits.insert(trait); });
  }
  // Most names teach nothing new, which the first few that cannot have rested on them show.
  std::size_t left_to_read = 10'000;
  for_each_trusted_name(database, [&](NameId id, std::string_view name) {
    if (id <= first) for_each_trait(name, [&](std::uint64_t trait) { traits.erase(trait); });
    return !traits.empty() && --left_to_read > 0;
  });
  if (traits.empty()) return {};

  std::vector<StoredName> later;
  for (const StoredScheme& scheme : stored_schemes(database)) {
    std::ranges::move(
        recovered_names_after(database, scheme.id, first, largest_sure_search(scheme.scheme)),
        std::back_inserter(later));
  }
  if (later.empty()) return {};

  Traits only_theirs;
  boost::unordered_flat_set<NameId> later_ids;
  for (const StoredName& name : later) {
    later_ids.insert(name.id);
    for_each_trait(name.match.name, [&](std::uint64_t trait) { only_theirs.insert(trait); });
  }
  const auto has_any = [](const Traits& some, const Traits& others) {
    return std::ranges::any_of(some, [&](std::uint64_t trait) { return others.contains(trait); });
  };
  for_each_trusted_name(database, [&](NameId id, std::string_view name) {
    bool erased = false;
    if (!later_ids.contains(id))
      for_each_trait(name, [&](std::uint64_t trait) {
        erased = (only_theirs.erase(trait) > 0 && traits.contains(trait)) || erased;
      });
    return !erased || has_any(traits, only_theirs);
  });

  std::vector<NameId> dependents;
  for (std::size_t before = ~std::size_t{0};
       std::exchange(before, dependents.size()) != dependents.size();) {
    std::erase_if(later, [&](const StoredName& name) {
      bool rests = false;
      for_each_trait(name.match.name, [&](std::uint64_t trait) {
        rests = rests || (traits.contains(trait) && only_theirs.contains(trait));
      });
      if (!rests) return false;
      dependents.push_back(name.id);
      for_each_trait(name.match.name, [&](std::uint64_t trait) { traits.insert(trait); });
      return true;
    });
  }
  std::ranges::sort(dependents);
  return dependents;
}

}  // namespace unhash
