#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "storage/database.h"
#include "storage/records.h"

namespace unhash {

enum class ExportFormat : std::uint8_t { names, cdtb, cod, wwnames, listfile, csv, jsonl };

constexpr auto export_format_names = std::to_array<std::string_view>(
    {"names", "cdtb", "cod", "wwnames", "listfile", "csv", "jsonl"});

// Both throw UsageError.
ExportFormat parse_export_format(std::string_view name);
std::vector<Status> parse_statuses(std::string_view comma_separated);

struct ExportOptions {
  ExportFormat format = ExportFormat::names;
  std::vector<Status> statuses = {Status::known, Status::recovered};
  std::optional<std::string> scheme;
  std::optional<std::string> since;  // A run's number, or a date with or without a time.
  bool unknown = false;              // The targets that have no name, in place of names.
  std::optional<std::string> archive;
  bool current = false;    // Only the targets that an archive has now.
  bool keep_case = false;  // Names keep their capitals, and get the game's if they have none.
};

// A name that the options choose.
struct ChosenName {
  const Scheme* scheme = nullptr;
  TargetId target = 0;
  Key key;
  std::string name;
  std::string status;
  double confidence = 0;
  std::string strategy;
  std::string time;

  // Whether a search found it under a hash that ignores case.
  bool lacks_capitals() const;
};

struct ChosenNames {
  std::map<SchemeId, Scheme> schemes;  // That the names point to.
  std::vector<ChosenName> names;
};

// Both throw UsageError, as write_export does.
ChosenNames choose_names(const Database& database, const ExportOptions& options);
std::uint64_t count_chosen_targets(const Database& database, const ExportOptions& options);

Json chosen_json(const ChosenName& chosen);

// The texts of the game's files and of word lists, which may be parts of names.
std::vector<std::string> mentioned_spellings(const Database& database);

struct Exported {
  std::size_t lines = 0;
  bool mixes_schemes = false;  // It wrote hashes of several schemes, with no mark of which.
};

// Throws UsageError for a scheme or a run that the database lacks, before it writes anything.
Exported write_export(const Database& database, const ExportOptions& options, std::ostream& out);

}  // namespace unhash
