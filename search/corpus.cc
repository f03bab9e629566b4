#include "search/corpus.h"

#include <algorithm>

#include "base/text.h"
#include "dictionary/tally.h"

namespace unhash {

Corpus::Corpus(const Database& database, StoredScheme stored)
    : scheme(std::move(stored)),
      given(given_lessons(database, scheme.scheme.spelling)),
      words(word_lessons(database, scheme.scheme.spelling)) {
  refresh(database);
}

void Corpus::refresh(const Database& database) {
  recovered = recovered_lessons(database, scheme.scheme.spelling);
}

std::string_view Corpus::path_of(std::string_view name) const {
  if (scheme.scheme.layout == Layout::whole) return name;
  const std::string_view extension = extension_of(name);
  return extension.empty() ? name : name.substr(0, name.size() - extension.size() - 1);
}

std::vector<std::string> distinct_sample(std::vector<std::string> texts, std::uint64_t bytes) {
  double total = 0;
  for (const std::string& text : texts) total += static_cast<double>(text.size());
  if (const double share = static_cast<double>(bytes) / total; share < 1) {
    std::erase_if(texts, [&](const std::string& text) {
      return static_cast<double>(fingerprint_of(text) & 0xFFFFFF) >= share * 0x1p24;
    });
  }
  std::ranges::sort(texts);
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  return texts;
}

}  // namespace unhash
