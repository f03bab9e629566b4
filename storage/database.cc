#include "storage/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <fstream>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/file_system.h"
#include "storage/schema.h"

namespace unhash {
namespace {

// Every path to a database leads to the same lock.
std::filesystem::path lock_path(const std::filesystem::path& database) {
  return real_path(database) += "-lock";
}

// An absolute path is never taken for ":memory:".
std::string file_uri(const std::filesystem::path& file) {
  std::string uri = "file:";
  for (const unsigned char c : std::filesystem::absolute(file).generic_string()) {
    uri += c == '%' || c == '?' || c == '#' || (c == '/' && uri == "file:/")
               ? fmt::format("%{:02x}", c)
               : std::string(1, c);
  }
  return uri;
}

std::unique_ptr<FileLock> become_writer(const std::filesystem::path& database,
                                        const WriterOptions& writer) {
  const std::string note = fmt::format("process {}: unhash {}", process_id(), writer.command);
  auto lock = FileLock::take(lock_path(database), note, writer.wait);
  if (lock) return lock;
  throw BusyError(
      fmt::format("{}: another run is writing to it ({}); the `wait` option waits for it to end",
                  database.string(), running_writer(database).value_or("it has just ended")));
}

}  // namespace

std::optional<std::string> running_writer(const std::filesystem::path& database) {
  return FileLock::holder(lock_path(database));
}

Database::Database(std::filesystem::path path, Access access, const WriterOptions& writer)
    : path_(std::move(path)) {
  std::error_code ignored;
  if (access != Access::create && !std::filesystem::exists(path_, ignored)) {
    throw StorageError(
        fmt::format("{}: no such database; `unhash import` creates one", path_.string()));
  }
  if (access != Access::read) writer_lock_ = become_writer(path_, writer);
  created_ = access == Access::create && !std::filesystem::exists(path_, ignored) && !ignored;
  // Counting its memory would make SQLite take a lock for every allocation. Setting this is
  // refused, harmlessly, if the library has been used before.
  [[maybe_unused]] static const int uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  try {
    if (access == Access::read) {
      connect_reader();
    } else if (!created_ && !is_writable(path_)) {
      // SQLite would open it all the same, and leave read-only files beside it.
      throw StorageError(fmt::format("{}: cannot write: {}", path_.string(), last_system_error()));
    } else {
      connect(file_uri(path_), SQLITE_OPEN_READWRITE | (created_ ? SQLITE_OPEN_CREATE : 0));
    }
    if (needs_migration(*this, access)) {
      if (access == Access::read) switch_to_copy();
      migrate(*this);
    }
    if (access == Access::read) execute("PRAGMA query_only = ON");
  } catch (const StorageError&) {
    undo_creation();
    throw;
  }
}

void Database::connect(const std::string& name, int mode) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &connection,
                                     mode | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
  connection_.reset(connection);
  check(status);
  check(sqlite3_busy_timeout(connection, 5000));
  // Without secure_delete, what `forget` erases would stay in the file's free pages.
  execute(R"(
    PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536;
    PRAGMA secure_delete = ON)");
}

// The last connection to close moves the write-ahead log into the file, but only if it may write.
// Where it may not, SQLite must not start a log either: nobody could remove it.
void Database::connect_reader() {
  const std::filesystem::path file = real_path(path_);
  if (is_writable(file) && is_writable(file.parent_path()))
    return connect(file_uri(file), SQLITE_OPEN_READWRITE);
  const Stamp stamp = stamp_of(path_);
  if (std::filesystem::exists(file.string() + "-wal"))
    return connect(file_uri(file), SQLITE_OPEN_READONLY);
  stamp_ = stamp;
  connect(file_uri(file) + "?immutable=1", SQLITE_OPEN_READONLY);
}

void Database::switch_to_copy() {
  {
    const auto original = std::move(connection_);
    connect("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    sqlite3_backup* backup = sqlite3_backup_init(handle(), "main", original.get(), "main");
    if (backup == nullptr) check(sqlite3_errcode(handle()));
    const int copied = sqlite3_backup_step(backup, -1);
    check(sqlite3_backup_finish(backup));
    if (copied != SQLITE_DONE) check(copied);
  }
  stamp_ = stamp_of(path_);
}

Database::Stamp Database::stamp_of(const std::filesystem::path& path) {
  std::error_code absent;
  const std::string file = real_path(path).string();
  return {std::filesystem::last_write_time(file, absent),
          std::filesystem::last_write_time(file + "-wal", absent)};
}

std::int64_t Database::last_inserted_id() const {
  return sqlite3_last_insert_rowid(handle());
}

void Database::undo_creation() {
  if (!created_) return;
  connection_.reset();
  std::error_code ignored;
  const std::string file = real_path(path_).string();
  for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
    std::filesystem::remove(file + suffix, ignored);
  }
}

// sqlite3_close_v2 cannot fail on a valid connection.
void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close_v2(connection);
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  if (status == SQLITE_NOTADB) {
    throw StorageError(fmt::format("{}: not an unhash database", path_.string()));
  }
  std::string message = fmt::format("{}: {}", path_.string(), sqlite3_errmsg(handle()));
  if (status == SQLITE_BUSY) throw BusyError(message + " by another program");
  const int cause = sqlite3_system_errno(handle());
  if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0) {
    message += ": " + std::generic_category().message(cause);
  }
  throw StorageError(message);
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool belongs_to_database(const std::filesystem::path& file) {
  constexpr std::string_view mark = "SQLite format 3";
  std::error_code absent;
  std::string name = real_path(file).string();
  for (const std::string_view suffix : {"-wal", "-shm", "-journal", "-lock"}) {
    if (name.ends_with(suffix) && belongs_to_database(name.substr(0, name.size() - suffix.size())))
      return true;
  }
  std::string start(mark.size(), ' ');
  if (std::filesystem::is_regular_file(name, absent))
    std::ifstream(std::filesystem::path(name), std::ios::binary)
        .read(start.data(), std::ssize(start));
  return start == mark;
}

Transaction::Transaction(Database& database)
    : database_(database), nested_(sqlite3_get_autocommit(database.handle()) == 0) {
  database_.execute(nested_ ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
}

void Transaction::roll_back() {
  if (!std::exchange(open_, false)) return;
  // This fails only where SQLite has already rolled back, as it does on a full disk.
  sqlite3_exec(database_.handle(), nested_ ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK",
               nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  database_.execute(nested_ ? "RELEASE nested" : "COMMIT");
  open_ = false;
}

}  // namespace unhash
