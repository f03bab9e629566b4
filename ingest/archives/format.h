#pragma once

#include <exception>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "ingest/archives/archive.h"

namespace unhash {

// One kind of archive, as open_archive sees it.
struct ArchiveFormat {
  std::vector<std::string_view> extensions;  // scripts/fuzz knows a reader by the first.
  std::vector<std::string_view> schemes;
  // Throws InputError unless the index is sound.
  Archive (*read)(const ByteRange& file, const ArchiveOptions& options) = nullptr;
  // Whether the first bytes leave no doubt, so that a failure to read means damage.
  std::function<bool(const ByteRange& file)> is_marked;
  // For a format whose files may bear no mark. Any file is then read on trial, and this says
  // whether a success is more than an accident.
  bool (*is_credible)(const ByteRange& file, const Archive& archive) = nullptr;
};

inline auto has_mark(std::string_view magic, std::uint64_t offset = 0) {
  return [=](const ByteRange& file) { return file.has_at(offset, magic); };
}
constexpr auto always_credible = [](const ByteRange&, const Archive&) { return true; };

ArchiveFormat avalanche_format();
ArchiveFormat ba2_format();
ArchiveFormat bhd5_format();
ArchiveFormat bsa_format();
ArchiveFormat casc_root_format();
ArchiveFormat cyberpunk_format();
ArchiveFormat dbpf_format();
ArchiveFormat fat_format();
ArchiveFormat hed_format();
ArchiveFormat iostore_format();
ArchiveFormat jagex_format();
ArchiveFormat js5_format();
ArchiveFormat mix_format();
ArchiveFormat mpq_format();
ArchiveFormat prc_format();
ArchiveFormat psarc_format();
ArchiveFormat qar_format();
ArchiveFormat re_engine_format();
ArchiveFormat riot_bin_format();
ArchiveFormat riot_rst_format();
ArchiveFormat riot_wad_format();
ArchiveFormat rpkg_format();
ArchiveFormat sarc_format();
ArchiveFormat scs_format();
ArchiveFormat sine_mora_format();
ArchiveFormat sqpack_format();
ArchiveFormat stingray_format();
ArchiveFormat tiger_format();
ArchiveFormat uop_format();
ArchiveFormat wwise_bank_format();
ArchiveFormat wwise_package_format();

// In the order in which they are tried.
const std::vector<ArchiveFormat>& archive_formats();

// Whether the file's name ends in one of `extensions`, in either case.
bool has_extension(const ByteRange& file, const std::vector<std::string_view>& extensions);

// The file beside `file` that has another extension.
ByteRange companion(const ByteRange& file, std::string_view extension);

// An entry's bytes as they are stored. Throws InputError if they lie outside `file`.
ByteRange stored_bytes(const ByteRange& file, const ArchiveEntry& entry);

// Adds an entry whose contents must lie in `file`, so that a truncated archive is noticed.
void add_member(Archive& archive, const ByteRange& file, ArchiveEntry entry);

// The same for an entry whose contents lie in another file, or that has none.
void add_entry(Archive& archive, const ByteRange& file, ArchiveEntry entry);

// Reads each member by calling `read(context..., entry, sink)`.
MemberReader members_by(auto read, auto... context) {
  return [read, ... context = std::move(context)](const ArchiveEntry& entry,
                                                  std::string_view /*name*/, const Sink& sink) {
    std::invoke(read, context..., entry, sink);
  };
}

// `stored` with each byte xored with `mask_at` of its offset.
ByteRange unmasked(const ByteRange& stored, auto mask_at) {
  return stored.decoded("unmasked", stored.size(), [=](std::uint64_t offset, std::size_t size) {
    std::string bytes = stored.peek(offset, size);
    for (char& byte : bytes) byte ^= static_cast<char>(mask_at(offset++));
    return bytes;
  });
}

void read_plain_member(const ByteRange& file, const ArchiveEntry& entry, const Sink& sink);

// The contents of a member that the index needs, up to most_bytes_held.
std::string contents_of(const Archive& archive, const ByteRange& file, const ArchiveEntry& entry,
                        std::string_view name = "");

// Null if no entry has this name, which is hashed by the built-in `scheme`.
const ArchiveEntry* entry_named(const Archive& archive, std::string_view scheme,
                                std::string_view name);

// Adds the names in `list`, which any of `separators` ends.
void add_names(Archive& archive, std::string_view list, std::string_view separators);

// Adds a name, unless it is empty or past a limit.
void add_name(Archive& archive, std::string_view name);

// Fails at the start of a member that is packed in a way that cannot be read.
[[noreturn]] void refuse_method(const ByteRange& stored, std::uint64_t method);

// Calls `read` on each variant of a format until one succeeds. If none does, the first is blamed.
Archive first_sound_reading(const auto& variants, const auto& read) {
  std::exception_ptr first_failure;
  for (const auto& variant : variants) {
    try {
      return read(variant);
    } catch (const InputError&) {
      if (!first_failure) first_failure = std::current_exception();
    }
  }
  std::rethrow_exception(first_failure);
}

// Runs `read` on a part that the index can do without. Its failure becomes a warning, which says
// that `loss` is left out.
void read_optional(Archive& archive, std::string_view loss, const std::function<void()>& read);

}  // namespace unhash
