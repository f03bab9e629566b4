#include "storage/sql.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace unhash {

Statement::Statement(const Database& database, std::string_view sql) : database_(&database) {
  sqlite3_stmt* statement = nullptr;
  database.check(sqlite3_prepare_v2(database.handle(), sql.data(), static_cast<int>(sql.size()),
                                    &statement, nullptr));
  statement_.reset(statement);
}

// Finalizing and resetting only repeat the error of the last step, which was thrown then.
void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

void Statement::rewind() {
  sqlite3_reset(statement_.get());
  bound_ = 0;
}

bool Statement::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) database_->check(status);
  return status == SQLITE_ROW;
}

std::int64_t Statement::run() {
  while (next()) continue;
  return sqlite3_changes64(database_->handle());
}

std::optional<std::int64_t> Statement::single_integer() {
  if (!next()) return std::nullopt;
  const auto value = is_null(0) ? std::nullopt : std::optional(integer(0));
  run();
  return value;
}

int Statement::columns() const {
  return sqlite3_column_count(statement_.get());
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const {
  return sqlite3_column_double(statement_.get(), column);
}

std::string_view Statement::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::check_binding(int status) const {
  if (status != SQLITE_RANGE) database_->check(status);
}

void Statement::bind(std::span<const std::int64_t> ids) {
  bind(fmt::format("[{}]", fmt::join(ids, ",")));
}

void Statement::bind_integer(std::int64_t value) {
  check_binding(sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Statement::bind(double value) {
  check_binding(sqlite3_bind_double(statement_.get(), ++bound_, value));
}

void Statement::bind(std::string_view value) {
  // A null pointer would bind NULL.
  const char* bytes = value.empty() ? "" : value.data();
  check_binding(sqlite3_bind_text64(statement_.get(), ++bound_, bytes, value.size(),
                                    SQLITE_TRANSIENT,  // NOLINT(performance-no-int-to-ptr)
                                    SQLITE_UTF8));
}

void Statement::bind(SqlPointer pointer) {
  check_binding(
      sqlite3_bind_pointer(statement_.get(), ++bound_, pointer.object, pointer.type, nullptr));
}

void Statement::bind(std::nullopt_t) {
  check_binding(sqlite3_bind_null(statement_.get(), ++bound_));
}

}  // namespace unhash
