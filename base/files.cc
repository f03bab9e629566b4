#include "base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <utility>

#include "base/error.h"
#include "base/file_system.h"
#include "base/platform.h"
#include "base/units.h"

namespace unhash {
namespace {

// Deletes a file on the way out, unless it has been renamed away.
struct Scratch {
  std::filesystem::path path;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }
};

[[noreturn]] void fail_to_write(const std::filesystem::path& path, const std::string& cause) {
  throw StorageError(fmt::format("{}: cannot write: {}", path.string(), cause));
}

// Spreadsheets forbid this while they have the file open. If it fails halfway, the copy is kept.
void write_over(const std::filesystem::path& file, Scratch& copy, bool is_busy) {
  std::ifstream in(copy.path, std::ios::binary);
  if (!in) fail_to_write(file, last_system_error());
  std::ofstream out(file, std::ios::binary);
  if (!out) {
    fail_to_write(file, is_busy ? "another program has it open; close it there and try again"
                                : last_system_error());
  }
  std::copy(std::istreambuf_iterator<char>(in), {}, std::ostreambuf_iterator<char>(out));
  out.close();
  if (out && file_size(file) == file_size(copy.path)) return;
  fail_to_write(file, fmt::format("{}; its contents are in {}", last_system_error(),
                                  std::exchange(copy.path, {}).string()));
}

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
  throw InputError(fmt::format("{}: cannot read: {}", input_name(path), last_system_error()));
}

}  // namespace

std::string input_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

std::unique_ptr<std::istream> open_input(const std::filesystem::path& path) {
  if (path == "-") return std::make_unique<std::istream>(std::cin.rdbuf());
  auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file) fail_to_read(path);
  return file;
}

std::string read_file(const std::filesystem::path& path, std::uint64_t limit) {
  const auto check_size = [&](std::uint64_t size) {
    if (size <= limit) return size;
    throw InputError(fmt::format("{}: larger than the limit of {} bytes", input_name(path),
                                 format_count(limit)));
  };
  std::string contents;
  std::error_code unsized;  // Pipes have no size.
  const std::uintmax_t size = std::filesystem::file_size(path, unsized);
  if (!unsized) contents.reserve(check_size(size));
  const std::unique_ptr<std::istream> in = open_input(path);
  std::array<char, 1 << 16> block;
  while (in->read(block.data(), block.size()) || in->gcount() > 0)
    check_size(contents.append(block.data(), in->gcount()).size());
  if (in->bad()) fail_to_read(path);
  return contents;
}

void replace_file(const std::filesystem::path& path,
                  const std::function<void(std::ostream&)>& write) {
  const auto fill = [&](std::ofstream& out) {
    if (out) write(out);
    if (out) out.close();
    if (!out) fail_to_write(path, last_system_error());
  };
  std::error_code error;
  // A device or a pipe cannot be replaced, only written to.
  if (std::filesystem::is_other(path, error)) {
    std::ofstream device(path, std::ios::binary);
    return fill(device);
  }
  // Through a link, it is the file pointed to that changes.
  const std::filesystem::path destination = real_path(path);
  Scratch scratch{fmt::format("{}.{}.tmp", destination.string(), process_id())};
  std::ofstream out(scratch.path, std::ios::binary);
  // This comes before the contents, which may be private.
  const bool replaceable = !out || prepare_to_replace(destination, scratch.path);
  fill(out);
  if (!flush_to_disk(scratch.path)) fail_to_write(path, last_system_error());
  if (replaceable) error = move_file(scratch.path, destination);
  const bool is_busy = error == std::errc::device_or_resource_busy;
  if (!replaceable || is_busy) return write_over(destination, scratch, is_busy);
  if (error) fail_to_write(path, error.message());
}

}  // namespace unhash
