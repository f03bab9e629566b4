#include "search/strategies/folders.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/text.h"
#include "dictionary/logarithm.h"
#include "dictionary/prior.h"
#include "dictionary/tuning.h"

namespace unhash {
namespace {

// What the known folders say of new ones.
class Folders {
 public:
  Folders(std::span<const StartingName> seeds, const Segmenter& segmenter) : segmenter_(segmenter) {
    for (const StartingName& seed : seeds) {
      const std::string_view name = seed.text;
      for (std::size_t begin = 0, end = 0; (end = name.find('/', begin) + 1) != 0; begin = end) {
        if (!known_.find(name.substr(0, end))) learn_folder(name.substr(0, end - 1), begin);
      }
      learn_file(name);
    }
  }

  Tally heads;  // Of "ui/map_icons/": itself, and "ui/" and "ui/map_" before its words.
  Tally names;

  // The files to try, each with the slash before it.
  Tally probes(const Fragments& extensions) const {
    Tally common;
    for (std::uint32_t i = 0; i < files_.size(); ++i) {
      if (files_.weight(i) > 1) common.add(files_.text(i), files_.weight(i) - 1);
    }
    const Tally numbered = first_of_series(extensions);
    const std::vector<Share> shares = {{&numbered, 5}, {&common, 4}, {&prior(Prior::files), 1}};
    const Tally all = mix(shares);
    Tally slashed;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      slashed.add('/' + std::string(all.text(i)), all.weight(i));
      // Folders are often named by the plural of a word that file names have.
      slashed.add("s/" + std::string(all.text(i)), all.weight(i) / 2);
    }
    return slashed;
  }

 private:
  // Its own name starts at `begin`, and its final slash is left off.
  void learn_folder(std::string_view folder, std::size_t begin) {
    using tuning::first_neighbour;
    const std::string_view own = folder.substr(begin);
    heads.add(known_.text(known_.add(std::string(folder) + '/')), first_neighbour);
    // Grids count through numbered folders.
    if (is_numeral(own)) return;
    names.add(own);
    for (const Word word : segmenter_.words(own))
      heads.add(folder.substr(0, begin + word.begin), word.begin == 0 ? 1 : first_neighbour);
  }

  // Folders side by side tend to have the same files, so they count as one.
  void learn_file(std::string_view name) {
    const std::string_view folder = directory_of(name);
    if (folder.empty()) return;
    const std::string_view parent = directory_of(folder.substr(0, folder.size() - 1));
    if (placed_.insert(fingerprint_of(parent) + 2 * fingerprint_of(base_name_of(name))).second)
      files_.add(base_name_of(name));
  }

  static Tally first_of_series(const Fragments& extensions) {
    constexpr std::uint32_t most_extensions = 8;
    Tally files;
    for (std::uint32_t i = 0; i < std::min(extensions.size(), most_extensions); ++i) {
      const float weight = from_bits(-extensions.costs()[i]);
      const auto add = [&](const std::string& stem, int rarity) {
        files.add(stem + std::string(extensions[i]), weight / static_cast<float>(rarity));
      };
      add("1/1", 2);
      for (int digits = 1, power = 10; digits <= 4; ++digits, power *= 10) {
        add(fmt::format("{:0{}}", 1, digits), digits * digits);
        add(fmt::format("{}", power), 8);
        add(fmt::format("{}", power + 1), 8);
      }
    }
    return files;
  }

  const Segmenter& segmenter_;
  Tally known_;
  Tally files_;
  boost::unordered_flat_set<std::uint64_t> placed_;
};

}  // namespace

std::vector<Task> folder_tasks(const StrategyContext& context) {
  using enum FragmentKind;
  if (context.group.view != View::path) return {};
  RoundNames& names = context.names;
  const Folders folders(names.seeds(), names.training().segmenter());
  if (folders.names.size() == 0) return {};
  const auto list = [](const Tally& tally) {
    return std::make_shared<const Fragments>(rank(tally));
  };
  const Lexicon& lexicon = names.lexicon();
  const auto heads = names.in_directory(list(folders.heads));
  const auto own_names = list(folders.names);
  const auto probes = list(folders.probes(*lexicon[extension]));
  Tally only_slash;
  only_slash.add("/");
  const auto slash = list(only_slash);

  std::vector<Task> tasks;
  context.add(tasks, cover({heads, own_names, slash}, {lexicon[base_name]}, context.budget(0.2)));
  context.add(tasks, cover({heads, lexicon[phrase]}, {probes}, context.budget(0.4)));
  context.add(tasks, cover({heads, lexicon[phrase], lexicon[link]}, {probes}, context.budget(1)));
  return tasks;
}

}  // namespace unhash
