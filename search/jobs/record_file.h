#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "search/running/packing.h"
#include "storage/ledger.h"

// Jobs and results are both files of records. Such a file starts with a line like "unhash job 1",
// which gives its kind and format. Each record is a 64-bit length, that many bytes, and a checksum
// of everything so far. An empty record ends the file.
namespace unhash {

struct RecordKind {
  std::string_view name;
  int format;  // The one that is written. Earlier ones are read too.
};

// How far a file has been read or written.
struct RecordMark {
  std::uint64_t offset = 0;
  Fingerprint checksum = 0;
};

class RecordWriter {
 public:
  // Starts a file, or carries on from `mark`.
  RecordWriter(std::ostream& out, RecordKind kind, RecordMark mark = {});

  void write(std::string_view record);
  // Returns the checksum of the whole.
  Fingerprint finish();

 private:
  std::ostream& out_;
  Fingerprint checksum_;
};

// Throws InputError for a file of another kind or a later format, and for one that is damaged or
// cut short.
class RecordReader {
 public:
  RecordReader(std::filesystem::path path, RecordKind kind);

  int format() const { return format_; }
  // Returns the next record, or nothing at the end of the file.
  std::optional<std::string> next();
  RecordMark mark() const { return mark_; }
  void return_to(RecordMark mark) { mark_ = mark; }

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  std::string read(std::uint64_t offset, std::uint64_t count);

  std::filesystem::path path_;
  std::ifstream in_;
  std::uint64_t size_ = 0;
  int format_ = 0;
  RecordMark mark_;
};

// Throws StorageError if writing a file of this kind to `path` would destroy one of another.
void check_replaceable(const std::filesystem::path& path, RecordKind kind);

// Takes back what a Packer put. Throws InputError if the record is not as expected.
class Unpacker {
 public:
  Unpacker(std::string_view bytes, const std::filesystem::path& origin)
      : bytes_(bytes), origin_(origin) {}

  template <class... Values>
  void get(Values&... values) {
    (get_one(values), ...);
  }
  template <class Value>
  Value take() {
    Value value;
    get_one(value);
    return value;
  }
  // Reads a count, and refuses one that is larger than the bytes left.
  std::uint32_t count();

  bool done() const { return bytes_.empty(); }
  void require(bool condition) const;

 private:
  std::string_view next(std::size_t count);
  void get_one(Plain auto& value) { std::memcpy(&value, next(sizeof value).data(), sizeof value); }
  void get_one(std::string& text) { text = next(count()); }

  std::string_view bytes_;
  const std::filesystem::path& origin_;
};

}  // namespace unhash
