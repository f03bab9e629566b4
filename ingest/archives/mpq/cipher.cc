#include "ingest/archives/mpq/cipher.h"

#include <bit>
#include <cstring>

#include "hash/algorithms/mpq.h"
#include "hash/spelling.h"

namespace unhash {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t mpq_cipher_seed = 0xEEEEEEEE;

std::uint32_t mpq_cipher_word(std::uint32_t key) {
  return algorithms::mpq_table[0x400 + (key & 0xFF)];
}

}  // namespace

std::uint32_t mpq_key_of(std::string_view name) {
  return hash_text(algorithms::Mpq{.kind = 3}, Spelling{LetterCase::upper}.encode(name));
}

ByteRange decrypt_mpq(const ByteRange& encrypted, std::uint32_t key) {
  std::string bytes = encrypted.bytes();
  std::uint32_t sum = mpq_cipher_seed;
  for (std::size_t i = 0; i + 4 <= bytes.size(); i += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[i], 4);
    sum += mpq_cipher_word(key);
    word ^= key + sum;
    key = ((~key << 21) + 0x11111111) | key >> 11;
    sum = word + 33 * sum + 3;
    std::memcpy(&bytes[i], &word, 4);
  }
  return encrypted.decoded("decrypted", std::move(bytes));
}

std::vector<std::uint32_t> mpq_keys_between(std::uint32_t plain, std::uint32_t encrypted) {
  std::vector<std::uint32_t> keys;
  for (std::uint32_t low = 0; low < 256; ++low) {
    const std::uint32_t key = (plain ^ encrypted) - mpq_cipher_seed - mpq_cipher_word(low);
    if ((key & 0xFF) == low) keys.push_back(key);
  }
  return keys;
}

}  // namespace unhash
