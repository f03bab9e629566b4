#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "hash/notation.h"
#include "ingest/lists/list_reader.h"

namespace unhash {

// The hashes of a list. Digits alone do not tell hex from decimal, so it reads them both ways, and
// takes the way that leaves the fewest bad lines.
class HashColumn {
 public:
  HashColumn(ListReader& list, Scheme scheme, std::optional<Radix> radix);

  const Scheme& scheme() const { return scheme_; }

  // False if the row has no hash in either radix.
  bool add(const ListRow& row);
  // After the last row. Throws InputError if it is unclear.
  Radix radix() { return likelier_reading().radix; }
  // Tells the list of its bad lines.
  std::vector<Key> finish(std::vector<std::string>& warnings) &&;

 private:
  struct Reading {
    Radix radix = Radix::hex;
    bool allowed = true;
    std::vector<Key> keys;
    std::uint64_t evidence = 0;  // Rows that speak for it.
    std::uint64_t bad = 0;
    std::vector<ListRow> first_bad;
    std::uint64_t cut = 0;  // Rows with bits above the scheme's.
    std::optional<ListRow> first_cut;
  };

  std::optional<Key> read(const ListRow& row, Reading& reading) const;
  bool speaks_for(const ListRow& row, Radix radix, Key key) const;
  void note_rounding(const ListRow& row);
  Reading& likelier_reading();
  std::string fault_of(const ListRow& row, const Reading& other) const;
  std::optional<std::string> doubt_of_width(std::span<const Key> keys) const;

  ListReader* list_;
  Scheme scheme_;
  std::array<Reading, 2> readings_;
  std::optional<ListRow> first_ambiguous_;
  std::optional<ListRow> first_long_number_;
  std::uint64_t rounded_ = 0;
  bool all_rounded_ = true;
};

}  // namespace unhash
