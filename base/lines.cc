#include "base/lines.h"

#include <fmt/core.h>

#include <istream>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/units.h"

namespace unhash {

LineReader::LineReader(const std::filesystem::path& path)
    : LineReader(input_name(path), "", open_input(path)) {}

LineReader::LineReader(std::string name, std::string start, std::unique_ptr<std::istream> stream)
    : name_(std::move(name)), stream_(std::move(stream)), raw_(std::move(start)) {}

LineReader::~LineReader() = default;

std::optional<std::string_view> LineReader::next() {
  if (position_ == text_.size() && !read_block()) return std::nullopt;
  if (after_carriage_return_ && text_[position_] == '\n') ++position_;
  after_carriage_return_ = false;
  std::size_t length = 0;
  for (;; ++length) {
    if (length > longest_line) {
      fail(
          fmt::format("the line is longer than the limit of {} bytes", format_count(longest_line)));
    }
    if (position_ + length == text_.size() && !read_block()) {
      if (length == 0) return std::nullopt;
      text_ += '\n';
    }
    const char c = text_[position_ + length];
    if (c == '\n' || c == '\r') break;
    if (c == '\0') fail("not a text file: it holds a zero byte (UTF-16 needs its byte order mark)");
  }
  std::string_view line(text_.data() + position_, length);
  after_carriage_return_ = text_[position_ + length] == '\r';
  position_ += length + 1;
  ++line_number_;
  // Joining files leaves byte order marks inside them, and DOS's end-of-file mark after them.
  while (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  if (line.ends_with('\x1A')) line.remove_suffix(1);
  line_start_ = dropped_ + (line.data() - text_.data());
  return line;
}

// Drops the text already returned and adds more. False at the end of the file.
bool LineReader::read_block() {
  constexpr std::size_t block = 1 << 16;
  dropped_ += position_;
  text_.erase(0, std::exchange(position_, 0));
  const std::size_t carried = raw_.size();
  raw_.resize(carried + block);
  stream_->read(raw_.data() + carried, block);
  if (stream_->bad()) fail("cannot read: " + last_system_error());
  raw_.resize(carried + stream_->gcount());
  if (!encoding_) encoding_ = marked_encoding(raw_);
  // A character that the block cuts in two waits for its other half.
  std::size_t whole = raw_.size();
  if (encoding_ != TextEncoding::bytes) {
    whole -= whole % 2;
    const std::size_t high_byte = whole - (encoding_ == TextEncoding::utf16le ? 1 : 2);
    if (whole > 0 && (raw_[high_byte] & 0xFC) == 0xD8) whole -= 2;
  }
  if (whole == 0 && !raw_.empty()) fail("the UTF-16 text ends inside a character");
  text_ += decode_text(raw_.substr(0, whole), *encoding_);
  raw_.erase(0, whole);
  return whole > 0;
}

void LineReader::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: line {}: {}", name_, line_number_ + 1, cause));
}

std::string read_text(const std::filesystem::path& path, std::uint64_t limit) {
  LineReader reader(path);
  std::string text;
  while (const auto line = reader.next()) {
    text.append(*line) += '\n';
    if (text.size() > limit) {
      throw InputError(
          fmt::format("{}: larger than the limit of {} bytes", reader.name(), format_count(limit)));
    }
  }
  return text;
}

}  // namespace unhash
