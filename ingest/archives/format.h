#pragma once

#include <string_view>
#include <vector>

#include "ingest/archives/archive.h"

namespace unhash {

// One kind of archive, as open_archive sees it.
struct ArchiveFormat {
  // Whether the first bytes leave no doubt, so that a failure to read means damage.
  bool (*is_marked)(const Source& file) = nullptr;
  // Throws InputError unless the whole index is sound.
  Archive (*read)(const Source& file, const ArchiveOptions& options) = nullptr;
  bool may_be_unmarked = false;  // If so, every file is tried with `read`, which must be strict.
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> schemes;
};

ArchiveFormat sine_mora_format();

// Whether the file's name ends in one of `extensions`, in either case.
bool has_extension(const Source& file, const std::vector<std::string_view>& extensions);

// An entry's bytes as they are stored. Throws InputError if they lie outside `file`.
Source stored_bytes(const Source& file, const ArchiveEntry& entry);

}  // namespace unhash
