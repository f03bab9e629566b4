#include "cli/batch/game_turn.h"

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "cli/judge.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "ingest/import.h"
#include "ingest/learn.h"
#include "reports/summary/report.h"
#include "search/running/recover.h"

namespace unhash {
namespace {

void take_in(Database& database, const BatchGame& game, GameTurn& turn) {
  const auto note = [&](const Learned& learned) {
    warn_of_all(learned.warnings);
    turn.new_known += learned.known;
    if (learned.overridden > 0) reweigh_on_all_cores(database);
  };
  if (!game.imports.empty()) {
    ImportOptions options{.keys = game.keys};
    if (!game.scheme.empty()) options.scheme = load_scheme(game.scheme);
    const Imported imported = import_files(database, game.imports, options);
    turn.new_targets = imported.new_targets();
    note(imported.learned);
  }
  if (!game.lists.empty()) note(learn_files(database, game.lists));
  if (!game.word_lists.empty()) learn_words(database, game.word_lists);
}

void put_out(const Database& database, const BatchGame& game, RunId run_before, GameTurn& turn) {
  const auto write = [&](const std::filesystem::path& file, const auto& fill) {
    write_batch_output(file, fill);
    turn.written.push_back(file.string());
  };
  for (const BatchExport& wanted : game.exports) {
    ExportOptions options = wanted.options;
    if (wanted.only_new) options.since = std::to_string(run_before);
    write(wanted.file, [&](std::ostream& out) { write_export(database, options, out); });
  }
  if (!game.report) return;
  write(*game.report, [&](std::ostream& out) {
    const bool page = to_lower(game.report->extension().string()).starts_with(".htm");
    page ? write_html_report(out, summarise(database))
         : write_text_report(out, summarise(database));
  });
}

void play(const BatchGame& game, double share, const BatchContext& context, GameTurn& turn) {
  const Stopwatch clock;
  const double allowed = share * context.stop.seconds_left();
  Database database = open_to_write(game.database, context.arguments,
                                    game.imports.empty() ? Access::write : Access::create);
  const std::vector<RunRecord> last = latest_runs(database, 1);
  take_in(database, game, turn);
  if (context.stop.signal() != 0) return;

  const double left = std::max(0.0, allowed - clock.seconds());
  Stop stop(context.stop.time_limit() ? std::optional(left) : std::nullopt);
  const RecoverRequest request{context.arguments.command_line(), game.effort, game.seed};
  turn.run = recover(database, request, context.machine, stop, context.progress.observer()).record;
  turn.outcome = turn.run->outcome;
  put_out(database, game, last.empty() ? 0 : last.back().id, turn);
}

}  // namespace

void write_batch_output(const std::filesystem::path& file,
                        const std::function<void(std::ostream&)>& write) {
  if (file.has_parent_path()) create_directories(file.parent_path());
  replace_file(file, write);
}

GameTurn take_turn(const BatchGame& game, double share, const BatchContext& context) {
  const Stopwatch clock;
  GameTurn turn{&game};
  try {
    if (context.stop.signal() == 0) play(game, share, context, turn);
  } catch (const std::exception& failure) {
    turn.outcome = "failed";
    turn.error = failure.what();
  }
  turn.seconds = clock.seconds();
  return turn;
}

}  // namespace unhash
