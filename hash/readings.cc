#include "hash/readings.h"

#include <algorithm>
#include <set>

#include "hash/description.h"
#include "hash/notation.h"

namespace unhash {
namespace {

// A reading of the hashes alone. Its samples hold the names as they are written.
PairReading hashes_in(Radix radix, std::span<const WrittenPair> pairs) {
  PairReading reading;
  const bool narrow = std::ranges::all_of(pairs, [&](const WrittenPair& pair) {
    return parse_hash(pair.hash, radix, 32) || !parse_hash(pair.hash, radix, 64);
  });
  for (const auto& [text, name] : pairs) {
    const bool is_digest = radix == Radix::hex && text.size() >= 32;
    if (is_digest) reading.parts = {{.bits = 64}, {Covers::name, Holds::second_half, 64}};
    if (const auto hash = parse_hash(is_digest ? text.substr(0, 16) : text, radix,
                                     narrow && !is_digest ? 32 : 64))
      reading.samples.push_back({name, *hash});
  }
  return reading;
}

PairReading with_bytes_reversed(PairReading reading) {
  const bool narrow = std::ranges::max(reading.samples, {}, &HashedText::hash).hash >> 32 == 0;
  reading.reversed_bits = narrow ? 32 : 64;
  for (HashedText& sample : reading.samples)
    sample.hash = swap_bytes(sample.hash) >> (64 - reading.reversed_bits);
  return reading;
}

// Adds a reading if most keys are a hash of 32 bits with the name's length above or below it.
void add_length_reading(std::vector<PairReading>& readings, PairReading reading, int length_bits) {
  const KeyPart length = {Covers::name, Holds::length, length_bits};
  for (const KeyLayout& layout :
       {KeyLayout({length, {.bits = 32}}), KeyLayout({{.bits = 32}, length})}) {
    const auto has_length = [&](const HashedText& sample) {
      return layout.length()->of({sample.hash}) == sample.bytes.size();
    };
    if (2 * std::ranges::count_if(reading.samples, has_length) <= std::ssize(reading.samples))
      continue;
    for (HashedText& sample : reading.samples)
      sample.hash = layout.find(Covers::name)->of({sample.hash});
    reading.parts = layout.parts();
    return readings.push_back(std::move(reading));
  }
}

std::vector<Spelling> all_spellings() {
  std::vector<Spelling> all;
  for (const NameForm form : {NameForm::whole, NameForm::file, NameForm::path, NameForm::stem}) {
    for (const Spelling& near :
         spellings_near({LetterCase::lower, Slash::forward, Encoding::bytes, "", form})) {
      if (form == NameForm::whole || near.prefix.empty()) all.push_back(near);
    }
    for (const Slash slash : {Slash::kept, Slash::forward, Slash::backward})
      all.push_back({LetterCase::or_20, slash, Encoding::bytes, "", form});
  }
  all.push_back({LetterCase::lower, Slash::forward, Encoding::windows1252});
  all.push_back({LetterCase::kept, Slash::forward, Encoding::windows1252});
  return all;
}

}  // namespace

std::vector<Samples> PairReading::groups(std::size_t size) const {
  size = std::min(size, samples.size());
  std::vector<Samples> all;
  for (const std::size_t first :
       std::set<std::size_t>{0, (samples.size() - size) / 2, samples.size() - size})
    all.push_back(Samples(samples).subspan(first, size));
  return all;
}

Scheme PairReading::scheme_for(HashFunction function) const {
  function.reversed_bytes = reversed_bits != 0;
  function.final_xor = function.in_byte_order(function.final_xor);
  function.forced_bits = function.in_byte_order(function.forced_bits);
  return {
      .name = "my-game",
      .function = function,
      .spelling = spelling,
      .layout = KeyLayout(parts.empty() ? std::vector<KeyPart>{{.bits = function.bits}} : parts)};
}

std::vector<PairReading> readings_of(std::span<const WrittenPair> pairs) {
  std::vector<PairReading> of_hashes;
  for (const Radix radix : {Radix::hex, Radix::decimal}) {
    const PairReading plain = hashes_in(radix, pairs);
    if (2 * plain.samples.size() <= pairs.size()) continue;
    const int digits =
        static_cast<int>(pairs[0].hash.size()) - (pairs[0].hash.starts_with("0x") ? 2 : 0);
    add_length_reading(of_hashes, plain,
                       radix == Radix::hex ? std::clamp(4 * digits - 32, 8, 32) : 32);
    of_hashes.push_back(plain);
    of_hashes.push_back(with_bytes_reversed(plain));
  }
  std::vector<PairReading> readings;
  for (const PairReading& written : of_hashes) {
    std::set<std::string> seen;
    for (const Spelling& spelling : all_spellings()) {
      PairReading reading = written;
      reading.spelling = spelling;
      std::string all_bytes;
      for (HashedText& sample : reading.samples)
        all_bytes += sample.bytes = spelling.encode(spelling.prefix + spelling.fold(sample.bytes));
      if (seen.insert(std::move(all_bytes)).second) readings.push_back(std::move(reading));
    }
  }
  return readings;
}

}  // namespace unhash
