#include "names/update.h"

#include <fmt/core.h>

#include <algorithm>

#include "names/decide.h"
#include "names/recheck.h"
#include "names/thresholds.h"
#include "names/usual_spelling.h"
#include "storage/archives.h"

namespace unhash {
namespace {

// Takes the row of this name, however it is spelled, out of its target's rows.
std::optional<StoredName> take_row(std::vector<StoredName>& rows, const Spelling& spelling,
                                   std::string_view name) {
  if (rows.empty()) return std::nullopt;
  const auto same = std::ranges::find(rows, spelling.fold(name), [&](const StoredName& row) {
    return spelling.fold(row.match.name);
  });
  if (same == rows.end()) return std::nullopt;
  StoredName row = std::move(*same);
  rows.erase(same);
  return row;
}

bool has_believed(std::span<const StoredName> rows) {
  return std::ranges::any_of(rows,
                             [](const StoredName& row) { return row.status <= Status::recovered; });
}

// The known names among a target's rows, the exported one first.
std::vector<StoredName> known_among(std::vector<StoredName> rows) {
  std::erase_if(rows, [](const StoredName& row) { return row.status != Status::known; });
  std::ranges::sort(rows, {},
                    [](const StoredName& row) { return std::tie(row.precedence, row.match.name); });
  return rows;
}

// Of those that repeat, the one that took the fewest tries stays.
void drop_repeats(std::vector<Match>& matches) {
  std::ranges::stable_sort(matches, {}, [](const Match& match) {
    return std::tie(match.target, match.name, match.pattern_size);
  });
  const auto same = [](const Match& a, const Match& b) {
    return a.target == b.target && a.name == b.name;
  };
  matches.erase(std::unique(matches.begin(), matches.end(), same), matches.end());
}

}  // namespace

bool Offer::is_beyond_chance() const {
  return chance_share < negligible_chance;
}

std::size_t NameUpdate::give(const Scheme& scheme, std::vector<Offer> offers,
                             std::string_view strategy, const Origin& origin) {
  const StoredName model = {.match = {.strategy = std::string(strategy), .source = origin.source},
                            .status = Status::known,
                            .confidence = 1,
                            .run = run_,
                            .origin = origin.id};
  // Sorted, so that the indexes grow at one place.
  std::ranges::stable_sort(offers, {}, [](const Offer& offer) { return offer.named.target; });
  NameCursor cursor(database_);
  std::vector<NamedTarget> firsts;  // Their targets had no known name.
  std::vector<StoredName> later;
  std::vector<NameId> repeated;
  std::vector<StoredName> rows;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    auto& [target, name] = offers[i].named;
    if (i == 0 || offers[i - 1].named.target != target) rows = cursor.names_of(target);
    if (!offers[i].is_beyond_chance()) {
      guess({target, scheme.spelling.fold(name), model.match.strategy, origin.source,
             offers[i].tries});
      continue;
    }
    name = usual_spelling(scheme, name);
    std::optional<StoredName> same = take_row(rows, scheme.spelling, name);
    if (same && (same->status == Status::known || same->status == Status::rejected)) {
      if (same->status == Status::rejected)
        changes_.warnings.push_back(fmt::format(
            "'{}' was rejected before and stays so; `unhash accept` restores it", name));
      if (same->status == Status::known && same->match.source != origin.source)
        repeated.push_back(same->id);
      rows.push_back(std::move(*same));
      continue;
    }
    if (same) drop_names(database_, {&same->id, 1});
    override_recovered(rows);
    rows = known_among(std::move(rows));
    const bool more = i + 1 < offers.size() && offers[i + 1].named.target == target;
    if (rows.empty() && !more) {
      firsts.push_back(std::move(offers[i].named));
      continue;
    }
    StoredName& row = later.emplace_back(model);
    row.match.target = target;
    row.match.name = name;
    if (!rows.empty()) {
      row.precedence = rows.back().precedence + 1;
      changes_.warnings.push_back(
          fmt::format("'{}' has the same hash as '{}', which is still the one exported; `unhash "
                      "accept` chooses",
                      name, rows.front().match.name));
    }
    rows.push_back(row);
  }
  store_names_like(database_, model, firsts);
  store_names(database_, later);
  note_repeated_names(database_, repeated, origin);
  changes_.known += firsts.size() + later.size();
  return firsts.size() + later.size();
}

void NameUpdate::override_recovered(std::span<const StoredName> rivals) {
  for (const StoredName& rival : rivals) {
    if (rival.status != Status::recovered) continue;
    const StoredName demoted = {
        rival.id, rival.match, Status::candidate, 0, "Its target has a known name.", rival.family,
        false,    run_,        rival.origin};
    store_names(database_, {&demoted, 1});
    ++changes_.overridden;
    gone_.push_back(rival);
  }
}

void NameUpdate::restore(const Scheme& scheme, StoredName name) {
  std::vector<StoredName> rivals = NameCursor(database_).names_of(name.match.target);
  const std::optional<StoredName> ours = take_row(rivals, scheme.spelling, name.match.name);
  if (name.status == Status::recovered && has_believed(rivals)) name.status = Status::candidate;
  if (ours && ours->status == Status::known && name.status == Status::rejected) {
    changes_.warnings.push_back(
        fmt::format("{} has '{}' as rejected, but it is known here and stays so", name.match.source,
                    name.match.name));
  }
  const bool overrules = !ours ||
                         (ours->status == Status::candidate && name.status != Status::candidate) ||
                         (ours->status == Status::recovered && name.status == Status::rejected);
  if (!overrules) return;
  if (ours && ours->status == Status::recovered) gone_.push_back(*ours);
  name.id = ours ? ours->id : 0;
  name.run = run_;
  name.confidence =
      name.status == Status::rejected
          ? 0
          : std::clamp(name.confidence, name.status == Status::recovered ? recovered_from : 0, 1.0);
  if (name.reason.empty()) name.reason = "An export gave it this status.";
  store_names(database_, {&name, 1});
  ++changes_.restored;
}

void NameUpdate::accept(const Scheme& scheme, const NamedTarget& named) {
  std::vector<StoredName> rivals = NameCursor(database_).names_of(named.target);
  const std::optional<StoredName> old = take_row(rivals, scheme.spelling, named.name);
  const std::vector<StoredName> known = known_among(rivals);
  StoredName row = {
      old ? old->id : 0,
      {named.target, old ? old->match.name : usual_spelling(scheme, named.name), "accept"},
      Status::known,
      1};
  if (old && old->status == Status::known) {
    if (known.empty() || old->precedence < known.front().precedence) return;
    row = *old;
  } else {
    ++changes_.known;
  }
  row.run = run_;
  if (!known.empty()) row.precedence = known.front().precedence - 1;
  override_recovered(rivals);
  store_names(database_, {&row, 1});
}

void NameUpdate::reject(const Scheme& scheme, const NamedTarget& named) {
  std::vector<StoredName> rows = NameCursor(database_).names_of(named.target);
  StoredName row = take_row(rows, scheme.spelling, named.name)
                       .value_or(StoredName{.match = {named.target, named.name, "reject"}});
  if (row.status == Status::rejected) return;
  if (row.status <= Status::recovered) gone_.push_back(row);
  raise_rivals(rows, row.confidence);
  row.status = Status::rejected;
  row.confidence = 0;
  row.provisional = false;
  row.run = run_;
  store_names(database_, {&row, 1});
}

// By Bayes's rule they share out its confidence with the names that no search has matched.
void NameUpdate::raise_rivals(std::vector<StoredName> rivals, double confidence) {
  std::erase_if(rivals, [&](const StoredName& rival) {
    return rival.status != Status::candidate || confidence == 0 ||
           rival.confidence + confidence >= 1;
  });
  for (StoredName& rival : rivals) {
    rival.confidence /= 1 - confidence;
    if (rival.confidence < recovered_from) continue;
    rival.status = Status::recovered;
    rival.run = run_;
  }
  store_names(database_, rivals);
}

void NameUpdate::change_scheme(std::string_view archive, SchemeId scheme) {
  const std::vector<TargetId> mistaken = change_archive_scheme(database_, archive, scheme);
  NameCursor cursor(database_);
  for (const TargetId target : mistaken) {
    for (const StoredName& row : cursor.names_of(target)) {
      if (row.status == Status::known)
        add_examples(database_, {row.match.name}, {row.match.source, row.origin});
      if (row.status == Status::recovered) gone_.push_back(row);
      drop_names(database_, {&row.id, 1});
    }
  }
  std::erase_if(guesses_, [&](const Match& match) {
    return std::ranges::binary_search(mistaken, match.target);
  });
  drop_targets(database_, mistaken);
}

void NameUpdate::withdraw(std::vector<StoredName> names) {
  std::vector<NameId> ids;
  for (StoredName& name : names) {
    ids.push_back(name.id);
    if (name.status <= Status::recovered) gone_.push_back(std::move(name));
  }
  drop_names(database_, ids);
}

void NameUpdate::unlearn(std::span<const std::string> texts) {
  for (const std::string& text : texts)
    gone_.push_back({.match = {.name = text}, .status = Status::known});
}

std::size_t NameUpdate::reinstate(const Scheme& scheme, std::vector<StoredName> former,
                                  bool nothing_since) {
  std::ranges::stable_sort(former, {}, [](const StoredName& name) { return name.match.target; });
  NameCursor cursor(database_);
  std::vector<NameId> replaced;
  std::vector<NameId> returning;
  for (const StoredName& name : former) {
    std::vector<StoredName> rivals = cursor.names_of(name.match.target);
    const std::optional<StoredName> present = take_row(rivals, scheme.spelling, name.match.name);
    if (present && !nothing_since) {
      hand_former_name_to(database_, name.id, present->run.value_or(0));
      continue;
    }
    if (name.status == Status::recovered && !nothing_since && has_believed(rivals)) continue;
    if (name.status == Status::known) override_recovered(rivals);
    if (present) replaced.push_back(present->id);
    returning.push_back(name.id);
  }
  drop_names(database_, replaced);
  store_names_again(database_, returning);
  return returning.size() - replaced.size();
}

void NameUpdate::rescore_dependents() {
  if (gone_.empty()) return;
  changes_.demoted += recheck_dependents(database_, run_, gone_, workers_).size();
  gone_.clear();
}

NameChanges NameUpdate::finish() {
  rescore_dependents();
  drop_repeats(guesses_);
  changes_.guesses = guesses_.size();

  if (!guesses_.empty()) {
    Training training(database_, workers_);
    changes_.accepted = decide_names(database_, run_, training, {guesses_}, Finality::final,
                                     Rescoring::of_matched_targets)
                            .fresh;
  }
  return std::move(changes_);
}

}  // namespace unhash
