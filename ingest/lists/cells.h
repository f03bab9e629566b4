#pragma once

#include <string>
#include <string_view>
#include <vector>

// The cells of a list's rows, and what they look like.
namespace unhash {

// The cells as they are written. Blanks before a cell belong to it, even if blanks separate.
std::vector<std::string_view> split_cells(std::string_view text, std::string_view separator);
// Whether the last cell opens a quote and does not close it.
bool has_open_quote(std::string_view text, std::string_view separator);

// What a cell holds, without its quotes and without what only served to keep it text.
std::string cell_text(std::string_view cell);
// The text in quotes if it holds one of `separators`, or would be taken for quoted.
std::string quoted_cell(std::string_view text, std::string_view separators);
// A hash without what a spreadsheet's number format, source code or a type adds to it, as in
// "2,360,515,092", "16.0", "0x8CB29A14u, // a car" and "0090B960809B7B8D.GFXV".
std::string hash_in_cell(std::string_view cell);
// The type of the last of those. It is empty for the others.
std::string_view type_in_cell(std::string_view cell);

// Whether the text is written like a hash, be it too wide or rounded.
bool looks_like_hash(std::string_view text);
// Whether it is also too long to be a word or a count.
bool is_evident_hash(std::string_view text);
bool is_remark(std::string_view line);

// `text` in quotes for a message, cut short if it is long.
std::string excerpt(std::string_view text);

}  // namespace unhash
