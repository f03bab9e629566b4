#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ingest/matcher.h"

namespace unhash {

// Whether a text has any blank, quote or doubled dot, which Matcher::match also tries it without.
bool may_have_strays(std::string_view text);

// Leaves out most of the guesses that Matcher::match would find nothing for, several times as fast.
// They must be lines of one text, in order.
std::vector<std::string_view> screen_guesses(const Matcher& matcher,
                                             std::span<const std::string_view> guesses);

}  // namespace unhash
