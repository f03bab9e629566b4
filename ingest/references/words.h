#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace unhash {

// The words of a mention, in lower case. "FireBall" gives "fire", "ball" and "fireball". Hex,
// base64 and what cannot be said give none.
void for_each_word(std::string_view mention, const std::function<void(std::string)>& visit);

}  // namespace unhash
