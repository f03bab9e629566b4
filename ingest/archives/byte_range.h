#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace unhash {

// Takes a long run of bytes a piece at a time.
using Sink = std::function<void(std::string_view)>;

// A range of a file, or of bytes in memory, which is read only when asked. Copies are cheap and
// share one stream, so they belong to one thread. Every failure is an InputError that names the
// file and the offset.
class ByteRange {
 public:
  // Gives exactly the bytes asked for, which lie within the whole.
  using Source = std::function<std::string(std::uint64_t offset, std::size_t size)>;

  explicit ByteRange(const std::filesystem::path& file);
  ByteRange(std::string name, std::string bytes);

  const std::string& name() const;
  std::uint64_t size() const { return size_; }
  // Where this range begins in the whole file.
  std::uint64_t start() const { return start_; }

  bool holds(std::uint64_t offset, std::uint64_t size) const {
    return offset <= size_ && size <= size_ - offset;
  }
  // `what` names the range in errors, as in "the header".
  ByteRange part(std::uint64_t offset, std::uint64_t size, std::string_view what) const;
  ByteRange from(std::uint64_t offset, std::string_view what) const;
  // These bytes once decrypted or unpacked, which `how` says.
  ByteRange decoded(std::string_view how, std::string bytes) const;
  // The same for bytes that are made only when they are read.
  ByteRange decoded(std::string_view how, std::uint64_t size, Source source) const;

  // Another file in the same folder. It is opened once, and stays open as long as this one.
  ByteRange beside(const std::filesystem::path& file_name) const;
  // The size of this, and of all that `beside` has opened so far.
  std::uint64_t size_with_neighbours() const;
  std::vector<std::filesystem::path> neighbours() const;
  // Makes `beside` give `other` for its name, in place of a file.
  void put_beside(const ByteRange& other) const;

  // Up to `most` bytes: fewer where the range ends first.
  std::string peek(std::uint64_t offset, std::size_t most) const;
  bool has_at(std::uint64_t offset, std::string_view bytes) const {
    return peek(offset, bytes.size()) == bytes;
  }
  // All of it, up to most_bytes_held.
  std::string bytes() const;
  void stream(const Sink& sink) const;

  [[noreturn]] void fail(std::uint64_t offset, std::string_view cause) const;

 private:
  struct Whole;
  ByteRange(std::string name, std::uint64_t size, Source source);

  std::shared_ptr<Whole> whole_;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace unhash
