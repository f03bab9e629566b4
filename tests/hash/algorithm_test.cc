// Each algorithm against an implementation that others wrote, or a value that they published.

#include <absl/hash/internal/city.h>
#include <gmock/gmock.h>
#include <murmurhash.h>
#include <openssl/evp.h>
#include <xxhash.h>
#include <zlib.h>

#include <array>

#include "hash/scheme.h"

namespace unhash::test {
namespace {

constexpr std::size_t longest_text = 300;

HashFunction function_of(const std::string& settings) {
  return parse_scheme("name = 'a'\nalgorithm = " + settings, "").function;
}

// Half of them are above 0x7F.
std::string some_bytes(std::size_t length) {
  std::string bytes;
  for (std::size_t i = 0; i < length; ++i) bytes += static_cast<char>(200 + 37 * i);
  return bytes;
}

void expect_agreement(const std::string& settings, const auto& oracle, std::size_t shortest = 0) {
  const HashFunction function = function_of(settings);
  for (std::size_t length = shortest; length <= longest_text; ++length) {
    const std::string bytes = some_bytes(length);
    ASSERT_EQ(hash_bytes(function, bytes), oracle(bytes)) << settings << "\nlength " << length;
  }
}

std::uint64_t abseil_city(const std::string& bytes) {
  return absl::hash_internal::CityHash64(bytes.data(), bytes.size());
}

Key openssl_digest(const std::string& bytes, const EVP_MD* kind) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  EXPECT_EQ(EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, kind, nullptr), 1);
  Key start;
  for (std::size_t i = 0; i < 8; ++i)
    start = {start.hash << 8 | digest.at(i), start.rest << 8 | digest.at(8 + i)};
  return start;
}

std::uint64_t openssl_md5(const std::string& bytes) {
  return openssl_digest(bytes, EVP_md5()).hash;
}

std::uint32_t reversed_bits(std::uint32_t value, int bits) {
  std::uint32_t reversed = 0;
  for (int bit = 0; bit < bits; ++bit) reversed = reversed << 1 | (value >> bit & 1);
  return reversed;
}

TEST(Algorithms, Xxh64AgreesWithLibxxhash) {
  expect_agreement("'xxh64'\nseed = 77",
                   [](const std::string& bytes) { return XXH64(bytes.data(), bytes.size(), 77); });
}

TEST(Algorithms, Xxh32AndXxh3AgreeWithLibxxhash) {
  expect_agreement("'xxh32'\nseed = 77",
                   [](const std::string& bytes) { return XXH32(bytes.data(), bytes.size(), 77); });
  for (const std::uint64_t seed : {0ULL, 0x123456789ABCDEFULL}) {
    const auto oracle = [=](const std::string& bytes) {
      return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
    };
    const std::string settings = "'xxh3'\nseed = " + std::to_string(seed);
    expect_agreement(settings, oracle);
    for (const std::size_t length : {1024, 1025, 1088, 2049, 4096})
      EXPECT_EQ(hash_bytes(function_of(settings), some_bytes(length)), oracle(some_bytes(length)))
          << length;
  }
}

TEST(Algorithms, DigestsHaveBothHalvesOfOpenSslAndLibmurmurhash) {
  for (std::size_t length = 0; length <= longest_text; ++length) {
    const std::string bytes = some_bytes(length);
    EXPECT_EQ(load_scheme("md5").key(bytes), openssl_digest(bytes, EVP_md5())) << length;
    EXPECT_EQ(load_scheme("sha1").key(bytes), openssl_digest(bytes, EVP_sha1())) << length;
    std::array<std::uint64_t, 2> words{};
    lmmh_x64_128(bytes.data(), static_cast<unsigned>(length), 42, words.data());
    EXPECT_EQ(
        parse_scheme("name = 'a'\nalgorithm = 'murmur3-x64'\nbits = 128\nseed = 42", "").key(bytes),
        (Key{words[0], words[1]}))
        << length;
  }
}

TEST(Algorithms, RotateAndXorFollowsItsDefinition) {
  expect_agreement("'rotate-xor'\nrotation = 7\nseed = 9", [](const std::string& bytes) {
    std::uint32_t hash = 9;
    for (const unsigned char byte : bytes) hash = std::rotl(hash, 7) ^ byte;
    return hash;
  });
}

TEST(Algorithms, BuiltInSchemesPassTheirOwnTestVectors) {
  std::size_t tested = 0;
  for (const Scheme& scheme : built_in_schemes()) {
    const std::vector<std::string>& pair = scheme.hints.test_vector;
    if (pair.empty()) continue;
    EXPECT_EQ(scheme.format(scheme.key(pair.at(0))), pair.at(1)) << scheme.name;
    ++tested;
  }
  EXPECT_GE(tested, 30);
}

TEST(Algorithms, CityHashAgreesWithAbseil) {
  expect_agreement("'city-1.1'", abseil_city);
  expect_agreement("'city-1.0.3'", abseil_city, 65);
}

// The same sum over CityHash64 of the Python package clickhouse-cityhash.
TEST(Algorithms, OldCityHashOfShortTextsAgreesWithClickHouse) {
  const HashFunction function = function_of("'city-1.0.3'");
  std::uint64_t sum = 0;
  for (std::size_t length = 0; length <= 64; ++length)
    sum = sum * 31 + hash_bytes(function, some_bytes(length));
  EXPECT_EQ(sum, 0x4B8124B208AD0E9E);
}

TEST(Algorithms, Md5AgreesWithOpenSsl) {
  expect_agreement("'md5'", openssl_md5);
  expect_agreement("'md5'\nbits = 32\ntop_bits = true",
                   [](const std::string& bytes) { return openssl_md5(bytes) >> 32; });
  expect_agreement("'md5'\nsuffix = \"!\\u0000\"",
                   [](const std::string& bytes) { return openssl_md5(bytes + '!' + '\0'); });
}

TEST(Algorithms, Murmur3AgreesWithLibmurmurhash) {
  expect_agreement("'murmur3'\nseed = 42", [](const std::string& bytes) {
    std::uint32_t hash = 0;
    lmmh_x86_32(bytes.data(), static_cast<unsigned>(bytes.size()), 42, &hash);
    return hash;
  });
}

// SMHasher hashes the hashes of 256 texts, each under a seed of its own.
TEST(Algorithms, Murmur2HasSmHashersVerificationValue) {
  HashFunction function = function_of("'murmur2'");
  std::string text;
  std::string hashes;
  for (int length = 0; length < 256; ++length) {
    function.seed = 256 - length;
    const std::uint64_t hash = hash_bytes(function, text);
    for (int shift = 0; shift < 32; shift += 8) hashes += static_cast<char>(hash >> shift);
    text += static_cast<char>(length);
  }
  function.seed = 0;
  EXPECT_EQ(hash_bytes(function, hashes), 0x27864C1E);
}

TEST(Algorithms, LeftCrcsMirrorZlibAndHaveTheirCheckValues) {
  expect_agreement("'crc-left'\nbits = 32", [](const std::string& bytes) {
    std::vector<Bytef> mirrored;
    for (const unsigned char byte : bytes) mirrored.push_back(reversed_bits(byte, 8));
    return reversed_bits(crc32_z(0, mirrored.data(), mirrored.size()), 32);
  });
  const auto check = [](const std::string& settings) {
    return hash_bytes(function_of("'crc-left'\n" + settings), "123456789");
  };
  // CRC-32/MPEG-2, CRC-16/XMODEM, CRC-24/OPENPGP and CRC-64/ECMA-182.
  EXPECT_EQ(check("bits = 32\nfinal_xor = 0"), 0x0376E6E7);
  EXPECT_EQ(check("bits = 16\npolynomial = 0x1021\nseed = 0\nfinal_xor = 0"), 0x31C3);
  EXPECT_EQ(check("bits = 24\npolynomial = 0x864CFB\nseed = 0xB704CE\nfinal_xor = 0"), 0x21CF02);
  EXPECT_EQ(check("bits = 64\nseed = 0\nfinal_xor = 0"), 0x6C40DF5F0B497347);
}

TEST(Algorithms, ASaltFollowsTheFirstByte) {
  const HashFunction plain = function_of("'fnv1a'\nbits = 64");
  const std::string salt = "a salt of over twenty-four bytes";
  expect_agreement(
      "'fnv1a'\nbits = 64\nsalt = '" + salt + "'",
      [&](std::string bytes) { return hash_bytes(plain, bytes.insert(1, salt)); }, 1);
}

TEST(Algorithms, Disrupt32LeavesTheHighestValuesToSerialNumbers) {
  const HashFunction function = load_scheme("disrupt-32").function;
  EXPECT_EQ(function.published(0x12345678FFFF0001), 0xFFFE0001);
  EXPECT_EQ(function.published(0x12345678FFFD0001), 0xFFFD0001);
}

}  // namespace
}  // namespace unhash::test
