#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <span>
#include <vector>

#include "search/strategies/mentions/application.h"
#include "search/strategies/mentions/exploration.h"
#include "search/strategies/mentions/pricing.h"
#include "search/strategies/mentions/unplaced.h"

namespace unhash::mentions {

// Turns a game's mentions into names under one scheme, a round at a time.
class Resolver {
 public:
  // All but the memory must outlive it.
  Resolver(const Scheme& scheme, std::span<const Referrer> referrers, const MentionIndex& index,
           std::uint64_t memory);

  // Takes a trusted name, folded. Giving one again does nothing.
  void learn(std::string_view name);

  // Every round applies the rules that have examples. It looks for new rules near the newest
  // names, or else everywhere if it `explores`.
  void begin_round(std::vector<Target> open, double steps, bool explores, std::uint64_t salt);
  // The first is that of the rules, and may be empty.
  std::vector<Space> spaces();
  // How a name may follow from a mention. With a key, the bytes of its member count too.
  std::optional<Derivation> derive(std::string_view name, std::optional<Key> key) const;
  std::vector<Unplaced> unplaced(const Workers& workers) const;

  const Rules& rules() const { return rules_; }
  const std::vector<Target>& open() const { return open_; }
  // That a false name matches one of those.
  double chance() const;
  bool is_open(std::string_view name) const;

 private:
  using KeyPair = std::pair<std::uint64_t, std::uint64_t>;

  std::string_view kind_of(Key key) const;
  float kind_cost(std::string_view name, Key key) const;

  const Scheme& scheme_;
  std::span<const Referrer> referrers_;
  boost::unordered_flat_map<KeyPair, std::vector<ReferrerId>> members_;
  Rules rules_;
  Application application_;
  Exploration exploration_;
  Tally named_kinds_;  // Each extension, and each extension with the kind of a member that has it.

  std::vector<Target> open_;
  boost::unordered_flat_set<KeyPair> open_keys_;
  Tally open_kinds_;
  double steps_ = 0;
  bool explores_ = false;
  std::optional<Leads> leads_;
  std::uint32_t names_at_leads_ = 0;
  std::optional<FolderLeads> folders_;
  std::optional<Places> places_;
  std::optional<Pricing> pricing_;
};

}  // namespace unhash::mentions
