#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hash/scheme.h"
#include "ingest/lists/list_reader.h"

namespace unhash {

// Names on their way into the database.
struct GivenNames {
  std::string strategy;  // See Origin.
  std::string source;
  std::vector<std::string> names;
  std::vector<std::string> remarks;  // Lines that are names only if they match, such as "#a.txt".
};

// Whether the hash of a row is that of its name, in either radix.
bool rehashes(const Scheme& scheme, const Row& row);

// Gathers the names of a list, and reports the rows whose hash is not that of their name.
class NameColumn {
 public:
  NameColumn(const ListReader& list, std::vector<std::string>& warnings)
      : list_(&list), warnings_(&warnings) {}

  void add(Row row, std::span<const Scheme> schemes);
  std::size_t size() const { return given_.names.size() + given_.remarks.size(); }
  // Those gathered since the last call.
  GivenNames take();

 private:
  const ListReader* list_;
  std::vector<std::string>* warnings_;
  GivenNames given_;
  std::uint64_t mismatches_ = 0;
};

}  // namespace unhash
