// The parameter files of Super Smash Bros. Ultimate (.prc), after ultimate-research/prc-rs. They
// start with the hashes of all their labels, and have no members.
#include "ingest/archives/format.h"
#include "ingest/archives/layouts/table_layout.h"

namespace unhash {
namespace {

// `table_stored` takes in the references that follow the hashes, so that a cut in them is noticed.
Archive read_prc(const ByteRange& file, const ArchiveOptions& /*options*/) {
  static const auto layout = parse_layout(R"toml(
    name = "PRC"
    scheme = "hash40"
    magic = "paracobn"
    table = 16
    rows = "(u32(8) + 7) / 8"
    table_stored = "u32(8) + u32(12)"
    row = "key:8"
    skip = "key == 0"
    kind = "label")toml",
                                          "PRC");
  return read_by_layout(layout, file);
}

}  // namespace

ArchiveFormat prc_format() {
  return {{"prc", "stdat", "stprm"}, {"hash40"}, read_prc, has_mark("paracobn")};
}

}  // namespace unhash
