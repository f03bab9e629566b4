#include "ingest/archives/archive.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "base/error.h"
#include "ingest/archives/format.h"
#include "ingest/archives/layouts/table_layout.h"

namespace unhash {
namespace {

// Whether the user, who named this file, evidently takes it for one of this format.
bool is_meant_as(const ArchiveFormat& format, const ByteRange& file,
                 const ArchiveOptions& options) {
  if (options.walking) return false;
  const std::string head = file.peek(0, 512);
  const bool named_so = has_extension(file, format.extensions);
  // A header that is cut short can pass for text, but has no line break.
  if (could_be_text(head)) return named_so && head.find('\n') == std::string::npos;
  // Many formats share an extension such as .pak, so it says little where the magic is another's.
  const bool tells =
      file.size() < 16 || (format.is_credible != nullptr && !has_extension(file, {"bin"}));
  return (named_so && tells) || std::ranges::count(format.schemes, options.scheme) > 0;
}

}  // namespace

bool could_be_text(std::string_view head) {
  if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) return true;
  const auto is_control = [](char c) { return c > 0 && c < ' ' && (c < '\t' || c > '\r'); };
  return std::ranges::none_of(head, is_control) &&
         head.find(std::string_view("\0\0", 2)) == std::string_view::npos;
}

// An archive may start with a member that is text, and have its table last. A text's last byte may
// be DOS's mark of the end.
bool looks_binary(const ByteRange& file) {
  constexpr std::size_t sample = 512;
  const std::uint64_t tail = file.size() - std::min<std::uint64_t>(file.size(), sample + 1);
  return !file.has_at(0, "\x1F\x8B") &&
         !could_be_text(file.peek(0, sample) + (tail > 0 ? file.peek(tail, sample) : ""));
}

std::string unknown_format_message(const std::filesystem::path& file, const TableLayouts& layouts) {
  std::string message =
      file.string() +
      ": not an archive that unhash knows; `unhash identify` may find its hash and its table";
  for (const auto& layout : layouts) {
    if (const auto setting = layout->unmet_setting(ByteRange(file)))
      message +=
          fmt::format("\nIt does not meet the key '{}' of layout '{}'.", *setting, layout->name);
  }
  return message;
}

// MPQ is last, as it may be found deep inside another archive.
const std::vector<ArchiveFormat>& archive_formats() {
  static const std::vector<ArchiveFormat> all = {
      riot_wad_format(),      re_engine_format(), cyberpunk_format(), wwise_bank_format(),
      wwise_package_format(), qar_format(),       iostore_format(),   rpkg_format(),
      sqpack_format(),        stingray_format(),  avalanche_format(), prc_format(),
      sarc_format(),          bsa_format(),       ba2_format(),       fat_format(),
      tiger_format(),         uop_format(),       scs_format(),       psarc_format(),
      dbpf_format(),          riot_bin_format(),  riot_rst_format(),  hed_format(),
      casc_root_format(),     bhd5_format(),      jagex_format(),     js5_format(),
      mix_format(),           sine_mora_format(), mpq_format()};
  return all;
}

std::optional<Archive> open_archive(const ByteRange& file, const ArchiveOptions& options) {
  for (const auto& layout : options.layouts) {
    if (layout->fits(file)) return read_by_layout(layout, file);
  }
  for (const ArchiveFormat& format : archive_formats()) {
    if (format.is_marked != nullptr && format.is_marked(file)) return format.read(file, options);
  }
  std::exception_ptr damage;
  for (const ArchiveFormat& format : archive_formats()) {
    const bool meant = is_meant_as(format, file, options);
    if (!meant && format.is_credible == nullptr) continue;
    try {
      Archive archive = format.read(file, options);
      if (meant || format.is_credible(file, archive)) return archive;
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
  const ByteRange bytes(file);
  std::optional<Archive> archive = open_archive(bytes, options);
  if (archive) archive->file = bytes;
  return archive;
}

}  // namespace unhash
