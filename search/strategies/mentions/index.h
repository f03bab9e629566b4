#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/workers.h"
#include "dictionary/tally.h"
#include "search/strategies/mentions/lists.h"
#include "search/strategies/mentions/respelling.h"
#include "search/strategies/mentions/templates.h"
#include "storage/mentions.h"

namespace unhash::mentions {

using TextId = std::uint32_t;  // A distinct mention.
using TermId = std::uint32_t;  // A distinct folded text that some mention can be respelled to.
using GroupId = std::uint32_t;
using ReferrerId = std::uint32_t;
constexpr std::uint32_t nobody = ~std::uint32_t{0};

// What a mention looks like.
struct Shape {
  std::string extension;  // In lower case, with its dot. Those that few mentions have are all ".".
  bool has_folder = false;
  float prior = 0;  // The share of such mentions that name a file, before any is seen to.

  bool is_path() const { return has_folder || !extension.empty(); }
};

// Mentions of one shape that the game's code is likely to treat alike: all of them, those of one
// key, or those of one member.
struct Group {
  std::uint32_t shape = 0;
  std::uint32_t key = nobody;
  ReferrerId referrer = nobody;
  std::uint32_t members = 1;  // For the group of a key, how many have mentions in it.
  GroupId wider = nobody;     // For a member's group, the one that has its like in all members.
};

// A mention, a respelling, and the term that they give.
struct Form {
  TextId text = 0;
  TermId term = 0;
  Respelling respelling;
};

// All that a game mentions, by group and by term.
class MentionIndex {
 public:
  // Past its `memory`, it takes no more new mentions: first none but paths, and then none at all.
  MentionIndex(std::span<const Referrer> referrers, const Spelling& spelling, std::uint64_t memory,
               const Workers& workers);

  // Each weighs 1 for each member and key that it stands with.
  const Tally& texts() const { return texts_; }
  const Tally& terms() const { return terms_; }
  // The first groups are those of all the mentions of one shape, and there are this many.
  GroupId shapes() const { return static_cast<GroupId>(shapes_.size()); }
  const std::vector<Group>& groups() const { return groups_; }
  const std::vector<std::pair<TextId, Template>>& templates() const { return templates_; }

  const Shape& shape_of_group(GroupId group) const { return shapes_[groups_[group].shape]; }
  const Shape& shape_of_text(TextId text) const { return shapes_[text_shapes_[text]]; }
  std::string_view key_of(const Group& group) const { return keys_.text(group.key); }
  float likeness(TextId text) const { return likenesses_[text]; }
  ReferrerId first_referrer(TextId text) const { return first_referrers_[text]; }

  std::span<const TextId> texts_in(GroupId group) const { return texts_by_group_[group]; }
  // The group of all its shape comes first, then those of its keys, then those of its members.
  std::span<const GroupId> groups_of(TextId text) const { return groups_by_text_[text]; }
  std::span<const GroupId> groups_in(ReferrerId member) const {
    return groups_by_referrer_[member];
  }
  // The first is the mention as it stands, if it has any.
  std::span<const Form> forms_of(TextId text) const { return forms_by_text_[text]; }
  std::span<const Form> forms_giving(TermId term) const { return forms_by_term_[term]; }

  // Calls `visit` with each form that the mentions of a group have under a respelling.
  void for_each_form(GroupId group, Respelling respelling, const auto& visit) const {
    for (const TextId text : texts_in(group)) {
      for (const Form& form : forms_of(text)) {
        if (form.respelling.code() == respelling.code()) visit(form);
      }
    }
  }

 private:
  struct Occurrence {
    TextId text;
    std::uint32_t key;
  };

  Lists<Occurrence> read(std::span<const Referrer> referrers, std::uint64_t memory,
                         const Workers& workers);
  void find_likenesses(const Lists<Occurrence>& occurrences);
  void find_shapes();
  void respell(const Spelling& spelling, const Workers& workers);
  void find_groups(const Lists<Occurrence>& occurrences);

  Tally texts_;
  Tally terms_;
  Tally keys_;
  std::vector<Shape> shapes_;
  std::vector<std::uint32_t> text_shapes_;
  std::vector<float> likenesses_;
  std::vector<ReferrerId> first_referrers_;
  std::vector<Group> groups_;
  std::vector<std::pair<TextId, Template>> templates_;
  Lists<TextId> texts_by_group_;
  Lists<GroupId> groups_by_text_;
  Lists<GroupId> groups_by_referrer_;
  Lists<Form> forms_by_text_;
  Lists<Form> forms_by_term_;
};

}  // namespace unhash::mentions
