#include "app/learner.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "app/settle.h"
#include "base/text.h"
#include "storage/given.h"

namespace unhash {
namespace {

// The matches of names that have one origin.
class NameMatches {
 public:
  explicit NameMatches(const Matcher& matcher)
      : matcher_(&matcher), by_scheme_(matcher.schemes().size()) {}

  std::size_t tries() const { return tries_; }

  bool add(std::string_view name) {
    std::vector<Matcher::NameHit> hits = matcher_->match(name);
    for (Matcher::NameHit& hit : hits) {
      by_scheme_[hit.scheme].offers.push_back({{hit.target, std::move(hit.name)}});
      by_scheme_[hit.scheme].tries.push_back(tries_);
    }
    ++tries_;
    return !hits.empty();
  }

  // Returns, for each name that was added, a target that it is certainly a name of, or else 0.
  std::vector<TargetId> give(NameUpdate& update, std::string_view strategy, const Origin& origin) {
    std::vector<TargetId> proved(tries_);
    const auto all_tries = static_cast<double>(tries_);
    for (std::size_t scheme = 0; scheme < by_scheme_.size(); ++scheme) {
      auto& [offers, tries] = by_scheme_[scheme];
      if (offers.empty()) continue;
      // Only a name that is not the game's can match by chance, and most of those miss.
      const auto matches = static_cast<double>(offers.size());
      const double chance = std::min(matcher_->chance(scheme), 0.5);
      const double share = std::max(all_tries - matches, 0.0) * chance / (1 - chance) / matches;
      for (std::size_t i = 0; i < offers.size(); ++i) {
        offers[i] = {std::move(offers[i].named), all_tries, share};
        if (offers[i].is_certain()) proved[tries[i]] = offers[i].named.target;
      }
      update.give(matcher_->schemes()[scheme], std::move(offers), strategy, origin);
    }
    return proved;
  }

 private:
  struct OfScheme {
    std::vector<Offer> offers;
    std::vector<std::size_t> tries;  // The number of the name that made each.
  };

  const Matcher* matcher_;
  std::vector<OfScheme> by_scheme_;
  std::size_t tries_ = 0;
};

}  // namespace

bool is_storable(std::string_view name) {
  return name.size() <= longest_name &&
         std::ranges::none_of(name, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
}

Learner::Learner(Operation& operation) : operation_(operation) {
  try_every_scheme(operation.database(), FollowingArchives::included);
}

std::size_t Learner::learn(const Matcher& matcher, GivenNames given) {
  const Origin origin = operation_.origin(given.source);
  const std::size_t matched_before = learned_.matched;
  std::erase_if(given.names, [&](const std::string& name) {
    if (is_storable(name)) return false;
    warnings_.push_back(fmt::format("{}: left out {}, which does not fit on one line", given.source,
                                    excerpt(name)));
    return true;
  });
  NameMatches offers(matcher);
  learned_.names += given.names.size();
  for (const std::string& name : given.names) learned_.matched += offers.add(name) ? 1 : 0;
  for (const std::string& remark : given.remarks) {
    if (!is_storable(remark) || matcher.match(remark).empty()) continue;
    offers.add(remark);
    ++learned_.names;
    ++learned_.matched;
  }
  const std::vector<TargetId> proved = offers.give(operation_.names(), given.strategy, origin);
  std::vector<std::string> examples;
  for (std::size_t i = 0; i < given.names.size(); ++i) {
    if (proved[i] == 0) examples.push_back(std::move(given.names[i]));
  }
  learned_.examples += add_examples(operation_.database(), std::move(examples), origin);
  for (const ExportedName& exported : given.exported) restore(matcher, exported, origin);
  return learned_.matched - matched_before;
}

void Learner::restore(const Matcher& matcher, const ExportedName& exported, const Origin& origin) {
  ++learned_.names;
  if (!is_storable(exported.name)) return;
  bool matched = false;
  for (Matcher::NameHit& hit : matcher.match(exported.name)) {
    const Scheme& scheme = matcher.schemes()[hit.scheme];
    if (!exported.scheme.empty() && exported.scheme != scheme.name) continue;
    matched = true;
    const std::string strategy = exported.strategy.empty() ? "learn" : exported.strategy;
    const Match match = {hit.target, std::move(hit.name), strategy, origin.source, 0, 0, origin.id};
    operation_.names().restore(
        scheme, {claim_for(exported.status), {.match = match, .confidence = exported.confidence}});
  }
  learned_.matched += matched ? 1 : 0;
}

void Learner::retry_since(RunId run) {
  Database& database = operation_.database();
  operation_.names().derive_returning_targets();
  if (!has_given_names(database)) return;
  const Matcher matcher(database, run);
  struct Retried {
    NameMatches offers;
    std::vector<std::pair<std::size_t, std::string>> examples;  // Those that matched, by their try.
  };
  std::map<Origin, Retried> by_origin;
  const auto offer = [&](std::string_view name, const Origin& origin, bool is_example) {
    auto place = by_origin.find(origin);
    if (place == by_origin.end())
      place = by_origin.emplace(origin, Retried{NameMatches(matcher)}).first;
    auto& [offers, examples] = place->second;
    if (offers.add(name) && is_example) examples.emplace_back(offers.tries() - 1, name);
  };
  for_each_example(database,
                   [&](std::string_view name, const Origin& origin) { offer(name, origin, true); });
  for_each_known_name(database, [&](std::string_view name, const Origin& origin) {
    offer(name, origin, false);
    // Where a key tells the extension, a path that is known may come again with another.
    for (const Scheme& scheme : matcher.schemes()) {
      const std::string_view path = scheme.layout.path_of(name);
      if (path != name) offer(path, origin, false);
    }
  });
  std::vector<NamedTarget> known_now;
  for (auto& [origin, retried] : by_origin) {
    const std::vector<TargetId> proved = retried.offers.give(operation_.names(), "learn", origin);
    for (auto& [place, name] : retried.examples) {
      if (proved[place] != 0) known_now.push_back({proved[place], std::move(name)});
    }
  }
  link_examples(database, known_now);
}

Learned Learner::commit() {
  settle_schemes(operation_.database(), operation_.names());
  learned_.changes = operation_.commit();
  std::vector<std::string>& all = learned_.changes.warnings;
  all.insert(all.begin(), warnings_.begin(), warnings_.end());
  return std::move(learned_);
}

}  // namespace unhash
