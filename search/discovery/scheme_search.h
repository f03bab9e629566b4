#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "hash/scheme.h"
#include "ingest/discovery/key_pool.h"
#include "ingest/discovery/path_clues.h"
#include "search/engine/engine.h"

namespace unhash {

struct PooledName {
  std::string name;
  KeySpot spot;
};

// A way to hash mentions that puts more of them in the pool than chance would.
struct SchemeLead {
  Scheme scheme;      // It gives 32 bits, which may be a part of the key.
  std::string start;  // What goes before each mention.
  std::vector<PooledName> names;
  double expected = 0;  // How many names chance would give.
};

struct SchemeSearch {
  std::optional<SchemeLead> lead;
  double names_tried = 0;
  std::size_t functions_tried = 0;
  bool is_complete = false;  // Whether it had time for all that it would try.
};

// Tries every function, spelling and start, the likeliest for their cost first. It ends at a lead
// that settles the spelling, when it is stopped, or after `cpu_seconds`.
SchemeSearch search_for_scheme(const KeyPool& pool, const PathClues& clues, Engine& engine,
                               const Cancellation& stop, double cpu_seconds);

}  // namespace unhash
