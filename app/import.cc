#include "app/import.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/follow_patch.h"
#include "app/settle.h"
#include "base/error.h"
#include "base/file_system.h"
#include "base/text.h"
#include "ingest/archives/archive.h"
#include "ingest/lists/hash_list.h"
#include "ingest/lists/wwnames.h"
#include "ingest/lists/xcc.h"
#include "ingest/members/fingerprints.h"
#include "ingest/members/hash_named.h"
#include "ingest/near_miss.h"
#include "ingest/stored_layouts.h"
#include "ingest/walk.h"
#include "storage/archives.h"
#include "storage/contents.h"
#include "storage/schemes.h"
#include "storage/targets.h"

namespace unhash {
namespace {

class Importer {
 public:
  Importer(Operation& operation, const ImportOptions& options)
      : operation_(operation), database_(operation.database()), options_(options) {
    if (options.scheme) scheme_ = scheme_to_import(database_, *options.scheme);
    store_layouts(database_, options.layouts, operation.run(), scheme_ ? &*scheme_ : nullptr);
    layouts_ = stored_layouts(database_);
  }

  void add_file(const std::filesystem::path& file) {
    std::error_code ignored;
    // A pipe can be read only once, so it is taken for a list.
    const bool seekable = file != "-" && std::filesystem::is_regular_file(file, ignored);
    if (auto archive = seekable ? open_archive(file, archive_options(false)) : std::nullopt) {
      add_archive(file, *archive);
      return;
    }
    try {
      const auto listed = seekable ? hash_named_in(file) : std::vector<std::filesystem::path>();
      listed.empty() ? add_list(read_list(file)) : add_hash_named(file, listed, false);
    } catch (const InputError&) {
      if (!seekable || !looks_binary(ByteRange(file)) || read_xcc_database(file)) throw;
      throw InputError(unknown_format_message(file, layouts_));
    }
  }

  void add_folder(const std::filesystem::path& folder) {
    const std::size_t before = imported_.files.size();
    std::vector<std::filesystem::path> hash_named;
    for (const std::filesystem::path& file : files_under(folder, imported_.skipped)) {
      // Such a file may be an archive too, as a package of Stingray or a Riot BIN is.
      const bool is_hash_named = scheme_ && has_hash_for_name(*scheme_, file.string());
      if (is_hash_named) hash_named.push_back(file);
      add_or_skip(file, is_hash_named);
    }
    if (!hash_named.empty()) add_hash_named(folder, hash_named, true);
    if (imported_.files.size() > before) return note_deleted_archives(folder);
    if (options_.may_find_nothing) return;
    std::string message = folder.string() +
                          ": holds no archive that could be read; `unhash identify` may find a "
                          "table of an unknown format";
    for (const std::string& reason : imported_.skipped) message += "\nskipped " + reason;
    throw InputError(message);
  }

  void add_list(HashList list) {
    ImportedFile file = {list.names.source, list.format};
    for (HashList::Part& part : list.parts) {
      const SchemeId scheme = store_scheme(database_, part.scheme);
      const Origin origin = operation_.origin(file.path);
      file.entries += part.keys.size();
      file.schemes.push_back(part.scheme.name);
      file.new_targets += add_targets(database_, scheme, std::move(part.keys), origin);
      add_clues(part, scheme, origin);
    }
    if (list.parts.empty() && scheme_) store_scheme(database_, *scheme_);
    record(std::move(file), std::move(list.names), list.warnings);
  }

  // Names wait until every target is in, so that the order of the files makes no difference.
  Imported commit() {
    if (!doubtful_.empty()) try_every_scheme(database_, FollowingArchives::included);
    if (imported_.new_targets() > 0) learner_.retry();
    if (!names_.empty()) learn_waiting_names();
    settle_schemes(database_, operation_.names());
    report_settling();
    imported_.patch = follow_patch(operation_);
    operation_.caller().cancellation.throw_if_cancelled();
    imported_.learned = learner_.commit();
    return std::move(imported_);
  }

 private:
  ArchiveOptions archive_options(bool walking) const {
    return {scheme_ ? scheme_->name : "", options_.keys, walking, {}, layouts_};
  }

  std::vector<std::filesystem::path> hash_named_in(const std::filesystem::path& list) const {
    const std::vector<StoredScheme> stored = stored_schemes(database_);
    if (!scheme_ && stored.size() != 1) return {};
    return listed_hash_named(list, scheme_ ? *scheme_ : stored[0].scheme);
  }

  void add_hash_named(const std::filesystem::path& source,
                      std::span<const std::filesystem::path> files, bool exist) {
    Archive archive = archive_of_hash_named(
        files, exist, scheme_ ? *scheme_ : stored_schemes(database_).at(0).scheme,
        options_.lists.radix);
    add_archive(source, archive);
  }

  HashList read_list(const std::filesystem::path& file) const {
    std::vector<Scheme> in_use;
    for (StoredScheme& stored : stored_schemes(database_))
      in_use.push_back(std::move(stored.scheme));
    std::optional<Matcher> matcher;
    const auto targets = [&]() -> const Matcher& {
      return matcher ? *matcher : matcher.emplace(database_);
    };
    return read_hash_list(
        file, options_.lists,
        {.given_scheme = scheme_ ? &*scheme_ : nullptr, .schemes = in_use, .targets = targets});
  }

  // A game's folder holds much else, and one unreadable file should not cost the others.
  void add_or_skip(const std::filesystem::path& file, bool is_hash_named) {
    std::optional<Archive> archive;
    std::optional<HashList> list;
    try {
      archive = open_archive(file, archive_options(true));
      const std::string extension = to_lower(file.extension().string());
      const bool text = extension == ".txt" || extension == ".csv" || extension == ".tsv";
      if (!archive && text && scheme_ && !is_hash_named) list = read_list(file);
    } catch (const InputError& error) {
      imported_.skipped.emplace_back(error.what());
      return;
    }
    if (archive) {
      add_archive(file, *archive);
    } else if (list && !list->parts.empty() && list->parts[0].keys.size() > 1) {
      add_list(std::move(*list));
    } else if (!is_hash_named) {
      ++imported_.other_files;
    }
  }

  void add_clues(const HashList::Part& part, SchemeId scheme, const Origin& origin) {
    for (const auto& [key, type] : part.types) set_extension_hint(database_, scheme, key, type);
    std::set<std::string> folders;
    for (const auto& [path, members] : part.archives) {
      const bool is_bank = path.starts_with(listed_banks);
      std::vector<EntryRecord> entries;
      for (const auto& [key, detail] : members) {
        entries.push_back({.scheme = scheme, .key = key, .detail = detail});
        if (!is_bank && !detail.empty() && is_storable(detail)) folders.insert(detail);
      }
      store_archive(database_, path, is_bank ? "wwnames" : "list", entries, origin);
    }
    // As examples, they take their place among the folders that a search tries.
    add_examples(database_, {folders.begin(), folders.end()}, origin);
  }

  // An archive that a patch has deleted gets an empty table.
  void note_deleted_archives(const std::filesystem::path& folder) {
    const std::filesystem::path inside = real_path(folder) / "";
    for (const auto& [path, format] : stored_archives(database_)) {
      if (path.starts_with(inside.string()) && kind_of(path) == FileKind::absent &&
          !archive_entries(database_, path).empty())
        store_archive(database_, path, format, {},
                      store_origin(database_, operation_.run(), path, path));
    }
  }

  // The user's own scheme takes the place of a built-in one of which it is a variant.
  Scheme scheme_for(const Archive& archive, std::string_view name) const {
    Scheme scheme = archive.scheme_named(name);
    const std::optional<Scheme>& given = scheme_;
    const bool variant = given && given->layout == scheme.layout &&
                         given->function.algorithm == scheme.function.algorithm &&
                         given->function.bits == scheme.function.bits &&
                         std::ranges::count(built_in_schemes(), given->name, &Scheme::name) == 0;
    return variant ? *given : scheme;
  }

  void add_archive(const std::filesystem::path& path, Archive& archive) {
    const std::string identity = real_path(path).string();
    const std::optional<std::string> earlier = archive_scheme(database_, identity);
    const bool keeps_earlier =
        earlier && std::ranges::count(archive.possible_schemes, *earlier) > 0;
    ImportedFile file = {path.string(), archive.format, archive.entries.size()};
    std::map<std::string_view, SchemeId> ids;
    std::map<SchemeId, std::vector<Key>> keys;
    std::vector<EntryRecord> entries;
    const auto fingerprints = member_hasher_.fingerprints(archive);
    for (ArchiveEntry& entry : archive.entries) {
      const auto [id, fresh] = ids.try_emplace(entry.scheme);
      if (fresh) {
        const Scheme scheme = scheme_for(archive, keeps_earlier ? *earlier : entry.scheme);
        id->second = store_scheme(database_, scheme);
        file.schemes.push_back(scheme.name);
      }
      keys[id->second].push_back(entry.key);
      entries.push_back({id->second, entry.key, entry.offset, entry.stored_size, entry.size,
                         std::move(entry.detail), fingerprints[entries.size()]});
    }
    for (auto& [id, all] : keys)
      file.new_targets += add_targets(database_, id, std::move(all), operation_.origin(file.path));
    for (const ArchiveEntry& entry : archive.entries) {
      if (!entry.extension_hint.empty())
        set_extension_hint(database_, ids.at(entry.scheme), entry.key, entry.extension_hint);
    }
    if (earlier && ids.size() == 1 && is_corrected(*earlier, file.schemes[0])) {
      operation_.names().change_scheme(identity, ids.begin()->second);
    }
    store_archive(database_, identity, archive.format, entries, operation_.origin(file.path));
    if (!keeps_earlier) set_possible_schemes(database_, identity, archive.possible_schemes);
    const auto was_unsettled =
        std::ranges::find(unsettled_before_, identity, &UnsettledArchive::path);
    if (was_unsettled != unsettled_before_.end() && archive.possible_schemes.empty())
      operation_.names().drop_targets(spare_targets(database_, *was_unsettled));
    if (!archive.possible_schemes.empty()) doubtful_.emplace(imported_.files.size(), identity);
    record(std::move(file), {"archive", path.string(), std::move(archive.names)}, archive.warnings);
  }

  // Whether the same hashes are now read under another scheme.
  bool is_corrected(const std::string& earlier, const std::string& now) const {
    if (earlier == now) return false;
    const Scheme before = stored_scheme(database_, earlier).scheme;
    const Scheme after = stored_scheme(database_, now).scheme;
    return before.layout == after.layout && before.function.bits == after.function.bits;
  }

  void record(ImportedFile file, GivenNames names, const std::vector<std::string>& warnings) {
    operation_.caller().cancellation.throw_if_cancelled();
    imported_.files.push_back(std::move(file));
    if (!names.names.empty() || !names.exported.empty()) names_.push_back(std::move(names));
    std::ranges::copy(warnings, std::back_inserter(learner_.warnings()));
  }

  void learn_waiting_names() {
    const Matcher matcher(database_);
    for (GivenNames& given : names_) {
      const std::string source = given.source;
      const bool listed = given.strategy == "learn";
      const std::vector<std::string> sample = sample_of(given.names);
      if (learner_.learn(matcher, std::move(given)) == 0 && listed) {
        learner_.warnings().push_back(no_match_warning(database_, matcher, source, sample));
      }
    }
  }

  void report_settling() {
    const std::vector<UnsettledArchive> unsettled = unsettled_archives(database_);
    for (const auto& [index, identity] : doubtful_) {
      ImportedFile& file = imported_.files[index];
      if (const auto scheme = archive_scheme(database_, identity)) file.schemes = {*scheme};
      const auto open = std::ranges::find(unsettled, identity, &UnsettledArchive::path);
      if (open == unsettled.end()) continue;
      learner_.warnings().push_back(
          fmt::format("{}: may use {} or {}; names will settle which, or the `scheme` option",
                      file.path, open->possible_schemes.front(), open->possible_schemes.back()));
    }
  }

  Operation& operation_;
  Database& database_;
  const ImportOptions& options_;
  std::optional<Scheme> scheme_;
  TableLayouts layouts_;
  Learner learner_{operation_};
  MemberHasher member_hasher_;
  std::vector<UnsettledArchive> unsettled_before_ = unsettled_archives(database_);
  Imported imported_;
  std::vector<GivenNames> names_;
  std::map<std::size_t, std::string> doubtful_;  // Stored paths, by place in imported_.files.
};

}  // namespace

std::size_t Imported::new_targets() const {
  std::size_t sum = 0;
  for (const ImportedFile& file : files) sum += file.new_targets;
  return sum;
}

Scheme scheme_to_import(const Database& database, const std::string& name) {
  try {
    return load_scheme(name);
  } catch (const UsageError&) {
    for (StoredScheme& stored : stored_schemes(database)) {
      if (stored.scheme.name == name) return std::move(stored.scheme);
    }
    throw;
  }
}

Imported import_keys(Database& database, const Scheme& scheme, std::vector<Key> keys,
                     const std::string& source, const Caller& caller) {
  Operation operation(database, caller);
  const ImportOptions options;
  Importer importer(operation, options);
  HashList list = {.names = {.source = source}};
  list.parts.push_back({scheme, std::move(keys)});
  importer.add_list(std::move(list));
  return importer.commit();
}

Imported import_files(Database& database, std::span<const std::filesystem::path> inputs,
                      const ImportOptions& options, const Caller& caller) {
  const bool unused = stored_schemes(database).empty();
  try {
    Operation operation(database, caller);
    Importer importer(operation, options);
    for (const std::filesystem::path& input : inputs) {
      std::error_code ignored;
      options.files_as_folders || std::filesystem::is_directory(input, ignored)
          ? importer.add_folder(input)
          : importer.add_file(input);
    }
    return importer.commit();
  } catch (...) {
    if (unused) database.undo_creation();
    throw;
  }
}

}  // namespace unhash
