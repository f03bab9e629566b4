// Writes the test archives into the current folder, as the fuzzers' first inputs.
#include <fstream>

#include "tests/archive_fixtures/fixtures.h"

int main() {  // NOLINT(bugprone-exception-escape): a failure may as well end it.
  for (const unhash::test::Fixture& fixture : unhash::test::all_fixtures()) {
    auto files = fixture.companions;
    files[fixture.file] = fixture.bytes;
    // The fuzzer gives a cache's two files the same bytes, and the table fits in its unused sector.
    if (fixture.file == "cache.idx255") {
      files[fixture.file] +=
          std::string(520 - fixture.bytes.size(), '\0') + files["cache.dat2"].substr(520);
    }
    for (const auto& [name, bytes] : files) std::ofstream(name, std::ios::binary) << bytes;
  }
}
