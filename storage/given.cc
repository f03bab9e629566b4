#include "storage/given.h"

#include <algorithm>

#include "storage/sql.h"

namespace unhash {
namespace {

// A name's status changes by a new row, never in place: the scheduler takes the highest id that it
// has seen to mean that it has seen all below.
class KnownNameWriter {
 public:
  KnownNameWriter(Database& database, const Spelling& spelling, const Origin& origin,
                  Rejection rejection)
      : spelling_(spelling),
        origin_(origin),
        rejection_(rejection),
        select_(database, "SELECT id, name, status FROM target_names WHERE target = ?1"),
        remove_(database, "DELETE FROM target_names WHERE id = ?1"),
        insert_(database, R"(
          INSERT INTO target_names (target, name, status, confidence, strategy, source, run)
          VALUES (?1, ?2, 'known', 1, ?3, ?4, ?5))"),
        copy_as_candidate_(database, R"(
          INSERT INTO target_names (target, name, status, confidence, strategy, source, reason,
                                    family, pattern_size, run)
          SELECT target, name, 'candidate', 0, strategy, source,
                 'its target has a known name', family, pattern_size, ?2
          FROM target_names WHERE id = ?1)") {}

  void write(const KnownName& known, KnownCounts& counts) {
    std::vector<std::int64_t> same;
    std::vector<std::int64_t> recovered_rivals;
    for (select_.with(known.target); select_.next();) {
      const std::optional<Status> status = parse_status(select_.text(2));
      if (spelling_.fold(select_.text(1)) != spelling_.fold(known.name)) {
        if (status == Status::recovered) recovered_rivals.push_back(select_.integer(0));
      } else if (status == Status::known) {
        return;
      } else if (status == Status::rejected && rejection_ == Rejection::stands) {
        counts.still_rejected.push_back(known.name);
        return;
      } else {
        same.push_back(select_.integer(0));
      }
    }
    for (const std::int64_t row : same) remove_.with(row).run();
    for (const std::int64_t row : recovered_rivals) {
      copy_as_candidate_.with(row, origin_.run).run();
      remove_.with(row).run();
    }
    insert_.with(known.target, known.name, origin_.strategy, or_null(origin_.source), origin_.run)
        .run();
    ++counts.added;
    counts.overridden += recovered_rivals.size();
  }

 private:
  const Spelling& spelling_;
  const Origin& origin_;
  Rejection rejection_;
  Statement select_;
  Statement remove_;
  Statement insert_;
  Statement copy_as_candidate_;
};

}  // namespace

// Here and below, rows are sorted first so that each index grows at one place.
KnownCounts add_known_names(Database& database, const Spelling& spelling,
                            std::vector<KnownName> names, const Origin& origin,
                            Rejection rejection) {
  std::ranges::stable_sort(names, {}, &KnownName::target);
  KnownNameWriter writer(database, spelling, origin, rejection);
  KnownCounts counts;
  for (const KnownName& known : names) writer.write(known, counts);
  return counts;
}

std::size_t add_examples(Database& database, std::vector<std::string> names,
                         std::string_view source) {
  std::ranges::sort(names);
  Statement insert(database,
                   "INSERT INTO examples (name, source) VALUES (?1, ?2) ON CONFLICT DO NOTHING");
  std::size_t added = 0;
  for (const std::string& name : names) added += insert.with(name, or_null(source)).run();
  return added;
}

std::size_t add_words(Database& database, std::vector<std::string> words) {
  std::ranges::sort(words);
  Statement insert(database, "INSERT INTO words (word) VALUES (?1) ON CONFLICT DO NOTHING");
  std::size_t added = 0;
  for (const std::string& word : words) added += insert.with(word).run();
  return added;
}

void for_each_example(const Database& database, const GivenNameVisitor& visit) {
  Statement rows(database, "SELECT name, source FROM examples ORDER BY name");
  while (rows.next()) visit(rows.text(0), rows.text(1));
}

void for_each_known_name(const Database& database, const GivenNameVisitor& visit) {
  Statement rows(database, "SELECT name, source FROM target_names WHERE status = 'known'");
  while (rows.next()) visit(rows.text(0), rows.text(1));
}

bool has_given_names(const Database& database) {
  Statement any(database, R"(
    SELECT EXISTS (SELECT 1 FROM examples)
        OR EXISTS (SELECT 1 FROM target_names WHERE status = 'known'))");
  return any.single_integer() == 1;
}

void remove_examples(Database& database, std::span<const std::string> names) {
  Statement remove(database, "DELETE FROM examples WHERE name = ?1");
  for (const std::string& name : names) remove.with(name).run();
}

}  // namespace unhash
