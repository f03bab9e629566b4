#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "search/jobs/record_file.h"
#include "storage/jobs.h"
#include "storage/runs.h"

// A result has a header, and then a record for each commit of the worker that wrote it.
namespace unhash {

constexpr RecordKind result_kind{"result", 1};
// A result has this after its name until it is complete.
constexpr std::string_view unfinished_suffix = ".partial";

struct ResultHeader {
  Fingerprint job = 0;
  Shard shard;
  std::string device;

  std::string pack() const;
};

struct ResultCommit {
  struct Finished {
    std::int64_t entry = 0;  // The place of its task among the job's entries.
    Range range;
    StrategyFigures cost;
  };
  std::vector<Finished> finished;
  TaskMatches matches;

  std::string pack() const;
};

class ResultReader {
 public:
  explicit ResultReader(const std::filesystem::path& path);

  const ResultHeader& header() const { return header_; }
  // Returns the next commit, or nothing at the end of the file.
  std::optional<ResultCommit> next();
  RecordMark mark() const { return records_.mark(); }

 private:
  std::filesystem::path path_;
  RecordReader records_;
  ResultHeader header_;
};

}  // namespace unhash
