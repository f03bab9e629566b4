#include "ingest/lists/identify_list.h"

#include "base/error.h"
#include "base/text.h"
#include "ingest/lists/list_reader.h"

namespace unhash {

IdentifiedList identify_list(const std::filesystem::path& file, const ListOptions& options) {
  ListReader list(file, options, {.needs_hashes = true, .needs_names = true});
  std::vector<WrittenPair> pairs;
  std::vector<std::uint64_t> lines;
  while (const auto row = list.next()) {
    if (row->hash.empty() || row->name.empty()) continue;
    pairs.push_back({row->hash, std::string(trim(row->name))});
    lines.push_back(row->line);
  }
  IdentifiedList result = {pairs.size(), {}, list.finish()};
  if (pairs.empty()) throw InputError(list.name() + ": no line has both a hash and a name");
  result.found = identify(pairs);
  if (!result.found) return result;
  for (const std::size_t i : result.found->unexplained)
    result.warnings.push_back(list.about(lines[i], excerpt(pairs[i].name) + " does not fit"));
  return result;
}

}  // namespace unhash
