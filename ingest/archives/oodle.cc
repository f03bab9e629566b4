#include "ingest/archives/oodle.h"

#include "ingest/archives/codecs.h"
#include "ingest/archives/limits.h"

namespace unhash {

// A bare name would make the system look anywhere but in the current folder.
Oodle::Oodle(const std::filesystem::path& file)
    : library_(std::filesystem::absolute(file)),
      decompress_(library_->function<Decompress>("OodleLZ_Decompress")) {}

std::string Oodle::unpack(const ByteRange& packed, std::uint64_t size) const {
  if (decompress_ == nullptr)
    packed.fail(0, "Oodle compression needs a library: give its file with the `oodle` option");
  limit_unpacked_size(packed, size, most_bytes_held);
  constexpr int all_phases = 3;
  constexpr std::size_t overrun = 64;  // Open decoders write this far past the end.
  const std::string input = packed.bytes();
  std::string bytes(size + overrun, '\0');
  const auto wanted = static_cast<std::intptr_t>(size);
  if (decompress_(input.data(), std::ssize(input), bytes.data(), wanted, 1, 0, 0, nullptr, 0,
                  nullptr, nullptr, nullptr, 0, all_phases) != wanted) {
    packed.fail(0, "the Oodle data is damaged, or newer than the library");
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace unhash
