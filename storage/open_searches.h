#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.h"
#include "storage/records.h"

// A search that stops early accepts what it has found. Those names are provisional: the rest of
// the search may yet find their rivals.
namespace unhash {

struct ProvisionalName {
  SchemeId scheme = 0;
  Target target;
  std::string name;
  RunId run = 0;
  std::string time;
};

std::vector<ProvisionalName> provisional_names(const Database& database, std::string_view pattern);

// Makes candidates of them, and returns them.
std::vector<ProvisionalName> withdraw_provisional(Database& database, std::string_view pattern);

// Withdraws the provisional names, then calls `weigh`, which returns how many names it
// accepted. Those accepted again stay to the credit of their first run. Returns how many are new.
std::size_t weigh_afresh(Database& database, std::string_view pattern, RunId run, bool complete,
                         const std::function<std::size_t()>& weigh);

struct PatternLead {
  std::string name;
  double confidence = 0;
};

// The likeliest candidates that a pattern has matched, of targets that are still open.
std::vector<PatternLead> pattern_leads(const Database& database, std::string_view pattern,
                                       int most);

}  // namespace unhash
