#include "search/running/fingerprint.h"

#include <xxhash.h>

#include <span>

#include "search/running/packing.h"

namespace unhash {
namespace {

Fingerprint chained(Fingerprint before, const auto& values) {
  return XXH3_64bits_withSeed(values.data(), std::span(values).size_bytes(), before);
}

Fingerprint hash_column(const Column& column) {
  const Fragments& list = *column.list;
  const std::uint32_t* offsets = list.offsets().data() + column.first;
  std::vector<std::uint32_t> lengths(column.count);
  for (std::uint32_t i = 0; i < column.count; ++i) lengths[i] = offsets[i + 1] - offsets[i];
  const auto bytes =
      std::span(list.bytes()).subspan(offsets[0], offsets[column.count] - offsets[0]);
  return chained(chained(0, lengths), bytes);
}

}  // namespace

Fingerprint Fingerprinter::operator()(const Task& task) {
  if (known_.size() > sweep_at_) {
    std::erase_if(known_, [](const auto& entry) { return entry.second.list.expired(); });
    sweep_at_ = 2 * known_.size();
  }
  const std::uint64_t seed = task.order == Order::random ? task.seed : 0;
  Packer packer;
  packer.put(task.scheme.id, task.strategy, task.source, task.order, seed);
  // The same space may be searched again with its slashes as they stand.
  const Scheme& scheme = task.scheme.scheme;
  if (scheme.hints.keeps_slashes && scheme.spelling.slash == Slash::kept) packer.put(Slash::kept);
  if (task.second_start) packer.put(task.second_start->first, task.second_start->second);
  packer.put_space(task.space, [&](const Column& column) { packer.put(of_column(column)); });
  return chained(0, packer.bytes());
}

Fingerprint Fingerprinter::of_column(const Column& column) {
  HashedColumn& known = known_[{column.list.get(), column.first, column.count}];
  if (known.list.expired()) known = {column.list, hash_column(column)};
  return known.fingerprint;
}

}  // namespace unhash
