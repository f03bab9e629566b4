#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
};

struct Exported {
  std::size_t lines = 0;
  bool mixes_schemes = false;  // It wrote hashes of several schemes, with no mark of which.
};

// Throws UsageError for a scheme or a run that the database lacks, before it writes anything.
Exported write_export(const Database& database, const ExportOptions& options, std::ostream& out);

}  // namespace unhash
