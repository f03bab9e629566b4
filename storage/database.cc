#include "storage/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <system_error>

#include "base/error.h"
#include "storage/schema.h"

namespace unhash {
namespace {

// Every path to a database leads to the same lock.
std::filesystem::path lock_path(const std::filesystem::path& database) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(database)) += "-lock";
}

std::unique_ptr<FileLock> become_writer(const std::filesystem::path& database,
                                        const WriterOptions& writer) {
  const std::string note = fmt::format("process {}: unhash {}", process_id(), writer.command);
  auto lock = FileLock::take(lock_path(database), note, writer.wait);
  if (lock) return lock;
  throw BusyError(fmt::format("{}: another run is writing to it ({}); --wait waits for it to end",
                              database.string(),
                              running_writer(database).value_or("it has just ended")));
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
  const int mode = access == Access::read    ? SQLITE_OPEN_READONLY
                   : access == Access::write ? SQLITE_OPEN_READWRITE
                                             : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  // Counting its memory would make SQLite take a lock for every allocation. Setting this is
  // refused, harmlessly, if the library has been used before.
  [[maybe_unused]] static const int uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* connection = nullptr;
  // An absolute path is never taken for a URI or for ":memory:".
  const int status = sqlite3_open_v2(std::filesystem::absolute(path_).string().c_str(), &connection,
                                     mode | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  try {
    check(status);
    check(sqlite3_busy_timeout(connection, 5000));
    execute("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536");
    prepare_schema(*this, access);
  } catch (const StorageError&) {
    undo_creation();
    throw;
  }
}

void Database::undo_creation() {
  if (!created_) return;
  connection_.reset();
  std::error_code ignored;
  const std::string file = std::filesystem::weakly_canonical(path_, ignored).string();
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

Transaction::Transaction(Database& database)
    : database_(database), nested_(sqlite3_get_autocommit(database.handle()) == 0) {
  database_.execute(nested_ ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  if (!open_) return;
  // This fails only where SQLite has already rolled back, as it does on a full disk.
  sqlite3_exec(database_.handle(), nested_ ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK",
               nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  database_.execute(nested_ ? "RELEASE nested" : "COMMIT");
  open_ = false;
}

}  // namespace unhash
