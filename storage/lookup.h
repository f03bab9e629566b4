#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/lists.h"
#include "storage/names.h"
#include "storage/records.h"

namespace unhash {

class Statement;

// A name as queries show it. A column that is NULL reads as empty text.
struct NameRecord {
  NameId id = 0;
  TargetId target = 0;
  std::string name;
  Status status = Status::candidate;
  double confidence = 0;
  std::string strategy;
  std::string source;
  std::string reason;
  std::string family;
  std::optional<RunId> run;
  std::string time;
  std::int64_t precedence = 0;

  bool believed() const { return status <= Status::recovered; }
};

struct TargetRecord {
  TargetId id = 0;
  SchemeId scheme = 0;
  Key key;
  std::string extension_hint;
  std::vector<NameRecord> names;  // In order of precedence.

  bool named() const { return !names.empty() && names.front().believed(); }
};

struct ListedEntry {
  TargetId target = 0;
  std::string archive;
  std::int64_t position = 0;
  std::optional<std::int64_t> offset;
  std::optional<std::int64_t> stored_size;
  std::optional<std::int64_t> size;
  std::string detail;
};

struct Neighbour {
  std::int64_t distance = 0;  // In rows; negative for those before.
  std::string name;
};

// The filters of a scan. A row must pass every filter that is set.
struct Conditions {
  std::optional<TargetId> target;
  std::optional<SchemeId> scheme;
  std::optional<TargetSources> sources;
  // These filters apply to names, and not to unnamed targets.
  std::optional<std::vector<Status>> statuses;
  std::optional<std::string> strategy;
  std::optional<RunId> run;
  std::optional<std::vector<NameId>> ids;
};

// While this lives, all reads see the database as it was at one moment.
class ReadTransaction {
 public:
  explicit ReadTransaction(const Database& database);
  ReadTransaction(const ReadTransaction&) = delete;
  ReadTransaction& operator=(const ReadTransaction&) = delete;
  ~ReadTransaction();

 private:
  const Database& database_;
};

// Reads targets and names. It keeps its statements, so that many small questions are cheap.
class Lookup {
 public:
  using NameTest = std::function<bool(TargetId, std::string_view name)>;  // It must not throw.
  using NameVisitor = std::function<void(TargetId, NameId, std::string_view name)>;

  explicit Lookup(const Database& database);
  ~Lookup();

  // Changes whenever another connection commits.
  std::int64_t data_version();

  std::optional<TargetId> target_with(SchemeId scheme, Key key);
  std::vector<TargetId> targets_with(SchemeId scheme, const KeyLayout& layout, const KeyPart& part,
                                     std::uint64_t value);
  std::optional<TargetRecord> target(TargetId id);

  void each_name(const Conditions& conditions, NameTest test, const NameVisitor& visit);
  // The names with a later id, and those that `undo` may bring back.
  void each_row_after(NameId id, const std::function<void(NameId, std::string_view name)>& visit);
  // The targets with no known or recovered name, in the order of their import.
  std::vector<TargetId> unnamed_targets(const Conditions& conditions);
  // The unnamed targets that have a candidate, the most confident first.
  std::vector<TargetId> targets_with_leads();
  // The candidates of unnamed targets that have at least this confidence, the highest first.
  std::vector<NameRecord> leads(double floor);
  std::size_t count_believed_names();
  std::size_t count_unnamed_targets();

  // Visits the targets' entries, sorted by archive and position.
  void each_entry(std::span<const TargetId> targets,
                  const std::function<void(const ListedEntry&)>& visit);
  // The named entries within a few rows of the target's first entry.
  std::vector<Neighbour> neighbours(TargetId target);
  // A target that is older than this one and has had the same bytes. One with a name is preferred.
  std::optional<TargetId> earlier_twin(TargetId target);
  // The names that fit one hypothesis, in order of precedence.
  std::vector<NameRecord> family(std::string_view fragment);
  std::map<ArchiveId, std::string> archives();
  // The known and recovered names of every scheme, and the examples.
  void each_trusted_name(const std::function<void(std::string_view)>& visit);

 private:
  Statement& prepared(const std::string& sql);

  const Database& database_;
  std::map<std::string, std::unique_ptr<Statement>> statements_;
};

}  // namespace unhash
