#include "ingest/references/mention.h"

#include <zstd.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/varint.h"
#include "ingest/archives/codecs.h"
#include "ingest/archives/limits.h"
#include "ingest/references/limits.h"

// A packed list is a zstd frame of records. Each has the distance from the last mention, the
// number of its key, and its text. A key's text follows its number the first time that it is used.
// Numbers are varints, and a text has its length before it.
namespace unhash {
namespace {

void append_text(std::string& bytes, std::string_view text) {
  append_varint(bytes, text.size());
  bytes += text;
}

[[noreturn]] void fail_as_damaged() {
  throw InputError("the stored mentions are damaged; forget their source, and harvest it again");
}

std::uint64_t take_number(std::string_view& bytes) {
  if (const auto number = take_varint(bytes)) return *number;
  fail_as_damaged();
}

std::string_view take_text(std::string_view& bytes) {
  const std::uint64_t size = take_number(bytes);
  if (size > bytes.size()) fail_as_damaged();
  return std::exchange(bytes, bytes.substr(size)).substr(0, size);
}

}  // namespace

void MentionList::add(const Mention& mention) {
  if (seen_.size() == most_mentions ||
      !seen_.insert(fingerprint_of(mention.text) + 3 * fingerprint_of(mention.key)).second)
    return;
  // Mentions overlap, so the distance has a sign, which is its lowest bit.
  const std::uint64_t last = std::exchange(last_offset_, mention.offset);
  append_varint(records_, mention.offset >= last ? 2 * (mention.offset - last)
                                                 : 2 * (last - mention.offset) + 1);
  const std::uint32_t keys_before = keys_.size();
  append_varint(records_, keys_.add(mention.key));
  if (keys_.size() > keys_before) append_text(records_, mention.key);
  append_text(records_, mention.text);
}

std::string MentionList::pack() const {
  if (records_.empty()) return "";
  std::string packed(ZSTD_compressBound(records_.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), records_.data(), records_.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return packed.substr(0, size);
}

void for_each_mention(std::string_view packed, const MentionSink& visit) {
  if (packed.empty()) return;
  const UnpackedStream records = unpack_stream(
      Codec::zstd, ByteRange("the stored mentions", std::string(packed)), most_bytes_held);
  if (!records.whole) fail_as_damaged();
  std::vector<std::string_view> keys;
  std::uint64_t offset = 0;
  for (std::string_view rest = records.bytes; !rest.empty();) {
    const std::uint64_t distance = take_number(rest);
    offset = distance % 2 == 0 ? offset + distance / 2 : offset - distance / 2;
    const std::uint64_t key = take_number(rest);
    if (key == keys.size()) keys.push_back(take_text(rest));
    if (key >= keys.size()) fail_as_damaged();
    visit({take_text(rest), keys[key], offset});
  }
}

}  // namespace unhash
