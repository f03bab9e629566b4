// Writes the fuzzers' first inputs into seeds/READER: the test archives, and any files that are
// named, each for the readers that accept it. Keys go into the current folder.
#include <fstream>
#include <span>

#include "base/error.h"
#include "ingest/archives/format.h"
#include "tests/archive_fixtures/bytes.h"
#include "tests/archive_fixtures/fixtures.h"
#include "tests/fuzz/bundle.h"

namespace unhash::test {
namespace {

void write_seed(const std::string& name, const std::string& input) {
  const ByteRange file = unbundled(input);
  for (const ArchiveFormat& format : archive_formats()) {
    try {
      format.read(file, {.keys = {"wrapped.pem"}});
    } catch (const InputError&) {
      continue;
    }
    const auto folder = std::filesystem::path("seeds") / format.extensions[0];
    create_directories(folder);
    std::ofstream(folder / name, std::ios::binary) << input;
  }
}

void write_fixture(const Fixture& fixture) {
  std::string input = bundled(fixture.file, fixture.bytes);
  for (const auto& [name, bytes] : fixture.companions) {
    if (name.ends_with(".pem")) {
      std::ofstream(name) << bytes;
    } else {
      input += bundled(name, bytes);
    }
  }
  write_seed(fixture.file, input);
}

void write_layout_seed() {
  const std::string layout = R"toml(name = "seed"
magic = "IDX"
when = "u8(3) < 9 && end > 4"
table = "u16(4) + 6"
rows = "(end - table) / 9"
row = "key:4be block:1 word:2 _:1 size:1"
offset = "block * 2"
stored = "word & 0xFF"
codec = "word >> 8"
codecs = ["plain", "zlib", "lzo", "refpack"]
data = "{stem}.{volume:2}"
scheme = "crc32")toml";
  std::filesystem::create_directories("seeds/layout");
  std::ofstream("seeds/layout/game.idx", std::ios::binary)
      << bundled("game.idx", Bytes().text("IDX").u8(1).u16(0).u32(77).u8(1).u16(4).u8(0).u8(4).all)
      << bundled("layout.toml", layout) << bundled("game.00", "a member");
}

}  // namespace
}  // namespace unhash::test

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): a failure may end it.
  using namespace unhash::test;
  for (const Fixture& fixture : all_fixtures()) write_fixture(fixture);
  write_layout_seed();
  for (const std::filesystem::path file : std::span(words + 1, count - 1)) {
    const std::string name = file.filename().string();
    write_seed(name, bundled(name, unhash::ByteRange(file).bytes()));
  }
}
