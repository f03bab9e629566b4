#include "cli/warn.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <mutex>
#include <regex>

#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

constexpr std::size_t most_warnings_alike = 10;

struct WarningCount {
  std::size_t count = 0;
  std::string last;
};

std::mutex warnings_mutex;
std::map<std::string, WarningCount> warnings_by_wording;

// The layers below know no flags. They write "the `scheme` option", which a batch file or a program
// can understand too.
std::string with_flags(std::string_view message) {
  static const std::regex option("the `([a-z-]{1,20})` option");
  return std::regex_replace(std::string(message), option, "--$1");
}

// The plain words of a message, outside its quotes.
std::string wording_of(std::string_view message) {
  std::string wording;
  bool quoted = false;
  for (const std::string_view word : split(message, ' ')) {
    quoted = quoted || word.starts_with('\'');
    if (!quoted && std::ranges::all_of(word, is_lower)) wording += word;
    quoted = quoted && !word.substr(0, word.find_last_not_of(",;:") + 1).ends_with('\'');
  }
  return wording;
}

}  // namespace

void print_message(std::string_view lead, std::string_view message) {
  std::cerr << lead;
  const std::string text = with_flags(message);
  for (const std::string_view line : split(text, '\n')) std::cerr << printable(line) << '\n';
}

void warn(std::string_view message) {
  const std::lock_guard lock(warnings_mutex);
  WarningCount& alike = warnings_by_wording[wording_of(message)];
  if (++alike.count > most_warnings_alike) {
    alike.last = message;
  } else {
    std::cerr << "unhash: warning: " << printable(with_flags(message)) << '\n';
  }
}

void warn_of_all(std::span<const std::string> messages) {
  for (const std::string& message : messages) warn(message);
}

void finish_warnings() {
  const std::lock_guard lock(warnings_mutex);
  for (const auto& [wording, alike] : warnings_by_wording) {
    if (alike.count <= most_warnings_alike) continue;
    std::cerr << "unhash: " << counted(alike.count - most_warnings_alike, "more warning")
              << " like this: " << printable(with_flags(alike.last)) << '\n';
  }
  warnings_by_wording.clear();
}

void print_event(const Event& event) {
  if (event.kind == Event::Kind::warning) warn(event.text);
  if (event.kind == Event::Kind::note) print_message("", event.text);
}

void list_skipped(std::span<const std::string> reasons) {
  for (const std::string& reason : reasons) print_message("skipped ", reason);
}

}  // namespace unhash
