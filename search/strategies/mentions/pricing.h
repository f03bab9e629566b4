#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "search/strategies/mentions/places.h"

namespace unhash::mentions {

// The mention and the rule that make a name likeliest.
struct Derivation {
  Form form;
  GroupId group = 0;
  std::string frame;
  // The bits against the game having this very name, before any hash is compared.
  float price = 0;
  std::uint32_t examples = 0;  // Other names that the rule gives, trusted or matched.

  // A member that has the mention.
  ReferrerId referrer(const MentionIndex& index) const {
    const ReferrerId own = index.groups()[group].referrer;
    return own == nobody ? index.first_referrer(form.text) : own;
  }
};

// The targets that have no name yet.
struct Unnamed {
  double count = 0;
  double chance = 0;  // That a false name matches one of them.
  std::function<bool(std::string_view name)> has;
};

// Prices matches by the mentions that they could come from.
class Pricing {
 public:
  // It keeps references to all but the last.
  Pricing(const Rules& rules, const Tally& ends, const Tally& folder_names, const Places& places,
          Unnamed unnamed);

  // Nothing if no mention is part of the name. `other_cost` is what else speaks against it.
  std::optional<Derivation> price(std::string_view name, float other_cost) const;

 private:
  float folder_cost(std::string_view folder, std::string_view term) const;
  float start_cost(std::string_view frame, std::string_view term) const;
  float end_cost(std::string_view end, const Form& form) const;
  void credit_examples(Derivation& derivation, bool in_seen_folder) const;
  void try_on_its_group(Derivation& derivation) const;

  const Rules& rules_;
  const MentionIndex& index_;
  const Tally& ends_;
  const Tally& folder_names_;
  const Tally& starts_;
  const Tally& parents_;
  Unnamed unnamed_;
};

}  // namespace unhash::mentions
