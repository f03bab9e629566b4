#include "app/harvest.h"

#include <fmt/core.h>

#include <map>

#include "base/units.h"
#include "search/clue_trial.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

class Harvester {
 public:
  Harvester(Operation& operation, const Machine& machine)
      : operation_(operation), database_(operation.database()), machine_(machine) {}

  void tell_progress(const Scanned& so_far) const {
    operation_.caller().tell(
        {Event::Kind::progress,
         fmt::format("{}B scanned, {} done, {}", format_amount(so_far.bytes),
                     counted(so_far.files.size(), "file"), counted(known_, "new known name")),
         operation_.caller().cancellation.elapsed()});
  }

  void use(ClueBatch batch, const Scanned& so_far) {
    scanned_ = &so_far;
    if (!batch.carried.empty()) {
      const Matcher matcher(database_);
      for (GivenNames& given : batch.carried) learner_.learn(matcher, std::move(given));
    }
    for (const StoredScheme& scheme : stored_schemes(database_)) name_targets(scheme, batch.clues);
    std::map<std::uint32_t, std::vector<std::string>> words;
    for (const auto& [word, file] : batch.words) words[file].push_back(word);
    for (auto& [file, some] : words)
      new_words_ += add_words(database_, std::move(some), origin_of(file));
  }

  Harvested commit(Scanned scanned) {
    std::ranges::move(scanned.warnings, std::back_inserter(learner_.warnings()));
    return {std::move(scanned), new_words_, learner_.commit()};
  }

 private:
  Origin origin_of(std::uint32_t file) { return operation_.origin(scanned_->files[file]); }

  static Offer offer_of(const Find& find) {
    return {{find.target, find.name}, find.tries, find.chance_share};
  }

  // Each round tries the roots and endings that the last has shown.
  void name_targets(const StoredScheme& stored, const ClueSet& clues) {
    constexpr int most_rounds = 3;
    const Scheme& scheme = stored.scheme;
    give(scheme, try_clues(scheme, open_targets(database_, stored.id), clues));
    for (int round = 0; round < most_rounds && !operation_.caller().cancellation.requested();
         ++round) {
      const std::vector<Target> open = open_targets(database_, stored.id);
      if (open.empty()) return;
      const std::vector<Find> finds =
          try_variants(scheme, open, clues, trusted_names(database_, scheme.spelling), machine_,
                       operation_.caller().cancellation, [&] { tell_progress(*scanned_); });
      if (give(scheme, finds) == 0) return;
    }
  }

  // Returns how many became known.
  std::size_t give(const Scheme& scheme, const std::vector<Find>& finds) {
    std::map<std::uint32_t, std::vector<Offer>> by_file;
    for (const Find& find : finds) by_file[find.file].push_back(offer_of(find));
    const std::size_t before = known_;
    for (auto& [file, offers] : by_file)
      known_ += operation_.names().give(scheme, std::move(offers), "harvest", origin_of(file));
    return known_ - before;
  }

  Operation& operation_;
  Database& database_;
  const Machine& machine_;
  Learner learner_{operation_};
  const Scanned* scanned_ = nullptr;
  std::size_t known_ = 0;
  std::size_t new_words_ = 0;
};

}  // namespace

Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        const HarvestOptions& options, const Machine& machine,
                        const Caller& caller) {
  Operation operation(database, caller);
  Harvester harvester(operation, machine);
  const ScanOptions scan = {
      options.keys, [&](const Scanned& so_far) { harvester.tell_progress(so_far); },
      [&](ClueBatch batch, const Scanned& so_far) { harvester.use(std::move(batch), so_far); },
      options.oodle};
  return harvester.commit(scan_files(database, inputs, scan, caller.cancellation));
}

}  // namespace unhash
