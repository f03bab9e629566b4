// The functions of unhash.h that give a game hashes, names and verdicts.

#include "app/harvest.h"
#include "app/import.h"
#include "app/learn.h"
#include "app/review.h"
#include "base/json.h"
#include "base/text.h"
#include "library/boundary.h"
#include "library/key_number.h"
#include "storage/runs.h"
#include "storage/schemes.h"

using namespace unhash;

namespace {

// Tells the warnings of the operation that has just ended, and counts what it changed.
std::string changes_reply(const Database& database, const Learned& learned, const Caller& caller) {
  for (const std::string& warning : learned.changes.warnings) caller.warn(warning);
  const RunRecord run = latest_runs(database, 1).at(0);
  return Json::object({{"run", run.id},
                       {"read", learned.names},
                       {"matched", learned.matched},
                       {"known", learned.changes.known},
                       {"recovered", learned.changes.accepted},
                       {"named", run.named},
                       {"targets", run.targets}})
      .text();
}

// Runs `work(database, caller)`, which returns what it has learned.
std::string give(unhash_game* game, const std::string& command, const auto& work) {
  return required(game, "game")->write(command, [&](Database& database, const Caller& caller) {
    return changes_reply(database, work(database, caller), caller);
  });
}

void warn_of_skipped(std::span<const std::string> reasons, const Caller& caller) {
  for (const std::string& reason : reasons) caller.warn("skipped " + reason);
}

// A caller may pass on a file's text just as it was read.
std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::vector<std::string> names_in_lines(const char* lines) {
  std::vector<std::string> names;
  for (std::string_view line : split(without_byte_order_mark(required(lines, "names")), '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) names.emplace_back(line);
  }
  return names;
}

// To the library, "-" is a file like any other: standard input is the caller's.
std::vector<std::filesystem::path> input_paths(const char* const* paths, std::size_t count) {
  std::vector<std::filesystem::path> all;
  for (const char* path : required(paths, count, "paths")) {
    const std::string_view text = required(path, "path");
    all.emplace_back(text == "-" ? "./-" : text);
  }
  return all;
}

std::vector<std::filesystem::path> paths_in(const CallOptions& options, const char* name) {
  const std::vector<std::string> paths = options.texts(name).value_or(std::vector<std::string>());
  return {paths.begin(), paths.end()};
}

// The `scheme` option may be left out where the game has only one.
Scheme scheme_of_keys(const Database& database, const CallOptions& options) {
  if (const auto name = options.text("scheme")) return scheme_to_import(database, *name);
  std::vector<StoredScheme> in_use = stored_schemes(database);
  if (in_use.size() == 1) return std::move(in_use[0].scheme);
  throw UsageError(fmt::format("the `scheme` option is needed, as the game has {}",
                               in_use.empty() ? "no scheme yet" : "several schemes"));
}

std::string source_of(const CallOptions& options) {
  return options.text("source").value_or("library");
}

// Whether a source has given another item.
bool has_item(int answer) {
  if (answer < 0) throw CancelledError("the source has cancelled the call; nothing changed");
  return answer > 0;
}

unhash_status judge(unhash_game* game, Status status, const char* names, const char* options) {
  return reply_with([&] {
    const Verdict verdict = {status, names_in_lines(names),
                             CallOptions(options, {"family"}).flag("family").value_or(false)};
    const bool accepts = status == Status::known;
    return give(game, accepts ? "accept" : "reject", [&](Database& database, const Caller& caller) {
      const VerdictOutcome outcome = review_names(database, verdict, caller);
      Learned learned = {.names = verdict.names.size(), .matched = outcome.changes.size()};
      for (const StatusChange& change : outcome.changes)
        learned.changes.known += accepts && change.before != Status::known ? 1 : 0;
      return learned;
    });
  });
}

}  // namespace

unhash_status unhash_add_keys(unhash_game* game, const unhash_key* keys, size_t count,
                              const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"scheme", "source"});
    return give(game, "add keys", [&](Database& database, const Caller& caller) {
      const Scheme scheme = scheme_of_keys(database, given);
      std::vector<Key> all;
      for (const unhash_key number : required(keys, count, "keys"))
        all.push_back(required_key_of(scheme, number));
      return import_keys(database, scheme, std::move(all), source_of(given), caller).learned;
    });
  });
}

unhash_status unhash_import(unhash_game* game, const char* const* paths, size_t count,
                            const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"scheme", "keys", "layouts"});
    const ImportOptions reading = {.scheme = given.text("scheme"),
                                   .keys = paths_in(given, "keys"),
                                   .layouts = paths_in(given, "layouts")};
    return give(game, "import", [&](Database& database, const Caller& caller) {
      const Imported imported = import_files(database, input_paths(paths, count), reading, caller);
      warn_of_skipped(imported.skipped, caller);
      return imported.learned;
    });
  });
}

unhash_status unhash_harvest(unhash_game* game, const char* const* paths, size_t count,
                             const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"keys", "layouts", "oodle", "time"});
    const std::optional<std::string> oodle = given.text("oodle");
    const HarvestOptions reading = {.keys = paths_in(given, "keys"),
                                    .oodle = oodle ? Oodle(*oodle) : Oodle(),
                                    .layouts = paths_in(given, "layouts")};
    const auto work = [&](Database& database, const Machine& machine, const Caller& caller) {
      const Harvested harvested =
          harvest_files(database, input_paths(paths, count), reading, machine, caller);
      warn_of_skipped(harvested.scanned.skipped, caller);
      return changes_reply(database, harvested.learned, caller);
    };
    return required(game, "game")->search("harvest", given.seconds("time"), work);
  });
}

unhash_status unhash_add_members(unhash_game* game, unhash_member_source next, void* user,
                                 const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"scheme", "source"});
    const auto work = [&](Database& database, const Machine& machine, const Caller& caller) {
      const Scheme scheme = scheme_of_keys(database, given);
      const MemberSource members = [&]() -> std::optional<GivenMember> {
        unhash_member member = {};
        if (!has_item(required(next, "next")(user, &member))) return std::nullopt;
        const auto bytes = required(static_cast<const char*>(member.bytes), member.size, "bytes");
        return GivenMember{required_key_of(scheme, member.key), {bytes.data(), bytes.size()}};
      };
      const Harvested harvested =
          harvest_members(database, scheme, source_of(given), members, machine, caller);
      return changes_reply(database, harvested.learned, caller);
    };
    return required(game, "game")->search("add members", std::nullopt, work);
  });
}

unhash_status unhash_learn(unhash_game* game, const char* names, const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"source"});
    return give(game, "learn", [&](Database& database, const Caller& caller) {
      return learn_names(database, {"learn", source_of(given), names_in_lines(names)}, caller);
    });
  });
}

unhash_status unhash_guess(unhash_game* game, unhash_guess_source next, void* user,
                           const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"source"});
    const auto guesses = [&]() -> std::string_view {
      const char* names = nullptr;
      if (!has_item(required(next, "next")(user, &names))) return "";
      // An empty text would end the guesses, and a blank line is passed over.
      const std::string_view text = without_byte_order_mark(required(names, "names"));
      return text.empty() ? "\n" : text;
    };
    return give(game, "guess", [&](Database& database, const Caller& caller) {
      return learn_guesses(database, source_of(given), guesses, caller);
    });
  });
}

unhash_status unhash_accept(unhash_game* game, const char* names, const char* options) {
  return judge(game, Status::known, names, options);
}

unhash_status unhash_reject(unhash_game* game, const char* names, const char* options) {
  return judge(game, Status::rejected, names, options);
}
