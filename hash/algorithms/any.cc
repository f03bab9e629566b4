#include "hash/algorithms/any.h"

namespace unhash::algorithms {
namespace {

template <class Word>
Any of_width(const HashFunction& function) {
  const OneRegister<Word> seed{static_cast<Word>(function.seed)};
  const auto multiplier = static_cast<Word>(function.multiplier);
  switch (function.algorithm) {
    case Algorithm::fnv1:
      return Fnv<Word, true>{seed, multiplier};
    case Algorithm::fnv1a:
      return Fnv<Word, false>{seed, multiplier};
    case Algorithm::crc:
      return Crc<Word>{seed, multiplier};
    default:
      return Polynomial<Word>{seed, multiplier, static_cast<Word>(function.addend),
                              function.add_first ? multiplier : 1};
  }
}

}  // namespace

Any algorithm_of(const HashFunction& function) {
  const auto seed = static_cast<std::uint32_t>(function.seed);
  switch (function.algorithm) {
    case Algorithm::mix_crc:
      return MixCrc{{{seed}, static_cast<std::uint32_t>(function.multiplier)}};
    case Algorithm::mix_classic:
      return MixClassic{seed};
    case Algorithm::joaat:
      return Joaat<>{{seed}};
    case Algorithm::mpq:
      return Mpq{2};
    case Algorithm::xxh64:
      return Xxh64{function.seed};
    case Algorithm::murmur3_pair:
      return Murmur3{seed};
    case Algorithm::murmur64a:
      return Murmur64a{function.seed};
    case Algorithm::lookup3:
      return Lookup3{seed, static_cast<std::uint32_t>(function.seed >> 32), function.swap_halves};
    default:
      return function.state_bits == 32 ? of_width<std::uint32_t>(function)
                                       : of_width<std::uint64_t>(function);
  }
}

}  // namespace unhash::algorithms
