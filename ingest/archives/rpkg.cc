// Glacier's RPKG (Hitman), after dafitius/rpkg-rs.
#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "base/text.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view rpkg_scheme = "glacier";
// The top byte of an id may be a platform's tag.
constexpr std::uint64_t rpkg_id_bits = (std::uint64_t{1} << 56) - 1;

enum RpkgStorage : std::uint8_t { rpkg_packed = 1, rpkg_scrambled = 2 };

// The variants of the format. No flag in the file tells them apart.
struct RpkgLayout {
  bool is_patch = false;  // It starts with a list of ids to delete.
  bool has_states = true;
};

// The usual ending of a name of this type. Scoring learns the others from the names it has.
std::string hint_for_rpkg_type(const std::string& type) {
  static const std::map<std::string, std::string> endings = {{"GFXI", "pc_gfx"},
                                                             {"JSON", "pc_json"},
                                                             {"LOCR", "pc_localized-textlist"},
                                                             {"REPO", "pc_repo"}};
  const auto found = endings.find(type);
  return found == endings.end() ? to_lower(type) : found->second;
}

void read_rpkg_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink) {
  const auto mask_at = [](std::uint64_t at) { return "\xDC\x45\xA6\x9C\xD3\x72\x4C\xAB"[at % 8]; };
  const ByteRange stored = stored_bytes(file, entry);
  unpack((entry.storage & rpkg_packed) != 0 ? Codec::lz4 : Codec::plain,
         (entry.storage & rpkg_scrambled) != 0 ? unmasked(stored, mask_at) : stored, entry.size,
         sink);
}

class RpkgReader {
 public:
  RpkgReader(const ByteRange& file, RpkgLayout layout) : file_(file), layout_(layout) {}

  Archive read() && {
    Cursor header(file_, "the RPKG header");
    const bool second = file_.has_at(0, "2KPR");
    archive_.format = second ? "RPKG 2" : "RPKG 1";
    header.expect(second ? "2KPR" : "GKPR", "an RPKG").skip(second ? 9 : 0);
    const std::uint32_t count = header.u32();
    const std::uint32_t details_size = header.skip(4).u32();
    if (layout_.is_patch) header.rows(header.u32(), 8, "the list of deletions");
    Cursor places = header.rows(count, 20, "the table of places");
    Cursor details = header.section(details_size, "the table of details");
    while (!places.at_end()) add_resource(places, details);
    if (!details.at_end()) details.fail("the table of details is longer than its rows");
    add_references();
    archive_.read = members_by(read_rpkg_member, file_);
    return std::move(archive_);
  }

 private:
  void add_resource(Cursor& places, Cursor& details) {
    ArchiveEntry entry{{places.u64() & rpkg_id_bits}, rpkg_scheme, places.u64()};
    const std::uint32_t packing = places.u32();
    const std::uint32_t packed_size = packing & 0x7FFFFFFF;
    entry.storage =
        (packed_size != 0 ? rpkg_packed : 0) | (packing >> 31 != 0 ? rpkg_scrambled : 0);
    entry.detail = read_type(details);
    entry.extension_hint = hint_for_rpkg_type(entry.detail);
    const std::uint32_t references_size = details.u32();
    if (layout_.has_states && details.u32() != 0) details.fail("a resource has states");
    entry.size = details.u32();
    entry.stored_size = packed_size != 0 ? packed_size : entry.size;
    details.skip(8);
    if (references_size != 0)
      note_references(entry.key, details.section(references_size, "the references"));
    add_member(archive_, file_, std::move(entry));
  }

  static std::string read_type(Cursor& details) {
    std::string type(details.bytes(4));
    std::ranges::reverse(type);
    if (!std::ranges::all_of(type, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; }))
      details.fail("a resource's type is not four letters");
    return type;
  }

  void note_references(Key from, Cursor list) {
    const std::uint32_t word = list.u32();
    const std::uint32_t count = word & 0x3FFFFFFF;
    if ((word & 1U << 30) != 0) list.skip(count);  // The flags come first.
    for (Cursor ids = list.rows(count, 8, "the references"); !ids.at_end();) {
      const std::uint64_t id = ids.u64() & rpkg_id_bits;
      if (id == 0 || id == rpkg_id_bits) continue;
      archive_.references.emplace_back(from, Key{id});
      references_.insert(id);
      limit_entries(ids, references_.size());
    }
  }

  // References are hashes of names too: those of resources in other packages.
  void add_references() {
    for (const ArchiveEntry& entry : archive_.entries) references_.erase(entry.key.hash);
    std::vector<std::uint64_t> ids(references_.begin(), references_.end());
    std::ranges::sort(ids);
    for (const std::uint64_t id : ids)
      add_entry(archive_, file_, {.key = {id}, .scheme = rpkg_scheme, .detail = "reference"});
  }

  const ByteRange& file_;
  RpkgLayout layout_;
  Archive archive_;
  boost::unordered_flat_set<std::uint64_t> references_;
};

// Only the right layout makes the tables add up. The file's name says which to blame if none does.
Archive read_rpkg(const ByteRange& file, const ArchiveOptions& /*options*/) {
  const bool patch = to_lower(base_name_of(file.name())).find("patch") != std::string::npos;
  return first_sound_reading(std::array{RpkgLayout{patch, true}, RpkgLayout{!patch, true},
                                        RpkgLayout{patch, false}, RpkgLayout{!patch, false}},
                             [&](RpkgLayout layout) { return RpkgReader(file, layout).read(); });
}

}  // namespace

ArchiveFormat rpkg_format() {
  return {{"rpkg"}, {rpkg_scheme}, read_rpkg, [](const ByteRange& file) {
            return file.has_at(0, "GKPR") || file.has_at(0, "2KPR");
          }};
}

}  // namespace unhash
