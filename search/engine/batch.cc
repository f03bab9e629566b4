#include "search/engine/batch.h"

#include <algorithm>

namespace unhash::engine {
namespace {

// A portion has few enough items that they stay in a core's cache from one row to the next.
constexpr double most_task_items = 1 << 13;

Index count_of(std::span<const Axis> axes) {
  Index count = 1;
  for (const Axis& axis : axes) count *= axis.run.count;
  return count;
}

std::span<const Axis> inner_axes(const SubProduct& product, const Arrangement& arrangement) {
  return std::span(product.axes).first(arrangement.end).subspan(arrangement.first);
}

Index rows_of(const SubProduct& product, const Arrangement& arrangement) {
  return count_of(product.axes) / count_of(inner_axes(product, arrangement));
}

// Takes the digits of these axes off the end of `number`.
Cell take_digits(std::span<const Axis> axes, std::uint32_t& number) {
  Cell cell;
  for (std::size_t i = axes.size(); i-- > 0;) {
    cell = cell + axes[i].step * (number % axes[i].run.count);
    number /= axes[i].run.count;
  }
  return cell;
}

algorithms::Any identity_like(const algorithms::Any& algorithm) {
  const auto identity = []<class A>(const A&) -> algorithms::Any {
    return algorithms::Fnv<typename A::Word, false>{};  // Of the empty text, it is the seed.
  };
  return std::visit(identity, algorithm);
}

}  // namespace

BoxBatch::BoxBatch(FragmentPool& pool, const Costs& costs, Direction direction, StartStates seeds,
                   double table_seconds)
    : pool_(pool),
      costs_(costs),
      algorithm_(pool.algorithm(direction)),
      direction_(direction),
      seeds_(seeds),
      table_seconds_(table_seconds) {}

BoxBatch::BoxBatch(FragmentPool& pool, const Costs& costs, StartStates keys)
    : BoxBatch(pool, costs, Direction::backwards, keys, costs.insert(keys.count)) {
  algorithm_ = identity_like(algorithm_);
  add(0, {});
}

void BoxBatch::add(std::size_t part, SubProduct product) {
  if (direction_ == Direction::backwards) std::ranges::reverse(product.axes);
  product.axes.insert(product.axes.begin(), {pool_.prefix(direction_)});
  add_product(part, std::move(product));
}

// Kernels number rows in 32 bits, so a product with more is halved across its first long axis.
void BoxBatch::add_product(std::size_t part, SubProduct product) {
  const Arrangement arrangement = costs_.arrange(product.axes, starts());
  if (rows_of(product, arrangement) * starts() <= ~0U) {
    return add_box({part, std::move(product), arrangement, false});
  }
  Axis& axis =
      *std::ranges::find_if(product.axes, [](const Axis& any) { return any.run.count > 1; });
  const auto [list, first, count] = axis.run;
  axis = {{list, first, count / 2}, false, axis.step};
  add_product(part, product);
  axis.run = {list, first + count / 2, count - count / 2};
  product.origin = product.origin + axis.step * (count / 2);
  add_product(part, std::move(product));
}

void BoxBatch::add_fill(std::size_t part, SubProduct product) {
  product.axes.insert(product.axes.begin(), {pool_.prefix(direction_)});
  const Arrangement arrangement = costs_.arrange_fill(product.axes);
  add_box({part, std::move(product), arrangement, true});
}

void BoxBatch::add_box(BoxSource record) {
  const Index rows = rows_of(record.product, record.arrangement) * starts();
  record.run = pool_.flatten(inner_axes(record.product, record.arrangement), direction_);
  Box box{size_, portions(), static_cast<std::uint32_t>(rows), record.run.count};
  add_rows(box, record);
  add_slices(box, record);
  add_portions(box, record);
  size_ += std::uint64_t{box.rows} * box.items;
  boxes_.push_back(box);
  records_.push_back(std::move(record));
}

void BoxBatch::add_rows(Box& box, const BoxSource& record) {
  const std::span<const Axis> axes = record.product.axes;
  const auto leading = axes.first(record.arrangement.first - (record.is_fill ? 1 : 0));
  const ListSpan frames = record.is_fill
                              ? axes[leading.size()].run
                              : pool_.flatten(axes.subspan(record.arrangement.end), direction_);
  box.first_frame = pool_.first_of(
      frames, record.is_fill ? FragmentRole::frame : FragmentRole::suffix, direction_);
  box.frames = frames.count;
  box.ends_with_item = !record.is_fill && frames.mean_length() == 0 && !pool_.adds_suffix();

  std::uint32_t weight = box.rows / starts();
  box.first_seed = seeds_.first_word;
  box.seed_weight = seeds_.count == 0 ? 0 : weight;
  box.first_digit = static_cast<std::uint32_t>(digits_.size());
  for (const Axis& axis : leading) {
    weight /= axis.run.count;
    if (axis.run.mean_length() == 0) continue;
    digits_.push_back(
        {pool_.first_of(axis.run, FragmentRole::text, direction_), axis.run.count, weight});
    ++box.digits;
  }
}

void BoxBatch::add_slices(Box& box, const BoxSource& record) {
  box.first_slice = static_cast<std::uint32_t>(slices_.size());
  for (const auto& [slice, places] : pool_.items_of(record.run, direction_)) {
    slices_.push_back(slice);
    places_.push_back(places);
    ++box.slices;
  }
}

void BoxBatch::add_portions(Box& box, const BoxSource& record) {
  const Profile& profile = costs_.profile();
  const double name_seconds = record.arrangement.seconds + table_seconds_;
  const double names = profile.portion / name_seconds;
  const double items = std::min(names / std::max(profile.portion_rows, 1U), most_task_items);
  box.portion_items =
      std::min(box.items, (static_cast<std::uint32_t>(items) / profile.lanes + 1) * profile.lanes);
  const double rows = profile.portion_rows != 0 ? profile.portion_rows : names / box.portion_items;
  box.portion_rows = static_cast<std::uint32_t>(std::clamp<double>(rows, 1, box.rows));

  const std::uint64_t down = (box.rows - 1) / box.portion_rows + 1;
  const double item_seconds = name_seconds * box.rows / static_cast<double>(down);
  groups_.push_back(
      {portions() + down * (box.items / box.portion_items), item_seconds * box.portion_items});
  if (const std::uint32_t over = box.items % box.portion_items; over != 0) {
    groups_.push_back({portions() + down, item_seconds * over});
  }
}

NameOrigin BoxBatch::source_of(std::uint64_t ordinal) const {
  const auto box = std::ranges::upper_bound(boxes_, ordinal, {}, &Box::first_ordinal) - 1;
  const BoxSource& record = records_[box - boxes_.begin()];
  auto row = static_cast<std::uint32_t>((ordinal - box->first_ordinal) / box->items);
  const auto item = static_cast<std::uint32_t>((ordinal - box->first_ordinal) % box->items);

  const Slice* slice =
      last_starting_by(&slices_[box->first_slice], box->slices, &Slice::first_item, item);
  std::uint32_t member =
      places_[slice - slices_.data()][item - slice->first_item] - record.run.first;

  const std::span<const Axis> axes = record.product.axes;
  Cell cell =
      record.product.origin + take_digits(inner_axes(record.product, record.arrangement), member);
  cell = cell + take_digits(axes.subspan(record.arrangement.end), row);
  cell = cell + take_digits(axes.first(record.arrangement.first), row);
  return {record.part, cell, row};
}

Portions BoxBatch::take(double seconds) {
  Portions portions{next_portion_, next_portion_};
  while (!is_done() && portions.seconds < seconds) {
    const EqualPortions& group = groups_[next_group_];
    const std::uint64_t left = group.end - portions.end;
    const double wanted = (seconds - portions.seconds) / group.portion_seconds + 1;
    const std::uint64_t count =
        wanted < static_cast<double>(left) ? static_cast<std::uint64_t>(wanted) : left;
    portions.end += count;
    portions.seconds += static_cast<double>(count) * group.portion_seconds;
    if (count == left) ++next_group_;
  }
  next_portion_ = portions.end;
  return portions;
}

}  // namespace unhash::engine
