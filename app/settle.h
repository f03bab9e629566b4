#pragma once

#include <string>

#include "names/update.h"

// Nothing in a MIX file says which of two hashes it uses. Until names settle that, its keys are
// targets under both schemes, so that lists, harvests and searches try both without knowing it.
namespace unhash {

// The archives of one game mostly use one scheme, so an unsettled archive *follows* the settled
// ones, and has targets under their scheme alone. Given names are cheap to try under both.
enum class FollowingArchives : std::uint8_t { included, left_out };

// Makes the keys of unsettled archives targets under every scheme that they may use.
void try_every_scheme(Database& database, FollowingArchives followers);

// Settles each archive whose names are beyond chance under one scheme, and drops its targets under
// the other. Returns that scheme, or nothing if it settled none.
std::string settle_schemes(Database& database, NameUpdate& names);

}  // namespace unhash
