#include "search/strategies/cover.h"

#include <algorithm>
#include <numeric>

namespace unhash {
namespace {

// The texts of a chain, in bands of one bit of cost from the cheapest up.
class Bands {
 public:
  explicit Bands(Chain chain) : chain_(std::move(chain)) {
    for (const auto& list : chain_) {
      const std::vector<float>& costs = list->costs();
      std::vector<std::uint32_t>& starts = starts_.emplace_back(1, 0);
      while (starts.back() < costs.size()) {
        const float ceiling = costs.front() + static_cast<float>(starts.size());
        const auto end = std::ranges::lower_bound(costs, ceiling) - costs.begin();
        // Many fragments tie. Splitting them keeps each band near the size of all before it.
        starts.push_back(std::min<std::uint32_t>(end, 3 * starts.back() + 256));
      }
      std::vector<double> sizes(sizes_.size() + starts.size() - 1);
      for (std::size_t before = 0; before < sizes_.size(); ++before) {
        for (std::size_t band = 0; band + 1 < starts.size(); ++band) {
          sizes[before + band] += sizes_[before] * (starts[band + 1] - starts[band]);
        }
      }
      sizes_ = std::move(sizes);
    }
  }

  // Of the bands from `first` up to but not including `last`.
  double size(int first, int last) const {
    last = std::min(last, count());
    return first < last ? std::accumulate(&sizes_[first], sizes_.data() + last, 0.0) : 0;
  }
  int count() const { return static_cast<int>(sizes_.size()); }

  // How many bands fit a size, though always the first.
  int count_within(double most) const {
    int bands = 1;
    while (bands < count() && size(0, bands + 1) <= most) ++bands;
    return bands;
  }

  std::vector<Product> products(int first, int last) const {
    std::vector<Product> products;
    Product product;
    extend(product, first, last, products);
    return products;
  }

 private:
  void extend(Product& product, int first, int last, std::vector<Product>& products) const {
    const std::size_t column = product.size();
    if (column == chain_.size()) {
      if (column > 0 || (first <= 0 && last > 0)) products.push_back(product);
      return;
    }
    const std::vector<std::uint32_t>& starts = starts_[column];
    const int bands = std::min(last, static_cast<int>(starts.size()) - 1);
    const auto take = [&](int from, int to) {
      if (from >= to || starts[from] == starts[to]) return;
      product.push_back({chain_[column], starts[from], starts[to] - starts[from]});
      extend(product, first - from, last - from, products);
      product.pop_back();
    };
    if (column + 1 == chain_.size()) return take(std::max(first, 0), bands);
    for (int band = 0; band < bands; ++band) take(band, band + 1);
  }

  Chain chain_;
  std::vector<std::vector<std::uint32_t>> starts_;
  std::vector<double> sizes_ = {1};
};

// Within so many bands of each side, the pairs that cost least together: the dearer the head, the
// fewer its tails.
std::vector<Cross> staircase(const Bands& heads, int head_bands, const Bands& tails, int tail_bands,
                             double most_names) {
  const auto tails_for = [&](int head, int bands) { return std::min(bands - head, tail_bands); };
  const auto names_within = [&](int bands) {
    double names = 0;
    for (int head = 0; head < head_bands; ++head) {
      names += heads.size(head, head + 1) * tails.size(0, tails_for(head, bands));
    }
    return names;
  };
  int bands = 1;
  while (bands < head_bands + tail_bands && names_within(bands + 1) <= most_names) ++bands;
  std::vector<Cross> steps;
  for (int first = 0, last = 0; first < std::min(head_bands, bands); first = last) {
    const double width = tails.size(0, tails_for(first, bands));
    while (last < head_bands && tails.size(0, tails_for(last, bands)) == width) ++last;
    if (heads.size(first, last) * width == 0) continue;
    steps.push_back({heads.products(first, last), tails.products(0, tails_for(first, bands))});
  }
  return steps;
}

// Adds each text of the product behind `start`, which it leaves as it was.
void add_texts(std::span<const Column> product, std::string& start, float cost, Fragments& texts) {
  if (product.empty()) return texts.add(start, cost);
  const auto& [list, first, count] = product.front();
  const std::size_t size = start.size();
  for (std::uint32_t i = first; i < first + count; ++i) {
    add_texts(product.subspan(1), start.append((*list)[i]), cost, texts);
    start.resize(size);
  }
}

}  // namespace

Chain::value_type spelled_out(const Chain& chain, double most) {
  const Bands bands(chain);
  auto texts = std::make_shared<Fragments>();
  std::string start;
  for (int band = 0; band < bands.count() && bands.size(0, band + 1) <= most; ++band) {
    for (const Product& product : bands.products(band, band + 1))
      add_texts(product, start, static_cast<float>(band), *texts);
  }
  return texts;
}

Space cover(const Chain& head_chain, const Chain& tail_chain, const Budget& budget) {
  const Bands heads(head_chain);
  const Bands tails(tail_chain);
  int head_bands = heads.count();
  int tail_bands = tails.count();
  double most_names = std::min(budget.most_names, budget.steps);
  if (budget.joins) {
    // Each side may have half the steps, and whatever the other leaves.
    const double for_heads = heads.size(0, heads.count_within(budget.steps / 2));
    const int joined_tails = tails.count_within((budget.steps - for_heads) / budget.goals);
    const int joined_heads =
        heads.count_within(budget.steps - tails.size(0, joined_tails) * budget.goals);
    const double joined = heads.size(0, joined_heads) * tails.size(0, joined_tails);
    if (std::min(joined, budget.most_names) > 2 * budget.steps) {
      head_bands = joined_heads;
      tail_bands = joined_tails;
      most_names = budget.most_names;
    }
  }
  const std::vector<Cross> steps = staircase(heads, head_bands, tails, tail_bands, most_names);
  return Space({steps.begin(), steps.end()});
}

Space cover_frames(const Chain::value_type& frames, const Chain::value_type& words,
                   const Budget& budget) {
  if (frames->size() == 0 || words->size() == 0) return {};
  const Bands frame_bands({frames});
  const Bands word_bands({words});
  std::vector<Part> parts;
  for (const Cross& step : staircase(frame_bands, frame_bands.count(), word_bands,
                                     word_bands.count(), budget.filled_frames())) {
    parts.emplace_back(Fill{step.heads[0][0], step.tails[0][0]});
  }
  return Space(std::move(parts));
}

}  // namespace unhash
