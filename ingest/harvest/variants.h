#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dictionary/fragments.h"
#include "hash/scheme.h"

namespace unhash {

// The forms that a name may have when a string in a file is only part of it: "ui/icon.png" may be
// "assets/ui/icon.png", "ui/icon.dds" or "natives/stm/ui/icon.png.10". All text is folded.
class Variants {
 public:
  // A variant's rank is the product of its root's and its ending's, so 1 for the clue itself.
  using Visit =
      std::function<void(std::string_view root, std::string_view ending, std::size_t rank)>;

  // Learns roots and endings from the game's names, and less so from the clues.
  Variants(const Scheme& scheme, std::span<const std::string> names,
           std::span<const std::string> clues);

  // The variants up to rank `reach` of a clue that has `ending`, which may be empty.
  void for_each(std::string_view ending, std::size_t reach, const Visit& visit);

 private:
  const std::vector<std::string>& endings_for(std::string_view ending);

  Fragments roots_;
  Fragments endings_;    // Such as ".dds" or ".tex.34".
  Fragments additions_;  // What follows another ending, such as ".34" or ".dcx".
  std::map<std::string, std::vector<std::string>, std::less<>> ranked_endings_;
};

// The last extension with its dot, or nothing.
std::string_view ending_of(std::string_view name);

}  // namespace unhash
