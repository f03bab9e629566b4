#include "ingest/learner.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "storage/given.h"

namespace unhash {
namespace {

// A name must fit on a line of an exported list.
bool is_storable(std::string_view name) {
  return name.size() <= longest_name &&
         std::ranges::none_of(name, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
}

// The matches of names that have one origin.
class KnownBatch {
 public:
  explicit KnownBatch(const Matcher& matcher)
      : matcher_(&matcher), names_(matcher.schemes().size()) {}

  bool offer(std::string_view name) {
    std::vector<Matcher::Hit> hits = matcher_->match(name);
    for (Matcher::Hit& hit : hits) names_[hit.scheme].push_back({hit.target, std::move(hit.name)});
    return !hits.empty();
  }

  void store(Database& database, const Origin& origin, Learned& learned) {
    for (std::size_t i = 0; i < names_.size(); ++i) {
      learned.matches_by_scheme[matcher_->schemes()[i].name] += names_[i].size();
      const KnownCounts counts =
          add_known_names(database, matcher_->schemes()[i].spelling, std::move(names_[i]), origin);
      learned.known += counts.added;
      learned.overridden += counts.overridden;
      for (const std::string& name : counts.still_rejected) {
        learned.warnings.push_back(fmt::format(
            "{} was rejected before and stays so; `unhash accept` restores it", excerpt(name)));
      }
    }
  }

 private:
  const Matcher* matcher_;
  std::vector<std::vector<KnownName>> names_;  // For each scheme.
};

}  // namespace

void learn_names(Database& database, const Matcher& matcher, GivenNames given, Learned& learned) {
  KnownBatch batch(matcher);
  std::vector<std::string> examples;
  for (std::string& slot : given.names) {
    std::string name = std::move(slot);
    if (!is_storable(name)) {
      learned.warnings.push_back(fmt::format("{}: left out {}, which does not fit on one line",
                                             given.source, excerpt(name)));
      continue;
    }
    ++learned.names;
    if (batch.offer(name)) {
      ++learned.matched;
    } else {
      examples.push_back(std::move(name));
    }
  }
  for (const std::string& remark : given.remarks) {
    if (!is_storable(remark) || !batch.offer(remark)) continue;
    ++learned.names;
    ++learned.matched;
  }
  batch.store(database, {given.strategy, given.source}, learned);
  learned.examples += add_examples(database, std::move(examples), given.source);
}

void retry_given_names(Database& database, TargetId after, Learned& learned) {
  if (!has_given_names(database)) return;
  const Matcher matcher(database, after);
  std::map<std::string, KnownBatch, std::less<>> by_source;
  const auto offer = [&](std::string_view name, std::string_view source) {
    auto batch = by_source.find(source);
    if (batch == by_source.end()) batch = by_source.emplace(source, matcher).first;
    return batch->second.offer(name);
  };
  std::vector<std::string> matched;
  for_each_example(database, [&](std::string_view name, std::string_view source) {
    if (offer(name, source)) matched.emplace_back(name);
  });
  // Where a path has a hash of its own, one that is known may come again with another extension.
  const bool paths_recur = std::ranges::any_of(matcher.schemes(), [](const Scheme& scheme) {
    return scheme.layout == Layout::path_name_extension;
  });
  for_each_known_name(database, [&](std::string_view name, std::string_view source) {
    offer(name, source);
    const std::size_t extension = extension_of(name).size();
    if (paths_recur && extension > 0) offer(name.substr(0, name.size() - extension - 1), source);
  });
  for (auto& [source, batch] : by_source) batch.store(database, {"learn", source}, learned);
  remove_examples(database, matched);
}

}  // namespace unhash
