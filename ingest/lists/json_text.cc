#include "ingest/lists/json_text.h"

#include <nlohmann/json.hpp>
#include <sstream>

namespace unhash {

std::vector<JsonMember> json_members(std::string_view record) {
  using Event = nlohmann::json::parse_event_t;
  std::istringstream stream{std::string(record)};
  std::vector<JsonMember> members;
  std::string key;
  std::size_t end = 0;
  const auto note = [&](int depth, Event event, const nlohmann::json& parsed) {
    const std::size_t start = record.find_first_not_of(" \t\r\n,:", end);
    // The parser has read one character past a number.
    end = record.size() - stream.rdbuf()->in_avail() - (parsed.is_number() ? 1 : 0);
    if (event == Event::key) key = parsed;
    if (event == Event::value && depth == 1)
      members.push_back({key, record.substr(start, end - start)});
    return true;
  };
  if (!nlohmann::json::parse(stream, note, false).is_object()) members.clear();
  return members;
}

std::string json_value_text(std::string_view value) {
  if (value.starts_with('"')) return nlohmann::json::parse(value);
  return std::string(value == "null" ? "" : value);
}

}  // namespace unhash
