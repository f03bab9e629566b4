#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "reports/export.h"

namespace unhash {

struct BatchExport {
  std::filesystem::path file;
  ExportOptions options;
  bool only_new = false;  // Just the names that have come since the file was last written.
};

struct BatchGame {
  std::string name;
  std::filesystem::path database;
  std::vector<std::filesystem::path> imports;
  std::string scheme;  // A name or a path; empty where the files tell.
  std::vector<std::filesystem::path> keys;
  std::vector<std::filesystem::path> lists;
  std::vector<std::filesystem::path> word_lists;
  double share = 1;
  std::optional<int> effort;
  std::uint64_t seed = 0;
  std::vector<BatchExport> exports;
  std::optional<std::filesystem::path> report;
};

struct Batch {
  std::optional<double> seconds;
  std::optional<std::filesystem::path> summary;
  std::vector<BatchGame> games;
};

// docs/nightly.md lists the keys. Paths count from the file's folder. Throws InputError.
Batch read_batch(const std::filesystem::path& file);

}  // namespace unhash
