#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// What the user gives, as opposed to what a search finds: known names, examples and words.
namespace unhash {

// A name that hashes to its target, in the spelling to be shown.
struct KnownName {
  TargetId target = 0;
  std::string name;
};

struct Origin {
  std::string strategy;  // learn, archive, harvest or accept.
  std::string source;    // The file that gave the names, if any.
  std::optional<RunId> run;
};

// What becomes of a name that the user has rejected before.
enum class Rejection { stands, lifted };

struct KnownCounts {
  std::size_t added = 0;  // Known now, and not before.
  std::size_t overridden =
      0;  // Other names of their targets that went from recovered to candidate.
  std::vector<std::string> still_rejected;
};

// Makes each name known, in place of any row with the same folded form under `spelling`.
KnownCounts add_known_names(Database& database, const Spelling& spelling,
                            std::vector<KnownName> names, const Origin& origin,
                            Rejection rejection = Rejection::stands);

// Both return how many were new.
std::size_t add_examples(Database& database, std::vector<std::string> names,
                         std::string_view source);
std::size_t add_words(Database& database, std::vector<std::string> words);

using GivenNameVisitor = std::function<void(std::string_view name, std::string_view source)>;

void for_each_example(const Database& database, const GivenNameVisitor& visit);
void for_each_known_name(const Database& database, const GivenNameVisitor& visit);
// Whether there is an example or a known name.
bool has_given_names(const Database& database);

void remove_examples(Database& database, std::span<const std::string> names);

}  // namespace unhash
