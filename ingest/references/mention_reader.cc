#include "ingest/references/mention_reader.h"

#include <algorithm>
#include <array>
#include <exception>

#include "base/error.h"
#include "ingest/archives/archive.h"
#include "ingest/members/extension_hint.h"
#include "ingest/references/cutting.h"
#include "ingest/references/limits.h"
#include "ingest/references/streams.h"

namespace unhash {
namespace {

std::string_view kind_of_bytes(std::string_view bytes) {
  const std::string_view hint = extension_hint(bytes.substr(0, hint_bytes));
  const auto is_control = [](char c) { return c >= 0 && c < '\t'; };
  return !hint.empty() || std::ranges::any_of(bytes.substr(0, 256), is_control) ? hint : "text";
}

bool is_media(std::string_view kind) {
  constexpr auto media = std::to_array<std::string_view>(
      {"dds", "png", "jpg", "gif", "bmp",  "webp", "ktx", "ktx2", "blp", "ogg",
       "avi", "wem", "wav", "mp3", "flac", "bik",  "bk2", "webm", "mp4", "vqa"});
  return std::ranges::find(media, kind) != media.end();
}

// The readers of archives and streams take a range. This one makes no copy of all the bytes.
ByteRange range_of(std::string_view bytes) {
  return ByteRange("a member", "")
      .decoded("inner", bytes.size(), [bytes](std::uint64_t offset, std::size_t size) {
        return std::string(bytes.substr(offset, size));
      });
}

struct NoRoom : std::exception {};

}  // namespace

bool MentionReader::feed(std::string_view bytes) {
  const bool is_first = start_ == 0 && window_.size() < 256;
  window_ += bytes;
  if (is_first) kind_ = kind_of_bytes(window_);
  if (is_media(kind_) && window_.size() >= media_header_bytes) {
    window_.resize(media_header_bytes);
    return false;
  }
  if (window_.size() > window_bytes) {
    const std::size_t done = read({window_, start_, 0, most_nested_bytes}, false);
    window_.erase(0, done);
    start_ += done;
  }
  return true;
}

const MentionList& MentionReader::finish() {
  read({window_, start_, 0, most_nested_bytes}, true);
  return mentions_;
}

// Returns how many bytes it has read. Unless they are the last, it leaves a string or a stream that
// may go on for the next window.
std::size_t MentionReader::read(const Layer& layer, bool is_last) {
  const std::string_view bytes = layer.bytes;
  const std::string_view kind = layer.depth == 0 ? kind_ : kind_of_bytes(bytes);
  if (is_media(kind)) {
    read_plain(layer, 0, std::min(bytes.size(), media_header_bytes), kind);
    return bytes.size();
  }
  if (kind != "text" && is_last && (layer.depth > 0 || holds_all()) && read_archive(layer))
    return bytes.size();
  const ByteRange range = range_of(bytes);
  std::size_t done = 0;
  for (auto start = next_stream(bytes, 0); start;
       start = next_stream(bytes, std::max(done, start->header + 1))) {
    const std::size_t room = allowance(layer);
    const UnpackedStream stream = unpack_stream(start->codec, range.from(start->data, "a stream"),
                                                std::max(room, hint_bytes));
    // Other data unpacks for some bytes too, before it fails.
    constexpr std::size_t surely_a_stream = 1024;
    if (!stream.whole && stream.used < surely_a_stream && stream.bytes.size() < room) {
      unpacked_ += stream.bytes.size();
      continue;
    }
    read_plain(layer, done, start->data, kind);
    done = start->data + stream.used;
    if (!is_last && done == bytes.size() && start->header > bytes.size() / 2) return start->header;
    met_a_limit_ |= !stream.whole && stream.bytes.size() >= room;
    if (room == 0) break;
    read_inner(layer, start->header, stream.bytes);
  }
  std::size_t end = bytes.size();
  if (!is_last) {
    const std::size_t cut = bytes.find_last_of(std::string_view("\n\0", 2), end - longest_mention);
    end = std::max(done, cut != std::string_view::npos && cut > end / 2 ? cut : end);
  }
  // A string that starts before the cut is read whole, and its rest again with the next window.
  read_plain(layer, done, bytes.size(), kind);
  return end;
}

void MentionReader::read_plain(const Layer& layer, std::size_t begin, std::size_t end,
                               std::string_view kind) {
  const MentionSink add = [&](Mention mention) {
    mention.offset = layer.offset + (layer.depth == 0 ? begin + mention.offset : 0);
    mentions_.add(mention);
  };
  for_each_string(layer.bytes.substr(begin, end - begin),
                  [&](FoundString found) { cut_into_mentions(found, kind, add); });
}

void MentionReader::read_inner(const Layer& outer, std::size_t at, std::string_view bytes) {
  unpacked_ += bytes.size();
  read({bytes, outer.offset + (outer.depth == 0 ? at : 0), outer.depth + 1,
        outer.room - std::min(outer.room, bytes.size())},
       true);
}

// What a container in this layer may unpack to.
std::size_t MentionReader::allowance(const Layer& layer) {
  const std::uint64_t most = most_nested_bytes + most_nested_growth * (start_ + window_.size());
  if (layer.depth == deepest_nesting || unpacked_ >= most) return 0;
  return std::min<std::uint64_t>(layer.room, most - unpacked_);
}

// Returns false unless it is a sound archive of a known format, whose members can all be read.
bool MentionReader::read_archive(const Layer& layer) {
  try {
    const std::optional<Archive> archive = open_archive(range_of(layer.bytes), {.walking = true});
    if (!archive || !archive->read) return false;
    for (const std::string& name : archive->names) mentions_.add({name, "", layer.offset});
    for (const ArchiveEntry& entry : archive->entries) {
      if (!entry.has_contents()) continue;
      std::string contents;
      const std::size_t room = allowance(layer);
      archive->read(entry, "", [&](std::string_view piece) {
        if (contents.size() + piece.size() > room) throw NoRoom();
        contents += piece;
      });
      read_inner(layer, entry.offset.value_or(0), contents);
    }
    return true;
  } catch (const NoRoom&) {
    met_a_limit_ = true;
    return false;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace unhash
