#pragma once

#include <memory>
#include <vector>

#include "names/training.h"
#include "search/focus.h"
#include "search/task.h"
#include "storage/matches.h"
#include "storage/rounds.h"

namespace unhash {

constexpr std::string_view mention_strategy = "mentions";

// The rounds of a recovery that resolve stored mentions. It reads them when it is first asked to.
class Resolution {
 public:
  Resolution(Database& database, Training& training, const Focus& focus, std::uint64_t memory,
             const Workers& workers);
  ~Resolution();

  // Takes in the names and the targets of a round. The other functions concern that round.
  void begin_round(const RoundPlan& plan, std::uint64_t salt);
  // It does not touch the database.
  std::vector<Task> tasks();
  // Gives each match the price of the mention that it follows from, and stores which that is.
  void price(Matches& matches);
  // Stores the groups that no rule resolves, and the files whose folder is unknown.
  void store_leads();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace unhash
