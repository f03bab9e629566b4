#include "app/unknown_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "base/files.h"
#include "ingest/walk.h"
#include "search/discovery/discovery.h"

namespace unhash {
namespace {

// Games of any engine have Wwise's files, so those say nothing of where the others are.
bool is_only_sound(const ImportedFile& file) {
  return std::ranges::all_of(file.schemes,
                             [](const std::string& scheme) { return scheme.starts_with("wwise"); });
}

std::filesystem::path save_layout(const Database& database, std::size_t number,
                                  const std::string& toml) {
  std::filesystem::path file = database.path();
  file.replace_extension(number == 0 ? ".toml" : fmt::format(".{}.toml", number + 1));
  replace_file(file, [&](std::ostream& out) { out << toml; });
  return file;
}

}  // namespace

Imported import_game(Database& database, const std::filesystem::path& game, ImportOptions options,
                     const Machine& machine, const Caller& caller) {
  options.may_find_nothing = true;
  options.files_as_folders = true;
  Imported known = import_files(database, {&game, 1}, options, caller);
  const bool was_tried = !known.files.empty() && known.new_targets() == 0;
  if (was_tried || !std::ranges::all_of(known.files, is_only_sound)) return known;

  caller.tell({Event::Kind::progress, "Looking for a table of an unknown format"});
  std::vector<std::string> skipped;
  const std::vector<std::filesystem::path> files = files_under(game, skipped);
  std::vector<std::filesystem::path> unknown = files;
  std::erase_if(unknown, [&](const auto& file) {
    return std::ranges::count(known.files, file.string(), &ImportedFile::path) > 0;
  });
  const Cancellation stop(caller.cancellation,
                          std::min(discovery_seconds, caller.cancellation.seconds_left() / 2));
  const GameDiscovery discovery =
      discover(unknown, files, false, *machine.engines().all.front(), stop);
  if (discovery.descriptions.empty() && !known.files.empty()) return known;

  for (const std::string& toml : discovery.descriptions)
    options.layouts.push_back(save_layout(database, options.layouts.size(), toml));
  options.may_find_nothing = false;
  try {
    Imported all = import_files(database, {&game, 1}, options, caller);
    for (const std::string& line : discovery.report) caller.note(line);
    for (const std::filesystem::path& file : options.layouts)
      caller.note("Saved as " + file.string());
    return all;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}", error.what(), fmt::join(discovery.report, "\n")));
  }
}

}  // namespace unhash
