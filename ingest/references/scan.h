#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/workers.h"
#include "ingest/archives/archive.h"
#include "storage/mentions.h"

namespace unhash {

// What one file held.
struct ScannedFile {
  std::filesystem::path path;
  // The other files that an archive's members lie in, which are not read as loose files.
  std::vector<std::filesystem::path> companions;
  std::vector<Referrer> referrers;
  std::vector<std::string> carried;             // The names that an archive lists.
  std::vector<std::pair<Key, Key>> references;  // Those that its table holds.
  bool is_whole = true;                         // False if some members could not be read.
  bool was_stopped = false;
};

struct ScanTotals {
  std::size_t files = 0;
  std::size_t unchanged = 0;  // Of those, the ones that were not read again.
  std::size_t members = 0;
  std::uint64_t bytes = 0;  // Those that were passed over count too.
  std::size_t mentions = 0;
  std::vector<std::string> skipped;  // Files met in a folder, each as "PATH: why".
  std::vector<std::string> warnings;
};

// Where a scan learns what is read already, and leaves what it reads. Only `has_read` is called
// from other threads than the scan's own.
class ScanStore {
 public:
  virtual ~ScanStore() = default;

  // Whether a file is the store's own, and so none of the game's.
  virtual bool owns(const std::filesystem::path& file) const = 0;
  // The companions of a file that need not be read, or nothing if it must be.
  virtual std::optional<std::vector<std::filesystem::path>> pass_over(
      const std::filesystem::path& file) = 0;
  // Whether it has the mentions of these bytes. A referrer then comes without them.
  virtual bool has_read(std::uint64_t fingerprint) const = 0;
  // The name of each entry, or an empty text. Some formats derive a member's cipher from it.
  virtual std::vector<std::string> names_in(const Archive& archive) = 0;
  virtual void keep(ScannedFile file, const ScanTotals& so_far) = 0;
};

// Reads files, folders and the members of archives, on all threads; "-" is standard input. Throws
// InputError if an input cannot be opened. Cancelling it only ends it early.
ScanTotals scan_files(std::span<const std::filesystem::path> inputs, ArchiveOptions options,
                      ScanStore& store, const Workers& workers, const Cancellation& cancellation);

// A member that the caller's own reader has taken from an archive.
struct GivenMember {
  Key key;
  std::string_view bytes;  // Valid until the next member is asked for.
};
using MemberSource = std::function<std::optional<GivenMember>()>;

// Reads all the members that `next` gives, as those of an archive at `path`. Throws CancelledError.
ScanTotals scan_members(const std::filesystem::path& path, const MemberSource& next,
                        ScanStore& store, const Workers& workers, const Cancellation& cancellation);

}  // namespace unhash
