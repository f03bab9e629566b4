#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "dictionary/pattern_lists.h"
#include "hash/spelling.h"
#include "search/pattern/texts.h"

namespace unhash {

constexpr std::size_t longest_pattern = 4096;

// Where the lists that a pattern names come from.
struct PatternSources {
  std::function<std::vector<std::string>(const std::string& path)> file;
  std::function<Fragments(PatternList)> dictionary;  // Already folded.
};

// The folded texts that a pattern stands for; docs/patterns.md has the language. Throws InputError,
// naming the place and the cause.
Texts parse_pattern(std::string_view pattern, const Spelling& spelling,
                    const PatternSources& sources);

}  // namespace unhash
