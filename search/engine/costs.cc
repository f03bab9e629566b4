#include "search/engine/costs.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "hash/algorithms/any.h"

namespace unhash::engine {
namespace {

// The host's work, in seconds on one thread.
constexpr double confirm_seconds = 6e-7;
constexpr double flatten_seconds = 1e-7;

constexpr double most_flattened = 1 << 16;

double bytes_of(std::span<const Axis> axes) {
  double bytes = 0;
  for (const Axis& axis : axes) bytes += axis.run.mean_length();
  return bytes;
}

}  // namespace

Costs::Costs(Profile profile, const Request& request)
    : profile_(std::move(profile)),
      work_(work_of(request.function)),
      chance_(std::ldexp(1.0, -std::popcount(request.function.screened_bits()))) {
  if (request.spelling.encoding == Encoding::utf16le) work_.byte *= 2;
  constexpr double costly_finish = 50;
  std::uint32_t& filter_bits = profile_.tiers.front().filter_bits;
  if (work_.finish >= costly_finish)
    filter_bits = std::min(filter_bits, profile_.costly_filter_bits);
}

Costs::InstructionCounts Costs::work_of(const HashFunction& function) {
  const auto [byte, finish, restarts] = function.algorithm->work;
  const bool doubled = function.algorithm->state_bits == 0 && function.state_bits == 64;
  const auto combines = []<class A>(const A&) { return algorithms::Linear<A>; };
  return {doubled ? 2 * byte : byte, finish, restarts,
          std::visit(combines, algorithms::algorithm_of(function))};
}

double Costs::seconds_per_name(const Shape& shape) const {
  const double hashed_bytes = (work_.linear ? 0 : shape.item_bytes) + shape.suffix_bytes;
  // Joining a suffix to an item takes more steps than hashing the two as one item.
  const double suffix = shape.suffix_bytes > 0 ? 0.6 * work_.finish : 0;
  const double item = (4 + suffix + work_.finish + work_.byte * hashed_bytes) * profile_.lane_step;
  const double prefix = (80 + work_.byte * shape.prefix_bytes) * profile_.row_step;
  const double room = work_.linear ? work_.byte * shape.item_bytes * profile_.row_step : 0;
  const double slice =
      profile_.slice + profile_.idle_lanes * item + (work_.restarts ? prefix : room);
  return item + (prefix + shape.lengths * slice) / shape.items;
}

Arrangement Costs::arrange(std::span<const Axis> axes, double seeds) const {
  double names = seeds;
  for (const Axis& axis : axes) names *= axis.run.count;
  const auto flattening = [&](std::size_t columns, double members) {
    return columns > 1 ? members * flatten_seconds / names : 0;
  };

  if (axes.empty()) return {0, 0, seconds_per_name({})};
  Arrangement best{0, 0, std::numeric_limits<double>::infinity()};
  double suffixes = 1;
  for (std::size_t end = axes.size(); end > 0; --end) {
    Shape shape{.prefix_bytes = bytes_of(axes.first(end)),
                .suffix_bytes = bytes_of(axes.subspan(end))};
    for (std::size_t first = end; first-- > 0;) {
      const ListSpan& run = axes[first].run;
      shape.items *= run.count;
      if (first + 1 < end &&
          (!axes[first].whole || !axes[end - 1].whole || shape.items > most_flattened))
        break;
      shape.prefix_bytes -= run.mean_length();
      shape.item_bytes += run.mean_length();
      shape.lengths += run.lengths() - 1;
      const double seconds = seconds_per_name(shape) + flattening(end - first, shape.items) +
                             flattening(axes.size() - end, suffixes);
      if (seconds < best.seconds) best = {first, end, seconds};
    }
    suffixes *= axes[end - 1].run.count;
    // Only whole columns are flattened, or the pool would grow with every stride.
    const bool whole = axes[end - 1].whole && axes.back().whole;
    if (suffixes > most_flattened || (end < axes.size() && !whole)) break;
  }
  return best;
}

Arrangement Costs::arrange_fill(std::span<const Axis> axes) const {
  const ListSpan& words = axes.back().run;
  const double half = axes[axes.size() - 2].run.mean_length() / 2;
  const Shape shape{half, static_cast<double>(words.count), words.mean_length(), words.lengths(),
                    half};
  return {axes.size() - 1, axes.size(), seconds_per_name(shape)};
}

double Costs::probe(double entries) const {
  return tier(entries).probe + entries * chance_ * confirm();
}

double Costs::confirm() const {
  return confirm_seconds / profile_.host_threads;
}

std::uint64_t Costs::capacity() const {
  return std::clamp<std::uint64_t>(profile_.table_bytes / TableShape::most_bytes_per_entry, 1,
                                   0xF0000000);
}

const Profile::Tier& Costs::tier(double entries) const {
  const auto holds = [&](const Profile::Tier& tier) {
    return entries <= static_cast<double>(tier.most_entries);
  };
  return *std::find_if(profile_.tiers.begin(), profile_.tiers.end() - 1, holds);
}

TableShape Costs::shape(std::uint64_t entries, std::uint64_t key_mask) const {
  const Profile::Tier& level = tier(static_cast<double>(entries));
  const std::uint64_t words =
      std::min<std::uint64_t>(entries * level.filter_bits / 32 + 1, level.most_filter_words);
  return {.key_mask = key_mask,
          .entries = static_cast<std::uint32_t>(entries),
          .buckets = static_cast<std::uint32_t>(entries + 1),
          .filter_words = static_cast<std::uint32_t>(words)};
}

}  // namespace unhash::engine
