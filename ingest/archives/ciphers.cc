#include "ingest/archives/ciphers.h"

#include <openssl/aes.h>
#include <openssl/blowfish.h>
#include <openssl/bn.h>
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "base/error.h"
#include "base/files.h"

namespace unhash {
namespace {

using BigNumber = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

// With sound arguments, these calls fail only for want of memory.
void check_openssl(bool succeeded) {
  if (!succeeded) throw std::runtime_error("a call to OpenSSL failed");
}

template <class Object>
auto owned(Object* object, void (*free)(Object*)) {
  check_openssl(object != nullptr);
  return std::unique_ptr<Object, decltype(free)>(object, free);
}

const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* unsigned_data(char* bytes) {
  return reinterpret_cast<unsigned char*>(bytes);
}

BigNumber number_from_hex(const std::string& hex) {
  BIGNUM* number = nullptr;
  BN_hex2bn(&number, hex.c_str());
  return owned(number, BN_free);
}

std::string hex_parameter(const EVP_PKEY& key, const char* name) {
  BIGNUM* number = nullptr;
  EVP_PKEY_get_bn_param(&key, name, &number);
  const auto free_text = [](char* text) { OPENSSL_free(text); };
  return owned<char>(BN_bn2hex(owned(number, BN_free).get()), free_text).get();
}

}  // namespace

RsaKey read_rsa_key(const std::filesystem::path& file) {
  const std::string pem = read_file(file, 1 << 16);
  EVP_PKEY* key = nullptr;
  const auto decoder = owned(OSSL_DECODER_CTX_new_for_pkey(&key, "PEM", nullptr, "RSA",
                                                           EVP_PKEY_PUBLIC_KEY, nullptr, nullptr),
                             OSSL_DECODER_CTX_free);
  const unsigned char* data = unsigned_data(pem);
  std::size_t size = pem.size();
  if (OSSL_DECODER_from_data(decoder.get(), &data, &size) != 1) {
    throw InputError(file.string() + ": not an RSA public key in PEM form");
  }
  const auto guard = owned(key, EVP_PKEY_free);
  RsaKey numbers{hex_parameter(*key, OSSL_PKEY_PARAM_RSA_N),
                 hex_parameter(*key, OSSL_PKEY_PARAM_RSA_E)};
  if (numbers.modulus == "0") throw InputError(file.string() + ": the key's modulus is zero");
  return numbers;
}

std::string apply_rsa(const RsaKey& key, std::string_view block, std::endian order,
                      std::size_t size) {
  const auto parse = order == std::endian::big ? BN_bin2bn : BN_lebin2bn;
  const auto base = owned(parse(unsigned_data(block), block.size(), nullptr), BN_free);
  const auto power = owned(BN_new(), BN_free);
  check_openssl(BN_mod_exp(power.get(), base.get(), number_from_hex(key.exponent).get(),
                           number_from_hex(key.modulus).get(),
                           owned(BN_CTX_new(), BN_CTX_free).get()) == 1);
  std::string bytes(BN_num_bytes(power.get()), '\0');
  BN_bn2lebinpad(power.get(), unsigned_data(bytes.data()), bytes.size());
  bytes.resize(size);
  if (order == std::endian::big) std::ranges::reverse(bytes);
  return bytes;
}

// Through EVP, Blowfish needs a provider module that many systems do not install.
void decrypt_blowfish(std::string_view key, std::span<char> bytes) {
  BF_KEY schedule;
  BF_set_key(&schedule, key.size(), unsigned_data(key));
  for (; bytes.size() >= BF_BLOCK; bytes = bytes.subspan(BF_BLOCK)) {
    BF_ecb_encrypt(unsigned_data(bytes.data()), unsigned_data(bytes.data()), &schedule, BF_DECRYPT);
  }
}

void decrypt_aes(std::string_view key, std::span<char> bytes) {
  AES_KEY schedule;
  check_openssl(AES_set_decrypt_key(unsigned_data(key), key.size() * 8, &schedule) == 0);
  for (; bytes.size() >= AES_BLOCK_SIZE; bytes = bytes.subspan(AES_BLOCK_SIZE)) {
    AES_decrypt(unsigned_data(bytes.data()), unsigned_data(bytes.data()), &schedule);
  }
}

std::string decrypt_aes_cfb(std::string_view key, std::string bytes) {
  AES_KEY schedule;
  check_openssl(AES_set_encrypt_key(unsigned_data(key), key.size() * 8, &schedule) == 0);
  std::array<unsigned char, AES_BLOCK_SIZE> feedback{};
  int used = 0;
  AES_cfb128_encrypt(unsigned_data(bytes.data()), unsigned_data(bytes.data()), bytes.size(),
                     &schedule, feedback.data(), &used, AES_DECRYPT);
  return bytes;
}

}  // namespace unhash
