#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/caller.h"

namespace unhash {

// Messages quote users' files, so no control code in them but a line end reaches the terminal.
void print_message(std::string_view lead, std::string_view message);

// Of the warnings that differ only in their names and numbers, it prints the first few and counts
// the rest.
void warn(std::string_view message);
void warn_of_all(std::span<const std::string> messages);
// Says how many were not printed.
void finish_warnings();

// Prints a note or a warning, and passes over progress.
void print_event(const Event& event);

void list_skipped(std::span<const std::string> reasons);

}  // namespace unhash
