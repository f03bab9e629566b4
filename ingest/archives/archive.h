#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hash/scheme.h"
#include "ingest/archives/byte_range.h"
#include "ingest/archives/oodle.h"

namespace unhash {

struct ArchiveEntry {
  Key key;
  std::string_view scheme;  // The name of a built-in scheme, or of its archive's own.
  std::optional<std::uint64_t> offset;
  std::optional<std::uint64_t> stored_size;
  std::optional<std::uint64_t> size;
  std::string detail;          // A locale, or the kind of a Wwise id.
  std::uint64_t storage = 0;   // How the contents are stored, in the format's own terms.
  std::uint32_t volume = 0;    // Which file `offset` is in, where the contents lie in several.
  std::string extension_hint;  // Where the index gives a type.
  // Where one name has several files, this literal is added to it, such as ".ubulk".
  std::string_view ending;
  bool unmeasured = false;  // It has contents, but the index does not give their size.

  // False if it is only an id.
  bool has_contents() const { return stored_size || unmeasured; }
};

// Gives `sink` an entry's contents. `name` may be empty, but MPQ derives keys from it. Throws
// InputError for contents that are damaged, or packed in a way that cannot be read.
using MemberReader =
    std::function<void(const ArchiveEntry& entry, std::string_view name, const Sink& sink)>;

// The index of an archive.
struct Archive {
  std::string format;  // With its version, such as "MPQ 2".
  std::vector<ArchiveEntry> entries;
  // Not empty if the file cannot tell which of these schemes it uses. The entries then carry the
  // first, and the caller has to settle it by known names.
  std::vector<std::string_view> possible_schemes;
  std::vector<std::string> names;  // The names that it carries. Not all need match an entry.
  std::vector<std::pair<Key, Key>> references;  // Where its table says that one needs the other.
  std::vector<std::string> warnings;
  MemberReader read;                         // Empty if no entry has contents.
  std::optional<ByteRange> file;             // Set if it was opened by its path.
  std::shared_ptr<const Scheme> own_scheme;  // That of the layout by which it was read.

  Scheme scheme_named(std::string_view name) const {
    return own_scheme && own_scheme->name == name ? *own_scheme : load_scheme(name);
  }
};

struct TableLayout;
using TableLayouts = std::vector<std::shared_ptr<const TableLayout>>;

struct ArchiveOptions {
  std::string scheme;                       // The name of the scheme that --scheme gave, if any.
  std::vector<std::filesystem::path> keys;  // What --key gave: PEM files, or folders of them.
  // It was met in a walk and not named, so its extension alone does not make it a damaged archive.
  bool walking = false;
  Oodle oodle;
  TableLayouts layouts;  // They are tried before the built-in formats.
};

// Reads the index, and no more of the file. Nothing if it is not an archive. Throws InputError if
// it is a damaged one, needs a key, or is past a limit.
std::optional<Archive> open_archive(const std::filesystem::path& file,
                                    const ArchiveOptions& options = {});
std::optional<Archive> open_archive(const ByteRange& file, const ArchiveOptions& options = {});

// Whether a file could be a list in any encoding. A header has small numbers, which text lacks.
bool could_be_text(std::string_view head);

// Whether it is no text, nor text that is gzipped.
bool looks_binary(const ByteRange& file);

// What to say of such a file if it is no archive of a known format.
std::string unknown_format_message(const std::filesystem::path& file,
                                   const TableLayouts& layouts = {});

}  // namespace unhash
