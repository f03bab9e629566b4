#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace unhash::mentions {

// Many short lists packed end to end (compressed sparse rows).
template <class Item>
class Lists {
 public:
  Lists() = default;

  // Sorts items into `count` lists. `for_each_item` is called twice, and must each time call its
  // argument with the same lists' numbers and items.
  Lists(std::size_t count, const auto& for_each_item) : starts_(count + 2) {
    for_each_item([&](std::uint32_t list, const Item&) { ++starts_[list + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for_each_item(
        [&](std::uint32_t list, const Item& item) { items_[starts_[list + 1]++] = item; });
    starts_.pop_back();
  }

  void add_list() { starts_.push_back(starts_.back()); }
  void add_to_last(const Item& item) {
    items_.push_back(item);
    ++starts_.back();
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
  std::span<const Item> operator[](std::uint32_t list) const {
    return std::span(items_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
  }

 private:
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<Item> items_;
};

}  // namespace unhash::mentions
