#include "ingest/lists/xcc.h"

#include <algorithm>
#include <boost/endian/buffers.hpp>

#include "base/error.h"
#include "ingest/archives/cursor.h"

namespace unhash {

std::optional<std::vector<XccTable>> read_xcc_database(const std::filesystem::path& file) {
  constexpr std::uint64_t largest = 64 << 20;  // The published one has 1 MiB.
  std::vector<XccTable> tables;
  try {
    for (Cursor cursor(ByteRange(file), "the tables"); !cursor.at_end();) {
      const std::uint32_t count = cursor.u32();
      // The first four bytes of a text, in any encoding, make too large a count.
      if (count > cursor.remaining() / 2 || cursor.remaining() > largest) return std::nullopt;
      for (XccTable& table = tables.emplace_back(); table.size() < count;)
        table.push_back({cursor.text(), cursor.text()});
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  if (std::ranges::all_of(tables, &XccTable::empty)) return std::nullopt;
  return tables;
}

std::string xcc_database_bytes(const std::vector<XccTable>& tables) {
  std::string bytes;
  for (const XccTable& table : tables) {
    const boost::endian::little_uint32_buf_t count(table.size());
    bytes.append(reinterpret_cast<const char*>(count.data()), sizeof count);
    for (const auto& [name, description] : table) bytes += name + '\0' + description + '\0';
  }
  return bytes;
}

}  // namespace unhash
