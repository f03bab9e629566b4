#include "reports/update/membership.h"

#include <algorithm>

#include "base/text.h"
#include "dictionary/words.h"

namespace unhash {
namespace {

std::string comparable(std::string_view name) {
  std::string text = to_lower(trim(name));
  std::ranges::replace(text, '\\', '/');
  return text.substr(text.starts_with('/') ? 1 : 0);
}

std::string_view top_folder(std::string_view name) {
  return name.substr(0, name.find('/') + 1);
}

}  // namespace

void ListMembership::NameSet::add(std::string_view name) {
  const std::string& text = *names_.insert(comparable(name)).first;
  top_folders_.emplace(top_folder(text));
  extensions_.emplace(extension_of(text));
}

bool ListMembership::NameSet::contains(std::string_view name) const {
  return names_.contains(comparable(name));
}

bool ListMembership::NameSet::has_kind_of(std::string_view name) const {
  const std::string text = comparable(name);
  return top_folders_.contains(top_folder(text)) && extensions_.contains(extension_of(text));
}

bool ListMembership::NameSet::has_only_another_extension(std::string_view name) const {
  constexpr std::size_t fewest_that_tell = 20;
  return size() >= fewest_that_tell && extensions_.size() == 1 && !extensions_.contains("") &&
         !extensions_.contains(extension_of(comparable(name)));
}

std::size_t ListMembership::NameSet::longest_shared_start(std::string_view name) const {
  const std::string text = comparable(name);
  const auto after = names_.lower_bound(text);
  return std::max(after == names_.end() ? 0 : shared_prefix(text, *after),
                  after == names_.begin() ? 0 : shared_prefix(text, *std::prev(after)));
}

ListMembership::ListMembership(const Database& database, std::span<const PublishedRow> rows,
                               std::unordered_set<TargetId> targets, bool has_hashes)
    : targets_(std::move(targets)), has_hashes_(has_hashes) {
  for (const PublishedRow& row : rows) {
    if (!row.name.empty()) own_names_.add(row.name);
  }
  add_holders(targets_of_archives(database), archives_, true);
  add_holders(targets_of_hash_lists(database), hash_lists_, false);
  std::ranges::stable_sort(holdings_, {}, [](auto& holding) { return holding.first; });

  // Where only the unnamed hashes were imported, the names of every list are examples.
  std::vector<NameFromList> given = names_from_lists(database, 2 * targets_.size() < rows.size());
  std::ranges::sort(given, {}, &NameFromList::list);
  for (std::span<const NameFromList> rest = given; !rest.empty();) {
    const std::span<const NameFromList> names =
        std::ranges::equal_range(rest, rest[0].list, {}, &NameFromList::list);
    rest = rest.subspan(names.size());
    if (!is_another_list(names[0].list, names)) continue;
    for (const NameFromList& one : names) {
      if (own_names_.contains(one.name) || targets_.contains(one.target)) continue;
      other_names_.add(one.name);
      if (!named_by_others_.insert(one.target).second) continue;
      for (Holder* holder : holders_of(one.target)) ++holder->others;
    }
  }
}

void ListMembership::add_holders(std::span<const HeldTarget> targets,
                                 std::map<std::int64_t, Holder>& holders, bool are_archives) {
  for (const auto& [target, id] : targets) {
    Holder& holder = holders[id];
    holder.is_archive = are_archives;
    ++holder.size;
    holder.own += targets_.contains(target) ? 1 : 0;
    holdings_.emplace_back(target, &holder);
  }
  // Two lists of one game often have a few names in common.
  for (auto& [id, holder] : holders) {
    if (!are_archives && 2 * holder.own < std::min(holder.size, targets_.size())) holder.own = 0;
  }
}

std::vector<ListMembership::Holder*> ListMembership::holders_of(TargetId target) const {
  std::vector<Holder*> holders;
  for (const auto& holding :
       std::ranges::equal_range(holdings_, target, {}, [](auto& one) { return one.first; }))
    holders.push_back(holding.second);
  return holders;
}

// A file that is neither an edition of the list, nor somebody's additions to it.
bool ListMembership::is_another_list(OriginId list, std::span<const NameFromList> names) const {
  if (const auto hashes = hash_lists_.find(list); hashes != hash_lists_.end())
    return hashes->second.own == 0;
  const auto shared = std::ranges::count_if(names, [&](const NameFromList& one) {
    return targets_.contains(one.target) || own_names_.contains(one.name);
  });
  if (2 * static_cast<std::size_t>(shared) >= std::min(names.size(), own_names_.size()))
    return false;
  std::map<const Holder*, std::size_t> counts;
  for (const NameFromList& one : names) {
    for (const Holder* holder : holders_of(one.target)) ++counts[holder];
  }
  const auto is_ours = [&](const Holder* holder) {
    return holder->own >= counts[holder] || (holder->own > 0 && 2 * holder->own >= targets_.size());
  };
  const auto is_addition = [&](const NameFromList& one) {
    // A name with no folder and no extension is of every kind, so only a short file's are taken.
    const bool kind_tells = one.name.find_first_of("./\\") != std::string::npos;
    return own_names_.has_kind_of(one.name) &&
           (kind_tells || 2 * names.size() <= own_names_.size()) &&
           (targets_.empty() || std::ranges::any_of(holders_of(one.target), is_ours));
  };
  return 2 * std::ranges::count_if(names, is_addition) < std::ssize(names);
}

bool ListMembership::includes(const ChosenName& chosen) const {
  if (targets_.contains(chosen.target) || (targets_.empty() && own_names_.size() == 0)) return true;
  // Some communities keep a list of hashes for each type of file.
  if (has_hashes_ && own_names_.has_only_another_extension(chosen.name)) return false;
  const std::vector<Holder*> holders = holders_of(chosen.target);
  const auto any_holder = [&](const auto& test) {
    return std::ranges::any_of(holders, [&](const Holder* holder) { return test(*holder); });
  };
  if (any_holder([](const Holder& one) { return one.own > 0 && one.others == 0; })) return true;
  const bool is_own_kind = own_names_.has_kind_of(chosen.name);
  const bool is_other_kind = other_names_.has_kind_of(chosen.name);
  // A file may be in two archives that have a list each.
  if (is_own_kind &&
      any_holder([](const Holder& one) { return one.is_archive && one.own > one.others; }) &&
      any_holder([](const Holder& one) { return one.is_archive && one.own < one.others; }))
    return true;
  if (named_by_others_.contains(chosen.target)) return false;
  // Where most of the list's own names lie elsewhere, a holder of mostly other names is theirs.
  const auto is_theirs = [&](const Holder& one) {
    return one.own < one.others && 2 * one.own < std::max<std::size_t>(targets_.size(), 1);
  };
  if (any_holder(is_theirs) &&
      !any_holder([&](const Holder& one) { return one.own > 0 && !is_theirs(one); }))
    return false;

  // Its holders have the names of several lists, or of none, so the name itself must tell.
  if (is_own_kind != is_other_kind) return is_own_kind;
  if (!is_own_kind && !any_holder([](const Holder& one) { return !one.is_archive || one.own > 0; }))
    return false;
  return own_names_.longest_shared_start(chosen.name) >=
         other_names_.longest_shared_start(chosen.name);
}

}  // namespace unhash
