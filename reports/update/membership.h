#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "reports/export.h"
#include "reports/update/list_order.h"
#include "storage/lists.h"

namespace unhash {

// Which of a database's names belong in a published list. The list is known by its rows and not by
// its path, since it may be a copy or a later edition of the one that was read.
class ListMembership {
 public:
  // `targets` are those that the rows give, by a hash or a name.
  ListMembership(const Database& database, std::span<const PublishedRow> rows,
                 std::unordered_set<TargetId> targets, bool has_hashes);

  bool includes(const ChosenName& chosen) const;

 private:
  // Some names, in lower case and with forward slashes.
  class NameSet {
   public:
    void add(std::string_view name);
    std::size_t size() const { return names_.size(); }
    bool contains(std::string_view name) const;
    // Whether some have its top folder, and some its extension.
    bool has_kind_of(std::string_view name) const;
    bool has_only_another_extension(std::string_view name) const;
    std::size_t longest_shared_start(std::string_view name) const;

   private:
    std::set<std::string> names_;
    std::set<std::string, std::less<>> top_folders_;
    std::set<std::string, std::less<>> extensions_;
  };

  // An archive, or a list of hashes, that gave targets.
  struct Holder {
    bool is_archive = false;
    std::size_t size = 0;
    std::size_t own = 0;     // Its targets that are in the list.
    std::size_t others = 0;  // Those that only other lists name.
  };

  void add_holders(std::span<const HeldTarget> targets, std::map<std::int64_t, Holder>& holders,
                   bool are_archives);
  std::vector<Holder*> holders_of(TargetId target) const;
  bool is_another_list(OriginId list, std::span<const NameFromList> names) const;

  std::unordered_set<TargetId> targets_;
  bool has_hashes_;
  NameSet own_names_;
  NameSet other_names_;
  std::unordered_set<TargetId> named_by_others_;
  std::map<ArchiveId, Holder> archives_;
  std::map<OriginId, Holder> hash_lists_;
  std::vector<std::pair<TargetId, Holder*>> holdings_;  // By target.
};

}  // namespace unhash
