#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "ingest/archives/archive.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/layouts/formula.h"

namespace unhash {

constexpr auto layout_codecs =
    std::to_array<std::pair<std::string_view, Codec>>({{"plain", Codec::plain},
                                                       {"zlib", Codec::zlib},
                                                       {"deflate", Codec::deflate},
                                                       {"gzip", Codec::gzip},
                                                       {"zstd", Codec::zstd},
                                                       {"lz4", Codec::lz4},
                                                       {"lz4-frame", Codec::lz4_frame},
                                                       {"bzip2", Codec::bzip2},
                                                       {"lzma", Codec::lzma},
                                                       {"lzo", Codec::lzo},
                                                       {"refpack", Codec::refpack}});

// A table of rows of one size, and the members that they point to. docs/unknown-game.md describes
// the TOML that it is read from.
struct TableLayout {
  struct Field {
    std::size_t size = 0;  // It is only read if that is 8 or less.
    std::endian order = std::endian::little;
  };
  // A formula over the whole file may use the first of these names, and one over a row all of them.
  // The fields of the row follow.
  enum Name : std::uint8_t { end, table_start, table_end, members_base, row_number, first_field };

  std::string name;
  std::string toml;
  Scheme scheme;
  std::string magic;
  std::vector<std::string> files;  // In lower case. One "*" stands for any text.
  std::endian order = std::endian::little;
  std::vector<Field> fields;
  std::size_t row_size = 0;
  Codec table_codec = Codec::plain;
  std::vector<Codec> codecs;
  std::string data;  // The name of the file that holds the members, if that is another.
  std::string kind;  // The detail of each entry.
  std::optional<Formula> when, table, rows, table_stored, base;  // Over the file.
  std::optional<Formula> key, key_rest, skip, offset, stored, size, codec, volume;  // Over a row.

  // Whether it is meant for this file.
  bool fits(const ByteRange& file) const { return !unmet_setting(file); }
  // The key of the setting that says that it is not.
  std::optional<std::string_view> unmet_setting(const ByteRange& file) const;
};

// `origin` names it in errors. `fallback` serves a layout that has no scheme. Throws InputError.
std::shared_ptr<const TableLayout> parse_layout(std::string_view toml, std::string_view origin,
                                                const Scheme* fallback = nullptr);

// Throws InputError unless the table is sound.
Archive read_by_layout(const std::shared_ptr<const TableLayout>& layout, const ByteRange& file);

}  // namespace unhash
