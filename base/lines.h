#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"

namespace unhash {

// Reads a text file however it was saved: with any line ends, and in any encoding that
// base/encoding.h tells. It holds one block at a time, so the file may be endless. Throws
// InputError, also for a file that is not text.
class LineReader {
 public:
  static constexpr std::size_t longest_line = 65536;

  // "-" is standard input.
  explicit LineReader(const std::filesystem::path& path);
  // `start` is what has been read of the stream already.
  LineReader(std::string name, std::string start, std::unique_ptr<std::istream> stream);
  ~LineReader();

  // The next line without its end, valid until the next call. Blank lines are returned too.
  std::optional<std::string_view> next();

  // What messages call the file.
  const std::string& name() const { return name_; }
  // Of the line last returned, from 1.
  std::uint64_t line_number() const { return line_number_; }
  // Where that line starts in the whole of the decoded text.
  std::uint64_t line_start() const { return line_start_; }

 private:
  bool read_block();
  [[noreturn]] void fail(std::string_view cause) const;

  std::string name_;
  std::unique_ptr<std::istream> stream_;
  std::optional<TextEncoding> encoding_;  // The first block decides it.
  std::string raw_;                       // Read but not yet decoded.
  std::string text_;                      // Decoded; returned up to `position_`.
  std::size_t position_ = 0;
  std::uint64_t dropped_ = 0;  // The length of the text before `text_`.
  std::uint64_t line_start_ = 0;
  std::uint64_t line_number_ = 0;
  bool after_carriage_return_ = false;
};

// A whole text file, read as above, with "\n" after each line. Refuses one past `limit` bytes.
std::string read_text(const std::filesystem::path& path, std::uint64_t limit);

}  // namespace unhash
