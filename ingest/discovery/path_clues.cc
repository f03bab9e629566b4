#include "ingest/discovery/path_clues.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "dictionary/tally.h"
#include "ingest/archives/byte_range.h"
#include "ingest/members/extension_hint.h"
#include "ingest/references/cutting.h"
#include "ingest/references/mention_reader.h"

namespace unhash {
namespace {

constexpr std::uint64_t most_bytes_of_a_file = 24 << 20;
constexpr std::uint64_t most_bytes_of_all = 48 << 20;
constexpr std::size_t most_of_a_kind = 20'000;

constexpr std::string_view usual_folders =
    "data/ textures/ images/ sounds/ models/ scripts/ music/ graphics/ gfx/ maps/ levels/ ui/ "
    "audio/ sound/ fonts/ shaders/ sprites/ materials/ meshes/ mods/";
constexpr std::string_view usual_extensions = ".png .dds .ogg .wav .tga .jpg .xml .lua .txt";

bool is_plain_path(std::string_view text) {
  return text.find("//") == std::string_view::npos && std::ranges::all_of(text, [](char c) {
           return is_letter(c) || is_digit(c) ||
                  std::string_view("_-./ ").find(c) != std::string_view::npos;
         });
}

// Binary data is full of short runs with a slash, such as "Kpi/2y", but has few of four letters.
bool starts_with_word(std::string_view text) {
  return text.size() > 4 && is_letter(text[0]) && std::ranges::all_of(text.substr(1, 3), is_lower);
}

// `weigh` gives a text's odds of coming early. With `shuffles`, chance decides by those odds.
std::vector<std::string> ranked(const Tally& tally, bool shuffles, const auto& weigh) {
  std::vector<std::pair<double, std::string_view>> order;
  for (std::uint32_t i = 0; i < tally.size(); ++i) {
    const double draw = (static_cast<double>(fingerprint_of(tally.text(i)) >> 12) + 1) * 0x1p-52;
    order.emplace_back(
        (shuffles ? -std::log(draw) : 1 + draw / 100) / weigh(tally.text(i), tally.weight(i)),
        tally.text(i));
  }
  std::ranges::sort(order);
  std::vector<std::string> texts;
  for (const auto& [key, text] : std::span(order).first(std::min(order.size(), most_of_a_kind)))
    texts.emplace_back(text);
  return texts;
}

class ClueSorter {
 public:
  ClueSorter() {
    for (const std::string_view folder : split(usual_folders, ' ')) {
      folders_.add(folder, 12);
      words_.add(folder, 12);
    }
    for (const std::string_view extension : split(usual_extensions, ' '))
      extensions_.add(extension, 10);
  }

  void add(const Mention& mention, bool in_program) {
    std::string text(mention.text);
    std::ranges::replace(text, '\\', '/');
    // A template such as "icons/%s.png" still shows its folder.
    if (const std::size_t hole = text.find_first_of("%{"); hole != std::string::npos)
      text = directory_of(text.substr(0, hole));
    text.erase(0, text.find_first_not_of("./"));
    if (text.size() < 3 || mention.key == "symbol" || !is_plain_path(text)) return;
    if (text.find_first_of("/. ") == std::string::npos) return add_word(text, in_program);
    if (seen_.find(text + (in_program ? "!" : ""))) return;
    seen_.add(text + (in_program ? "!" : ""));
    const std::string_view folder = directory_of(text);
    const std::string_view extension = plain_extension_of(text);
    if (!extension.empty()) {
      files_.add(text);
      extensions_.add(to_lower(extension));
    } else if (!folder.empty() && folder != text) {
      stems_.add(text);
    }
    const bool is_credible = starts_with_word(folder) || !extension.empty();
    if (folder.empty() || !is_credible || folder.find(' ') != std::string_view::npos) return;
    // A folder that stands alone is one that the game's code puts before something.
    if (folder == text) folders_.add(folder, in_program ? 20 : 6);
    if (folder != text) folders_.add(folder, 1 / (1 + folders_.weight_of(folder)));
    for (const std::string_view part : split(folder.substr(0, folder.size() - 1), '/')) {
      const std::string word = std::string(part) + '/';
      words_.add(word, 4 / (1 + words_.weight_of(word)));
    }
  }

  PathClues clues() const {
    const auto by_weight = [](std::string_view, float weight) { return weight; };
    // Source code has many words with a dot in them, such as "self.size", but few of each ending.
    const auto by_extension = [&](std::string_view file, float) {
      const std::string extension = to_lower(plain_extension_of(file));
      const bool is_usual = std::ranges::count(split(usual_extensions, ' '), extension) > 0;
      return std::min(extensions_.weight_of(extension), 30.F) * (is_usual ? 4.F : 1.F) *
             (directory_of(file).empty() ? 1.F : 2.F) *
             (file.find(' ') == std::string_view::npos ? 1.F : 0.2F);
    };
    // A folder is likelier if it is short, and if the game has it as a word too.
    const auto by_use = [&](std::string_view folder, float weight) {
      return (weight + 2 * std::min(words_.weight_of(folder), 16.F)) /
             static_cast<float>(std::ranges::count(folder, '/'));
    };
    const auto by_folder = [&](std::string_view stem, float) {
      return 0.1F + folders_.weight_of(directory_of(stem));
    };
    return {ranked(files_, true, by_extension), ranked(stems_, true, by_folder),
            ranked(folders_, false, by_use), ranked(words_, false, by_weight),
            ranked(extensions_, false, by_weight)};
  }

 private:
  // Most words of a game's prose stand under one key. A name comes back under others, and each
  // return counts for less than the last.
  void add_word(const std::string& text, bool in_program) {
    const bool is_plain_word = std::ranges::all_of(text, is_lower) && text.size() >= 4;
    const float worth = (in_program ? 2.F : 1.F) * (is_plain_word ? 1.F : 0.3F);
    const std::string word = text + '/';
    const float share = worth / (worth + words_.weight_of(word));
    words_.add(word, worth * share * share);
  }

  Tally seen_, files_, stems_, folders_, words_, extensions_;
};

// An archive of an unknown format may start with a picture, so each piece gets a start that is
// none.
void read_pieces(const ByteRange& file, std::uint64_t size, ClueSorter& sorter,
                 const Cancellation& cancellation) {
  constexpr std::size_t piece = 2 << 20;
  const bool in_program = is_program(file.peek(0, hint_bytes));
  for (std::uint64_t at = 0; at < size && !cancellation.requested(); at += piece) {
    MentionReader reader;
    reader.feed(std::string(4, '\0') + file.peek(at, piece));
    for_each_mention(reader.finish().pack(),
                     [&](const Mention& mention) { sorter.add(mention, in_program); });
  }
}

}  // namespace

PathClues read_path_clues(std::span<const std::filesystem::path> files,
                          const Cancellation& cancellation) {
  constexpr std::uint64_t least_cost_of_a_file = 4096;
  ClueSorter sorter;
  std::uint64_t left = most_bytes_of_all;
  for (const bool programs : {true, false}) {
    for (const std::filesystem::path& path : files) {
      if (left == 0 || cancellation.requested()) break;
      try {
        const ByteRange file(path);
        const std::string head = file.peek(0, hint_bytes);
        const bool is_media = file.size() < (1 << 20) && !extension_hint(head).empty() &&
                              extension_hint(head) != "xml";
        if (is_program(head) != programs || is_media) continue;
        const std::uint64_t size =
            std::min({file.size(), most_bytes_of_a_file, programs ? left / 2 : left});
        left -= std::min(left, std::max(size, least_cost_of_a_file));
        read_pieces(file, size, sorter, cancellation);
      } catch (const InputError&) {
        if (files.size() == 1) throw;
      }
    }
  }
  return sorter.clues();
}

}  // namespace unhash
