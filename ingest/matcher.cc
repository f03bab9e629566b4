#include "ingest/matcher.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"
#include "ingest/guess_screen.h"
#include "ingest/lists/cells.h"
#include "storage/schemes.h"
#include "storage/targets.h"

namespace unhash {
namespace {

// Without the stray characters of a list that was typed or pasted together.
std::string tidied(std::string_view name) {
  std::string text = cell_text(trim(name.substr(0, name.find(" #"))));
  for (const std::string_view slip : {" .", ".."}) {
    for (std::size_t at = 0; (at = text.find(slip)) != std::string::npos;) text.erase(at, 1);
  }
  return text;
}

}  // namespace

Matcher::Matcher(const Database& database, RunId since) {
  for (StoredScheme& stored : stored_schemes(database)) {
    targets_.push_back(targets_by_key(database, stored.id, since));
    deducers_.emplace_back(stored.scheme, std::span<const std::string>());
    schemes_.push_back(std::move(stored.scheme));
  }
  constexpr std::size_t bits_per_key = 32;
  std::size_t keys = 0;
  for (const std::vector<Target>& targets : targets_) keys += targets.size();
  filter_.resize(std::bit_ceil(bits_per_key * keys));
  for (const std::vector<Target>& targets : targets_) {
    for (const Target& target : targets) filter_[place_in_filter(target.key)] = true;
  }
}

// Fibonacci hashing, since the low bits of some games' hashes are far from random.
std::size_t Matcher::place_in_filter(Key key) const {
  return ((key.hash ^ key.rest) * 0x9E3779B97F4A7C15 >> 32) & (filter_.size() - 1);
}

std::optional<TargetId> Matcher::target_with(std::size_t scheme, Key key) const {
  if (!filter_[place_in_filter(key)]) return std::nullopt;
  const auto found = std::ranges::lower_bound(targets_[scheme], key, {}, &Target::key);
  return found != targets_[scheme].end() && found->key == key ? std::optional(found->id)
                                                              : std::nullopt;
}

double Matcher::chance() const {
  double sum = 0;
  for (std::size_t i = 0; i < schemes_.size(); ++i) sum += chance(i);
  return std::min(sum, 1.0);
}

double Matcher::chance(std::size_t scheme) const {
  return std::ldexp(static_cast<double>(targets_[scheme].size()), -schemes_[scheme].tested_bits());
}

std::vector<Matcher::NameHit> Matcher::match(std::string_view name) const {
  std::vector<NameHit> hits;
  const auto match_all = [&](std::string_view form) {
    for (std::size_t i = 0; i < schemes_.size() && !form.empty(); ++i) match_in(i, form, hits);
  };
  match_all(name);
  if (!hits.empty() || !may_have_strays(name)) return hits;
  if (trim(name) != name) match_all(trim(name));
  if (!hits.empty()) return hits;
  if (const std::string tidy = tidied(name); tidy != trim(name)) match_all(tidy);
  return hits;
}

void Matcher::match_in(std::size_t index, std::string_view name, std::vector<NameHit>& hits) const {
  const Scheme& scheme = schemes_[index];
  const std::vector<Target>& targets = targets_[index];
  const auto offer = [&](Key key, std::string_view form) {
    if (const auto target = target_with(index, key))
      hits.push_back({index, *target, std::string(form)});
  };
  const auto offer_with = [&](const std::string& extension) {
    const std::string longer = std::string(name) + '.' + extension;
    offer(scheme.key(longer), longer);
  };
  offer(scheme.key(name), name);
  if (const auto variant = scheme.variant_key(name)) offer(*variant, name);
  const KeyPart* path = scheme.layout.find(Covers::path);
  if (path != scheme.layout.parts().data()) {
    std::ranges::for_each(scheme.hints.extensions, offer_with);
    return;
  }
  // Keys that start with the path's hash lie together, and each tells its extension.
  Key first;
  path->put(first, scheme.hash(scheme.spelling.fold(name)));
  for (auto target = std::ranges::lower_bound(targets, first, {}, &Target::key);
       target != targets.end() && path->of(target->key) == path->of(first); ++target) {
    if (const auto extension = deducers_[index].extension(target->key)) offer_with(*extension);
  }
}

}  // namespace unhash
