#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/cancellation.h"
#include "reports/query/catalogue.h"

// Who mentions a member, and what it mentions.
namespace unhash {

// A mention, and the file at its other end.
struct MentionLink {
  std::string mention;             // Empty if it is a reference in an archive's table.
  std::optional<TargetId> target;  // None for a loose file, and for a mention of no known file.
  std::string loose_file;          // The bare name of a loose file that has the mention.
  std::string rule;                // Set if the name was derived from this mention.
};

struct MentionLinks {
  static constexpr std::size_t most = 100;

  std::vector<MentionLink> links;
  bool has_more = false;

  void add(MentionLink link);
};

// An inverted index of the stored mentions that have a folder or an extension.
class MentionIndex {
 public:
  static constexpr std::size_t most_postings = 8'000'000;

  struct Posting {
    std::size_t text = 0;  // The hash of the mention as a plain path.
    std::uint32_t file = 0;
    std::uint32_t position = 0;

    auto operator<=>(const Posting&) const = default;
  };

  // Throws CancelledError.
  MentionIndex(const Database& database, const Cancellation& cancellation);

  std::span<const Posting> find(std::string_view plain_path) const;

 private:
  std::vector<Posting> postings_;  // Sorted.
};

// Both start with the references in archives' tables.

// The file that a target's best name was derived from, and then those that mention the end of its
// path, the longest end first. Only an index can tell the latter.
MentionLinks mentions_of(Catalogue& catalogue, const TargetRecord& target,
                         const MentionIndex* index);

// What a member mentions that gave a name, and then what looks like a file.
MentionLinks mentions_in(Catalogue& catalogue, const TargetRecord& member);

}  // namespace unhash
