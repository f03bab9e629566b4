// The functions of unhash.h that search.

#include "app/aim.h"
#include "app/learner.h"
#include "app/outcome_json.h"
#include "app/recover.h"
#include "base/text.h"
#include "library/boundary.h"

using namespace unhash;

namespace {

Focus aimed_focus(const Database& database, const CallOptions& options, const Caller& caller) {
  const std::vector<std::string> none;
  std::vector<std::string> warnings;
  Focus focus = focus_for(database,
                          {.archives = options.texts("archives").value_or(none),
                           .directory = options.text("under").value_or(""),
                           .hints = options.texts("hints").value_or(none)},
                          warnings);
  for (const std::string& warning : warnings) caller.warn(warning);
  return focus;
}

// They are trimmed, as the lines of a file of words are.
std::optional<std::vector<std::string>> words_of(const CallOptions& options) {
  std::optional<std::vector<std::string>> words = options.texts("words");
  if (!words) return words;
  for (std::string& word : *words) word = std::string(trim(word));
  std::erase(*words, "");
  if (words->empty() || !std::ranges::all_of(*words, is_storable))
    throw UsageError("the `words` option takes some words, each of which fits on one line");
  return words;
}

}  // namespace

unhash_status unhash_recover(unhash_game* game, const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"effort", "time", "seed", "archives", "under", "hints"});
    RecoverRequest request = {given.number("effort", 1, 9),
                              given.number("seed", 0, UINT64_MAX).value_or(0)};
    const auto work = [&](Database& database, const Machine& machine, const Caller& caller) {
      request.focus = aimed_focus(database, given, caller);
      return outcome_json(recover(database, request, machine, caller)).text();
    };
    return required(game, "game")->search("recover", given.seconds("time"), work);
  });
}

unhash_status unhash_search(unhash_game* game, const char* pattern, const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"words", "scheme", "time", "archives", "under"});
    PatternRequest request = {.pattern = required(pattern, "pattern"),
                              .scheme = given.text("scheme"),
                              .read_list = read_fragments,
                              .words = words_of(given),
                              .words_source = "the caller's words"};
    if (request.words && request.pattern.find("<word>") == std::string::npos)
      throw UsageError("the `words` option fills the <word> of a pattern, and this one has none");
    const auto work = [&](Database& database, const Machine& machine, const Caller& caller) {
      request.focus = aimed_focus(database, given, caller);
      return outcome_json(search_pattern(database, request, machine, caller)).text();
    };
    return required(game, "game")->search("search " + request.pattern, given.seconds("time"), work);
  });
}
