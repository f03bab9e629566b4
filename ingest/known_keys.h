#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hash/notation.h"
#include "storage/lookup.h"
#include "storage/schemes.h"

namespace unhash {

// Finds the target that a written hash stands for, in any scheme of a database and either radix.
class KnownKeys {
 public:
  using Parse = std::optional<Key> (*)(const Scheme&, std::string_view, Radix);

  explicit KnownKeys(const Database& database)
      : lookup_(database), schemes_(stored_schemes(database)) {}

  // A target that has a name wins over one that has none.
  std::optional<TargetRecord> find(std::string_view text, Parse parse) {
    std::optional<TargetRecord> found;
    for (const auto& [id, scheme] : schemes_) {
      for (const Radix radix : {Radix::hex, Radix::decimal}) {
        const std::optional<Key> key = parse(scheme, text, radix);
        if (const auto target = key ? lookup_.target_with(id, *key) : std::nullopt)
          found = lookup_.target(*target);
        if (found && found->named()) return found;
      }
    }
    return found;
  }

 private:
  Lookup lookup_;
  std::vector<StoredScheme> schemes_;
};

}  // namespace unhash
