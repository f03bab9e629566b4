#pragma once

#include <span>
#include <string>
#include <vector>

namespace unhash {

// What each rule of some hashcat rule files makes of each word. As in hashcat, several files are
// applied one after another, and a rule that cannot be applied is passed over with a warning.
// Throws InputError.
std::vector<std::string> apply_rule_files(std::vector<std::string> words,
                                          std::span<const std::string> files,
                                          std::vector<std::string>& warnings);

}  // namespace unhash
