#include "search/strategies/rewrites.h"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "base/text.h"
#include "dictionary/logarithm.h"
#include "dictionary/prior.h"
#include "search/strategies/likeliest.h"
#include "search/tuning.h"

namespace unhash {
namespace {

using List = std::shared_ptr<const Fragments>;

constexpr std::size_t most_probes = 20'000;
constexpr std::size_t most_number_probes = 300;

List ranked(const Tally& tally) {
  return std::make_shared<const Fragments>(rank(tally));
}

// The extensions of a name, all of them in "a.tex.10", and its root.
std::pair<std::string_view, std::string_view> kind_of(std::string_view name) {
  const std::string_view base = base_name_of(name);
  return {base.substr(std::min(base.find('.'), base.size())), name.substr(0, name.find('/') + 1)};
}

// Weighted so that the first of each kind leads. A name that matches no target is the likeliest to
// have been rewritten.
Tally probes_of(std::span<const StartingName> seeds, std::uint64_t salt) {
  std::map<std::tuple<bool, std::string_view, std::string_view>,
           std::vector<std::pair<std::uint64_t, std::string_view>>>
      kinds;
  for (const auto& [text, weight, is_example] : seeds) {
    const auto [extension, root] = kind_of(text);
    kinds[{is_example, extension, root}].emplace_back(
        (fingerprint_of(text) ^ salt) * 0x9E3779B97F4A7C15, text);
  }
  std::vector<std::pair<float, std::string_view>> all;
  for (auto& [kind, names] : kinds) {
    std::ranges::sort(names);
    const float weight =
        (std::get<0>(kind) ? 8.0F : 1.0F) * std::sqrt(static_cast<float>(names.size()));
    for (std::size_t i = 0; i < std::min(names.size(), most_probes); ++i)
      all.emplace_back(-weight / (static_cast<float>(i) + 3), names[i].second);
  }
  std::ranges::sort(all);
  Tally probes;
  for (const auto& [weight, name] : std::span(all).first(std::min(all.size(), most_probes)))
    probes.add(name, -weight);
  return probes;
}

const Tally& new_words() {
  static const Tally words =
      mix(std::array{Share{&short_words(), 1}, Share{&prior(Prior::words), 1}});
  return words;
}

// A word or none, behind any punctuation.
const List& suffixes() {
  static const List list = [] {
    constexpr std::uint32_t most_words = 6000;
    constexpr std::string_view marks = "_-.+#@~$!&=,;: ^%";
    Tally tally;
    const Tally& endings = prior(Prior::endings);
    for (std::uint32_t i = 0; i < endings.size(); ++i)
      tally.add(endings.text(i), static_cast<float>(endings.weight(i) / endings.total()));
    for (std::uint32_t i = 0; i < new_words().size(); ++i) {
      const std::string word(new_words().text(i));
      for (const char mark : marks.substr(0, i < most_words ? marks.size() : 3))
        tally.add(mark + word, new_words().weight(i) / 8);
      if (i < most_words) tally.add('(' + word + ')', new_words().weight(i) / 64);
    }
    return ranked(tally);
  }();
  return list;
}

// A number of up to ten digits is a short one, or a start and then four digits.
struct Versions {
  List short_ones;
  List starts;
  List ends;
};

const Versions& versions() {
  static const Versions lists = [] {
    Tally short_ones;
    Tally starts;
    Tally ends;
    for (int number = 0; number < 10'000; ++number) {
      short_ones.add(std::to_string(number));
      ends.add(fmt::format("{:04}", number));
    }
    // Each length is as likely as the next, and many a version starts with its date.
    for (int number = 1; number < 1'000'000; ++number)
      starts.add(std::to_string(number), 1 / static_cast<float>(number));
    for (int year = 0; year < 32; ++year) {
      starts.add(std::to_string(2000 + year), 0.01F);
      for (int day = 0; day < 12 * 31; ++day)
        starts.add(fmt::format("{:02}{:02}{:02}", year, day / 31 + 1, day % 31 + 1), 8e-5F);
    }
    return Versions{ranked(short_ones), ranked(starts), ranked(ends)};
  }();
  return lists;
}

List only(std::string_view text) {
  auto list = std::make_shared<Fragments>();
  list->add(text);
  return list;
}

Space suffix_space(const Tally& probes, const Budget& budget) {
  Tally frames;
  for (std::uint32_t i = 0; i < probes.size(); ++i) {
    const std::string name(probes.text(i));
    frames.add(std::string(name).insert(name.size() - kind_of(name).first.size(), 1, frame_hole),
               probes.weight(i));
    frames.add(name + frame_hole, probes.weight(i) / 2);
  }
  return cover_frames(ranked(frames), suffixes(), budget);
}

// Another word for one of the first directories or of the extensions, or a directory more.
Space word_space(const Tally& probes, const Budget& budget) {
  constexpr int most_directories = 4;
  Tally frames;
  for (std::uint32_t i = 0; i < probes.size(); ++i) {
    const std::string_view name = probes.text(i);
    const auto add = [&](std::size_t begin, std::size_t end, std::string_view gap, float odds) {
      frames.add(std::string(name).replace(begin, end - begin, frame_hole + std::string(gap)),
                 odds * probes.weight(i));
    };
    std::size_t begin = 0;
    for (int depth = 0; depth < most_directories; ++depth) {
      add(begin, begin, "/", 0.3F);
      const std::size_t end = name.find('/', begin);
      if (end == std::string_view::npos) break;
      add(begin, end, "", 1);
      if (depth > 0) add(0, end, "", 0.3F);
      begin = end + 1;
    }
    for (begin = name.size() - kind_of(name).first.size(); begin < name.size();) {
      const std::size_t end = std::min(name.find('.', begin + 1), name.size());
      add(begin + 1, end, "", 1);
      begin = end;
    }
  }
  static const List words = ranked(new_words());
  return cover_frames(ranked(frames), words, budget);
}

// Another number among the extensions, or one after them.
Space version_space(const Tally& probes, const NameIndex& index, const Budget& budget) {
  struct VersionSlot {
    std::string head;
    std::string_view tail;
    double weight = 0;
  };
  std::vector<VersionSlot> places;
  double total = 0;
  // A new version is that of every file of a kind, so a second probe is only for a first that has
  // gone.
  std::map<std::string_view, int> taken;
  for (std::uint32_t i = 0; i < probes.size() && places.size() < most_number_probes; ++i) {
    const std::string_view name = probes.text(i);
    if (++taken[kind_of(name).first] > 2) continue;
    VersionSlot place{std::string(name) + '.', "", probes.weight(i) / 64};
    for (const Word word : words_of(name)) {
      if (word.begin > directory_of(name).size() && name[word.begin - 1] == '.' &&
          is_number(word.in(name)))
        place = {std::string(name.substr(0, word.begin)), name.substr(word.end), probes.weight(i)};
    }
    // A file that has two versions already has had its new one.
    if (index.starting_with(place.head).size() > 1) place.weight /= 64;
    total += std::max(place.weight, probes.weight(i) / 8.0);
    places.push_back(std::move(place));
  }
  std::vector<Part> parts;
  for (const auto& [head, tail, weight] : places) {
    const double names = std::min(budget.steps, budget.most_names) * weight / total;
    if (names < 100) continue;
    const auto first = [](const List& list, double most) {
      return Column{list, 0, static_cast<std::uint32_t>(std::min<double>(list->size(), most))};
    };
    const auto& [short_ones, starts, ends] = versions();
    parts.emplace_back(
        Cross{{{first(only(head), 1), first(short_ones, names), first(only(tail), 1)}}});
    if (names >= ends->size())
      parts.emplace_back(Cross{{{first(only(head), 1), first(starts, names / ends->size()),
                                 first(ends, names), first(only(tail), 1)}}});
  }
  return Space(std::move(parts));
}

// Every text of the same letters, digits and gaps as a short directory, such as a language or a
// platform, in the frame that most such directories share.
Space mask_space(std::span<const StartingName> seeds, const Budget& budget) {
  constexpr std::size_t longest = 6;
  struct Mask {
    std::string_view head;
    std::string_view field;
    std::string_view tail;
    float rate = 0;
    double size = 1;
  };
  const auto kind_of_byte = [](char c) { return is_digit(c) ? '0' : is_lower(c) ? 'a' : c; };
  const auto for_each_field = [&](auto use) {
    std::string key;
    for (const StartingName& seed : seeds) {
      const std::string_view name = seed.text;
      for (std::size_t begin = 0, end = 0; (end = name.find('/', begin)) != std::string_view::npos;
           begin = end + 1) {
        const std::string_view field = name.substr(begin, end - begin);
        if (field.size() > longest || is_number(field)) continue;
        std::ranges::transform(field, std::back_inserter(key.assign(name.substr(0, begin))),
                               kind_of_byte);
        const std::uint64_t place = fingerprint_of(key);
        use(Mask{name.substr(0, begin), field, name.substr(end)}, place,
            place * 3 + fingerprint_of(name.substr(end)));
      }
    }
  };
  boost::unordered_flat_map<std::uint64_t, float> fillers;
  for_each_field([&](const Mask&, std::uint64_t, std::uint64_t frame) { ++fillers[frame]; });
  std::map<std::uint64_t, Mask> best;
  for_each_field([&](Mask mask, std::uint64_t place, std::uint64_t frame) {
    for (const char c : mask.field) mask.size *= is_digit(c) ? 10 : is_lower(c) ? 26 : 1;
    mask.rate = static_cast<float>((fillers[frame] - 0.99) / mask.size);
    if (mask.rate > best[place].rate) best[place] = mask;
  });
  std::vector<Mask> masks;
  for (const auto& [place, mask] : best) masks.push_back(mask);
  keep_likeliest(masks, budget.filled_frames());

  const auto characters = [](std::string_view all) {
    Fragments list;
    for (const char& c : all) list.add({&c, 1});
    return column_of(std::move(list));
  };
  const Column digits = characters("0123456789");
  const Column letters = characters("abcdefghijklmnopqrstuvwxyz");
  std::vector<Part> parts;
  for (const Mask& mask : masks) {
    Product product = {{only(mask.head), 0, 1}};
    for (const char& c : mask.field)
      product.push_back(is_digit(c) ? digits : is_lower(c) ? letters : characters({&c, 1}));
    product.push_back({only(mask.tail), 0, 1});
    parts.emplace_back(Cross{{std::move(product)}});
  }
  return Space(std::move(parts));
}

// A list of a scheme's description, in which "#" stands for any small number.
Column hinted(const Scheme& scheme, std::span<const std::string> texts, bool or_none) {
  Fragments list;
  if (or_none) list.add("");
  for (const std::string& text : texts) {
    const std::size_t number = text.find('#');
    for (int value = 0; value < (number == std::string::npos ? 1 : 100); ++value)
      list.add(
          scheme.spelling.fold(number == std::string::npos
                                   ? text
                                   : std::string(text).replace(number, 1, std::to_string(value))));
  }
  return column_of(std::move(list));
}

// What the scheme's description suggests, and each probe without its first directories or its last
// extension.
Space hinted_space(const Tally& probes, const Scheme& scheme) {
  constexpr std::uint32_t most = 500;
  Fragments parts;
  for (std::uint32_t i = 0; i < std::min(probes.size(), most); ++i) {
    std::string_view name = probes.text(i);
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos)
      parts.add(name.substr(0, dot));
    for (std::size_t slash = 0; slash != std::string_view::npos; name.remove_prefix(slash + 1)) {
      parts.add(name);
      slash = name.find('/');
    }
  }
  return Space({Cross{{{hinted(scheme, scheme.hints.roots, true), column_of(std::move(parts)),
                        hinted(scheme, scheme.hints.suffixes, true)}}}});
}

}  // namespace

std::vector<Task> rewrite_tasks(const StrategyContext& context) {
  const Tally probes = probes_of(context.names.seeds(), context.salt);
  std::vector<Task> tasks;
  const Scheme& scheme = context.scheme.scheme;
  context.add(tasks, Space({Cross{{{hinted(scheme, scheme.hints.files, false),
                                    hinted(scheme, scheme.hints.suffixes, true)}}}}));
  // An engine's standard files are few, and no model is needed to believe one.
  for (Task& task : tasks) task.pattern_size = static_cast<double>(task.space.size());
  if (probes.size() == 0) return tasks;
  context.add(tasks, hinted_space(probes, scheme));
  // The more of a list matches no target, the likelier it is that a rewrite is all that is missing.
  const std::vector<StartingName>& seeds = context.names.seeds();
  const double share = 1 + tuning::unmatched_list_factor *
                               std::ranges::count_if(seeds, &StartingName::is_example) /
                               std::ssize(seeds);
  context.add(tasks, suffix_space(probes, context.budget(tuning::suffix_share * std::sqrt(share))));
  context.add(tasks,
              word_space(probes, context.budget(tuning::other_word_share * std::sqrt(share))));

  context.add(tasks, version_space(probes, context.names.index(),
                                   context.budget(tuning::version_share * share)));
  context.add(tasks, mask_space(seeds, context.budget(tuning::mask_share)));
  return tasks;
}

}  // namespace unhash
