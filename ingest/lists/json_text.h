#pragma once

#include <string>
#include <string_view>
#include <vector>

// JSON, read by the library but with each value's place in the text, so that it can be edited.
namespace unhash {

// Whether a text that starts so is one JSON document, and neither JSON Lines nor a list of names.
bool starts_json_document(std::string_view start);

// The records of a document, as they are written: the elements of its array, or the members of its
// object. Arrays and maps inside an outer object are looked into. Throws InputError.
std::vector<std::string_view> json_records(const std::string& file, std::string_view document);

struct JsonCell {
  std::string title;
  std::string_view value;  // As it is written.
};

// The values of a record. Those of an object have their keys for titles, and those of an
// array their numbers. A member's key is titled "key", and a value by itself "value".
std::vector<JsonCell> json_cells(std::string_view record);
// What a written value holds. Null, arrays and objects count as empty, and a number keeps all of
// its digits.
std::string json_value_text(std::string_view value);

}  // namespace unhash
