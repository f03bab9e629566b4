#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "search/strategies/mentions/index.h"

namespace unhash::mentions {

// A *frame* is a name with a hole (Fill::hole) in the place of a term. The text before its first
// hole is its start, and that after its last is its end.
std::string_view start_of(std::string_view frame);
std::string_view end_of(std::string_view frame);
std::string filled(std::string_view frame, std::string_view term);

// One way to read a name as a term in a frame.
struct Parse {
  TermId term = 0;
  std::string_view frame;
  // Up to 1, for a term that is all of the file's own name. One word of it may be a coincidence.
  float fit = 0;
  bool is_folder = false;  // The term is a folder of the name, and no part of the file's own name.
};

void for_each_parse(const MentionIndex& index, std::string_view name,
                    const std::function<void(const Parse&)>& visit);

// Whether a frame only gives back the extension that the respelling dropped. The mention as it
// stands then explains the name already.
bool restores_extension(const MentionIndex& index, const Form& form, std::string_view frame);

}  // namespace unhash::mentions
