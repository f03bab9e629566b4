#include "app/game_list.h"

#include <fmt/core.h>

#include <boost/unordered/unordered_flat_set.hpp>
#include <sstream>

#include "app/learner.h"
#include "app/output.h"
#include "base/lines.h"
#include "base/text.h"
#include "base/units.h"
#include "reports/export.h"

namespace unhash {
namespace {

std::string text_if_any(const std::filesystem::path& file) {
  constexpr std::uint64_t largest_list = std::uint64_t{4} << 30;
  return exists(file) ? read_text(file, largest_list) : "";
}

std::string exported(const Database& database, const ExportOptions& options = {}) {
  std::ostringstream text;
  write_export(database, options, text);
  return std::move(text).str();
}

std::vector<std::string> lines_added_by_hand(const Database& database) {
  const std::string list = text_if_any(game_list_of(database.path()));
  std::string ours = text_if_any(written_list_of(database.path()));
  if (list == ours) return {};
  // A kill may have left the list newer than its copy. And earlier releases kept no copy, so then
  // any name that the database has could be one that they wrote.
  ours += exists(written_list_of(database.path()))
              ? exported(database)
              : exported(database, {.statuses = {Status::known, Status::recovered,
                                                 Status::candidate, Status::rejected}});
  const std::vector<std::string_view> our_lines = split(ours, '\n');
  boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> seen(our_lines.begin(),
                                                                                our_lines.end());
  std::vector<std::string> added;
  for (const std::string_view line : split(list, '\n')) {
    if (!trim(line).empty() && seen.insert(line).second) added.emplace_back(trim(line));
  }
  return added;
}

}  // namespace

std::filesystem::path game_list_of(const std::filesystem::path& database) {
  return std::filesystem::path(database).replace_extension("txt");
}

std::filesystem::path written_list_of(const std::filesystem::path& database) {
  return std::filesystem::path(database).replace_extension("written");
}

SyncedList sync_game_list(Database& database, const Caller& caller) {
  const std::filesystem::path list = game_list_of(database.path());
  std::vector<std::string> added = lines_added_by_hand(database);
  const std::size_t by_hand = added.size();
  if (by_hand > 0) {
    Operation operation(database, caller);
    Learner learner(operation);
    learner.learn(Matcher(database), {"learn", list.string(), std::move(added)});
    const Learned learned = learner.commit();
    for (const std::string& warning : learned.changes.warnings) caller.warn(warning);
    caller.note(fmt::format("Learned {} added to the list: {}, {}", counted(by_hand, "line"),
                            counted(learned.changes.known, "new known name"),
                            counted(learned.examples, "new example")));
  }
  const std::string text = exported(database);
  for (const std::filesystem::path& file : {list, written_list_of(database.path())}) {
    // An editor that has the list open is not troubled for nothing.
    if (!exists(file) || text_if_any(file) != text)
      write_output(file, [&](std::ostream& out) { out << text; });
  }
  return {static_cast<std::size_t>(std::ranges::count(text, '\n')), by_hand};
}

}  // namespace unhash
