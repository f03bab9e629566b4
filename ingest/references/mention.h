#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "dictionary/tally.h"

namespace unhash {

// A text in a member or a loose file that may be a name, or a part of one.
struct Mention {
  std::string_view text;
  // The word that introduces it, such as "texture" in texture="a.png". The game's code is likely
  // to treat the mentions of one key alike. It may be empty.
  std::string_view key;
  // Where it starts. Within a packed stream, that is where the stream starts.
  std::uint64_t offset = 0;
};

using MentionSink = std::function<void(const Mention&)>;

// The distinct mentions of one member, in the order that they first stand in.
class MentionList {
 public:
  // It passes over a repeated mention, and all past most_mentions.
  void add(const Mention& mention);
  std::size_t size() const { return seen_.size(); }

  // The form that a database keeps. It is empty if the list is.
  std::string pack() const;

 private:
  boost::unordered_flat_set<std::uint64_t> seen_;
  Tally keys_;
  std::string records_;
  std::uint64_t last_offset_ = 0;
};

// Throws InputError if `packed` is damaged.
void for_each_mention(std::string_view packed, const MentionSink& visit);

}  // namespace unhash
