#include "ingest/extract.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "hash/deduction.h"
#include "ingest/members/file_layout.h"
#include "ingest/members/members.h"
#include "ingest/members/output_folder.h"
#include "ingest/stored_layouts.h"

namespace unhash {
namespace {

class Extractor {
 public:
  Extractor(Database& database, const Archive& archive, OutputFolder folder, FileLayout layout)
      : archive_(archive),
        members_(database, archive),
        folder_(std::move(folder)),
        layout_(std::move(layout)),
        result_{.warnings = archive.warnings} {}

  // Every entry is announced before any is extracted, so that a folder wins over a file.
  void announce(const ArchiveEntry& entry) {
    if (const auto path = path_of_member(members_.name(entry), entry.ending))
      layout_.reserve_folders(*path);
  }

  void extract(const ArchiveEntry& entry) {
    const std::string name = members_.name(entry);
    try {
      if (const auto path = path_of_member(name, entry.ending)) {
        write_at(entry, name, layout_.place(*path));
        ++result_.named;
      } else if (const auto own =
                     path_of_member(members_.name_in_unknown_folder(entry), entry.ending)) {
        write_at(entry, name, layout_.place(std::filesystem::path(folder_of_unnamed) / *own));
        ++result_.unnamed;
      } else {
        write_unnamed(entry, name);
      }
    } catch (const InputError& error) {
      result_.skipped.push_back(fmt::format("{}{}: {}",
                                            name.empty() ? hash_text(entry) : printable(name),
                                            entry.ending, error.what()));
    }
  }

  Extracted result() && { return std::move(result_); }

 private:
  // One hash can have several entries, such as one for each locale.
  std::string repeat_mark(const ArchiveEntry& entry) {
    const std::size_t times = ++times_seen_[{entry.key, entry.ending}];
    return times == 1 ? "" : fmt::format("~{}", times);
  }

  std::string hash_text(const ArchiveEntry& entry) const {
    std::string text = archive_.scheme_named(entry.scheme).format(entry.key);
    std::ranges::replace(text, ' ', '_');
    return text;
  }

  // For a key with a hash of its extension.
  std::string hashed_extension(const ArchiveEntry& entry) {
    if (!deducer_)
      deducer_.emplace(archive_.scheme_named(entry.scheme), std::span<const std::string>());
    const std::string extension = deducer_->extension(entry.key).value_or("");
    // Some keys hold the extension's own bytes, which could be anything.
    const auto is_plain = [](char c) {
      return is_letter(c) || is_digit(c) || c == '_' || c == '.';
    };
    return std::ranges::all_of(extension, is_plain) ? extension : "";
  }

  void write_at(const ArchiveEntry& entry, std::string_view name, std::filesystem::path path) {
    folder_.check(path);
    folder_.write([&](const Sink& sink) {
      members_.read(entry, name, sink);
      return path;
    });
  }

  void write_unnamed(const ArchiveEntry& entry, std::string_view unsafe_name) {
    std::string file = hash_text(entry) + repeat_mark(entry);
    folder_.write([&](const Sink& sink) {
      const std::string_view hint = members_.read(entry, unsafe_name, sink);
      const std::string hashed = hashed_extension(entry);
      if (!hashed.empty() || !hint.empty()) file.append(".").append(hashed.empty() ? hint : hashed);
      return std::filesystem::path(folder_of_unnamed) / file.append(entry.ending);
    });
    ++result_.unnamed;
    if (unsafe_name.empty()) return;
    result_.warnings.push_back(
        fmt::format("{} is not a safe path, so it is written as _unknown/{}", unsafe_name, file));
  }

  const Archive& archive_;
  Members members_;
  OutputFolder folder_;
  FileLayout layout_;
  std::map<std::pair<Key, std::string_view>, std::size_t> times_seen_;
  std::optional<Deducer> deducer_;
  Extracted result_;
};

}  // namespace

Extracted extract_archive(Database& database, const std::filesystem::path& file,
                          const std::filesystem::path& folder, const ExtractOptions& options,
                          const Cancellation& cancellation) {
  store_layouts(database, options.layouts, std::nullopt);
  std::optional<Archive> archive = open_archive(
      file, {.keys = options.keys, .oodle = options.oodle, .layouts = stored_layouts(database)});
  if (!archive) throw InputError(unknown_format_message(file, stored_layouts(database)));
  if (!archive->read) {
    throw InputError(fmt::format("{}: a file of format {} has ids but no members under them",
                                 file.string(), archive->format));
  }
  std::erase_if(archive->entries, [&](const ArchiveEntry& entry) {
    return options.only && !std::ranges::binary_search(*options.only, entry.key);
  });
  // Of the entries that share a name, the one with no locale gets it.
  std::ranges::stable_sort(archive->entries, {}, &ArchiveEntry::detail);

  Extractor extractor(database, *archive, {folder, options.overwrite, file}, FileLayout(folder));
  for (const auto step : {&Extractor::announce, &Extractor::extract}) {
    for (const ArchiveEntry& entry : archive->entries) {
      if (entry.has_contents() && !cancellation.cancelled()) (extractor.*step)(entry);
    }
  }

  return std::move(extractor).result();
}

}  // namespace unhash
