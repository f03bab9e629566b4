#pragma once

#include <optional>

#include "hash/scheme.h"
#include "library/unhash.h"

// Callers know a key as one number, whose hex digits are those that Scheme::format writes.
namespace unhash {

unhash_key number_of(const Scheme& scheme, Key key);
// Gives nothing if the number is too wide for the scheme.
std::optional<Key> key_of(const Scheme& scheme, unhash_key number);
// The same, but it throws InputError.
Key required_key_of(const Scheme& scheme, unhash_key number);

}  // namespace unhash
