#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "storage/database.h"
#include "storage/records.h"

struct sqlite3_stmt;

namespace unhash {

// Passes an object to an SQL function of ours, which asks for it by the same `type`.
struct SqlPointer {
  void* object;
  const char* type;
};

// A prepared statement whose every call is checked. Only storage/ uses it.
class Statement {
 public:
  Statement(const Database& database, std::string_view sql);

  // Rewinds, and binds the values to ?1, ?2 and so on. The statement need not use them all.
  template <class... Values>
  Statement& with(const Values&... values) {
    rewind();
    return and_with(values...);
  }

  // Binds the values to the parameters after those.
  template <class... Values>
  Statement& and_with(const Values&... values) {
    (bind(values), ...);
    return *this;
  }

  // Moves to the next row, if there is one.
  bool next();
  // Runs to the end, and returns how many rows it changed.
  std::int64_t run();
  // The first column of the only row, if there is a row and that is not NULL.
  std::optional<std::int64_t> single_integer();

  int columns() const;
  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  double real(int column) const;
  // Valid until the statement moves on. NULL reads as empty.
  std::string_view text(int column) const;

 private:
  void rewind();
  void check_binding(int status) const;
  void bind_integer(std::int64_t value);
  void bind(double value);
  void bind(std::string_view value);
  void bind(std::nullopt_t);
  void bind(SqlPointer pointer);
  // SQL has no parameter for a list, so it is passed as JSON, for json_each.
  void bind(std::span<const std::int64_t> ids);
  // Unsigned values wrap, which is the bit-cast that hashes need.
  void bind(std::integral auto value) { bind_integer(static_cast<std::int64_t>(value)); }
  void bind(Key key) { and_with(key.hash, key.rest); }
  template <class Enumeration>
  requires std::is_enum_v<Enumeration>
  void bind(Enumeration value) { bind(words_for(value).at(static_cast<std::size_t>(value))); }
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };
  const Database* database_;
  std::unique_ptr<sqlite3_stmt, Finalize> statement_;
  int bound_ = 0;
};

// Empty text is stored as NULL.
inline std::optional<std::string_view> or_null(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace unhash
