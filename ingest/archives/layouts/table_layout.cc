#include "ingest/archives/layouts/table_layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

Formula::Reader reader_of(const TableLayout& layout, const ByteRange& file) {
  return [&](std::uint64_t offset, std::size_t size) {
    return Cursor(file.part(offset, size, "the header"), "the header", layout.order).integer(size);
  };
}

// `pattern` with {stem}, {volume} and {volume:DIGITS} filled in.
std::string data_file_name(std::string pattern, const ByteRange& index, std::uint32_t volume) {
  const auto fill = [&](const std::string& hole, std::string_view text) {
    if (const std::size_t at = pattern.find(hole); at != std::string::npos)
      pattern.replace(at, hole.size(), text);
  };
  fill("{volume}", std::to_string(volume));
  for (int digits = 1; digits <= 9; ++digits)
    fill(fmt::format("{{volume:{}}}", digits), fmt::format("{:0{}}", volume, digits));
  fill("{stem}", text_covered(Covers::stem, index.name()));
  return pattern;
}

// `storage` is the number of the codec.
void read_layout_member(const std::shared_ptr<const TableLayout>& layout, const ByteRange& file,
                        const ArchiveEntry& entry, const Sink& sink) {
  const ByteRange stored = stored_bytes(
      layout->data.empty() ? file : file.beside(data_file_name(layout->data, file, entry.volume)),
      entry);
  if (entry.storage >= layout->codecs.size()) refuse_method(stored, entry.storage);
  const Codec codec = layout->codecs[entry.storage];
  codec == Codec::plain ? stored.stream(sink) : unpack(codec, stored, entry.size, sink);
}

// Finds the table, and sets the values that hold for the whole file.
ByteRange table_in(const TableLayout& layout, const ByteRange& file,
                   std::vector<std::uint64_t>& values) {
  const auto value = [&](const std::optional<Formula>& formula, std::uint64_t fallback) {
    return formula ? (*formula)(values, reader_of(layout, file)) : fallback;
  };
  Cursor(file, "the header").expect(layout.magic, "a file of format " + layout.name);
  values[TableLayout::end] = file.size();
  const ByteRange rest =
      file.from(values[TableLayout::table_start] = value(layout.table, 0), "the table");
  const std::uint64_t rows =
      value(layout.rows, (rest.size() + layout.row_size - 1) / layout.row_size);
  limit_entries(Cursor(rest, "the table"), rows);
  const std::uint64_t size = rows * layout.row_size;
  const ByteRange stored = rest.part(0, value(layout.table_stored, size), "the table");
  values[TableLayout::table_end] = values[TableLayout::table_start] + stored.size();
  values[TableLayout::members_base] = value(layout.base, 0);
  if (layout.table_codec == Codec::plain) return stored.part(0, size, "the table");
  return stored.decoded("unpacked", unpack(layout.table_codec, stored, size));
}

}  // namespace

std::optional<std::string_view> TableLayout::unmet_setting(const ByteRange& file) const {
  const std::string own = to_lower(base_name_of(file.name()));
  const auto is_named = [&](std::string_view pattern) {
    const std::size_t star = pattern.find('*');
    if (star == pattern.npos) return own == pattern;
    return own.size() + 1 >= pattern.size() && own.starts_with(pattern.substr(0, star)) &&
           own.ends_with(pattern.substr(star + 1));
  };
  if (!files.empty() && std::ranges::none_of(files, is_named)) return "files";
  if (!file.has_at(0, magic)) return "magic";
  try {
    if (when && (*when)(std::array{file.size()}, reader_of(*this, file)) == 0) return "when";
  } catch (const InputError&) {
    return "when";
  }
  return std::nullopt;
}

Archive read_by_layout(const std::shared_ptr<const TableLayout>& layout, const ByteRange& file) {
  Archive archive{.format = layout->name, .own_scheme = {layout, &layout->scheme}};
  std::vector<std::uint64_t> values(TableLayout::first_field + layout->fields.size());
  const auto value = [&](const std::optional<Formula>& formula) {
    return formula ? (*formula)(values) : 0;
  };
  const KeyPart whole_hash = {.bits = (layout->scheme.hex_digits()) * 4};
  for (Cursor table(table_in(*layout, file, values), "the table"); !table.at_end();
       ++values[TableLayout::row_number]) {
    const std::uint64_t row_offset = values[TableLayout::table_start] + table.position();
    for (std::size_t i = 0; i < layout->fields.size(); ++i) {
      const auto [size, order] = layout->fields[i];
      const std::uint64_t field = size <= 8 ? table.integer(size) : table.skip(size).position();
      values[TableLayout::first_field + i] =
          order == std::endian::big && size <= 8 ? swap_bytes(field) >> (64 - 8 * size) : field;
    }
    if (value(layout->skip) != 0) continue;
    ArchiveEntry entry{.key = {value(layout->key), value(layout->key_rest)},
                       .scheme = layout->scheme.name,
                       .offset = layout->offset
                                     ? values[TableLayout::members_base] + value(layout->offset)
                                     : row_offset,
                       .detail = layout->kind,
                       .storage = value(layout->codec),
                       .volume = static_cast<std::uint32_t>(value(layout->volume))};
    if (entry.key.hash > whole_hash.mask())
      table.fail(fmt::format("a hash has more than {} bits", layout->scheme.layout.hash_bits()));
    if (layout->offset) entry.stored_size = value(layout->stored ? layout->stored : layout->size);
    if (layout->offset && layout->size) entry.size = value(layout->size);
    (layout->offset && layout->data.empty() ? add_member : add_entry)(archive, file,
                                                                      std::move(entry));
  }
  if (layout->offset) archive.read = members_by(read_layout_member, layout, file);
  return archive;
}

}  // namespace unhash
