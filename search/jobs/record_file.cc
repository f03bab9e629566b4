#include "search/jobs/record_file.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>

#include "base/error.h"
#include "base/platform.h"

namespace unhash {
namespace {

std::string opening_words(RecordKind kind) {
  return fmt::format("unhash {} ", kind.name);
}

Fingerprint record_checksum(Fingerprint before, std::string_view record) {
  return XXH3_64bits_withSeed(record.data(), record.size(), before);
}

}  // namespace

RecordWriter::RecordWriter(std::ostream& out, RecordKind kind, RecordMark mark)
    : out_(out), checksum_(mark.checksum) {
  if (mark.offset == 0) out_ << opening_words(kind) << kind.format << '\n';
}

void RecordWriter::write(std::string_view record) {
  checksum_ = record_checksum(checksum_, record);
  out_ << Packer().put(std::uint64_t{record.size()}).bytes() << record
       << Packer().put(checksum_).bytes();
}

Fingerprint RecordWriter::finish() {
  write("");
  return checksum_;
}

RecordReader::RecordReader(std::filesystem::path path, RecordKind kind)
    : path_(std::move(path)), in_(path_, std::ios::binary) {
  std::error_code error;
  size_ = std::filesystem::file_size(path_, error);
  if (error || !in_) refuse("cannot read: " + (error ? error.message() : last_system_error()));
  const std::string opening = opening_words(kind);
  if (read(0, std::min<std::uint64_t>(opening.size(), size_)) != opening) {
    refuse(fmt::format("not an unhash {}", kind.name));
  }
  const std::string line_end = read(opening.size(), 2);
  format_ = line_end[0] - '0';
  if (format_ < 1 || format_ > kind.format || line_end[1] != '\n') {
    refuse("written by a newer unhash, in a format that this one cannot read");
  }
  mark_.offset = opening.size() + line_end.size();
}

std::optional<std::string> RecordReader::next() {
  const auto number_at = [&](std::uint64_t offset) {
    return Unpacker(read(offset, 8), path_).take<std::uint64_t>();
  };
  std::string record = read(mark_.offset + 8, number_at(mark_.offset));
  const RecordMark after{mark_.offset + record.size() + 16,
                         record_checksum(mark_.checksum, record)};
  if (number_at(after.offset - 8) != after.checksum) {
    refuse(fmt::format("damaged: the record at byte {} fails its checksum", mark_.offset));
  }
  mark_ = after;
  if (!record.empty()) return record;
  if (mark_.offset != size_) refuse(fmt::format("damaged: stray data at byte {}", mark_.offset));
  return std::nullopt;
}

void RecordReader::refuse(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", path_.string(), cause));
}

std::string RecordReader::read(std::uint64_t offset, std::uint64_t count) {
  if (count > size_ - offset) {
    refuse(fmt::format("damaged or unfinished: it is cut short at byte {}", size_));
  }
  std::string bytes(count, '\0');
  in_.seekg(static_cast<std::streamoff>(offset));
  if (!in_.read(bytes.data(), std::ssize(bytes))) refuse("cannot read: " + last_system_error());
  return bytes;
}

void check_replaceable(const std::filesystem::path& path, RecordKind kind) {
  if (!std::filesystem::exists(path)) return;
  std::string start = opening_words(kind);
  if (std::filesystem::is_regular_file(path)) {
    // A file that is shorter leaves the rest of the words as they are.
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (start == opening_words(kind)) return;
  }
  throw StorageError(fmt::format("{}: exists and is not an unhash {}, so it is not replaced",
                                 path.string(), kind.name));
}

std::uint32_t Unpacker::count() {
  const auto items = take<std::uint32_t>();
  require(items <= bytes_.size());
  return items;
}

void Unpacker::require(bool condition) const {
  if (!condition) throw InputError(origin_.string() + ": damaged: a record makes no sense");
}

std::string_view Unpacker::next(std::size_t count) {
  require(count <= bytes_.size());
  const std::string_view taken = bytes_.substr(0, count);
  bytes_.remove_prefix(count);
  return taken;
}

}  // namespace unhash
