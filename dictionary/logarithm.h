#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

// Base-2 logarithms and powers from plain arithmetic. The C library's differ in the last place
// between machines, which could change which names a run accepts.
namespace unhash {

inline float log_bits(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(std::max(x, 1e-300), &exponent) * 1.4142135623730951;
  const double z = (mantissa - 1) / (mantissa + 1);
  const double zz = z * z;
  const double series = z * (1 + zz * (1.0 / 3 + zz * (1.0 / 5 + zz / 7)));
  return static_cast<float>(exponent - 0.5 + 2.8853900817779268 * series);
}

// Saturates at 2^-120 and 2^120.
inline float from_bits(float bits) {
  const float shifted = std::min(std::max(bits, -120.0F), 120.0F) + 127;
  const auto whole = static_cast<std::int32_t>(shifted);
  const float f = shifted - static_cast<float>(whole);
  const float power = 1 + f * (0.6930440F + f * (0.2412826F + f * (0.0522407F + f * 0.0134266F)));
  return power * std::bit_cast<float>(whole << 23);
}

// The cost of either of two events.
inline float either_cost(float a, float b) {
  return std::min(a, b) - log_bits(1 + from_bits(-std::abs(a - b)));
}

}  // namespace unhash
