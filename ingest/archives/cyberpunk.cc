// Cyberpunk 2077's .archive, after WolvenKit/WolvenKit.
#include <fmt/core.h>

#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"
#include "ingest/archives/limits.h"

namespace unhash {
namespace {

constexpr std::string_view cyberpunk_scheme = "cyberpunk";

// A member is a run of segments. Running totals give its sizes in one step.
struct CyberpunkSegment {
  std::uint64_t offset = 0;
  std::uint64_t stored_before = 0;
  std::uint64_t size_before = 0;
};

// The result has one more item than there are segments, which closes the totals.
std::vector<CyberpunkSegment> read_cyberpunk_segments(const ByteRange& file, Cursor table) {
  std::vector<CyberpunkSegment> segments(1);
  while (!table.at_end()) {
    const std::uint64_t offset = segments.back().offset = table.u64();
    const std::uint32_t stored_size = table.u32();
    file.part(offset, stored_size, "a member");
    segments.push_back({0, segments.back().stored_before + stored_size,
                        segments.back().size_before + table.u32()});
  }
  return segments;
}

ArchiveEntry read_cyberpunk_row(Cursor& table, const std::vector<CyberpunkSegment>& segments) {
  const Key key{table.u64()};
  const std::uint64_t first = table.skip(12).u32();
  const std::uint32_t end = table.u32();
  if (first > end || end >= segments.size()) table.fail("an entry's segments do not exist");
  table.skip(28);
  return {key,
          cyberpunk_scheme,
          segments[first].offset,
          segments[end].stored_before - segments[first].stored_before,
          segments[end].size_before - segments[first].size_before,
          "",
          first << 32 | end};
}

// A segment is packed if its two sizes differ. As a rule it then starts with "KARK" and its size.
void unpack_cyberpunk(const ByteRange& stored, std::uint64_t size, const Oodle& oodle,
                      const Sink& sink) {
  if (stored.size() == size) return stored.stream(sink);
  sink(oodle.unpack(stored.from(stored.has_at(0, "KARK") ? 8 : 0, "a segment"), size));
}

// Mod tools put a list of names after the header.
void add_cyberpunk_names(Archive& archive, const ByteRange& file, const Oodle& oodle) {
  constexpr std::uint64_t place = 0xAC;
  if (!file.has_at(place, "SRXL")) return;
  Cursor block(file, "the list of names");
  const std::uint32_t size = block.seek(place + 8).u32();
  const std::uint32_t stored_size = block.u32();
  const ByteRange stored = block.skip(4).take(stored_size, "the list of names");
  limit_unpacked_size(stored, size, most_bytes_held);
  std::string list;
  unpack_cyberpunk(stored, size, oodle, [&](std::string_view piece) { list += piece; });
  add_names(archive, list, {"\0", 1});
}

void read_cyberpunk_member(const ByteRange& file, const std::vector<CyberpunkSegment>& segments,
                           const Oodle& oodle, const ArchiveEntry& entry, const Sink& sink) {
  limit_unpacked_size(file, entry.size.value_or(0), most_member_bytes);
  for (std::uint32_t i = entry.storage >> 32; i < static_cast<std::uint32_t>(entry.storage); ++i) {
    const CyberpunkSegment& segment = segments[i];
    const CyberpunkSegment& next = segments[i + 1];
    unpack_cyberpunk(
        file.part(segment.offset, next.stored_before - segment.stored_before, "a member"),
        next.size_before - segment.size_before, oodle, sink);
  }
}

Archive read_cyberpunk(const ByteRange& file, const ArchiveOptions& options) {
  Cursor header(file, "the archive's header");
  Archive archive{fmt::format("Cyberpunk {}", header.expect("RDAR", "a Cyberpunk archive").u32())};
  const std::uint64_t index_offset = header.u64();
  Cursor index(file.part(index_offset, header.u32(), "the index"), "the index");
  const std::uint32_t file_count = index.skip(16).u32();
  const std::uint32_t segment_count = index.u32();
  Cursor table = index.skip(4).rows(file_count, 56, "the table of files");
  auto segments = read_cyberpunk_segments(file, index.rows(segment_count, 16, "the segments"));
  while (!table.at_end()) archive.entries.push_back(read_cyberpunk_row(table, segments));
  read_optional(archive, "its names", [&] { add_cyberpunk_names(archive, file, options.oodle); });
  archive.read = members_by(read_cyberpunk_member, file, segments, options.oodle);
  return archive;
}

}  // namespace

ArchiveFormat cyberpunk_format() {
  return {{"archive"}, {cyberpunk_scheme}, read_cyberpunk, has_mark("RDAR")};
}

}  // namespace unhash
