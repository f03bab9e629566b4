#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/beliefs.h"

namespace unhash {

// All that there is to learn from, folded for one scheme.
struct Corpus {
  Corpus(const Database& database, StoredScheme stored);

  // The given names and words cannot change while this process is the writer; the recovered can.
  void refresh(const Database& database);

  // A name as the dictionary learns it. Where the extension is hashed apart it is left off: it is
  // never guessed, and such games' lists omit it.
  std::string_view path_of(std::string_view name) const;

  StoredScheme scheme;
  std::vector<Lesson> given;
  std::vector<Lesson> words;
  std::vector<Lesson> recovered;
};

// Sorted and distinct, and if they pass `bytes` in all, an even sample of them that does not.
std::vector<std::string> distinct_sample(std::vector<std::string> texts, std::uint64_t bytes);

}  // namespace unhash
