#include "ingest/lists/json_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "ingest/lists/cells.h"

namespace unhash {
namespace {

// A member of an object, or an element of an array.
struct JsonChild {
  std::string key;
  std::string_view whole;  // With the key, if it has one.
  std::string_view value;

  bool is_plain() const { return value[0] != '{' && value[0] != '['; }
};

// Throws the library's exceptions.
std::vector<JsonChild> children_of(std::string_view text) {
  using Event = nlohmann::json::parse_event_t;
  std::istringstream stream{std::string(text)};
  std::vector<JsonChild> children;
  std::string key;
  std::size_t key_start = text.npos;
  std::size_t value_start = 0;
  std::size_t end = 0;
  const auto note = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (depth > 1) return false;
    const std::size_t start = text.find_first_not_of(" \t\r\n,:", end);
    // The parser has read one character past a number.
    end = text.size() - stream.rdbuf()->in_avail() - (parsed.is_number() ? 1 : 0);
    const bool closes = event == Event::object_end || event == Event::array_end;
    if (event == Event::key) std::tie(key, key_start) = std::pair(parsed.get<std::string>(), start);
    if (!closes) value_start = start;
    if (depth == 0 || (!closes && event != Event::value)) return true;
    const std::size_t first = std::min(key_start, value_start);
    children.push_back(
        {key, text.substr(first, end - first), text.substr(value_start, end - value_start)});
    return false;  // The library need not keep it.
  };
  std::ignore = nlohmann::json::parse(stream, note);
  return children;
}

bool has_hashes_for_keys(const std::vector<JsonChild>& members) {
  return 2 * std::ranges::count_if(members, is_evident_hash, &JsonChild::key) > std::ssize(members);
}

bool is_hash(const JsonChild& child) {
  return child.is_plain() && is_evident_hash(json_value_text(child.value));
}

// Whether most of the first children are hashes, or have one for a key or among their own values.
bool holds_hashes(std::span<const JsonChild> children) {
  children = children.first(std::min<std::size_t>(children.size(), 20));
  const auto has_hash = [](const JsonChild& child) {
    return is_evident_hash(child.key) || is_hash(child) ||
           (child.key.empty() && !child.is_plain() &&
            std::ranges::any_of(children_of(child.value), is_hash));
  };
  return 2 * std::ranges::count_if(children, has_hash) > std::ssize(children);
}

// The children of the arrays and maps that hold hashes, among these or some levels below them.
void add_hashed_children(std::span<const JsonChild> children, int levels,
                         std::vector<JsonChild>& found) {
  for (const JsonChild& child : children) {
    if (child.is_plain()) continue;
    std::vector<JsonChild> inner = children_of(child.value);
    if (child.value[0] == '[' ? holds_hashes(inner) : has_hashes_for_keys(inner)) {
      std::ranges::move(inner, std::back_inserter(found));
    } else if (levels > 1) {
      add_hashed_children(inner, levels - 1, found);
    }
  }
}

void add_records(std::string_view text, std::vector<std::string_view>& records) {
  constexpr int most_levels = 4;
  std::vector<JsonChild> children = children_of(text);
  text = trim(text);
  // Where pairs lie further in, all beside them is about the list, such as its version or authors.
  if (text.starts_with('{') ? !has_hashes_for_keys(children) : !holds_hashes(children)) {
    std::vector<JsonChild> inner;
    add_hashed_children(children, most_levels, inner);
    const auto is_pair = [](const JsonChild& one) { return !one.key.empty() || !one.is_plain(); };
    if (std::ranges::any_of(inner, is_pair)) {
      for (const JsonChild& record : inner) records.push_back(record.whole);
      return;
    }
  } else if (text.starts_with('{')) {
    std::erase_if(children, [](const JsonChild& child) {
      return std::ranges::none_of(child.key, is_digit) && !is_evident_hash(child.key);
    });
  }
  if (text.starts_with('{') && !has_hashes_for_keys(children)) {
    const auto is_collection = [](const JsonChild& child) {
      return child.value[0] == '[' ||
             (child.value[0] == '{' && has_hashes_for_keys(children_of(child.value)));
    };
    if (std::ranges::any_of(children, is_collection)) {
      for (const JsonChild& child : children) {
        if (!is_collection(child)) continue;
        for (const JsonChild& record : children_of(child.value)) records.push_back(record.whole);
      }
      return;
    }
    // An object that does not map names to hashes is the only record of its list.
    const auto is_field = [](const JsonChild& child) {
      return child.key == "hash" ||
             (child.is_plain() && !looks_like_hash(json_value_text(child.value)));
    };
    if (std::ranges::any_of(children, is_field)) return records.push_back(text);
  }
  for (const JsonChild& child : children) records.push_back(child.whole);
}

// Whether a line is sound JSON as far as it goes, and needs more.
bool is_unfinished_json(std::string_view line) {
  try {
    std::ignore = nlohmann::json::parse(line);
    return false;
  } catch (const nlohmann::json::parse_error& error) {
    return error.byte > line.size();
  } catch (const nlohmann::json::exception&) {
    return false;
  }
}

}  // namespace

bool starts_json_document(std::string_view start) {
  start = trim(start);
  const std::string_view inside = trim(start.substr(std::min<std::size_t>(start.size(), 1)));
  if (inside.empty()) return false;
  const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
  if (start[0] == '{') {
    // A record on a line of its own starts JSON Lines, unless it is the whole of a map.
    if (nlohmann::json::accept(line))
      return line == start && json_records("", line) != std::vector{line};
    return inside[0] == '"' || inside[0] == '}';
  }
  // A name may start with brackets too, as "[[assembly:/a.fx](dx11)].pc_mate" and "[01] a.wav" do.
  return start[0] == '[' &&
         (inside.starts_with("{\"") || is_unfinished_json(line) || nlohmann::json::accept(start));
}

std::vector<std::string_view> json_records(const std::string& file, std::string_view document) {
  std::vector<std::string_view> records;
  try {
    add_records(document, records);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw InputError(file + ": not valid JSON:" + std::string(cause.substr(cause.find(' '))));
  }
  return records;
}

std::vector<JsonCell> json_cells(std::string_view record) {
  record = trim(record);
  std::vector<JsonCell> cells;
  if (record.starts_with('"')) {
    std::size_t end = 1;
    while (end < record.size() && record[end] != '"') end += record[end] == '\\' ? 2 : 1;
    if (const std::size_t colon = record.find(':', end); colon != record.npos) {
      cells.push_back({"key", record.substr(0, end + 1)});
      record = trim(record.substr(colon + 1));
    }
  }
  if (!nlohmann::json::accept(record) ||
      (!cells.empty() && !nlohmann::json::accept(cells[0].value)))
    return {};
  if (record[0] != '{' && record[0] != '[') cells.push_back({"value", record});
  for (const JsonChild& child : children_of(record)) {
    cells.push_back({record[0] == '[' ? std::to_string(cells.size() + 1) : child.key, child.value});
  }
  return cells;
}

std::string json_value_text(std::string_view value) {
  if (value.starts_with('"')) return nlohmann::json::parse(value);
  return std::string(value == "null" || value.find_first_of("[{") == 0 ? "" : value);
}

}  // namespace unhash
