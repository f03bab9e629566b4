#pragma once

#include <string_view>

namespace unhash::mentions {

// How much a mention looks like a name, from 1 down to near 0 for prose, code and the text that
// binary data has by chance. It only orders what is tried: a rule takes in all of its group.
float likeness_of(std::string_view mention);

}  // namespace unhash::mentions
