#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "search/strategies/mentions/parses.h"

namespace unhash::mentions {

// The hypothesis that the game respells the mentions of a group, and puts them in a frame.
struct Rule {
  GroupId group = 0;
  std::uint32_t frame = 0;
  Respelling respelling;
  // If it is set, the frame starts in the folder of the member that has the mention, or so many
  // folders above that.
  std::optional<std::uint8_t> levels_up;

  std::uint32_t names = 0;  // That it explains.
  float fits = 0;           // Their sum.
  float first_fit = 0;      // Less for a mention that many groups have.
};

// What the trusted names say of a game's folders and files. Each tally counts names, or folders.
struct Layout {
  Tally folders;       // Those above a name's own too, each with its slash.
  Tally parents;       // By how many folders they hold.
  Tally folder_names;  // One level of a folder.
  Tally file_names;
  Tally frames;         // Of terms without an extension.
  Tally folder_frames;  // Of the name of a folder, as in "maps/*/preview.png".
  Tally starts;
  Tally roots;  // The starts of terms that have folders of their own.
  Tally ends;
};

// The rules that the trusted names are examples of.
class Rules {
 public:
  // Past its `memory` it takes no more weak rules, and then no more at all.
  Rules(const MentionIndex& index, std::size_t referrers, std::uint64_t memory);

  // The name is folded. `members` are those that have it as their own.
  void learn(std::string_view name, std::span<const ReferrerId> members);
  // Draws the conclusions that need both a name and the name of the member that mentions it.
  void relate();

  const MentionIndex& index() const { return index_; }
  const Tally& names() const { return names_; }
  const Layout& layout() const { return layout_; }
  const std::vector<Rule>& all() const { return rules_; }
  std::string_view frame_of(const Rule& rule) const { return frames_.text(rule.frame); }
  const Rule* find(GroupId group, Respelling respelling, std::string_view frame,
                   std::optional<std::uint8_t> levels_up = {}) const;

  // How many names a rule gives.
  std::uint32_t size_of(const Rule& rule) const;
  // The share of them that are expected to be files, besides its examples.
  float rate_of(const Rule& rule) const;

  // Whether a name has this mention as its own.
  bool is_resolved(TextId text) const { return resolved_[text]; }
  bool names_a_folder(TextId text) const { return folder_texts_.contains(text); }
  // The share of a group's mentions that are expected to name a file.
  float promise_of(GroupId group) const;
  std::uint32_t resolved_in(GroupId group) const { return resolved_counts_[group]; }
  // How many folders are named by the mentions of a group.
  std::uint32_t folders_in(GroupId group) const { return folder_counts_[group]; }

  // Empty if the member has no name.
  std::string_view name_of(ReferrerId member) const;
  // The groups of named members that belong to a wider one, in the order that they were named.
  std::span<const GroupId> named_groups_in(GroupId wider) const;

  // Calls `visit` with the groups of a mention that are worth a rule for this name, and with how
  // much the mention says about each.
  void for_each_group(TextId text, std::string_view name,
                      const std::function<void(GroupId, float)>& visit) const;

 private:
  void learn_layout(std::string_view name);
  void learn_parse(std::string_view name, const Parse& parse);
  Rule& rule_for(GroupId group, Respelling respelling, std::string_view frame,
                 std::optional<std::uint8_t> levels_up);

  const MentionIndex& index_;
  std::uint64_t most_rules_;
  Tally names_;
  Layout layout_;
  Tally frames_;
  std::vector<Rule> rules_;
  boost::unordered_flat_map<std::pair<std::uint64_t, std::uint32_t>, std::uint32_t> places_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> sizes_;  // By group and respelling.
  // The rules of single members, each with how many of its names the relative rules have counted.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> related_;
  std::vector<bool> resolved_;
  boost::unordered_flat_set<TextId> folder_texts_;
  std::vector<std::uint32_t> resolved_counts_;
  std::vector<std::uint32_t> folder_counts_;
  std::vector<std::uint32_t> member_names_;
  boost::unordered_flat_map<GroupId, std::vector<GroupId>> named_groups_;
  boost::unordered_flat_map<GroupId, std::uint32_t> named_mentions_;
};

// The folder of a name, or one so many levels above it. Nothing if it has too few.
std::optional<std::string_view> folder_above(std::string_view name, int levels);

}  // namespace unhash::mentions
