#include "storage/given.h"

#include "storage/query.h"

namespace unhash {
namespace {

std::size_t add_texts(Database& database, std::vector<std::string> texts, bool are_words,
                      const Origin& origin) {
  // Sorted, so that the index grows at one place.
  std::ranges::sort(texts);
  std::size_t added = 0;
  std::vector<std::int64_t> ids;
  const auto bind = [&](Statement& statement, std::span<const std::string> some) -> Statement& {
    statement.with(origin.id, are_words);
    for (const std::string& text : some) statement.and_with(text);
    return statement;
  };
  in_bulk<std::string>(database, R"(
    INSERT INTO given_texts (origin, is_word, text) VALUES {}
    ON CONFLICT DO UPDATE SET origin = ?1 WHERE origin IS NULL)",
                       "(?1, ?2, ?)", texts,
                       [&](Statement& insert, auto some) { added += bind(insert, some).run(); });
  in_bulk<std::string>(database, "SELECT id FROM given_texts WHERE is_word = ?2 AND text IN ({})",
                       "?", texts, [&](Statement& rows, auto some) {
                         for (bind(rows, some); rows.next();) ids.push_back(rows.integer(0));
                       });
  cite(database, origin.id, "given_texts", std::move(ids));
  return added;
}

void for_each_given(const Database& database, std::string_view sql, const GivenNameVisitor& visit) {
  Origin origin;
  for (Statement rows(database, sql); rows.next();) {
    origin.source = rows.text(1);
    origin.id = rows.integer(2);
    visit(rows.text(0), origin);
  }
}

}  // namespace

std::size_t add_examples(Database& database, std::vector<std::string> names, const Origin& origin) {
  return add_texts(database, std::move(names), false, origin);
}

std::size_t add_words(Database& database, std::vector<std::string> words, const Origin& origin) {
  return add_texts(database, std::move(words), true, origin);
}

void link_examples(Database& database, std::span<const NamedTarget> examples) {
  Statement link(database, "UPDATE given_texts SET target = ?1 WHERE text = ?2 AND NOT is_word");
  for (const auto& [target, name] : examples) link.with(target, name).run();
}

void for_each_example(const Database& database, const GivenNameVisitor& visit) {
  for_each_given(database, "SELECT name, source, origin FROM examples ORDER BY name", visit);
}

void for_each_known_name(const Database& database, const GivenNameVisitor& visit) {
  for_each_given(database, "SELECT name, source, origin FROM target_names WHERE status = 'known'",
                 visit);
}

// An accepted name has no source. It is in lower case only because a search found it so, as is one
// that a rule made of a mention.
std::vector<std::string> given_spellings(const Database& database) {
  return query<std::string>(database, R"(
    SELECT name FROM target_names
    WHERE status = 'known' AND source <> '' AND (strategy <> 'harvest' OR name GLOB '*[A-Z]*')
    UNION ALL SELECT name FROM (SELECT name FROM examples WHERE source <> '' ORDER BY name))");
}

bool has_given_names(const Database& database) {
  return query_integer(database, R"(
    SELECT EXISTS (SELECT 1 FROM examples)
        OR EXISTS (SELECT 1 FROM target_names WHERE status = 'known'))") == 1;
}

}  // namespace unhash
