#include "ingest/lists/identify_list.h"

#include "base/error.h"
#include "base/text.h"
#include "ingest/lists/list_reader.h"

namespace unhash {

IdentifiedList identify_list(const std::filesystem::path& file, const ListOptions& options) {
  constexpr std::size_t most_pairs = 500'000;  // More could not be checked in a few seconds.
  ListReader list(file, options, {.needs_hashes = true, .needs_names = true});
  std::vector<WrittenPair> pairs;
  std::vector<std::uint64_t> lines;
  for (std::optional<ListRow> row; pairs.size() < most_pairs && (row = list.next());) {
    if (row->hash.empty() || row->name.empty()) continue;
    pairs.push_back({row->hash, std::string(trim(row->name))});
    lines.push_back(row->line);
  }
  IdentifiedList result = {pairs.size(), {}, list.finish()};
  if (pairs.empty()) throw InputError(list.name() + ": no line has both a hash and a name");
  if (pairs.size() == most_pairs)
    result.warnings.push_back(list.name() + ": only its first 500,000 pairs are used");
  result.found = identify(pairs);
  if (!result.found) return result;
  for (const std::size_t i : result.found->unexplained)
    result.warnings.push_back(list.about(lines[i], excerpt(pairs[i].name) + " does not fit"));
  return result;
}

}  // namespace unhash
