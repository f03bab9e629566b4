#include "ingest/harvest/strings.h"

namespace unhash {
namespace {

bool is_string_character(char c) {
  return (c >= ' ' && c <= '~') || c == '\t' || c == '\n' || c == '\r';
}

}  // namespace

// Big-endian text is little-endian text that starts a byte later.
void StringScanner::feed(std::string_view bytes) {
  for (const char c : bytes) {
    if (is_string_character(c)) {
      extend(narrow_, c);
    } else {
      end_narrow(c);
    }
    std::string& wide = wide_[odd_ = !odd_];
    if (c == 0 && is_string_character(previous_)) {
      extend(wide, previous_);
    } else {
      end_wide(wide);
    }
    previous_ = c;
  }
}

// A text file is one string, so it is passed on in parts, cut where no name is.
void StringScanner::extend(std::string& run, char c) {
  constexpr std::size_t longest = 1 << 16;
  run += c;
  if (run.size() < longest) return;
  std::size_t cut = run.rfind('\n');
  if (cut == std::string::npos || cut < longest / 2) cut = run.find_last_of("\",; ");
  if (cut == std::string::npos || cut < longest / 2) cut = longest;
  visit_({std::string_view(run).substr(0, cut), true});
  run.erase(0, cut);
}

void StringScanner::end_narrow(char next) {
  if (narrow_.size() >= shortest) {
    const int signs = (before_narrow_ == 0) + (next == 0) +
                      (static_cast<unsigned char>(before_narrow_) == narrow_.size());
    // One sign is common by chance, unless the string is long.
    visit_({narrow_, signs >= (narrow_.size() < 6 ? 2 : 1)});
  }
  narrow_.clear();
  before_narrow_ = next;
}

void StringScanner::end_wide(std::string& run) {
  if (run.size() >= shortest) visit_({run, true});
  run.clear();
}

}  // namespace unhash
