#include "ingest/members/hash_named.h"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"
#include "ingest/archives/limits.h"
#include "ingest/lists/list_file.h"
#include "ingest/members/extension_hint.h"

namespace unhash {
namespace {

// `extract` marks a repeated hash with "~".
std::string_view hash_in(std::string_view path) {
  const std::string_view file = base_name_of(path);
  return file.substr(0, file.find_first_of(".~"));
}

std::string extension_hint_of(const std::filesystem::path& file, bool exists) {
  try {
    if (const auto hint = exists ? extension_hint(ByteRange(file).peek(0, hint_bytes)) : "";
        !hint.empty())
      return std::string(hint);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): its name still gives a target.
  }
  return to_lower(extension_of(file.string()));
}

// A row of a table has a separator, and a plain hash has no extension, although it may have a
// fraction.
bool is_listed_file(const Scheme& scheme, std::string_view line) {
  const bool has_drive = line.size() > 2 && line[1] == ':' && (line[2] == '\\' || line[2] == '/');
  if (has_drive) line.remove_prefix(2);
  // A folder's name may have a comma, and then has a blank after it.
  const bool has_separator =
      boost::erase_all_copy(std::string(line), ", ").find_first_of("\t,;=") != std::string::npos;
  const std::string_view first_word = line.substr(0, line.find_first_of(" :,"));
  const bool has_ending =
      std::ranges::any_of(extension_of(line), is_letter) || !directory_of(line).empty();
  return has_ending && !has_separator && !is_rounded_number(first_word) &&
         !parse_key(scheme, first_word, Radix::hex) &&
         !parse_key(scheme, first_word, Radix::decimal) && has_hash_for_name(scheme, line);
}

}  // namespace

std::optional<Key> key_in_file_name(const Scheme& scheme, std::string_view path, Radix radix) {
  std::string text(hash_in(path));
  if (scheme.layout.parts().size() > 2) std::ranges::replace(text, '_', ' ');
  // Some tools leave off leading zeros.
  const bool is_long =
      std::ssize(text) >= scheme.hex_digits() - 2 || to_lower(text).starts_with("0x");
  const bool is_word =
      std::ranges::none_of(text, is_digit) && std::ssize(text) < scheme.hex_digits();
  return is_long && !is_word ? parse_key(scheme, text, radix) : std::nullopt;
}

Archive archive_of_hash_named(std::span<const std::filesystem::path> files, bool exist,
                              const Scheme& scheme, std::optional<Radix> radix) {
  const auto count_in = [&](Radix one) {
    return std::ranges::count_if(files, [&](const auto& file) {
      return key_in_file_name(scheme, file.string(), one).has_value();
    });
  };
  if (!radix) radix = count_in(Radix::decimal) > count_in(Radix::hex) ? Radix::decimal : Radix::hex;
  Archive archive{.format = "files named by hash", .own_scheme = std::make_shared<Scheme>(scheme)};
  for (const std::filesystem::path& file : files) {
    if (const auto key = key_in_file_name(scheme, file.string(), *radix))
      archive.entries.push_back({.key = *key,
                                 .scheme = archive.own_scheme->name,
                                 .extension_hint = extension_hint_of(file, exist)});
  }
  return archive;
}

std::vector<std::filesystem::path> listed_hash_named(const std::filesystem::path& list,
                                                     const Scheme& scheme) {
  constexpr std::size_t lines_tested = 50;
  std::vector<std::filesystem::path> files;
  std::size_t named = 0;
  ListFile file = open_list(list);
  LineReader lines(std::move(file.name), std::move(file.start), std::move(file.rest));
  while (const auto line = lines.next()) {
    const std::string_view path = trim(*line);
    if (path.empty()) continue;
    if (files.size() == most_archive_entries)
      throw InputError(list.string() + ": lists more files than an archive may have");
    files.emplace_back(path);
    if (files.size() > lines_tested) continue;
    named += is_listed_file(scheme, path);
    if (files.size() == lines_tested && 2 * named <= lines_tested) break;
  }
  if (2 * named <= std::min(files.size(), lines_tested)) files.clear();
  return files;
}

}  // namespace unhash
