#include "ingest/archives/archive.h"

#include <algorithm>
#include <exception>

#include "base/error.h"
#include "base/text.h"
#include "ingest/archives/format.h"

namespace unhash {
namespace {

const std::vector<ArchiveFormat>& archive_formats() {
  static const std::vector<ArchiveFormat> all = {sine_mora_format()};
  return all;
}

// In any encoding that a list may have. Every header holds a small number, which text cannot.
bool starts_as_text(const Source& file) {
  const std::string head = file.peek(0, 512);
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return true;
  const auto is_control = [](char c) { return c > 0 && c < ' ' && (c < '\t' || c > '\r'); };
  return std::ranges::none_of(head, is_control) &&
         head.find(std::string(3, '\0')) == std::string::npos;
}

// Whether the user, who named this file, evidently takes it for one of this format.
bool is_meant_as(const ArchiveFormat& format, const Source& file, const ArchiveOptions& options) {
  if (options.walking) return false;
  if (!starts_as_text(file)) {
    return has_extension(file, format.extensions) ||
           std::ranges::count(format.schemes, options.scheme) > 0;
  }
  // The stump of a header can pass for text, but has no line.
  return has_extension(file, format.extensions) &&
         file.peek(0, 512).find('\n') == std::string::npos;
}

}  // namespace

bool has_extension(const Source& file, const std::vector<std::string_view>& extensions) {
  return std::ranges::count(extensions, to_lower(extension_of(file.name()))) > 0;
}

Source stored_bytes(const Source& file, const ArchiveEntry& entry) {
  return file.part(entry.offset.value_or(0), entry.stored_size.value_or(0), "a member");
}

std::optional<Archive> open_archive(const Source& file, const ArchiveOptions& options) {
  for (const ArchiveFormat& format : archive_formats()) {
    if (format.is_marked != nullptr && format.is_marked(file)) return format.read(file, options);
  }
  std::exception_ptr damage;
  for (const ArchiveFormat& format : archive_formats()) {
    const bool meant = is_meant_as(format, file, options);
    if (!meant && !format.may_be_unmarked) continue;
    try {
      return format.read(file, options);
    } catch (const InputError&) {
      if (meant && !damage) damage = std::current_exception();
    }
  }
  if (damage) std::rethrow_exception(damage);
  return std::nullopt;
}

std::optional<Archive> open_archive(const std::filesystem::path& file,
                                    const ArchiveOptions& options) {
  // A pipe can be read only once, and that is left to the reader of lists.
  std::error_code ignored;
  if (file == "-" || std::filesystem::is_other(file, ignored)) return std::nullopt;
  return open_archive(Source(file), options);
}

}  // namespace unhash
