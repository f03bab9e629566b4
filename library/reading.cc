// The functions of unhash.h that read names.

#include <sstream>

#include "library/boundary.h"
#include "library/look_up.h"
#include "reports/export.h"
#include "storage/schemes.h"

using namespace unhash;

unhash_status unhash_look_up(unhash_game* game, const unhash_key* keys, size_t count,
                             const char* options) {
  return reply_with([&] {
    const std::optional<std::string> scheme = CallOptions(options, {"scheme"}).text("scheme");
    const std::span numbers = required(keys, count, "keys");
    return required(game, "game")->read([&](Catalogue& catalogue) {
      if (!scheme) return names_of_keys(catalogue, catalogue.schemes(), numbers);
      const StoredScheme stored = stored_scheme(catalogue.database(), *scheme);
      return names_of_keys(catalogue, {&stored, 1}, numbers);
    });
  });
}

unhash_status unhash_export(unhash_game* game, const char* options) {
  return reply_with([&] {
    const CallOptions given(options, {"format", "status", "scheme", "unknown"});
    ExportOptions chosen = {.scheme = given.text("scheme"),
                            .unknown = given.flag("unknown").value_or(false)};
    if (const auto format = given.text("format")) chosen.format = parse_export_format(*format);
    if (const auto statuses = given.text("status")) chosen.statuses = parse_statuses(*statuses);
    return required(game, "game")->read([&](const Catalogue& catalogue) {
      std::ostringstream out;
      write_export(catalogue.database(), chosen, out);
      return std::move(out).str();
    });
  });
}
