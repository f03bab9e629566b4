#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <vector>

#include "ingest/harvest/harvest.h"
#include "ingest/harvest/strings.h"
#include "ingest/harvest/trial.h"

namespace unhash {

// Holds the clues and words of a harvest until there are enough to try and to store.
class Yield {
 public:
  Yield(Database& database, Harvested& result) : database_(database), result_(result) {}

  // What is added from now on comes from this file.
  void begin_file(std::string name) { files_.push_back(std::move(name)); }
  void add(FoundString found);
  // Those that an archive carries are real, so they teach even if they match nothing.
  void add_names(const std::vector<std::string>& names);
  // Stores the names and words, and leaves the doubtful matches in the result.
  void store();

 private:
  void learn_carried_names();
  void settle_archives();
  void name_targets(const StoredScheme& stored);
  // Returns how many it made known.
  std::size_t keep(const Scheme& scheme, const std::vector<Find>& finds);

  Database& database_;
  Harvested& result_;
  std::vector<std::string> files_;
  std::vector<GivenNames> carried_;
  Clues clues_;
  boost::unordered_flat_set<std::string> words_;
};

}  // namespace unhash
