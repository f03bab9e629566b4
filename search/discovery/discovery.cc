#include "search/discovery/discovery.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "hash/description.h"
#include "hash/fit.h"
#include "hash/notation.h"
#include "hash/usual.h"
#include "ingest/archives/layouts/table_layout.h"
#include "ingest/discovery/found_table.h"
#include "ingest/lists/list_reader.h"
#include "ingest/members/extension_hint.h"
#include "search/discovery/scheme_search.h"

namespace unhash {
namespace {

namespace fs = std::filesystem;

constexpr double most_cpu_seconds = 50;
constexpr std::uint64_t most_pooled_bytes = 40 << 20;
constexpr std::size_t most_pooled_files = 200;
constexpr std::size_t most_data_files = 6;

std::uint64_t size_of_file(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

// The hashes of a list, as a file of little-endian words of eight bytes.
ByteRange list_as_array(const fs::path& file) {
  std::vector<std::string> texts;
  ListReader list(file, {}, {.needs_hashes = true});
  for (std::optional<ListRow> row; texts.size() < 100'000 && (row = list.next());)
    texts.push_back(row->hash);
  const auto is_decimal = [](const std::string& text) {
    return text.find_first_not_of("-0123456789") == std::string::npos;
  };
  const Radix radix = std::ranges::all_of(texts, is_decimal) ? Radix::decimal : Radix::hex;
  std::string bytes;
  for (const std::string& text : texts) {
    const auto narrow = parse_hash(text, radix, 32);
    const std::uint64_t hash =
        narrow ? *narrow
               : parse_hash(text.size() >= 32 ? text.substr(0, 16) : text, radix, 64).value_or(0);
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(hash >> shift);
  }
  return {file.string(), std::move(bytes)};
}

// An index is one of the largest files, or has the stem of one.
KeyPool pool_of(std::span<const fs::path> files, const Cancellation& stop) {
  std::map<fs::path, std::uint64_t> largest;
  for (const fs::path& file : files) {
    std::uint64_t& size = largest[fs::path(file).replace_extension()];
    size = std::max(size, size_of_file(file));
  }
  std::vector<fs::path> ordered(files.begin(), files.end());
  std::ranges::stable_sort(ordered, std::greater(),
                           [&](fs::path file) { return largest[file.replace_extension()]; });
  KeyPool pool;
  std::uint64_t bytes = 0;
  for (const fs::path& path : ordered) {
    if (bytes > most_pooled_bytes || pool.files().size() == most_pooled_files || stop.requested())
      break;
    try {
      const ByteRange file(path);
      const std::string head = file.peek(0, 512);
      // An archive with no header starts as its first member does.
      const bool is_other =
          (could_be_text(head) && could_be_text(file.peek(file.size() - head.size(), 512))) ||
          (!extension_hint(head).empty() &&
           extension_hint(head) == to_lower(extension_of(file.name())));
      if (files.size() > 1 && (is_program(head) || is_other)) continue;
      pool.add_file(file);
      bytes += std::min<std::uint64_t>(file.size(), 2 << 20);
    } catch (const InputError&) {
      if (files.size() == 1) throw;
    }
  }
  return pool;
}

// The files beside an index that may hold its members: those with its stem, and then the largest.
std::vector<ByteRange> data_files_for(const fs::path& index) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (const auto& entry :
       fs::directory_iterator(index.has_parent_path() ? index.parent_path() : ".", error)) {
    if (entry.symlink_status(error).type() == fs::file_type::regular &&
        entry.path().filename() != index.filename())
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths, std::greater(), [&](const fs::path& path) {
    return std::tuple(path.stem() == index.stem(), size_of_file(path), path);
  });
  std::vector<ByteRange> files;
  for (const fs::path& path : std::span(paths).first(std::min(paths.size(), most_data_files)))
    files.emplace_back(path);
  return files;
}

// The whole key of which a lead knows 32 bits.
struct WholeKey {
  Scheme scheme;
  RowField field;  // Its place counts from those bits.
};

WholeKey whole_key_of(const SchemeLead& lead, const KeyPool& pool) {
  WholeKey key = {lead.scheme};
  const auto is_big = [](const PooledName& found) { return found.spot.order == std::endian::big; };
  const bool big = 2 * std::ranges::count_if(lead.names, is_big) > std::ssize(lead.names);
  key.field.order = big ? std::endian::big : std::endian::little;
  HashFunction whole = lead.scheme.function;
  const RowField wide = {big != whole.top_bits ? -4 : 0, 8, key.field.order};
  whole.bits = whole.state_bits;
  whole.top_bits = false;
  std::vector<HashedText> samples;
  for (const auto& [name, spot] : lead.names) {
    const Spelling& spelling = lead.scheme.spelling;
    if (spot.order != wide.order) continue;
    samples.push_back(
        {spelling.encode(spelling.fold(name)),
         number_in(pool.files()[spot.file].peek(spot.offset + wide.place, 8), 8, wide.order)});
  }
  const std::size_t size = std::min<std::size_t>(samples.size(), 4);
  for (const Samples group : {Samples(samples).first(size), Samples(samples).last(size)}) {
    const auto fitted = fit_result(whole, group, samples);
    // A final xor that fits would only be the next field, the same in every row.
    if (!fitted || fitted->function.bits < 48 ||
        (fitted->solved != 0 && fitted->function.forced_bits == 0))
      continue;
    key.scheme.function = fitted->function;
    key.field = wide;
  }
  key.scheme.function.final_xor &= key.scheme.function.mask();
  return key;
}

// The start may be only one of several, and at 32 bits may be a chance collision. So it is a hint.
std::string description_of(Scheme scheme, std::string start) {
  scheme.name = "my-game";
  scheme.layout = KeyLayout({KeyPart{.bits = scheme.function.bits}});
  if (start.starts_with('/')) {
    scheme.spelling.prefix = "/";
    start.erase(0, 1);
  }
  const auto starts_so = [&](std::string_view root) {
    return !root.empty() && root != start && start.starts_with(root);
  };
  const auto* const root = std::ranges::find_if(usual_roots, starts_so);
  if (start.empty()) return describe(scheme);
  return describe(scheme) +
         fmt::format("roots = [\"{}\"{}]\n", start,
                     root == usual_roots.end() ? "" : fmt::format(", \"{}\"", *root));
}

std::string sureness_of(const SchemeLead& lead, const Scheme& scheme) {
  return fmt::format(
      "The hash is {}. It turns {} that the game mentions{} into keys, where chance would give "
      "{:.1g}. One is {}.",
      name_of_hash(scheme), counted(lead.names.size(), "path"),
      lead.start.empty() ? "" : ", with '" + lead.start + "' before them,", lead.expected,
      lead.names.front().name);
}

std::string account_of(const SchemeSearch& search, const KeyPool& pool, const PathClues& clues) {
  if (pool.size() == 0) return "No file has a column of numbers that could be hashes.";
  return fmt::format(
      "No hash was found. Tried {} under {} and their spellings, made from {} and {}, against {} "
      "in {}.{}",
      counted(static_cast<std::uint64_t>(search.names_tried), "name"),
      counted(search.functions_tried, "hash function"),
      counted(clues.files.size() + clues.stems.size(), "mentioned path"),
      counted(clues.folders.size(), "folder"), counted(pool.size() / 2, "possible key"),
      counted(pool.files().size(), "file"),
      search.is_complete ? "" : " The least likely ones were left for want of time.");
}

void add_tables(GameDiscovery& discovery, const SchemeLead& lead, const WholeKey& key,
                const KeyPool& pool, const std::string& scheme) {
  std::map<std::uint32_t, std::vector<NamedKey>> by_file;
  for (const auto& [name, spot] : lead.names)
    by_file[spot.file].push_back({spot.offset + key.field.place, name});
  TableLayouts layouts;
  for (const auto& [number, keys] : by_file) {
    const ByteRange& file = pool.files()[number];
    const bool may_be_chance = keys.size() < std::min<std::size_t>(3, lead.names.size());
    if (may_be_chance ||
        std::ranges::any_of(layouts, [&](const auto& layout) { return layout->fits(file); }))
      continue;
    const auto table = describe_table(pool, number, {0, key.field.size, key.field.order}, keys,
                                      data_files_for(file.name()));
    if (!table) continue;
    discovery.report.push_back(table->summary);
    layouts.push_back(parse_layout(
        discovery.descriptions.emplace_back(table->toml + "\n[scheme]\n" + scheme), file.name()));
  }
  if (layouts.empty())
    discovery.report.emplace_back("But those keys do not stand in rows of one size.");
}

}  // namespace

GameDiscovery discover(std::span<const fs::path> indexes, std::span<const fs::path> mentioning,
                       bool is_list, Engine& engine, const Cancellation& stop) {
  const std::clock_t start = std::clock();
  KeyPool pool = is_list ? KeyPool() : pool_of(indexes, stop);
  if (is_list) pool.add_array(list_as_array(indexes[0]));
  const PathClues clues = pool.size() == 0 ? PathClues() : read_path_clues(mentioning, stop);
  const double spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const SchemeSearch search =
      search_for_scheme(pool, clues, engine, stop, most_cpu_seconds - spent);
  if (!search.lead) return {{account_of(search, pool, clues)}};

  WholeKey key = whole_key_of(*search.lead, pool);
  key.scheme.function.reversed_bytes =
      is_list && key.field.order == std::endian::big && key.scheme.function.bits % 8 == 0;
  const std::string scheme = description_of(key.scheme, search.lead->start);
  GameDiscovery discovery = {
      {sureness_of(*search.lead, parse_scheme(scheme, "the scheme that was found"))}};
  if (is_list) {
    discovery.descriptions = {scheme};
  } else {
    add_tables(discovery, *search.lead, key, pool, scheme);
  }
  return discovery;
}

}  // namespace unhash
