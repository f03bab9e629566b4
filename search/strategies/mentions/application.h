#pragma once

#include <vector>

#include "search/space.h"
#include "search/strategies/mentions/rules.h"

namespace unhash::mentions {

// Applies the rules that have examples to all the mentions of their groups, each once.
class Application {
 public:
  explicit Application(const Rules& rules) : rules_(rules) {}

  // The names of the rules with the best hit rates that are yet to be applied, up to about `most`.
  Space next(double most, float least_rate);

 private:
  void add_relative(GroupId group, Respelling respelling, std::string_view frame, int levels_up,
                    Tally& names) const;
  void add_usual(Tally& names);

  const Rules& rules_;
  // For each rule: 1 once it is applied, or for a relative one, to how many groups it has been.
  std::vector<std::uint32_t> applied_;
  bool has_begun_ = false;
  std::vector<std::uint32_t> usual_applied_;  // The same for each shape.
};

}  // namespace unhash::mentions
