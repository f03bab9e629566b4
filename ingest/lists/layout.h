#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "hash/notation.h"
#include "ingest/lists/row.h"
#include "ingest/matcher.h"

namespace unhash {

// What a user says of a list.
struct ListOptions {
  // Each is a number from 1, a title, or "none".
  std::optional<std::string> hash_column;
  std::optional<std::string> name_column;
  std::optional<Radix> radix;
  bool skip_bad_lines = false;
};

// What the reader of a list needs of it, and has to tell its columns by.
struct ListUse {
  bool needs_hashes = false;
  bool needs_names = false;
  const Scheme* given_scheme = nullptr;
  std::span<const Scheme> schemes;          // The database's. The built-in ones are tried too.
  std::function<const Matcher&()> targets;  // Called only if no pair of columns is proved.
};

// Decides by the first lines. The hash column and the name column are the pair where one hashes to
// the other, or else those that match the database's targets, or else those that the titles or the
// cells leave no doubt of. Throws InputError if the choice is unclear.
ListLayout choose_layout(const std::string& file, std::span<const ListRow> lines,
                         bool are_json_records, const ListOptions& options, const ListUse& use);

}  // namespace unhash
