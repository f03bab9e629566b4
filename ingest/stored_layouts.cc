#include "ingest/stored_layouts.h"

#include <algorithm>

#include "base/lines.h"
#include "ingest/archives/layouts/table_layout.h"
#include "storage/layouts.h"

namespace unhash {

TableLayouts stored_layouts(const Database& database) {
  TableLayouts layouts;
  for (const std::string& toml : layout_descriptions(database))
    layouts.push_back(parse_layout(toml, database.path().string()));
  return layouts;
}

void store_layouts(Database& database, std::span<const std::filesystem::path> files,
                   std::optional<RunId> run, const Scheme* fallback) {
  constexpr std::uint64_t longest_layout = 1 << 16;
  for (const std::filesystem::path& file : files) {
    const auto layout = parse_layout(read_text(file, longest_layout), file.string(), fallback);
    store_layout_description(database, layout->name, layout->toml, run);
  }
}

void merge_layouts(Database& database, const Database& other, RunId run) {
  const TableLayouts ours = stored_layouts(database);
  TableLayouts theirs = stored_layouts(other);
  std::ranges::reverse(theirs);
  for (const auto& layout : theirs) {
    if (std::ranges::count(ours, layout->name, &TableLayout::name) == 0)
      store_layout_description(database, layout->name, layout->toml, run);
  }
}

}  // namespace unhash
