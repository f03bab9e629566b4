#include "search/engine/chunk.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace unhash::engine {
namespace {

static_assert(std::endian::native == std::endian::little);

// Lanes may read this many words past the last item.
constexpr std::size_t read_ahead = 256;

constexpr std::uint32_t round_up(std::uint32_t value, std::uint32_t unit) {
  return (value + unit - 1) / unit * unit;
}

std::string_view text_of(ListSpan run) {
  const std::uint32_t* offsets = run.list->offsets().data() + run.first;
  return std::string_view(run.list->bytes()).substr(offsets[0], offsets[run.count] - offsets[0]);
}

// Encodes parts of one text. Where bytes stay one for one, it does them all at once.
class Encoder {
 public:
  Encoder(std::string_view text, Direction direction, const Spelling& spelling,
          const HashFunction& function)
      : text_(text),
        backwards_(direction == Direction::backwards),
        spelling_(spelling),
        function_(function) {
    if (spelling.encoding == Encoding::bytes) encode(text);
  }

  // The result lasts until the next call.
  std::string_view operator()(std::string_view part) {
    if (spelling_.encoding != Encoding::bytes) return encode(part);
    const std::size_t begin = part.data() - text_.data();
    return {bytes_.data() + (backwards_ ? text_.size() - begin - part.size() : begin), part.size()};
  }

  // The same for the last text of a name.
  std::string_view with_suffix(std::string_view part) {
    if (function_.suffix.empty() || backwards_) return (*this)(part);
    last_ = function_.suffix;
    function_.mirror_bytes(last_);
    return last_.insert(0, (*this)(part));
  }

 private:
  std::string_view encode(std::string_view text) {
    bytes_ = spelling_.encode(text);
    function_.mirror_bytes(bytes_);
    if (backwards_) std::ranges::reverse(bytes_);
    return bytes_;
  }

  std::string_view text_;
  bool backwards_;
  const Spelling& spelling_;
  const HashFunction& function_;
  std::string bytes_;
  std::string last_;
};

Chunk chunk_of_texts(ListSpan run, FragmentRole form, Encoder& encode, std::size_t word_bytes) {
  Chunk chunk{.word_bytes = word_bytes};
  chunk.words.resize(text_of(run).size() + 3 * run.count * word_bytes);
  const int shift = std::countr_zero(word_bytes);
  std::size_t used = 0;
  const auto add_text = [&](std::string_view bytes) {
    const std::size_t end = used + ((bytes.size() + word_bytes - 1) >> shift << shift);
    if (end > chunk.words.size()) chunk.words.resize(end * 3 / 2);
    bytes.copy(chunk.words.data() + used, bytes.size());
    chunk.texts.push_back(
        {static_cast<std::uint32_t>(used >> shift), static_cast<std::uint32_t>(bytes.size())});
    used = end;
    return chunk.texts.back().length;
  };
  for (std::uint32_t i = 0; i < run.count; ++i) {
    std::string_view text = (*run.list)[run.first + i];
    Frame frame{static_cast<std::uint32_t>(chunk.texts.size())};
    if (form == FragmentRole::suffix) {
      chunk.texts.emplace_back();
      frame.holes = 1;
    }
    for (std::size_t hole = 0;
         form == FragmentRole::frame && (hole = text.find(Fill::hole)) != std::string_view::npos;
         ++frame.holes) {
      frame.length += add_text(encode(text.substr(0, hole)));
      text.remove_prefix(hole + 1);
    }
    frame.length += add_text(form == FragmentRole::text ? encode(text) : encode.with_suffix(text));
    if (form == FragmentRole::text) continue;
    frame.suffix_word = chunk.texts.back().first_word;
    chunk.frames.push_back(frame);
    used += word_bytes;
  }
  chunk.words.resize(used);
  return chunk;
}

// `to` is the place of the first word, and the others follow `pitch` words apart.
template <class A>
void store_item(A algorithm, std::string_view bytes, char* to, std::size_t pitch) {
  constexpr std::size_t size = sizeof(StoredWord<A>);
  if constexpr (algorithms::Linear<A>) {
    algorithm.seed = 0;
    const auto state = hash_text(algorithm, bytes);
    std::memcpy(to, &state, size);
  } else {
    for (; bytes.size() > size; bytes.remove_prefix(size), to += pitch * size)
      std::memcpy(to, bytes.data(), size);
    bytes.copy(to, bytes.size());
  }
}

template <class A>
Chunk chunk_of_items(ListSpan run, Encoder& encode, const A& algorithm, std::uint32_t tile_items) {
  constexpr std::uint32_t size = sizeof(StoredWord<A>);
  constexpr std::uint32_t whole = sizeof(typename A::Word);
  Chunk chunk{.word_bytes = size};
  std::vector<Slice>& by_length = chunk.slices;
  for (std::uint32_t place = run.first; place < run.first + run.count; ++place) {
    const std::size_t length = encode((*run.list)[place]).size();
    if (length >= by_length.size()) by_length.resize(length + 1);
    ++by_length[length].count;
  }
  std::uint32_t words = 0;
  for (std::uint32_t length = 0, earlier = 0; length < by_length.size(); ++length) {
    const std::uint32_t count = by_length[length].count;
    if (count == 0) continue;
    const std::uint32_t pitch = tile_items != 0 ? tile_items : round_up(count, most_bundled);
    const std::uint32_t zeros = pitch * margin_words<A> * (whole / size);
    const std::uint32_t tile_words =
        zeros + pitch * (algorithms::Linear<A> ? 1 : round_up(length, whole) / size);
    by_length[length] = {length, 0, earlier, words + zeros, pitch, tile_words};
    words += zeros + round_up(count, pitch) / pitch * tile_words;
    earlier += count;
  }
  chunk.words.resize((words + read_ahead) * size);
  chunk.places.resize(run.count);
  for (std::uint32_t place = run.first; place < run.first + run.count; ++place) {
    const std::string_view bytes = encode((*run.list)[place]);
    Slice& slice = by_length[bytes.size()];
    chunk.places[slice.first_item + slice.count] = place;
    const std::size_t word = slice.first_word + slice.count / slice.tile_items * slice.tile_words +
                             slice.count % slice.tile_items;
    store_item(algorithm, bytes, &chunk.words[word * size], slice.tile_items);
    ++slice.count;
  }
  std::erase_if(by_length, [](const Slice& slice) { return slice.count == 0; });
  return chunk;
}

}  // namespace

Chunk make_chunk(ListSpan run, FragmentRole form, Direction direction, const Spelling& spelling,
                 const HashFunction& function, const algorithms::Any& algorithm,
                 std::uint32_t tile_items) {
  Encoder encode(text_of(run), direction, spelling, function);
  if (form != FragmentRole::item)
    return chunk_of_texts(run, form, encode, word_bytes_of(algorithm));
  return std::visit(
      [&](const auto& chosen) { return chunk_of_items(run, encode, chosen, tile_items); },
      algorithm);
}

std::size_t word_bytes_of(const algorithms::Any& algorithm) {
  return std::visit([]<class A>(const A&) { return sizeof(typename A::Word); }, algorithm);
}

}  // namespace unhash::engine
