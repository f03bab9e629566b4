#include "search/strategies/mentions/unplaced.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/chance.h"
#include "dictionary/words.h"
#include "hash/stepper.h"

namespace unhash::mentions {
namespace {

constexpr std::size_t most_peels = 4'000'000;
constexpr std::size_t most_files = 50'000;

// The mentions of files that have named none, from the most promising.
std::vector<Form> unresolved_files(const Rules& rules, std::span<const float> promise) {
  const MentionIndex& index = rules.index();
  std::vector<Form> files;
  boost::unordered_flat_set<TermId> terms;
  for (TextId text = 0; text < index.texts().size(); ++text) {
    if (index.shape_of_text(text).extension.size() < 2 || rules.is_resolved(text) ||
        index.forms_of(text).empty() || index.likeness(text) < 0.1)
      continue;
    if (terms.insert(index.forms_of(text)[0].term).second) files.push_back(index.forms_of(text)[0]);
  }
  std::ranges::stable_sort(files, std::greater{},
                           [&](const Form& form) { return promise[form.text]; });
  files.resize(std::min(files.size(), most_files));
  return files;
}

// Files of one length, or that start alike, may share one chance collision.
double independent(const MentionIndex& index, std::span<const Unplaced> family) {
  std::vector<std::string_view> proofs;
  for (const Unplaced& member : family) {
    const std::string_view file = index.terms().text(member.form.term);
    if (std::ranges::none_of(proofs, [&](std::string_view proof) {
          return proof.size() == file.size() || shared_prefix(proof, file) > 1;
        }))
      proofs.push_back(file);
  }
  return std::ssize(proofs);
}

}  // namespace

std::vector<Unplaced> find_unplaced(const Rules& rules, std::span<const float> promise,
                                    const Scheme& scheme, std::span<const Target> open,
                                    const Workers& workers) {
  const MentionIndex& index = rules.index();
  const std::vector<Form> files = unresolved_files(rules, promise);
  if (files.empty() || open.empty()) return {};
  std::vector<std::string> encoded;
  encoded.reserve(files.size());
  for (const Form& form : files)
    encoded.push_back(scheme.spelling.encode(index.terms().text(form.term)));
  const Stepper stepper(scheme.function);
  const std::size_t probes = std::min(files.size(), most_peels / open.size());
  std::vector<std::uint64_t> starts(probes * open.size());
  workers.for_each(probes, [&](std::size_t probe) {
    const std::span some = std::span(starts).subspan(probe * open.size(), open.size());
    std::ranges::transform(open, some.begin(),
                           [](const Target& target) { return target.key.hash; });
    stepper.replace_end(some, encoded[probe], "");
  });
  workers.sort(starts.begin(), starts.end(), std::less{});
  std::vector<std::pair<std::ptrdiff_t, std::uint64_t>> repeated;
  for (auto first = starts.begin(), last = first; first != starts.end(); first = last) {
    last = std::find_if(first, starts.end(), [&](std::uint64_t start) { return start != *first; });
    if (last - first >= 3) repeated.emplace_back(first - last, *first);
  }
  std::ranges::sort(repeated);
  repeated.resize(std::min(repeated.size(), 4 * most_peels / files.size()));

  // Each of those starts is then put before all the files, and judged by what that matches.
  boost::unordered_flat_map<std::uint64_t, TargetId> targets;
  for (const Target& target : open) targets.emplace(target.key.hash, target.id);
  std::vector<std::vector<Unplaced>> families(repeated.size());
  workers.for_each(repeated.size(), [&](std::size_t i) {
    const std::uint64_t start = repeated[i].second;
    for (std::size_t file = 0; file < files.size(); ++file) {
      const auto target = targets.find(stepper.with_suffix(start, encoded[file]));
      if (target != targets.end()) families[i].push_back({target->second, start, files[file]});
    }
  });
  std::ranges::stable_sort(families, std::greater{}, &std::vector<Unplaced>::size);
  const double expected =
      std::ldexp(std::ssize(files) * std::ssize(open), -scheme.function.tested_bits());
  std::vector<Unplaced> found;
  boost::unordered_flat_set<TargetId> taken;
  for (std::vector<Unplaced>& family : families) {
    std::erase_if(family, [&](const Unplaced& member) { return taken.contains(member.target); });
    // Any start has the one file that it was taken from.
    if (!is_beyond_chance(independent(index, family) - 1, expected, std::ssize(starts))) continue;
    for (const Unplaced& member : family) {
      if (taken.insert(member.target).second) found.push_back(member);
    }
  }
  return found;
}

}  // namespace unhash::mentions
