#pragma once

#include <functional>
#include <span>

#include "reports/query/answer_json.h"
#include "service/message.h"
#include "storage/runs.h"

// The parameters and the parts of answers that several routes share.
namespace unhash {

// The part of a long answer that `offset` and `limit` ask for.
struct PageRange {
  static constexpr std::int64_t usual_limit = 50;

  explicit PageRange(const Parameters& parameters);

  template <class T>
  std::span<const T> of(const std::vector<T>& items) const {
    const std::size_t first = std::min(offset, items.size());
    return std::span(items).subspan(first, std::min(limit, items.size() - first));
  }

  std::size_t offset;
  std::size_t limit;
};

// The target that `id` names. Throws UsageError and HttpError.
TargetRecord target_in(Catalogue& catalogue, const Parameters& parameters);

Json page_json(Catalogue& catalogue, const HitPage& page, std::string_view term);
Json family_member_json(const NameRecord& member);
Json run_json(const RunRecord& run);

// Calls its argument with trusted names: at least those that sort next to a target's own.
using NearbyNames = std::function<void(const std::function<void(std::string_view)>&)>;
// A target with all its names, their families and their neighbours.
Json target_json(Catalogue& catalogue, TargetId id, const NearbyNames& nearby);

}  // namespace unhash
