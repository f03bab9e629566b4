#include "app/batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/import.h"
#include "app/learn.h"
#include "app/output.h"
#include "app/recover.h"
#include "app/session.h"
#include "base/file_system.h"
#include "base/json.h"
#include "base/text.h"
#include "reports/summary/report.h"
#include "storage/batch_exports.h"

namespace unhash {
namespace {

void make_folder_for(const std::filesystem::path& file) {
  if (file.has_parent_path()) create_directories(file.parent_path());
}

class GameRunner {
 public:
  GameRunner(GameResult& result, Database& database, const Caller& caller)
      : result_(result), game_(*result.game), caller_(caller), database_(database) {}

  void run(const Machine& machine) {
    // This is noted first, so that a first batch which fails later leaves its names to the next.
    for (const BatchExport& wanted : game_.exports) {
      if (wanted.only_new) last_export_to(database_, real_path(wanted.file).string());
    }
    import_and_learn();
    result_.run = recover(database_, {game_.effort, game_.seed}, machine, caller_).record;
    result_.outcome = result_.run->outcome;
    write_outputs();
  }

 private:
  void import_and_learn() {
    const auto note = [&](const Learned& learned) {
      for (const std::string& warning : learned.changes.warnings) caller_.warn(warning);
      result_.new_known += learned.changes.known;
    };
    if (!game_.imports.empty()) {
      ImportOptions options{.keys = game_.keys};
      if (!game_.scheme.empty()) options.scheme = game_.scheme;
      const Imported imported = import_files(database_, game_.imports, options, caller_);
      result_.new_targets = imported.new_targets();
      result_.skipped = imported.skipped;
      for (const std::string& reason : imported.skipped) caller_.note("skipped " + reason);
      for (const ImportedFile& file : imported.files) imported_.emplace_back(file.path);
      note(imported.learned);
      result_.patch = imported.patch;
    }
    if (!game_.lists.empty()) note(learn_names(database_, game_.lists, caller_));
    if (!game_.word_lists.empty()) learn_words(database_, game_.word_lists, caller_);
  }

  void write(const std::filesystem::path& file, const std::function<void(std::ostream&)>& fill) {
    // The batch file does not show which files of a folder are inputs.
    std::error_code absent;
    if (std::ranges::any_of(imported_,
                            [&](const auto& input) { return equivalent(input, file, absent); })) {
      throw UsageError(file.string() + " has just been imported, so it is not replaced");
    }
    make_folder_for(file);
    write_output(database_, file, fill);
    result_.written.push_back(file.string());
  }

  void write_outputs() {
    for (const BatchExport& wanted : game_.exports) {
      ExportOptions options = wanted.options;
      const std::string file = real_path(wanted.file).string();
      if (wanted.only_new) options.since = std::to_string(last_export_to(database_, file));
      write(wanted.file, [&](std::ostream& out) { write_export(database_, options, out); });
      if (wanted.only_new) note_export_to(database_, file);
    }
    if (!game_.report) return;
    write(*game_.report, [&](std::ostream& out) {
      const bool page = to_lower(game_.report->extension().string()).starts_with(".htm");
      page ? write_html_report(out, summarise(database_))
           : write_text_report(out, summarise(database_));
    });
  }

  GameResult& result_;
  const BatchGame& game_;
  const Caller& caller_;
  Database& database_;
  std::vector<std::filesystem::path> imported_;
};

Json game_json(const GameResult& result) {
  const RunRecord run = result.run.value_or(RunRecord{});
  return Json::object({{"name", result.game->name},
                       {"database", result.game->database.string()},
                       {"outcome", result.outcome},
                       {"error", Json::unless_empty(result.error)},
                       {"seconds", result.seconds},
                       {"run", result.run ? Json(run.id) : Json()},
                       {"new_targets", result.new_targets},
                       {"new_known", result.new_known},
                       {"patch", result.patch ? result.patch->counts_json() : Json()},
                       {"found", run.total().found},
                       {"named", run.named},
                       {"targets", run.targets},
                       {"skipped", Json::array(result.skipped)},
                       {"written", Json::array(result.written)}});
}

}  // namespace

std::vector<GameResult> run_batch(const Batch& batch, const Machine& machine, const Caller& caller,
                                  bool wait) {
  std::vector<GameResult> results;
  for (auto game = batch.games.begin(); game != batch.games.end(); ++game) {
    // Time that one game leaves unused goes to those after it.
    double shares_left = 0;
    std::for_each(game, batch.games.end(), [&](const auto& later) { shares_left += later.share; });
    const Cancellation stop = caller.share_of_time(game->share / shares_left);
    caller.note("Game " + game->name);
    GameResult& result = results.emplace_back(GameResult{&*game});
    try {
      stop.throw_if_cancelled();
      Session session(game->database, game->imports.empty() ? Access::write : Access::create, wait);
      Turn turn(session, caller.command, caller.tell);
      GameRunner(result, turn.database(), caller.until(stop)).run(machine);
    } catch (const CancelledError&) {
      result.outcome = "skipped";
    } catch (const std::exception& failure) {
      result.outcome = "failed";
      result.error = failure.what();
      caller.note("Failed: " + result.error);
    }
    result.seconds = stop.elapsed();
  }
  return results;
}

std::string batch_summary(const std::vector<GameResult>& results, double seconds) {
  const Json summary =
      Json::object({{"version", 1},
                    {"seconds", seconds},
                    {"failed", std::ranges::count_if(results, &GameResult::failed)},
                    {"games", Json::array(results, game_json)}});
  return summary.text() + '\n';
}

void write_batch_summary(const Batch& batch, const std::string& summary) {
  if (!batch.summary) return;
  make_folder_for(*batch.summary);
  write_output(*batch.summary, [&](std::ostream& out) { out << summary; });
}

}  // namespace unhash
