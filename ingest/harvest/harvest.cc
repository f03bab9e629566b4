#include "ingest/harvest/harvest.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>

#include "base/error.h"
#include "base/platform.h"
#include "base/units.h"
#include "ingest/harvest/yield.h"
#include "ingest/members/members.h"
#include "ingest/walk.h"

namespace unhash {
namespace {

[[noreturn]] void fail_to_harvest(const std::filesystem::path& file) {
  throw InputError(fmt::format("{}: cannot read: {}", file.string(), last_system_error()));
}

// The database and its journals hold candidates, which must not come back as evidence.
bool is_part_of(const Database& database, const std::filesystem::path& file) {
  return std::ranges::any_of(std::array{"", "-wal", "-shm", "-lock"}, [&](const char* suffix) {
    std::error_code missing;
    return std::filesystem::equivalent(file, database.path().string() + suffix, missing);
  });
}

class Harvester {
 public:
  Harvester(Database& database, const HarvestOptions& options)
      : database_(database), options_(options) {}

  void add_folder(const std::filesystem::path& folder) {
    for (const std::filesystem::path& file : files_under(folder, result_.skipped)) {
      try {
        add_file(file);
      } catch (const InputError& error) {
        result_.skipped.emplace_back(error.what());
      }
    }
  }

  void add_file(const std::filesystem::path& file) {
    if (is_part_of(database_, file)) return;
    yield_.begin_file(file == "-" ? "standard input" : file.string());
    const std::optional<Archive> archive = open_if_sound(file);
    if (archive) add_archive(file, *archive);
    // An installer is a program as well as an archive.
    if (!archive || !archive->read || Source(file).has_at(0, "MZ")) scan_file(file);
    ++result_.files;
  }

  Harvested finish() {
    yield_.store();
    return std::move(result_);
  }

 private:
  void warn(std::string message) { result_.learned.warnings.push_back(std::move(message)); }

  std::optional<Archive> open_if_sound(const std::filesystem::path& file) {
    try {
      return open_archive(file, {.keys = options_.keys, .walking = true});
    } catch (const InputError& error) {
      warn(fmt::format("{}; scanning it as plain bytes", error.what()));
      return std::nullopt;
    }
  }

  void scan(std::string_view bytes) {
    scanner_.feed(bytes);
    result_.bytes += bytes.size();
    options_.report_progress(result_);
  }

  void scan_file(const std::filesystem::path& file) {
    std::ifstream opened;
    if (file != "-") opened.open(file, std::ios::binary);
    std::istream& in = file == "-" ? std::cin : opened;
    if (!in) fail_to_harvest(file);
    std::array<char, 1 << 16> block;
    while (in.read(block.data(), block.size()) || in.gcount() > 0) {
      scan(std::string_view(block.data(), in.gcount()));
    }
    scanner_.finish();
    if (in.bad()) fail_to_harvest(file);
  }

  void add_archive(const std::filesystem::path& file, const Archive& archive) {
    Transaction transaction(database_);
    for (const std::string& warning : archive.warnings) warn(warning);
    yield_.add_names(archive.names);
    if (archive.read) scan_members(file, archive);
    transaction.commit();
  }

  void scan_members(const std::filesystem::path& file, const Archive& archive) {
    Members members(database_, archive);
    std::size_t unread = 0;
    std::string first_cause;
    for (const ArchiveEntry& entry : archive.entries) {
      if (!entry.stored_size) continue;
      try {
        members.read(entry, members.name(entry), [&](std::string_view piece) { scan(piece); });
        ++result_.members;
      } catch (const InputError& error) {
        if (unread++ == 0) first_cause = error.what();
      }
      scanner_.finish();
    }
    if (unread == 0) return;
    warn(fmt::format("{}: could not read {} of its members; the first: {}", file.string(),
                     format_count(unread), first_cause));
  }

  Database& database_;
  const HarvestOptions& options_;
  Harvested result_;
  Yield yield_{database_, result_};
  StringScanner scanner_{[this](FoundString found) { yield_.add(found); }};
};

}  // namespace

Harvested harvest_files(Database& database, std::span<const std::filesystem::path> inputs,
                        const HarvestOptions& options) {
  for (const std::filesystem::path& input : inputs) {
    // Opening a pipe would use it up.
    std::error_code ignored;
    if (input == "-" || is_directory(input, ignored) || is_other(input, ignored)) continue;
    if (!std::ifstream(input)) fail_to_harvest(input);
  }
  Harvester harvester(database, options);
  for (const std::filesystem::path& input : inputs) {
    std::error_code ignored;
    is_directory(input, ignored) ? harvester.add_folder(input) : harvester.add_file(input);
  }
  return harvester.finish();
}

}  // namespace unhash
