#pragma once

#include <string_view>

#include "ingest/references/mention.h"
#include "ingest/references/strings.h"

namespace unhash {

// Cuts a string into the pieces that could be names, without knowing its language. A name may hold
// spaces and brackets, or be set off by them, so the pieces overlap. `default_key` is for those
// that no word introduces.
void cut_into_mentions(FoundString found, std::string_view default_key, const MentionSink& visit);

// The extension with its dot, if it is a short one of letters and digits, and no number.
std::string_view plain_extension_of(std::string_view text);

// Whether it has a folder or an extension.
bool is_path_like(std::string_view text);

}  // namespace unhash
