#pragma once

#include <string>
#include <string_view>
#include <vector>

// JSON, read by the library but with each value's place in the text, so that it can be edited.
namespace unhash {

struct JsonMember {
  std::string key;
  std::string_view value;  // As it is written.
};

// The members of an object that are not objects or arrays. There are none if it is not valid.
std::vector<JsonMember> json_members(std::string_view record);
// What a written value holds. Null is empty, and a number keeps all of its digits.
std::string json_value_text(std::string_view value);

}  // namespace unhash
