#pragma once

#include <tuple>
#include <variant>

#include "hash/algorithms/bsa.h"
#include "hash/algorithms/city.h"
#include "hash/algorithms/crc.h"
#include "hash/algorithms/fnv.h"
#include "hash/algorithms/hasher.h"
#include "hash/algorithms/joaat.h"
#include "hash/algorithms/lookup3.h"
#include "hash/algorithms/lookup8.h"
#include "hash/algorithms/md5.h"
#include "hash/algorithms/mix.h"
#include "hash/algorithms/mpq.h"
#include "hash/algorithms/murmur.h"
#include "hash/algorithms/polynomial.h"
#include "hash/algorithms/sha1.h"
#include "hash/algorithms/weak.h"
#include "hash/algorithms/xxh3.h"
#include "hash/function.h"

namespace unhash::algorithms {

// To add an algorithm, write its header and name it in both of these.
using Kinds =
    std::tuple<PolynomialKind, FnvKind<true>, FnvKind<false>, CrcKind, MixCrcKind, MixClassicKind,
               JoaatKind, MpqKind, Xxh64Kind, Murmur3PairKind, Murmur64aKind, Lookup3Kind,
               LeftCrcKind, TreyarchJoaatKind, Murmur3Kind, Murmur2Kind, Lookup8Kind, Md5Kind,
               CityKind<CityVariant::version_1_0_3>, CityKind<CityVariant::version_1_1>,
               CityKind<CityVariant::fox_path>, CityKind<CityVariant::fox_string>, BsaKind,
               Xxh32Kind, Xxh3Kind, Murmur3x64Kind, Sha1Kind, ElfKind, RotateXorKind, PowerSumKind>;
using Any =
    std::variant<Polynomial<std::uint32_t>, Polynomial<std::uint64_t>, Fnv<std::uint32_t, true>,
                 Fnv<std::uint64_t, true>, Fnv<std::uint32_t, false>, Fnv<std::uint64_t, false>,
                 Crc<std::uint32_t>, Crc<std::uint64_t>, ReversedCrc<std::uint32_t>,
                 ReversedCrc<std::uint64_t>, Joaat<false>, Joaat<true>, Mpq, MixClassic, MixCrc,
                 Xxh64, Murmur3, Murmur64a, Lookup3, SaltedFnv, TreyarchJoaat, Murmur2, Lookup8,
                 Md5, City, FoxPath, Bsa, Xxh32, Xxh3, Murmur3x64, Sha1, Elf, RotateXor, PowerSum>;

// The algorithm that gives a function's result, or a word of it. The result is what `published`
// takes. The caller adds the suffix, and mirrors the bytes if the algorithm asks for that.
Any algorithm_of(const HashFunction& function);

}  // namespace unhash::algorithms
