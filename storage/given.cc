#include "storage/given.h"

#include <algorithm>
#include <limits>

#include "storage/bulk.h"

namespace unhash {
namespace {

std::size_t insert_known(Database& database, std::span<const KnownName> names,
                         const Origin& origin) {
  return run_in_bulk(database, R"(
    INSERT INTO target_names (strategy, source, run, status, confidence, time, target, name)
    SELECT ?1, ?2, ?3, 'known', 1, (SELECT strftime('%Y-%m-%dT%H:%M:%SZ', 'now')), *
    FROM (VALUES {}))",
                     "(?, ?)", names, [&](Statement& insert, std::span<const KnownName> some) {
                       insert.with(origin.strategy, or_null(origin.source), origin.run);
                       for (const KnownName& known : some)
                         insert.and_with(known.target, known.name);
                     });
}

// Clears the way for known names, which must come in the order of their targets. A name's status
// changes by a new row, never in place: the scheduler takes the highest id that it has seen to mean
// that it has seen all below.
class StoredNames {
 public:
  StoredNames(Database& database, const Spelling& spelling, std::optional<RunId> run,
              Rejection rejection)
      : spelling_(spelling),
        run_(run),
        rejection_(rejection),
        select_(database, R"(
          SELECT target, id, name, status FROM target_names WHERE target >= ?1 ORDER BY target)"),
        remove_(database, "DELETE FROM target_names WHERE id = ?1"),
        copy_as_candidate_(database, R"(
          INSERT INTO target_names (target, name, status, confidence, strategy, source, reason,
                                    family, pattern_size, run)
          SELECT target, name, 'candidate', 0, strategy, source,
                 'its target has a known name', family, pattern_size, ?2
          FROM target_names WHERE id = ?1 RETURNING id)") {}

  // Whether the name is to be inserted.
  bool admit(const KnownName& known, KnownCounts& counts) {
    if (known.target != target_) load(known.target);
    const std::string folded = spelling_.fold(known.name);
    const auto same = std::ranges::find(rows_, folded, &Stored::folded);
    if (same != rows_.end()) {
      if (same->status == Status::known) return false;
      if (same->status == Status::rejected && rejection_ == Rejection::stands) {
        counts.still_rejected.push_back(known.name);
        return false;
      }
      remove_.with(same->id).run();
      rows_.erase(same);
    }
    for (Stored& rival : rows_) {
      if (rival.status != Status::recovered) continue;
      const auto copy = copy_as_candidate_.with(rival.id, run_).single_integer();
      remove_.with(rival.id).run();
      rival = {copy.value_or(0), rival.folded, Status::candidate};
      ++counts.overridden;
    }
    rows_.push_back({0, folded, Status::known});
    return true;
  }

 private:
  struct Stored {
    std::int64_t id = 0;
    std::string folded;
    std::optional<Status> status;
  };

  // Most targets have no name yet, and one query tells so for all up to the next that has.
  void load(TargetId target) {
    target_ = target;
    rows_.clear();
    if (target < next_named_) return;
    bool more = select_.with(target).next();
    for (; more && select_.integer(0) == target; more = select_.next()) {
      rows_.push_back(
          {select_.integer(1), spelling_.fold(select_.text(2)), parse_status(select_.text(3))});
    }
    next_named_ = more ? select_.integer(0) : std::numeric_limits<TargetId>::max();
    select_.with(target);  // Ends the query.
  }

  const Spelling& spelling_;
  std::optional<RunId> run_;
  Rejection rejection_;
  Statement select_;
  Statement remove_;
  Statement copy_as_candidate_;
  TargetId target_ = 0;
  TargetId next_named_ = 0;
  std::vector<Stored> rows_;  // Of `target_`.
};

}  // namespace

// Here and below, rows are sorted first so that each index grows at one place.
KnownCounts add_known_names(Database& database, const Spelling& spelling,
                            std::vector<KnownName> names, const Origin& origin,
                            Rejection rejection) {
  std::ranges::stable_sort(names, {}, &KnownName::target);
  StoredNames stored(database, spelling, origin.run, rejection);
  KnownCounts counts;
  // Sorting has scattered the names in memory. Taken a few at a time, and fetched ahead, each is
  // waited for once at most.
  constexpr std::size_t at_a_time = 2048;
  constexpr std::size_t ahead = 16;
  std::vector<KnownName> admitted;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& coming = names[std::min(i + ahead, names.size() - 1)].name;
    __builtin_prefetch(coming.data());
    __builtin_prefetch(coming.data() + coming.size());
    if (stored.admit(names[i], counts)) admitted.push_back(std::move(names[i]));
    if (admitted.size() < at_a_time && i + 1 < names.size()) continue;
    counts.added += insert_known(database, admitted, origin);
    admitted.clear();
  }
  return counts;
}

std::size_t add_examples(Database& database, std::vector<std::string> names,
                         std::string_view source) {
  std::ranges::sort(names);
  return run_in_bulk<std::string>(
      database, "INSERT OR IGNORE INTO examples (source, name) VALUES {}", "(?1, ?)", names,
      [&](Statement& insert, std::span<const std::string> some) {
        insert.with(or_null(source));
        for (const std::string& name : some) insert.and_with(name);
      });
}

std::size_t add_words(Database& database, std::vector<std::string> words) {
  std::ranges::sort(words);
  return run_in_bulk<std::string>(database, "INSERT OR IGNORE INTO words (word) VALUES {}", "(?)",
                                  words, [](Statement& insert, std::span<const std::string> some) {
                                    insert.with();
                                    for (const std::string& word : some) insert.and_with(word);
                                  });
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
