#include "app/mention_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "base/file_system.h"
#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/members/hash_named.h"
#include "ingest/members/members.h"
#include "ingest/references/cutting.h"
#include "ingest/references/mention.h"
#include "ingest/references/words.h"
#include "storage/layouts.h"
#include "storage/schemes.h"
#include "storage/targets.h"

namespace unhash {
namespace {

// More would only slow the name model down. Resolving mentions has them all.
constexpr std::size_t most_new_words = 10'000;
constexpr std::size_t most_counted_words = 2'000'000;

std::string path_of_input(const std::filesystem::path& file) {
  return input_name(file == "-" ? file : real_path(file));
}

// Empty if a file is no plain one, or is so new that it could change again within the same tick of
// its clock.
std::string stamp_of(const std::filesystem::path& file,
                     std::vector<std::filesystem::path> companions) {
  companions.push_back(file);
  std::string stamp;
  for (const std::filesystem::path& path : companions) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error || file == "-") return "";
    const auto time = std::filesystem::last_write_time(path, error);
    const auto age = std::filesystem::file_time_type::clock::now() - time;
    if (error || std::chrono::abs(age) < std::chrono::seconds(2)) return "";
    stamp += fmt::format("{} {};", size, time.time_since_epoch().count());
  }
  return stamp;
}

}  // namespace

MentionStore::MentionStore(Operation& operation, Learner& learner)
    : operation_(operation),
      database_(operation.database()),
      learner_(learner),
      known_keys_(database_),
      fingerprints_(read_fingerprints(database_)) {
  for (const ReadFile& file : current_files(database_)) before_.emplace(file.path, file);
  for (const std::string& layout : layout_descriptions(database_))
    layouts_stamp_ += fmt::format(" {:x}", fingerprint_of(layout));
}

// A file that another tool has named by a target's hash is that target's member.
std::optional<Key> MentionStore::key_of(const std::filesystem::path& file) {
  const std::optional<TargetRecord> target = known_keys_.find(file.string(), key_in_file_name);
  return target ? std::optional(target->key) : std::nullopt;
}

// The same bytes are read otherwise once a layout fits them, or their name is a target's hash.
std::string MentionStore::stamp_of_reading(const std::filesystem::path& file,
                                           const std::vector<std::filesystem::path>& companions) {
  const std::string stamp = stamp_of(file, companions);
  return stamp.empty() ? "" : stamp + layouts_stamp_ + (key_of(file) ? " member" : "");
}

// The database and its journals hold candidates, which must not come back as evidence.
bool MentionStore::owns(const std::filesystem::path& file) const {
  return std::ranges::any_of(std::array{"", "-wal", "-shm", "-lock"}, [&](const char* suffix) {
    std::error_code missing;
    return std::filesystem::equivalent(file, database_.path().string() + suffix, missing);
  });
}

std::optional<std::vector<std::filesystem::path>> MentionStore::pass_over(
    const std::filesystem::path& file) {
  const auto found = before_.find(path_of_input(file));
  if (found == before_.end() || found->second.stamp.empty()) return std::nullopt;
  std::vector<std::filesystem::path> companions;
  for (const std::string_view name : split(found->second.companions, '\n')) {
    if (!name.empty()) companions.push_back(file.parent_path() / name);
  }
  if (stamp_of_reading(file, companions) != found->second.stamp) return std::nullopt;
  unchanged_.push_back(found->second.origin.id);
  return companions;
}

bool MentionStore::has_read(std::uint64_t fingerprint) const {
  return std::ranges::binary_search(fingerprints_, fingerprint);
}

std::vector<std::string> MentionStore::names_in(const Archive& archive) {
  Members members(database_, archive);
  std::vector<std::string> names;
  names.reserve(archive.entries.size());
  for (const ArchiveEntry& entry : archive.entries) names.push_back(members.name(entry));
  return names;
}

void MentionStore::keep(ScannedFile file, const ScanTotals& so_far) {
  const Caller& caller = operation_.caller();
  caller.tell({Event::Kind::progress,
               fmt::format("{}B scanned, {} done", format_amount(so_far.bytes),
                           counted(so_far.files, "file")),
               caller.cancellation.elapsed()});
  if (!file.referrers.empty() && !file.referrers[0].key) file.referrers[0].key = key_of(file.path);
  ReadFile read = {.path = path_of_input(file.path)};
  for (const Referrer& referrer : file.referrers)
    read.digest = 31 * read.digest + referrer.fingerprint + referrer.key.value_or(Key{}).hash;
  for (const auto& [from, to] : file.references)
    read.digest = 31 * read.digest + 3 * from.hash + to.hash;
  // Each text that is piped in is another source, and takes the place of none.
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file.path, absent))
    read.path += fmt::format(" {:016x}", read.digest);
  for (const std::filesystem::path& companion : file.companions)
    read.companions += companion.filename().string() + '\n';
  if (file.is_whole && !file.was_stopped) read.stamp = stamp_of_reading(file.path, file.companions);
  keep_hints(file.referrers);

  const auto old = before_.find(read.path);
  if (old != before_.end() && old->second.digest == read.digest) {
    read.id = old->second.id;
    restamp_read_file(database_, read);
    unchanged_.push_back(old->second.origin.id);
    return;
  }
  // A reading that was cut short must not take the place of a whole one.
  if (old != before_.end() && file.was_stopped) return;
  const std::string source = input_name(file.path);
  read.origin = origins_.emplace_back(operation_.origin(source));
  store_references(database_, store_read_file(database_, read, file.referrers), file.references);
  for (const Referrer& referrer : file.referrers) count_words(referrer);
  if (!file.carried.empty())
    learner_.learn(Matcher(database_), {"harvest", source, std::move(file.carried)});
}

void MentionStore::keep_hints(std::span<const Referrer> referrers) {
  if (std::ranges::none_of(referrers,
                           [](const Referrer& member) { return member.key.has_value(); }))
    return;
  std::vector<std::pair<Key, std::string_view>> hints;
  for (const Referrer& member : referrers) {
    if (member.key && !member.kind.empty() && member.kind != "text")
      hints.emplace_back(*member.key, member.kind);
  }
  suggest_extensions(database_, hints);
}

void MentionStore::count_words(const Referrer& referrer) {
  ++members_;
  for_each_mention(referrer.mentions, [&](const Mention& mention) {
    const std::string_view text = mention.text;
    for_each_word(text.substr(0, text.size() - plain_extension_of(text).size()),
                  [&](std::string word) {
                    if (words_.size() >= most_counted_words && !words_.contains(word)) return;
                    WordUse& use = words_[std::move(word)];
                    if (use.members == 0) use.origin = origins_.size() - 1;
                    if (std::exchange(use.last_member, members_) != members_) ++use.members;
                  });
  });
}

std::size_t MentionStore::finish() {
  // This run stands for what an unchanged file said, even if the run that read it is undone.
  if (!unchanged_.empty()) cite(database_, operation_.origin("").id, "origins", unchanged_);
  std::vector<std::pair<std::int64_t, std::string_view>> order;
  for (const auto& [word, use] : words_) order.emplace_back(-std::int64_t{use.members}, word);
  std::ranges::sort(order);
  order.resize(std::min(order.size(), most_new_words));
  std::map<std::uint32_t, std::vector<std::string>> by_origin;
  for (const auto& [members, word] : order)
    by_origin[words_.at(std::string(word)).origin].emplace_back(word);
  std::size_t added = 0;
  for (auto& [origin, words] : by_origin)
    added += add_words(database_, std::move(words), origins_[origin]);
  return added;
}

}  // namespace unhash
