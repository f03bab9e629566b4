#pragma once

#include <filesystem>
#include <list>
#include <mutex>
#include <string>

#include "ingest/archives/archive.h"
#include "storage/lookup.h"

namespace unhash {

struct MemberBytes {
  std::string bytes;
  bool is_whole = true;
  std::string ending;  // As in ArchiveEntry.
};

// Reads single members. It keeps the last few archives open, since the index of a large one takes
// far longer to read than a member. It may be used from several threads.
class OpenArchives {
 public:
  explicit OpenArchives(ArchiveOptions options) : options_(std::move(options)) {}

  // The first `most` bytes of one of a target's entries. Throws InputError if the archive has gone
  // or changed, or the member cannot be unpacked.
  MemberBytes read(const Database& database, const TargetRecord& target, const ListedEntry& entry,
                   std::size_t most);

 private:
  struct Opened {
    std::string path;
    std::filesystem::file_time_type written;
    Archive archive;
  };

  const Archive& opened(const Database& database, const std::string& path);

  ArchiveOptions options_;
  std::mutex mutex_;          // An open archive belongs to one thread at a time.
  std::list<Opened> opened_;  // The one that was used last comes first.
};

}  // namespace unhash
