// The libFuzzer target of each reader, which FUZZ_READER names by its first extension. It reads the
// index and the members, and anything but an InputError is a finding.
#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "ingest/archives/format.h"
#include "ingest/archives/layouts/table_layout.h"
#include "tests/fuzz/bundle.h"

namespace {

// A small input may rightly unpack to gigabytes, which would only waste time.
struct Enough {};

// The layout is a part of the input.
unhash::Archive read_with_layout(const unhash::ByteRange& file,
                                 const unhash::ArchiveOptions& /*options*/) {
  const auto layout = unhash::parse_layout(file.beside("layout.toml").bytes(), "layout.toml");
  return layout->fits(file) ? read_by_layout(layout, file) : unhash::Archive();
}

unhash::ArchiveFormat chosen_format() {
  const char* const name = std::getenv("FUZZ_READER");
  std::vector<unhash::ArchiveFormat> formats = unhash::archive_formats();
  formats.push_back({{"layout"}, {}, read_with_layout});
  for (const unhash::ArchiveFormat& format : formats) {
    if (name != nullptr && format.extensions[0] == name) return format;
  }
  std::cerr << "FUZZ_READER must name a folder in seeds\n";
  std::_Exit(2);
}

void read_members(const unhash::Archive& archive) {
  constexpr std::size_t most_members = 32;
  constexpr std::size_t most_bytes = 1 << 18;
  std::size_t bytes = 0;
  const unhash::Sink count = [&](std::string_view piece) {
    bytes += piece.size();
    if (bytes > most_bytes) throw Enough{};
  };
  for (std::size_t i = 0; i < std::min(archive.entries.size(), most_members); ++i) {
    try {
      if (archive.entries[i].has_contents())
        archive.read(archive.entries[i], i % 2 == 0 ? "" : "a", count);
    } catch (const unhash::InputError&) {
      continue;
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const unhash::ArchiveFormat format = chosen_format();
  const unhash::ByteRange file = unhash::test::unbundled({data, size});
  // Every file in a game's folder meets this, so it may not even throw.
  if (format.is_marked != nullptr) format.is_marked(file);
  try {
    const unhash::Archive archive = format.read(file, {.keys = {"wrapped.pem"}});
    if (format.is_credible != nullptr) format.is_credible(file, archive);
    read_members(archive);
  } catch (const unhash::InputError&) {
    return 0;
  } catch (const Enough&) {
    return 0;
  }
  return 0;
}
