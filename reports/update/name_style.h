#pragma once

#include <optional>
#include <span>
#include <string>

#include "reports/capitals.h"
#include "reports/export.h"
#include "reports/update/list_order.h"

namespace unhash {

// How a list spells its names, where the hash leaves that open.
class NameStyle {
 public:
  // The rows must outlive it. `bare` is whether their names lack the extensions of their targets.
  NameStyle(const Database& database, std::span<const PublishedRow> rows, bool bare,
            bool keep_case);

  // With the list's slashes and root, and the capitals of the names in that section.
  std::string spell(const ChosenName& chosen, std::size_t section);

 private:
  const Capitals& capitals();

  const Database& database_;
  std::span<const PublishedRow> rows_;
  bool bare_;
  std::string first_name_;
  std::optional<LetterCase> only_case_;
  std::optional<char> slash_;
  std::optional<Capitals> capitals_;  // Learned when a name first needs them.
};

}  // namespace unhash
