#pragma once

#include <bit>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

// What archives hide their tables with. None of it keeps a secret: the keys ship with the games.
namespace unhash {

// Both numbers are in hex.
struct RsaKey {
  std::string modulus;
  std::string exponent = "10001";
};

// Throws InputError unless the file holds an RSA public key as PEM.
RsaKey read_rsa_key(const std::filesystem::path& file);

// Raises `block` to the key's exponent, with no padding scheme, and gives the low `size` bytes.
std::string apply_rsa(const RsaKey& key, std::string_view block, std::endian order,
                      std::size_t size);

// Both decrypt in ECB mode, and leave a last partial block as it is.
void decrypt_blowfish(std::string_view key, std::span<char> bytes);
void decrypt_aes(std::string_view key, std::span<char> bytes);

// CFB mode with whole blocks, from an initial value of zero.
std::string decrypt_aes_cfb(std::string_view key, std::string bytes);

}  // namespace unhash
