#include "ingest/archives/byte_range.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "base/error.h"
#include "base/file_system.h"
#include "base/platform.h"
#include "base/units.h"
#include "ingest/archives/limits.h"
#include "ingest/walk.h"

namespace unhash {
namespace {

[[noreturn]] void fail_in(const std::string& name, std::uint64_t offset, std::string_view cause) {
  throw InputError(fmt::format("{}: offset {}: {}", name, offset, cause));
}

std::string name_once_decoded(const ByteRange& range, std::string_view how) {
  return fmt::format("{} ({} from offset {})", range.name(), how, range.start());
}

}  // namespace

struct ByteRange::Whole {
  std::string name;
  Source source;
  std::map<std::filesystem::path, ByteRange> neighbours;
};

ByteRange::ByteRange(std::string name, std::uint64_t size, Source source)
    : whole_(std::make_shared<Whole>()), size_(size) {
  *whole_ = {std::move(name), std::move(source)};
}

ByteRange::ByteRange(const std::filesystem::path& file) : ByteRange(file.string(), 0, {}) {
  std::error_code error;
  size_ = std::filesystem::file_size(file, error);
  const auto in = std::make_shared<std::ifstream>();
  if (!error) in->open(file, std::ios::binary);
  if (!in->is_open()) {
    throw InputError(
        fmt::format("{}: cannot read: {}", name(), error ? error.message() : last_system_error()));
  }
  whole_->source = [in, name = name()](std::uint64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    in->clear();
    in->seekg(static_cast<std::streamoff>(offset));
    if (in->read(bytes.data(), static_cast<std::streamsize>(size))) return bytes;
    fail_in(name, offset,
            in->eof() ? "the file has shrunk" : "cannot read: " + last_system_error());
  };
}

ByteRange::ByteRange(std::string name, std::string bytes)
    : ByteRange(std::move(name), bytes.size(), {}) {
  whole_->source = [bytes = std::move(bytes)](std::uint64_t offset, std::size_t size) {
    return bytes.substr(offset, size);
  };
}

const std::string& ByteRange::name() const {
  return whole_->name;
}

ByteRange ByteRange::part(std::uint64_t offset, std::uint64_t size, std::string_view what) const {
  if (!holds(offset, size)) {
    fail(offset, fmt::format("truncated or damaged: {} needs {} bytes, but the data ends at {}",
                             what, size, start_ + size_));
  }
  ByteRange range = *this;
  range.start_ += offset;
  range.size_ = size;
  return range;
}

ByteRange ByteRange::from(std::uint64_t offset, std::string_view what) const {
  return part(offset, size_ - std::min(offset, size_), what);
}

ByteRange ByteRange::decoded(std::string_view how, std::string bytes) const {
  return {name_once_decoded(*this, how), std::move(bytes)};
}

ByteRange ByteRange::decoded(std::string_view how, std::uint64_t size, Source source) const {
  return {name_once_decoded(*this, how), size, std::move(source)};
}

ByteRange ByteRange::beside(const std::filesystem::path& file_name) const {
  // An archive may name its neighbours, but no file in another folder.
  const auto path = std::filesystem::path(name()).replace_filename(file_name.filename());
  if (const auto open = whole_->neighbours.find(path.filename()); open != whole_->neighbours.end())
    return open->second;
  // Where the archive is a link too, its neighbours lie beside what that leads to.
  if (kind_of(path) == FileKind::link &&
      !is_within(real_path(path), real_path(absolute(path).parent_path())) &&
      !is_within(real_path(path), real_path(name()).parent_path()))
    throw InputError(path.string() + ": a link that leads out of the archive's folder");
  return whole_->neighbours.try_emplace(path.filename(), path).first->second;
}

std::uint64_t ByteRange::size_with_neighbours() const {
  std::uint64_t total = size_;
  for (const auto& [name, neighbour] : whole_->neighbours) total += neighbour.size();
  return total;
}

std::vector<std::filesystem::path> ByteRange::neighbours() const {
  std::vector<std::filesystem::path> paths;
  for (const auto& [name, neighbour] : whole_->neighbours) paths.emplace_back(neighbour.name());
  return paths;
}

void ByteRange::put_beside(const ByteRange& other) const {
  whole_->neighbours.insert_or_assign(std::filesystem::path(other.name()).filename(), other);
}

std::string ByteRange::peek(std::uint64_t offset, std::size_t most) const {
  if (offset >= size_) return {};
  return whole_->source(start_ + offset, std::min<std::uint64_t>(most, size_ - offset));
}

std::string ByteRange::bytes() const {
  if (size_ > most_bytes_held) {
    fail(0, fmt::format("a block of {} bytes is past the limit of {}", format_count(size_),
                        format_count(most_bytes_held)));
  }
  return peek(0, size_);
}

void ByteRange::stream(const Sink& sink) const {
  constexpr std::size_t piece = 1 << 18;
  for (std::uint64_t offset = 0; offset < size_; offset += piece) sink(peek(offset, piece));
}

void ByteRange::fail(std::uint64_t offset, std::string_view cause) const {
  fail_in(name(), start_ + offset, cause);
}

}  // namespace unhash
