// A CRC of w bits is H = M·x^w + I·x^L + X modulo its polynomial P, for a message M of L bits, a
// seed I and a final xor X. Three samples eliminate I and X, and so give a multiple of P. The
// greatest common divisor of several multiples is P times a small factor.

#include <algorithm>
#include <bit>

#include "hash/solve.h"

namespace unhash {
namespace {

// A polynomial over GF(2), with a byte for each coefficient and the lowest first.
using Coefficients = std::vector<std::uint8_t>;

// Adds `term` times x^shift.
void add_shifted(Coefficients& sum, const Coefficients& term, std::size_t shift) {
  sum.resize(std::max(sum.size(), term.size() + shift));
  for (std::size_t i = 0; i < term.size(); ++i) sum[i + shift] ^= term[i];
  while (!sum.empty() && sum.back() == 0) sum.pop_back();
}

// Leaves the remainder in `dividend`, and returns the quotient.
Coefficients divide(Coefficients& dividend, const Coefficients& divisor) {
  Coefficients quotient;
  while (dividend.size() >= divisor.size()) {
    add_shifted(quotient, {1}, dividend.size() - divisor.size());
    add_shifted(dividend, divisor, dividend.size() - divisor.size());
  }
  return quotient;
}

Coefficients common_divisor(Coefficients a, Coefficients b) {
  for (; !b.empty(); std::swap(a, b)) divide(a, b);
  return a;
}

Coefficients coefficients_of(std::uint64_t value) {
  Coefficients coefficients;
  for (; value != 0; value >>= 1) coefficients.push_back(value & 1);
  return coefficients;
}

// M·x^w + H
Coefficients code_word(const HashedText& sample, int bits, bool reflected) {
  Coefficients word = coefficients_of(reflected ? mirror(sample.hash, bits) : sample.hash);
  for (std::size_t i = 0; i < sample.bytes.size(); ++i) {
    const auto byte = static_cast<std::uint8_t>(sample.bytes[sample.bytes.size() - 1 - i]);
    add_shifted(word, coefficients_of(reflected ? mirror(byte, 8) : byte), bits + 8 * i);
  }
  return word;
}

Coefficients multiple_of_polynomial(Samples samples, int bits, bool reflected) {
  Coefficients divisor;
  for (std::size_t last = 2; last < samples.size(); ++last) {
    const std::array three = {&samples[0], &samples[1], &samples[last]};
    const std::array lengths = {8 * three[0]->bytes.size(), 8 * three[1]->bytes.size(),
                                8 * three[2]->bytes.size()};
    Coefficients multiple;
    for (std::size_t i = 0; i < 3; ++i) {
      const Coefficients word = code_word(*three[i], bits, reflected);
      if (lengths[0] == lengths[1]) {
        // Two texts of one length need no third, but it can stand in for one of them.
        if (i == 0 || i == (last > 2 && lengths[2] == lengths[0] ? 2 : 1))
          add_shifted(multiple, word, 0);
        continue;
      }
      add_shifted(multiple, word, lengths[(i + 1) % 3]);
      add_shifted(multiple, word, lengths[(i + 2) % 3]);
    }
    divisor = common_divisor(std::move(multiple), std::move(divisor));
  }
  divisor.erase(divisor.begin(), std::ranges::find(divisor, 1));
  return divisor;
}

}  // namespace

std::vector<HashFunction> solve_crc(Samples given) {
  constexpr int most_spare_degree = 10;
  std::vector<HashedText> samples(given.begin(), given.end());
  if (samples.size() < 4) return {};
  std::ranges::sort(samples, {}, [](const HashedText& sample) { return sample.bytes.size(); });
  std::swap(samples[1], samples.back());  // The first two then differ in length, if any do.
  const int widest = std::bit_width(std::ranges::max(samples, {}, &HashedText::hash).hash);
  const int bits = std::max(16, (widest + 7) / 8 * 8);
  std::vector<HashFunction> solutions;
  for (const bool reflected : {true, false}) {
    Coefficients multiple = multiple_of_polynomial(samples, bits, reflected);
    // Eliminating the seed brings in x^8 + 1, which is (x + 1)^8, or a multiple of it.
    const auto spare = [&] { return std::ssize(multiple) - 1 - bits; };
    while (spare() > most_spare_degree && std::ranges::count(multiple, 1) % 2 == 0)
      multiple = divide(multiple, {1, 1});
    if (spare() < 0 || spare() > most_spare_degree) continue;
    for (std::uint64_t factor = (1U << spare()) | 1; factor >> spare() == 1; factor += 2) {
      Coefficients rest = multiple;
      const Coefficients polynomial = divide(rest, coefficients_of(factor));
      if (!rest.empty()) continue;
      HashFunction crc = {.algorithm = algorithm_named(reflected ? "crc" : "crc-left"),
                          .state_bits = static_cast<std::uint8_t>(bits <= 32 ? 32 : 64),
                          .bits = static_cast<std::uint8_t>(bits)};
      for (int i = 0; i < bits; ++i)
        crc.multiplier |= std::uint64_t{polynomial[i]} << (reflected ? bits - 1 - i : i);
      solutions.push_back(crc);
      solutions.emplace_back(crc).seed = crc.mask();
      if (const auto seeded = solve_seed(crc, samples)) solutions.push_back(*seeded);
    }
  }
  return solutions;
}

}  // namespace unhash
