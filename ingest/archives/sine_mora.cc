// Sine Mora's .bin, after lab313ru/sine_mora_tools: records to the end of the file, each of five
// numbers and then the contents. There is no magic and no count.
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view sine_mora_scheme = "sine-mora";

ArchiveEntry read_sine_mora_record(Cursor& records) {
  Cursor record = records.section(20, "a Sine Mora record");
  const std::uint64_t path = record.u32();
  const std::uint32_t name = record.u32();
  ArchiveEntry entry{{path << 32 | name, record.u32()}, sine_mora_scheme};
  entry.size = record.u32();
  const std::uint32_t stored_size = record.u32();
  entry.stored_size = stored_size;
  entry.offset = records.position();
  if (name == 0) record.seek(4).fail("not a Sine Mora record: it has no name hash");
  records.take(stored_size, "a Sine Mora member");
  return entry;
}

Archive read_sine_mora(const Source& file, const ArchiveOptions& /*options*/) {
  Archive archive{"Sine Mora"};
  Cursor records(file, "the archive");
  do {
    limit_entries(records, archive.entries.size() + 1);
    archive.entries.push_back(read_sine_mora_record(records));
  } while (!records.at_end());
  archive.read = [file](const ArchiveEntry& entry, std::string_view, const Sink& sink) {
    const Codec codec = entry.size == entry.stored_size ? Codec::lz4_or_plain : Codec::lz4;
    unpack(codec, stored_bytes(file, entry), entry.size, sink);
  };
  return archive;
}

}  // namespace

ArchiveFormat sine_mora_format() {
  return {nullptr, read_sine_mora, true, {"bin"}, {sine_mora_scheme}};
}

}  // namespace unhash
