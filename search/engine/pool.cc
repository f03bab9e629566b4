#include "search/engine/pool.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/error.h"

namespace unhash::engine {
namespace {

std::vector<Run> stretches_of(const Space& space) {
  std::vector<Run> runs;
  const auto add = [&](const Column& column) {
    if (column.count != 0) runs.push_back({column.list.get(), column.first, column.count});
  };
  for (const Part& part : space.parts()) {
    if (const auto* fill = std::get_if<Fill>(&part)) {
      add(fill->frames);
      add(fill->words);
      continue;
    }
    for (const Product& head : std::get<Cross>(part).heads) std::ranges::for_each(head, add);
    for (const Product& tail : std::get<Cross>(part).tails) std::ranges::for_each(tail, add);
  }
  std::ranges::sort(runs);
  std::vector<Run> stretches;
  for (const Run& run : runs) {
    Run* last = stretches.empty() ? nullptr : &stretches.back();
    if (last == nullptr || last->list != run.list || last->first + last->count < run.first) {
      stretches.push_back(run);
    } else {
      last->count = std::max(last->count, run.first + run.count - last->first);
    }
  }
  return stretches;
}

algorithms::Any reverse_of(const algorithms::Any& algorithm) {
  const auto reverse = []<class A>(const A& forwards) -> algorithms::Any {
    if constexpr (algorithms::Reversible<A>) {
      return forwards.reversed();
    } else {
      return forwards;  // Never run.
    }
  };
  return std::visit(reverse, algorithm);
}

bool is_linear(const algorithms::Any& algorithm) {
  return std::visit([]<class A>(const A&) { return algorithms::Linear<A>; }, algorithm);
}

std::uint64_t state_from_zero(const algorithms::Any& algorithm, std::string_view bytes) {
  const auto hash = [bytes]<class A>(A from_zero) -> std::uint64_t {
    if constexpr (algorithms::Linear<A>) {
      from_zero.seed = 0;
      return hash_text(from_zero, bytes);
    } else {
      return 0;
    }
  };
  return std::visit(hash, algorithm);
}

std::string_view bytes_of(const std::uint64_t& word) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> count = 0;
  return ++count;
}

}  // namespace

Pool::Pool(const Space& space, const Spelling& spelling, const algorithms::Any& algorithm)
    : serial_(next_serial()),
      spelling_(spelling),
      forwards_(algorithm),
      backwards_(reverse_of(algorithm)),
      word_bytes_(
          std::visit([]<class A>(const A&) { return sizeof(typename A::Word); }, algorithm)),
      stretches_(stretches_of(space)) {
  if (spelling.encoding == Encoding::bytes) {
    byte_codes_.resize(256);
    std::iota(byte_codes_.begin(), byte_codes_.end(), '\0');
    byte_codes_ = spelling.encode(byte_codes_);
  }
  leads_.add("");
  leads_.add(spelling.prefix);
}

Run Pool::flatten(std::span<const Axis> axes, Direction direction) {
  if (axes.empty()) return lead(Direction::backwards);
  if (axes.size() == 1) return axes[0].run;
  std::vector<Run> runs;
  for (const Axis& axis : axes) runs.push_back(axis.run);
  const auto [entry, is_new] = flattened_.try_emplace({runs, direction});
  Fragments& members = entry->second;
  if (is_new) {
    members.add("");
    std::string text;
    for (const Run& run : runs) {
      const Fragments before = std::exchange(members, {});
      for (std::uint32_t i = 0; i < before.size(); ++i) {
        for (std::uint32_t j = run.first; j < run.first + run.count; ++j) {
          text = before[i];
          members.add(
              text.insert(direction == Direction::forwards ? text.size() : 0, (*run.list)[j]));
        }
      }
    }
  }
  return {&members, 0, members.size()};
}

std::uint32_t Pool::add_words(std::span<const std::uint64_t> words) {
  const std::uint32_t first = grow(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) store(first + i, bytes_of(words[i]));
  return first;
}

std::uint32_t Pool::pieces_of(Run run, Direction direction) {
  return lower(run, Form::piece, direction);
}

std::uint32_t Pool::frames_of(Run run) {
  return lower(run, Form::frame, Direction::forwards);
}

std::uint32_t Pool::suffixes_of(Run run, Direction direction) {
  return lower(run, Form::suffix, direction);
}

const Items& Pool::items_of(Run run, Direction direction) {
  const Run stretch = stretch_around(run);
  const auto [entry, is_new] = items_.try_emplace({stretch, direction});
  Items& items = entry->second;
  if (!is_new) return items;

  const auto text_of = [&](std::uint32_t i) { return (*stretch.list)[stretch.first + i]; };
  std::vector<Slice> by_length;
  for (std::uint32_t i = 0; i < stretch.count; ++i) {
    const std::size_t length =
        (byte_codes_.empty() ? encode(text_of(i), direction) : text_of(i)).size();
    if (length >= by_length.size()) by_length.resize(length + 1);
    ++by_length[length].pitch;
  }
  const bool linear = is_linear(forwards_);
  for (std::uint32_t length = 0, earlier = 0; length < by_length.size(); ++length) {
    const std::uint32_t count = by_length[length].pitch;
    const std::size_t words = linear ? 1 : (length + word_bytes_ - 1) / word_bytes_;
    by_length[length] = {length, 0, grow(count * words), count, earlier};
    earlier += count;
  }
  grow(overreach);

  items.places.resize(stretch.count);
  for (std::uint32_t i = 0; i < stretch.count; ++i) {
    const std::string_view bytes = encode(text_of(i), direction);
    Slice& slice = by_length[bytes.size()];
    items.places[slice.first_item + slice.count] = stretch.first + i;
    const std::size_t word = slice.first_word + slice.count++;
    if (linear) store(word, bytes_of(state_from_zero(algorithm(direction), bytes)));
    for (std::size_t w = 0; !linear && w * word_bytes_ < bytes.size(); ++w) {
      store(word + w * slice.pitch, bytes.substr(w * word_bytes_));
    }
  }
  std::erase_if(by_length, [](const Slice& slice) { return slice.count == 0; });
  items.slices = std::move(by_length);
  return items;
}

Run Pool::stretch_around(Run run) const {
  const auto after = std::ranges::upper_bound(stretches_, Run{run.list, run.first, ~0U});
  if (after != stretches_.begin() && after[-1].list == run.list) return after[-1];
  return {run.list, 0, run.list->size()};  // A list of the pool's own.
}

std::uint32_t Pool::lower(Run run, Form form, Direction direction) {
  const Run stretch = stretch_around(run);
  const std::size_t next = form == Form::piece ? pieces_.size() : frames_.size();
  const auto [entry, is_new] = lowered_.try_emplace({stretch, form, direction}, next);
  // Growing step by step would copy a long list several times.
  const auto bytes =
      static_cast<std::size_t>((stretch.mean_length() + 2 * word_bytes_) * stretch.count);
  if (is_new && bytes > words_.capacity()) words_.reserve(words_.size() + bytes);
  for (std::uint32_t i = 0; is_new && i < stretch.count; ++i) {
    const std::string_view text = (*stretch.list)[stretch.first + i];
    if (form == Form::frame) {
      add_frame(text);
      continue;
    }
    const auto first_piece = static_cast<std::uint32_t>(pieces_.size());
    if (form == Form::suffix) pieces_.emplace_back();
    add_piece(text, direction);
    if (form == Form::suffix) frames_.push_back({first_piece, 1, pieces_.back().length});
  }
  return entry->second + (run.first - stretch.first);
}

void Pool::add_frame(std::string_view frame) {
  Frame& added = frames_.emplace_back(Frame{static_cast<std::uint32_t>(pieces_.size())});
  for (;; ++added.holes) {
    const std::size_t hole = frame.find(Fill::hole);
    add_piece(frame.substr(0, hole), Direction::forwards);
    added.length += pieces_.back().length;
    if (hole == std::string_view::npos) return;
    frame.remove_prefix(hole + 1);
  }
}

void Pool::add_piece(std::string_view folded, Direction direction) {
  const std::string_view bytes = encode(folded, direction);
  const std::uint32_t first = grow((bytes.size() + word_bytes_ - 1) / word_bytes_);
  std::ranges::copy(bytes, words_.data() + first * word_bytes_);
  pieces_.push_back({first, static_cast<std::uint32_t>(bytes.size())});
}

// The result lasts until the next call.
std::string_view Pool::encode(std::string_view folded, Direction direction) {
  if (byte_codes_.empty()) {
    encoded_ = spelling_.encode(folded);
  } else {
    encoded_.resize(folded.size());
    std::ranges::transform(folded, encoded_.begin(),
                           [codes = byte_codes_.data()](unsigned char c) { return codes[c]; });
  }
  if (direction == Direction::backwards) std::ranges::reverse(encoded_);
  return encoded_;
}

std::uint32_t Pool::grow(std::size_t words) {
  const std::size_t first = words_.size() / word_bytes_;
  if (first + words > ~0U) throw InputError("the lists of one search hold more than 16 GiB");
  words_.resize((first + words) * word_bytes_);
  return static_cast<std::uint32_t>(first);
}

// As many of the bytes as fit.
void Pool::store(std::size_t word, std::string_view bytes) {
  std::memcpy(&words_[word * word_bytes_], bytes.data(), std::min(bytes.size(), word_bytes_));
}

}  // namespace unhash::engine
