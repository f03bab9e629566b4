#pragma once

#include "app/search.h"
#include "base/json.h"

// What the searching operations tell a program: `--json` prints these, and the library returns
// them.
namespace unhash {

Json outcome_json(const RunSummary& summary);
Json outcome_json(const SearchOutcome& outcome);
Json outcome_json(const Forecast& forecast);

}  // namespace unhash
