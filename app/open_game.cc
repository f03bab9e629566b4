#include "app/open_game.h"

#include <fmt/core.h>

#include "app/game_list.h"
#include "app/learn.h"
#include "app/moved_game.h"
#include "app/unknown_game.h"
#include "base/desktop.h"
#include "base/file_system.h"
#include "base/units.h"
#include "ingest/walk.h"

namespace unhash {
namespace {

void tell_of_step(const std::string& step, const Learned& learned, const Caller& caller) {
  for (const std::string& warning : learned.changes.warnings) caller.warn(warning);
  caller.note(step + ": " + counted(learned.changes.known, "new known name"));
}

// A harvest is one transaction, which a verdict from the page would have to sit out. So it stops
// for one and keeps what it has, and the next passes over that.
Harvested harvest_giving_way(Database& database, const OpenRequest& request, const Machine& machine,
                             const Caller& caller) {
  for (std::size_t known_before = 0;; caller.give_way()) {
    Cancellation stop = caller.share_of_time(1);
    Harvested harvested;
    caller.until_awaited(stop, [&] {
      harvested =
          harvest_files(database, {&request.game, 1}, request.harvest, machine, caller.until(stop));
    });
    harvested.learned.changes.known += known_before;
    known_before = harvested.learned.changes.known;
    if (!stop.cancelled() || caller.cancellation.requested()) return harvested;
  }
}

}  // namespace

std::filesystem::path database_for_game(const OpenRequest& request, const std::string& command,
                                        const Listener& tell) {
  const std::filesystem::path& game = request.game;
  if (!is_directory(game) && !is_regular_file(game))
    throw InputError(game.string() + ": neither a folder nor a file");
  const std::filesystem::path folder = real_path(game);
  const std::filesystem::path home = real_path(user_data_folder() / "unhash");
  if (is_within(home, folder)) {
    throw UsageError(fmt::format("{} holds {}, where the database would go; name a game's folder",
                                 folder.string(), home.string()));
  }
  make_folders(home);
  const std::string name = fmt::format("{}-{:08x}.db", folder.filename().string(),
                                       load_scheme("joaat").hash(folder.string()));
  std::filesystem::path database = (home / name).make_preferred();
  if (exists(database)) return database;
  if (const auto old = adopt_moved_game(folder, database, request.harvest.keys, command))
    tell({Event::Kind::note, "The game has moved, and takes along what was in " + old->string()});
  return database;
}

RunSummary open_game(Database& database, const OpenRequest& request, const Machine& machine,
                     const Caller& caller) {
  const Imported imported =
      import_game(database, request.game, {.keys = request.harvest.keys}, machine, caller);
  for (const std::string& reason : imported.skipped) caller.note("skipped " + reason);
  tell_of_step(fmt::format("Imported {} and {}", counted(imported.files.size(), "archive"),
                           counted(imported.new_targets(), "new target")),
               imported.learned, caller);
  if (!request.lists.empty())
    tell_of_step("Read the lists", learn_names(database, request.lists, caller), caller);
  sync_game_list(database, caller);
  caller.give_way();

  const Cancellation end_harvest = caller.share_of_time(0.5);
  const Harvested harvested =
      harvest_giving_way(database, request, machine, caller.until(end_harvest));
  tell_of_step("Scanned " + counted(harvested.scanned.files, "file"), harvested.learned, caller);

  // The list follows the search every few seconds, and takes at most a fiftieth of its time.
  Caller searching = caller;
  searching.give_way = [&, due = 0.0]() mutable {
    const bool gave_way = caller.give_way();
    if (caller.cancellation.elapsed() < due) return gave_way;
    const Stopwatch clock;
    const bool learned = sync_game_list(database, caller).by_hand > 0;
    due = caller.cancellation.elapsed() + std::max(5.0, 50 * clock.seconds());
    return gave_way || learned;
  };
  return recover(database, request.recover, machine, searching);
}

}  // namespace unhash
