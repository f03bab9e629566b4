#include "ingest/members/fingerprints.h"

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <algorithm>

#include "base/error.h"

namespace unhash {

std::vector<std::optional<std::uint64_t>> MemberHasher::fingerprints(const Archive& archive) {
  // Finding and unpacking the smallest member takes as long as reading this much.
  constexpr std::uint64_t cost_of_a_member = 8 << 10;
  std::vector<std::optional<std::uint64_t>> all(archive.entries.size());
  std::uint64_t cost = 0;
  for (const ArchiveEntry& entry : archive.entries)
    cost += cost_of_a_member +
            std::min(entry.size.value_or(entry.stored_size.value_or(0)), bytes_left_);
  if (!archive.read || cost > bytes_left_) return all;
  for (std::size_t i = 0; i < all.size() && bytes_left_ > 0; ++i) {
    if (!archive.entries[i].has_contents()) continue;
    XXH64_state_t state;
    XXH64_reset(&state, 0);
    const auto charge = [&](std::uint64_t bytes) { bytes_left_ -= std::min(bytes, bytes_left_); };
    charge(cost_of_a_member);
    try {
      archive.read(archive.entries[i], "", [&](std::string_view piece) {
        // An index need not tell how large a member is, and may lie.
        charge(piece.size());
        if (bytes_left_ == 0) throw InputError("past the budget");
        XXH64_update(&state, piece.data(), piece.size());
      });
      all[i] = XXH64_digest(&state);
    } catch (const InputError&) {
      continue;  // `harvest` and `extract` report such members.
    }
  }
  return all;
}

}  // namespace unhash
