#include "app/learn.h"

#include <map>
#include <mutex>

#include "base/lines.h"
#include "base/text.h"
#include "ingest/guess_screen.h"
#include "ingest/lists/name_list.h"
#include "ingest/near_miss.h"
#include "storage/runs.h"
#include "storage/training.h"

namespace unhash {
namespace {

GivenNames names_of_another_game(const Database& ours, const std::filesystem::path& file) {
  std::error_code ignored;
  if (equivalent(ours.path(), file, ignored))
    throw UsageError(file.string() + " is the database itself");
  GivenNames given = {"learn", file.string()};
  for_each_trusted_name(Database(file, Access::read), [&](NameId, std::string_view name) {
    given.names.emplace_back(name);
    return true;
  });
  return given;
}

// One operation that tries guesses against the targets, and keeps only those that match.
class GuessTrial {
 public:
  GuessTrial(Database& database, const Caller& caller)
      : operation_(database, caller), matcher_(database) {}

  void begin_source(const std::string& source) { origin_ = operation_.origin(source); }

  void try_lines(std::string_view text) {
    constexpr std::size_t guesses_per_run = 4096;
    operation_.caller().cancellation.throw_if_cancelled();
    std::vector<std::string_view> guesses = split(text, '\n');
    std::erase_if(guesses, [](auto guess) { return guess.empty() || guess.size() > longest_name; });
    tries_ += guesses.size();
    const auto try_run = [&](std::size_t begin, std::size_t end) {
      const auto run = std::span(guesses).subspan(begin, end - begin);
      for (const std::string_view guess : screen_guesses(matcher_, run)) try_guess(guess);
    };
    operation_.caller().workers.for_each_run(guesses.size(), guesses_per_run, try_run);
  }

  Learned commit() {
    operation_.caller().cancellation.throw_if_cancelled();
    const std::string strategy = "outside";
    const auto tries = static_cast<double>(tries_);
    for (const auto& [match, origin] : matches_)
      operation_.names().guess(
          {match.first, match.second, strategy, origin.source, tries, 0, origin.id});
    add_run_figures(operation_.database(), operation_.run(),
                    {strategy, tries, tries, clock_.seconds(), std::ssize(matches_)});
    return {.names = tries_, .matched = matches_.size(), .changes = operation_.commit()};
  }

 private:
  void try_guess(std::string_view guess) {
    for (const Matcher::NameHit& hit : matcher_.match(guess)) {
      if (!is_storable(hit.name)) continue;
      const std::scoped_lock lock(mutex_);
      matches_.try_emplace({hit.target, matcher_.schemes()[hit.scheme].spelling.fold(hit.name)},
                           origin_);
    }
  }

  Stopwatch clock_;
  Operation operation_;
  Matcher matcher_;
  Origin origin_;
  std::size_t tries_ = 0;
  std::mutex mutex_;
  std::map<std::pair<TargetId, std::string>, Origin> matches_;  // Each with its first source.
};

}  // namespace

Learned learn_names(Database& database, std::span<const std::filesystem::path> files,
                    const Caller& caller, const ListOptions& options) {
  Operation operation(database, caller);
  Learner learner(operation);
  const Matcher matcher(database);
  std::vector<GivenNames> unmatched;  // A sample of each list that has no match.
  for (const auto& file : files) {
    if (belongs_to_database(file)) {
      learner.learn(matcher, names_of_another_game(database, file));
      continue;
    }
    GivenNames sample;
    std::size_t matched = 0;
    read_names(file, options, matcher, learner.warnings(), [&](GivenNames given) {
      caller.cancellation.throw_if_cancelled();
      if (sample.names.empty()) sample = {.source = given.source, .names = sample_of(given.names)};
      matched += learner.learn(matcher, std::move(given));
    });
    if (matched == 0 && !sample.names.empty()) unmatched.push_back(std::move(sample));
  }
  for (const GivenNames& list : unmatched)
    learner.warnings().push_back(no_match_warning(database, matcher, list.source, list.names));
  caller.cancellation.throw_if_cancelled();
  return learner.commit();
}

Learned learn_names(Database& database, GivenNames given, const Caller& caller) {
  Operation operation(database, caller);
  Learner learner(operation);
  const Matcher matcher(database);
  const GivenNames sample = {.source = given.source, .names = sample_of(given.names)};
  if (learner.learn(matcher, std::move(given)) == 0 && !sample.names.empty())
    learner.warnings().push_back(no_match_warning(database, matcher, sample.source, sample.names));
  caller.cancellation.throw_if_cancelled();
  return learner.commit();
}

std::size_t learn_words(Database& database, std::span<const std::filesystem::path> files,
                        const Caller& caller) {
  Operation operation(database, caller);
  std::size_t added = 0;
  for (const auto& file : files) {
    read_words(file, [&](std::vector<std::string> words, const std::string& source) {
      caller.cancellation.throw_if_cancelled();
      added += add_words(database, std::move(words), operation.origin(source));
    });
  }
  operation.commit();
  return added;
}

Learned learn_guesses(Database& database, std::span<const std::filesystem::path> files,
                      const Caller& caller) {
  constexpr std::size_t block_bytes = 1 << 20;
  GuessTrial trial(database, caller);
  for (const auto& file : files) {
    LineReader lines(file);
    trial.begin_source(lines.name());
    std::string block;
    while (const auto line = lines.next()) {
      caller.cancellation.throw_if_cancelled();
      block.append(*line) += '\n';
      if (block.size() < block_bytes) continue;
      trial.try_lines(block);
      block.clear();
    }
    trial.try_lines(block);
  }
  return trial.commit();
}

Learned learn_guesses(Database& database, const std::string& source,
                      const std::function<std::string_view()>& next, const Caller& caller) {
  GuessTrial trial(database, caller);
  trial.begin_source(source);
  for (std::string_view lines; !(lines = next()).empty();) trial.try_lines(lines);
  return trial.commit();
}

}  // namespace unhash
