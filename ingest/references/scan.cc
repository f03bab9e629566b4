#include "ingest/references/scan.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <istream>
#include <map>
#include <mutex>
#include <set>

#include "base/error.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/units.h"
#include "ingest/archives/limits.h"
#include "ingest/references/limits.h"
#include "ingest/references/mention_reader.h"
#include "ingest/walk.h"

namespace unhash {
namespace {

// Ends the reading of a member, which may have gigabytes to go.
struct HasEnough : std::exception {};

[[noreturn]] void fail_to_scan(const std::filesystem::path& file) {
  throw InputError(fmt::format("{}: cannot read: {}", file.string(), last_system_error()));
}

// The entries that have contents. Those that have the same place share them.
std::vector<std::vector<std::size_t>> entries_by_place(const Archive& archive) {
  std::map<std::array<std::uint64_t, 4>, std::size_t> places;
  std::vector<std::vector<std::size_t>> members;
  for (std::size_t i = 0; i < archive.entries.size(); ++i) {
    const ArchiveEntry& entry = archive.entries[i];
    if (!entry.has_contents()) continue;
    std::size_t place = members.size();
    if (entry.offset) {
      const std::array where = {std::uint64_t{entry.volume}, *entry.offset,
                                entry.stored_size.value_or(0), entry.size.value_or(0)};
      place = places.try_emplace(where, place).first->second;
    }
    if (place == members.size()) members.emplace_back();
    members[place].push_back(i);
  }
  return members;
}

class Scanner {
 public:
  Scanner(const ArchiveOptions& options, ScanStore& store, const Workers& workers,
          const Cancellation& cancellation)
      : options_(options), store_(store), workers_(workers), cancellation_(cancellation) {}

  // Archives come first, since only they know which other files are theirs.
  void add_files(std::span<const std::filesystem::path> files, bool were_named) {
    std::vector<std::filesystem::path> loose;
    for (const std::filesystem::path& file : files) {
      if (cancellation_.requested()) return;
      if (store_.owns(file)) continue;
      if (const auto companions = store_.pass_over(file)) {
        companions_.insert(companions->begin(), companions->end());
        ++totals_.files;
        ++totals_.unchanged;
      } else if (!add_archive(file)) {
        loose.push_back(file);
      }
    }
    std::erase_if(loose, [&](const auto& file) { return companions_.contains(file); });
    const std::size_t batch = 16 * workers_.threads();
    for (std::size_t first = 0; first < loose.size() && !cancellation_.requested(); first += batch)
      add_loose(std::span(loose).subspan(first, std::min(batch, loose.size() - first)), were_named);
  }

  void add_folder(const std::filesystem::path& folder) {
    add_files(files_under(folder, totals_.skipped), false);
  }

  void add_members(const std::filesystem::path& path, const MemberSource& next) {
    constexpr std::size_t piece_bytes = 1 << 16;
    ScannedFile file = {.path = path};
    while (const std::optional<GivenMember> member = next()) {
      const auto stream = [&](const Sink& sink) {
        for (std::size_t at = 0; at < member->bytes.size(); at += piece_bytes)
          sink(member->bytes.substr(at, piece_bytes));
      };
      file.referrers.emplace_back(read(stream, path.string())).key = member->key;
      cancellation_.throw_if_cancelled();
      bytes_ += member->bytes.size();
      ++totals_.members;
    }
    keep(std::move(file));
  }

  ScanTotals finish() { return std::move(totals_); }

 private:
  void warn(std::string message) {
    const std::scoped_lock lock(mutex_);
    totals_.warnings.push_back(std::move(message));
  }

  // `stream` gives its argument the bytes. They are fingerprinted before they are read for
  // mentions, which takes far longer.
  Referrer read(const std::function<void(const Sink&)>& stream, const std::string& file) {
    MentionReader reader;
    std::uint64_t fingerprint = 0;
    try {
      stream([&](std::string_view piece) {
        const bool wants_more = reader.feed(piece);
        if (!reader.holds_all()) fingerprint = 3 * fingerprint + fingerprint_of(piece);
        if (!wants_more || cancellation_.requested()) throw HasEnough();
      });
    } catch (const HasEnough&) {  // NOLINT(bugprone-empty-catch): what it has is all that it needs.
    }
    Referrer referrer = {.kind = std::string(reader.kind()),
                         .fingerprint = fingerprint + fingerprint_of(reader.held())};
    if (reader.holds_all() && store_.has_read(referrer.fingerprint)) return referrer;
    const MentionList& mentions = reader.finish();
    referrer.mentions = mentions.pack();
    // The early windows of a large member are not in its fingerprint, but what they held is.
    if (!reader.holds_all()) referrer.fingerprint += fingerprint_of(referrer.mentions);
    if (reader.met_a_limit() && !warned_of_nesting_.exchange(true)) {
      warn(
          fmt::format("{}: it holds containers that nest over {} deep, or unpack to too much; "
                      "the rest of those was not scanned",
                      file, deepest_nesting));
    }
    mentions_ += mentions.size();
    return referrer;
  }

  Referrer read_loose(const std::filesystem::path& file) {
    const std::unique_ptr<std::istream> opened = open_input(file);
    std::istream& in = *opened;
    return read(
        [&](const Sink& sink) {
          std::array<char, 1 << 16> block;
          while (in.read(block.data(), block.size()) || in.gcount() > 0) {
            bytes_ += in.gcount();
            sink(std::string_view(block.data(), in.gcount()));
          }
          if (in.bad()) fail_to_scan(file);
        },
        file.string());
  }

  void add_loose(std::span<const std::filesystem::path> files, bool were_named) {
    std::vector<ScannedFile> scanned(files.size());
    std::vector<std::string> failures(files.size());
    workers_.for_each(files.size(), [&](std::size_t i) {
      try {
        scanned[i] = {.path = files[i], .referrers = {read_loose(files[i])}};
      } catch (const InputError& error) {
        if (were_named) throw;
        failures[i] = error.what();
      }
    });
    for (std::size_t i = 0; i < files.size(); ++i) {
      failures[i].empty() ? keep(std::move(scanned[i])) : totals_.skipped.push_back(failures[i]);
    }
  }

  void keep(ScannedFile file) {
    file.was_stopped = cancellation_.requested();
    ++totals_.files;
    totals_.bytes = bytes_;
    totals_.mentions = mentions_;
    store_.keep(std::move(file), totals_);
  }

  // Returns false if the file is to be read as plain bytes.
  bool add_archive(const std::filesystem::path& path) {
    std::optional<Archive> archive;
    try {
      archive = open_archive(path, options_);
    } catch (const InputError& error) {
      warn(fmt::format("{}; scanning it as plain bytes", error.what()));
    }
    if (!archive) return false;
    for (const std::string& warning : archive->warnings) warn(warning);
    ScannedFile file = {
        .path = path, .carried = archive->names, .references = std::move(archive->references)};
    if (archive->read) read_members(*archive, file);
    // An installer is a program as well as an archive.
    if (!archive->read || archive->file->has_at(0, "MZ"))
      file.referrers.push_back(read_loose(path));
    if (!archive->names.empty()) {
      MentionList listed;
      for (const std::string& name : archive->names) listed.add({name});
      const std::string packed = listed.pack();
      file.referrers.push_back({.fingerprint = fingerprint_of(packed), .mentions = packed});
    }
    companions_.insert(file.companions.begin(), file.companions.end());
    keep(std::move(file));
    return true;
  }

  void read_members(const Archive& archive, ScannedFile& file) {
    const std::vector<std::vector<std::size_t>> members = entries_by_place(archive);
    const std::vector<std::string> names = store_.names_in(archive);
    std::vector<std::optional<Referrer>> referrers(members.size());
    std::map<std::size_t, std::string> failures;
    std::set<std::filesystem::path> companions;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::uint64_t> unpacked = 0;
    std::atomic<bool> is_too_much = false;
    // An open archive belongs to one thread, so each of the others opens it again.
    const std::size_t lanes = std::min<std::size_t>(workers_.threads(), 1 + members.size() / 64);
    workers_.for_each(lanes, [&](std::size_t lane) {
      if (lane > 0 && next >= members.size()) return;
      std::optional<Archive> again = lane > 0 ? open_archive(file.path, options_) : std::nullopt;
      if (lane > 0 && !again) return;
      if (again) again->entries = {};
      const Archive& own = again ? *again : archive;
      for (std::size_t i = 0;
           !is_too_much && !cancellation_.requested() && (i = next++) < members.size();) {
        const ArchiveEntry& entry = archive.entries[members[i].front()];
        const auto stream = [&](const Sink& sink) {
          own.read(entry, names[members[i].front()], [&](std::string_view piece) {
            unpacked += piece.size();
            // It goes by the files on disk, since an index can claim any size.
            if (unpacked >
                spare_unpacked_bytes + most_unpacked_growth * own.file->size_with_neighbours())
              is_too_much = true;
            if (is_too_much) throw HasEnough();
            sink(piece);
          });
        };
        try {
          if (Referrer referrer = read(stream, file.path.string()); !is_too_much)
            referrers[i] = std::move(referrer);
          bytes_ += entry.size.value_or(entry.stored_size.value_or(0));
        } catch (const InputError& error) {
          const std::scoped_lock lock(mutex_);
          failures[i] = error.what();
        }
      }
      const std::scoped_lock lock(mutex_);
      for (const std::filesystem::path& path : own.file->neighbours()) companions.insert(path);
    });
    file.companions.assign(companions.begin(), companions.end());
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!referrers[i]) continue;
      ++totals_.members;
      for (const std::size_t entry : members[i])
        file.referrers.emplace_back(*referrers[i]).key = archive.entries[entry].key;
      referrers[i].reset();
    }
    file.is_whole = failures.empty() && !is_too_much;
    if (is_too_much) {
      warn(
          fmt::format("{}: its members unpack to more than 1 GiB plus {} times its size; "
                      "the rest were not scanned",
                      file.path.string(), most_unpacked_growth));
    }
    if (!failures.empty()) {
      warn(fmt::format("{}: could not read {} of its members; the first: {}", file.path.string(),
                       format_count(failures.size()), failures.begin()->second));
    }
  }

  const ArchiveOptions& options_;
  ScanStore& store_;
  const Workers& workers_;
  const Cancellation& cancellation_;
  std::set<std::filesystem::path> companions_;
  std::mutex mutex_;
  ScanTotals totals_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::atomic<std::size_t> mentions_ = 0;
  std::atomic<bool> warned_of_nesting_ = false;
};

}  // namespace

ScanTotals scan_files(std::span<const std::filesystem::path> inputs, ArchiveOptions options,
                      ScanStore& store, const Workers& workers, const Cancellation& cancellation) {
  std::vector<std::filesystem::path> folders;
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& input : inputs) {
    std::error_code ignored;
    const bool is_folder = is_directory(input, ignored);
    (is_folder ? folders : files).push_back(input);
    // Opening a pipe would use it up.
    if (input != "-" && !is_folder && !is_other(input, ignored)) open_input(input);
  }
  options.walking = true;
  Scanner scanner(options, store, workers, cancellation);
  scanner.add_files(files, true);
  for (const std::filesystem::path& folder : folders) scanner.add_folder(folder);
  return scanner.finish();
}

ScanTotals scan_members(const std::filesystem::path& path, const MemberSource& next,
                        ScanStore& store, const Workers& workers,
                        const Cancellation& cancellation) {
  const ArchiveOptions options;
  Scanner scanner(options, store, workers, cancellation);
  scanner.add_members(path, next);
  return scanner.finish();
}

}  // namespace unhash
