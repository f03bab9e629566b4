#include "search/strategies/mentions/resolver.h"

#include <cmath>

#include "base/text.h"
#include "dictionary/logarithm.h"
#include "ingest/references/cutting.h"

namespace unhash::mentions {
namespace {

constexpr std::string_view unread_kind = "?";

}  // namespace

Resolver::Resolver(const Scheme& scheme, std::span<const Referrer> referrers,
                   const MentionIndex& index, std::uint64_t memory)
    : scheme_(scheme),
      referrers_(referrers),
      rules_(index, referrers.size(), memory),
      application_(rules_),
      exploration_(rules_, scheme.hints) {
  for (ReferrerId i = 0; i < referrers.size(); ++i) {
    if (const auto& key = referrers[i].key) members_[{key->hash, key->rest}].push_back(i);
  }
}

std::string_view Resolver::kind_of(Key key) const {
  const auto found = members_.find({key.hash, key.rest});
  return found == members_.end() ? unread_kind : referrers_[found->second.front()].kind;
}

void Resolver::learn(std::string_view name) {
  if (rules_.names().find(name)) return;
  const Key key = scheme_.folded_key(name);
  const auto found = members_.find({key.hash, key.rest});
  rules_.learn(name, found == members_.end() ? std::span<const ReferrerId>() : found->second);
  if (found == members_.end()) return;
  const std::string extension = to_lower(plain_extension_of(name));
  named_kinds_.add(extension);
  named_kinds_.add(extension + ' ' + std::string(kind_of(key)));
}

double Resolver::chance() const {
  return std::ldexp(open_.size(), -scheme_.tested_bits());
}

bool Resolver::is_open(std::string_view name) const {
  const Key key = scheme_.folded_key(name);
  return open_keys_.contains({key.hash, key.rest});
}

void Resolver::begin_round(std::vector<Target> open, double steps, bool explores,
                           std::uint64_t salt) {
  open_ = std::move(open);
  steps_ = steps;
  explores_ = explores;
  open_keys_.clear();
  open_kinds_ = {};
  for (const Target& target : open_) {
    open_keys_.emplace(target.key.hash, target.key.rest);
    open_kinds_.add(kind_of(target.key));
  }
  if (open_.empty()) return;
  rules_.relate();
  const auto most = static_cast<std::size_t>(std::clamp(steps / 4096, 2e4, 1e6));
  if (explores || !leads_ || rules_.names().size() > 2 * names_at_leads_ + 100) {
    leads_.emplace(rules_, scheme_.hints, open_kinds_, most, salt);
    names_at_leads_ = rules_.names().size();
  }
  if (explores || !folders_) folders_.emplace(rules_, leads_->promise, most);
  places_.emplace(rules_, *folders_, scheme_.hints);
  pricing_.emplace(rules_, leads_->ends, folders_->words, *places_,
                   Unnamed{static_cast<double>(open_.size()), chance(),
                           [this](std::string_view name) { return is_open(name); }});
}

std::vector<Space> Resolver::spaces() {
  // Each chance match has to be priced, and the deeper the search, the fewer could be believed.
  const double matches = from_bits(0.4F * log_bits(steps_) - 1);
  const Budget budget = {steps_, static_cast<double>(open_.size()), matches / chance(),
                         scheme_.layout.is_one_hash() && runs_backwards(scheme_.function)};
  std::vector<Space> spaces = explores_ ? exploration_.explore(*leads_, *folders_, *places_, budget)
                                        : exploration_.follow_up(*leads_, budget);
  // A rule that matches hardly more often than chance does is of no use.
  const double least_rate = std::max(4096 / steps_, 16 * chance());
  spaces.insert(spaces.begin(), application_.next(steps_ / 4, static_cast<float>(least_rate)));
  return spaces;
}

std::vector<Unplaced> Resolver::unplaced(const Workers& workers) const {
  if (open_.empty() || !scheme_.layout.is_one_hash() || !runs_backwards(scheme_.function))
    return {};
  return find_unplaced(rules_, leads_->promise, scheme_, open_, workers);
}

// What it says against a name that its extension does or does not suit the bytes of its target.
float Resolver::kind_cost(std::string_view name, Key key) const {
  const std::string_view kind = kind_of(key);
  if (kind == unread_kind) return 0;
  const std::string extension = to_lower(plain_extension_of(name));
  const double of_any = open_kinds_.share_of(kind);
  const double expected = extension.size() > 1 && extension.substr(1) == kind ? 1 : of_any / 2;
  const double of_these = (named_kinds_.weight_of(extension + ' ' + std::string(kind)) + expected) /
                          (named_kinds_.weight_of(extension) + 1);
  return std::min(log_bits(of_any / of_these), 12.0F);
}

std::optional<Derivation> Resolver::derive(std::string_view name, std::optional<Key> key) const {
  return pricing_->price(name, key ? kind_cost(name, *key) : 0);
}

}  // namespace unhash::mentions
