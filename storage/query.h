#pragma once

#include <algorithm>
#include <boost/pfr/core.hpp>
#include <vector>

#include "base/text.h"
#include "storage/sql.h"

// Runs SQL, and reads its rows as records. The columns fill a record's members in order, with
// those of the records inside it. Members past the last column keep their defaults.
namespace unhash {

template <class Member>
void read_columns(const Statement& row, int& column, Member& member) {
  if (column >= row.columns()) return;
  if constexpr (std::is_aggregate_v<Member>) {
    boost::pfr::for_each_field(member, [&](auto& inner) { read_columns(row, column, inner); });
  } else if constexpr (requires { member.has_value(); }) {
    row.is_null(column) ? void(++column) : read_columns(row, column, member.emplace());
  } else if constexpr (std::is_enum_v<Member>) {
    const auto& words = words_for(member);
    member = static_cast<Member>(std::ranges::find(words, row.text(column++)) - words.begin());
  } else if constexpr (std::integral<Member>) {
    member = static_cast<Member>(row.integer(column++));
  } else if constexpr (std::floating_point<Member>) {
    member = static_cast<Member>(row.real(column++));
  } else if constexpr (std::is_assignable_v<Member&, std::string_view>) {
    member = row.text(column++);
  }
}

// A string_view in the record is valid only until the statement moves on.
template <class Record>
Record record_at(const Statement& row) {
  Record record{};
  int column = 0;
  read_columns(row, column, record);
  return record;
}

template <class Record>
std::vector<Record> records_of(Statement& rows) {
  std::vector<Record> records;
  while (rows.next()) records.push_back(record_at<Record>(rows));
  return records;
}

template <class Record, class... Values>
std::vector<Record> query(const Database& database, std::string_view sql, const Values&... values) {
  return records_of<Record>(Statement(database, sql).with(values...));
}

// The first row, if there is one.
template <class Record, class... Values>
std::optional<Record> query_one(const Database& database, std::string_view sql,
                                const Values&... values) {
  Statement rows(database, sql);
  return rows.with(values...).next() ? std::optional(record_at<Record>(rows)) : std::nullopt;
}

// No row, and NULL, read as 0.
template <class... Values>
std::int64_t query_integer(const Database& database, std::string_view sql,
                           const Values&... values) {
  return Statement(database, sql).with(values...).single_integer().value_or(0);
}

// Runs statements that have semicolons between them, each with the same values. Returns how many
// rows the last changed.
template <class... Values>
std::int64_t change(Database& database, std::string_view script, const Values&... values) {
  std::int64_t changed = 0;
  for (const std::string_view sql : split(script, ';'))
    changed = Statement(database, sql).with(values...).run();
  return changed;
}

// Prepares `sql` for many items at a time, which is several times quicker than one by one. In it,
// "{}" stands for a row like `row` for each item. `use(statement, items)` binds and runs it.
template <class Item, class Use>
void in_bulk(Database& database, std::string_view sql, std::string_view row,
             std::span<const Item> items, Use use) {
  constexpr std::size_t most_rows = 128;
  std::optional<Statement> statement;
  while (!items.empty()) {
    const std::size_t count = std::min(items.size(), most_rows);
    if (!statement || count < most_rows) {
      std::string rows(row);
      for (std::size_t i = 1; i < count; ++i) rows.append(",").append(row);
      statement.emplace(database, std::string(sql).replace(sql.find("{}"), 2, rows));
    }
    use(*statement, items.first(count));
    items = items.subspan(count);
  }
}

}  // namespace unhash
