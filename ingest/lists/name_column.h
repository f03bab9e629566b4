#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hash/scheme.h"
#include "ingest/lists/list_reader.h"
#include "storage/records.h"

namespace unhash {

// A name that another database's export lists as other than known.
struct ExportedName {
  std::string name;
  std::string scheme;  // Empty if the list does not say.
  Status status = Status::candidate;
  double confidence = 0;
  std::string strategy;
};

// Names on their way into the database.
struct GivenNames {
  std::string strategy;  // learn, archive or harvest.
  std::string source;
  std::vector<std::string> names;
  std::vector<std::string> remarks;  // Lines that are names only if they match, such as "#a.txt".
  std::vector<ExportedName> exported;

  std::size_t size() const { return names.size() + remarks.size() + exported.size(); }
};

// How the hash of a row follows from its name.
struct PairFit {
  std::string_view name;  // Without the padding or the further columns that the row may have.
  Key key;
  // If the list has cut the hash short, the low bits that are left. Leading zeros count, so the
  // width of a list is the least of its rows'.
  std::optional<int> cut_to;
};

// Tries either radix.
std::optional<PairFit> fit_pair(const Scheme& scheme, const ListRow& row);

// Gathers the names of a list, and reports the rows whose hash is not that of their name.
class NameColumn {
 public:
  NameColumn(const ListReader& list, std::vector<std::string>& warnings)
      : list_(&list), warnings_(&warnings) {}

  void add(ListRow row, std::span<const Scheme> schemes);
  std::size_t size() const { return given_.size(); }
  // Those gathered since the last call.
  GivenNames take();

 private:
  const ListReader* list_;
  std::vector<std::string>* warnings_;
  GivenNames given_;
  std::uint64_t mismatches_ = 0;
  std::uint64_t cut_rows_ = 0;
  int cut_width_ = 64;
};

}  // namespace unhash
