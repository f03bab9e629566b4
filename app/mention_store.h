#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "app/learner.h"
#include "ingest/known_keys.h"
#include "ingest/references/scan.h"

namespace unhash {

// Keeps what a scan reads in the database, as part of one operation.
class MentionStore final : public ScanStore {
 public:
  MentionStore(Operation& operation, Learner& learner);

  bool owns(const std::filesystem::path& file) const override;
  std::optional<std::vector<std::filesystem::path>> pass_over(
      const std::filesystem::path& file) override;
  bool has_read(std::uint64_t fingerprint) const override;
  std::vector<std::string> names_in(const Archive& archive) override;
  void keep(ScannedFile file, const ScanTotals& so_far) override;

  // Adds the words that the most members have to the dictionary. Returns how many were new.
  std::size_t finish();

 private:
  struct WordUse {
    std::uint32_t members = 0;
    std::uint32_t origin = 0;  // A place in `origins_`, of the first file to have it.
    std::size_t last_member = 0;
  };

  std::optional<Key> key_of(const std::filesystem::path& file);
  std::string stamp_of_reading(const std::filesystem::path& file,
                               const std::vector<std::filesystem::path>& companions);
  void count_words(const Referrer& referrer);
  void keep_hints(std::span<const Referrer> referrers);

  Operation& operation_;
  Database& database_;
  Learner& learner_;
  KnownKeys known_keys_;
  std::string layouts_stamp_;
  std::map<std::string, ReadFile> before_;  // By path.
  std::vector<std::uint64_t> fingerprints_;
  std::vector<OriginId> unchanged_;
  std::vector<Origin> origins_;
  boost::unordered_flat_map<std::string, WordUse> words_;
  std::size_t members_ = 0;
};

}  // namespace unhash
