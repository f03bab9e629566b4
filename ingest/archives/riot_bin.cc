// Riot's property files (.bin), after CommunityDragon/CDTB. Types, entries and fields are named by
// hashes, and there are no members.
#include <fmt/core.h>

#include <array>
#include <set>

#include "ingest/archives/cursor.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

constexpr std::string_view bin_scheme = "riot-bin";
constexpr int deepest_bin_value = 64;

enum BinTag : std::uint8_t {
  bin_string = 16,
  bin_hash,
  bin_wad_link,
  bin_list = 0x80,
  bin_second_list,
  bin_pointer,
  bin_embedded,
  bin_link,
  bin_optional,
  bin_map,
  bin_flag,
};

// Tags were renumbered in these patches of the game, and no field says which a file has.
enum class BinTags : std::uint8_t { from_10_8, from_9_23, oldest };

class BinReader {
 public:
  BinReader(const ByteRange& file, BinTags tags) : file_(file), in_(file, "the BIN"), tags_(tags) {}

  Archive read() && {
    const bool is_patch = file_.has_at(0, "PTCH");
    const std::uint32_t version = in_.skip(is_patch ? 12 : 0).expect("PROP", "a Riot BIN").u32();
    archive_.format = fmt::format("BIN {}", version);
    for (std::uint32_t left = version >= 2 ? in_.u32() : 0; left > 0; --left) string();
    const std::uint32_t count = in_.u32();
    for (std::uint32_t i = 0; i < count; ++i) id("type");
    for (std::uint32_t i = 0; i < count; ++i) sized([&] { id("entry"), fields(0); });
    for (std::uint32_t left = is_patch && version >= 3 ? in_.u32() : 0; left > 0; --left) {
      id("entry");
      sized([&] {
        const unsigned kind = tag();
        string();
        value(kind, 0);
      });
    }
    for (const std::string& text : strings_) add_name(archive_, text);
    return std::move(archive_);
  }

 private:
  std::uint64_t id(std::string_view kind, std::string_view scheme = bin_scheme) {
    const std::uint64_t offset = in_.position();
    const std::uint64_t hash = in_.integer(scheme == bin_scheme ? 4 : 8);
    if (hash != 0 && seen_.emplace(hash, kind).second)
      add_entry(archive_, file_,
                {.key = {hash}, .scheme = scheme, .offset = offset, .detail = std::string(kind)});
    return hash;
  }

  void string() { strings_.emplace(in_.bytes(in_.u16())); }

  unsigned tag() {
    unsigned tag = in_.u8();
    if (tags_ == BinTags::oldest && tag >= bin_wad_link) tag += bin_list - bin_wad_link;
    return tags_ != BinTags::from_10_8 && tag > bin_list ? tag + 1 : tag;
  }

  // Reads a size, and then a body that must have it.
  void sized(const std::function<void()>& body) {
    const std::uint64_t size = in_.u32();
    const std::uint64_t end = in_.position() + size;
    body();
    if (in_.position() != end)
      in_.fail("truncated or damaged: a value does not have the size that it gives");
  }

  void fields(int depth) {
    for (unsigned left = in_.u16(); left > 0; --left) {
      id("field");
      value(tag(), depth);
    }
  }

  void value(unsigned kind, int depth) {
    constexpr std::array<std::uint8_t, 16> sizes = {0, 1, 1, 1, 2,  2,  4,  4,
                                                    8, 8, 4, 8, 12, 16, 64, 4};
    if (++depth > deepest_bin_value) in_.fail("its values are nested too deeply");
    if (kind == bin_flag || (kind > 0 && kind < sizes.size())) {
      in_.skip(kind == bin_flag ? 1 : sizes[kind]);
    } else if (kind == bin_string) {
      string();
    } else if (kind == bin_hash || kind == bin_link) {
      id(kind == bin_hash ? "hash" : "link");
    } else if (kind == bin_wad_link) {
      id("WAD link", "riot-wad");
    } else if (kind == bin_list || kind == bin_second_list || kind == bin_map) {
      std::vector<unsigned> kinds = {tag()};
      if (kind == bin_map) kinds.push_back(tag());
      sized([&] {
        for (std::uint32_t left = in_.u32(); left > 0; --left) {
          for (const unsigned item : kinds) value(item, depth);
        }
      });
    } else if (kind == bin_pointer || kind == bin_embedded) {
      if (id("type") != 0 || kind == bin_embedded) sized([&] { fields(depth); });
    } else if (kind == bin_optional) {
      if (const unsigned item = tag(); in_.u8() != 0) value(item, depth);
    } else {
      in_.fail(fmt::format("a value has the unknown tag {:#x}", kind));
    }
  }

  const ByteRange& file_;
  Cursor in_;
  BinTags tags_;
  Archive archive_;
  std::set<std::pair<std::uint64_t, std::string_view>> seen_;
  std::set<std::string> strings_;
};

// Only the right numbering makes the sizes add up.
Archive read_bin(const ByteRange& file, const ArchiveOptions& /*options*/) {
  return first_sound_reading(std::array{BinTags::from_10_8, BinTags::from_9_23, BinTags::oldest},
                             [&](BinTags tags) { return BinReader(file, tags).read(); });
}

// A list may start with a word such as "PROPS", but has no version after it.
bool is_bin(const ByteRange& file) {
  const std::uint64_t start = file.has_at(0, "PTCH") ? 12 : 0;
  return file.has_at(start, "PROP") && file.has_at(start + 5, {"\0\0\0", 3});
}

}  // namespace

ArchiveFormat riot_bin_format() {
  return {{"prop"}, {bin_scheme}, read_bin, is_bin};
}

}  // namespace unhash
