#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/platform.h"

struct sqlite3;

namespace unhash {

enum class Access { read, write, create };

struct WriterOptions {
  std::string command;  // What a second writer is told is running.
  bool wait = false;    // Waits for another writer to end, instead of throwing BusyError.
};

// The command and process that is writing to a database now, if any is.
std::optional<std::string> running_writer(const std::filesystem::path& database);

// An open game database, at the current schema version. Use it from one thread at a time.
class Database {
 public:
  // Refuses a missing (unless `access` is create), foreign or newer file with StorageError. A
  // writer upgrades an older file. A reader leaves it as it is, and upgrades a temporary copy.
  Database(std::filesystem::path path, Access access, const WriterOptions& writer = {});

  const std::filesystem::path& path() const { return path_; }

  // Whether the file has changed in a way that this reader cannot see, so that it must be opened
  // again. That happens only if it is in an older format or a read-only place.
  bool is_outdated() const { return stamp_ && *stamp_ != stamp_of(path_); }

  // If opening it made the file, closes it for good and deletes the file.
  void undo_creation();

  // For storage/ alone.
  sqlite3* handle() const { return connection_.get(); }
  std::int64_t last_inserted_id() const;
  void check(int status) const;
  void execute(const std::string& sql) const;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
  };
  using Stamp = std::array<std::filesystem::file_time_type, 2>;

  static Stamp stamp_of(const std::filesystem::path& path);
  void connect(const std::string& name, int mode);
  void connect_reader();
  void switch_to_copy();

  std::filesystem::path path_;
  std::optional<Stamp> stamp_;
  bool created_ = false;
  std::unique_ptr<FileLock> writer_lock_;
  std::unique_ptr<sqlite3, Close> connection_;
};

// Whether replacing this file would damage a database: any SQLite file, or one of the files beside
// it.
bool belongs_to_database(const std::filesystem::path& file);

// Rolls back unless committed. A transaction inside another commits only with the outer one.
class Transaction {
 public:
  explicit Transaction(Database& database);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() { roll_back(); }

  void commit();
  void roll_back();

 private:
  Database& database_;
  bool nested_;
  bool open_ = true;
};

}  // namespace unhash
