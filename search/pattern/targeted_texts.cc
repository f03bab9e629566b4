#include "search/pattern/targeted_texts.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <set>

#include "base/text.h"
#include "hash/deduction.h"
#include "search/pattern/lengths.h"

namespace unhash {
namespace {

struct DeducedTarget {
  Target target;
  Deduction deduction;

  std::string suffix() const { return deduction.ending(); }
};

// A product of paths without extensions.
struct PathProduct {
  Product product;
  std::optional<std::string> extension;  // The one that the pattern gave them, if any.
  // If the directories are few enough to list: each with the texts that follow it up to `rest`.
  std::optional<std::map<std::string, std::vector<std::string>>> directories;
  Product rest;

  bool suit(const DeducedTarget& target) const {
    return !extension || extension == target.deduction.extension;
  }
};

std::vector<DeducedTarget> deduce_all(const Deducer& deducer, std::span<const Target> targets) {
  std::vector<DeducedTarget> deduced;
  for (const Target& target : targets) {
    if (auto deduction = deducer.deduce(target.key)) deduced.push_back({target, *deduction});
  }
  return deduced;
}

// Names that teach a deducer the extensions that a pattern spells out.
void add_endings(const Texts& texts, std::vector<std::string>& names) {
  constexpr std::uint32_t most_endings = 256;
  for (const Product& product : texts) {
    if (product.empty() || product.back().count > most_endings) continue;
    for (const std::string& ending : members_of({{product.back()}})) {
      names.push_back('.' + std::string(base_name_of(ending)));
    }
  }
}

std::vector<PathProduct> split_off_extensions(const Texts& texts,
                                              std::span<const DeducedTarget> targets) {
  std::set<std::string> extensions;
  for (const DeducedTarget& target : targets) {
    if (target.deduction.extension) extensions.insert(*target.deduction.extension);
  }
  std::vector<PathProduct> all;
  for (const Product& product : texts) {
    Index with_extension = 0;
    for (const std::string& extension : extensions) {
      for (Product& bare : without_suffix(product, '.' + extension)) {
        with_extension += size_of(bare);
        all.push_back({std::move(bare), extension});
      }
    }
    if (with_extension < size_of(product)) all.push_back({product});
  }
  return all;
}

void list_directories(PathProduct& paths, Index most_to_spell) {
  const auto has_slash = [](const Column& column) {
    return !directory_of(column.list->bytes()).empty();
  };
  const Product& product = paths.product;
  const auto split = std::find_if(product.rbegin(), product.rend(), has_slash).base();
  const Product front(product.begin(), split);
  if (size_of(front) > most_to_spell) return;
  paths.rest.assign(split, product.end());
  auto& directories = paths.directories.emplace();
  for (const std::string& text : members_of({front})) {
    directories[std::string(directory_of(text))].emplace_back(base_name_of(text));
  }
}

TargetedTexts target_paths(const PathProduct& paths, std::span<const DeducedTarget> targets,
                           int bits) {
  TargetedTexts targeted{{paths.product}, {}, bits};
  for (const DeducedTarget& one : targets) {
    if (paths.suit(one) && one.deduction.path_hash)
      targeted.goals.push_back({*one.deduction.path_hash, one.target, "", one.suffix()});
  }
  return targeted;
}

// Each target meets only the names of its own length. Nothing if those are too hard to pick out.
std::optional<std::vector<TargetedTexts>> one_for_each_length(const TargetedTexts& whole,
                                                              const Scheme& scheme) {
  const KeyPart* part = scheme.layout.length();
  if (part == nullptr || scheme.layout.find(Covers::name) == nullptr ||
      scheme.spelling.encoding != Encoding::bytes)
    return std::nullopt;
  std::map<std::size_t, std::vector<Goal>> goals;
  for (const Goal& goal : whole.goals) goals[part->of(goal.target.key)].push_back(goal);
  const LengthFilter filter(whole.texts.front());
  std::vector<TargetedTexts> split;
  Index size = 0;
  for (std::size_t length = 0; length <= Deducer::longest_stem; ++length) {
    const TargetedTexts& some = split.emplace_back(
        TargetedTexts{filter.keep(length), std::move(goals[length]), whole.bits});
    size += size_of(some.texts);
    if (size > size_of(whole.texts) || length > part->mask()) return std::nullopt;
  }
  return size == size_of(whole.texts) ? std::optional(std::move(split)) : std::nullopt;
}

// Directories that offer the same stems share a search for each length.
void target_stems(const PathProduct& paths,
                  const std::map<std::string, std::vector<std::string>>& offers,
                  std::span<const DeducedTarget> targets, int bits,
                  std::vector<TargetedTexts>& targeted_texts) {
  std::map<std::vector<std::string>, std::map<std::size_t, std::vector<Goal>>> groups;
  for (const DeducedTarget& one : targets) {
    if (!paths.suit(one)) continue;
    for (const auto& [directory, length] : one.deduction.placements) {
      const auto offer = offers.find(directory);
      if (offer == offers.end()) continue;
      groups[offer->second][length].push_back(
          {*one.deduction.stem_hash, one.target, directory, one.suffix()});
    }
  }
  for (auto& [openings, by_length] : groups) {
    const Product stems = followed_by(one_of(openings), {paths.rest}).front();
    const LengthFilter filter(stems);
    for (auto& [length, goals] : by_length) {
      targeted_texts.push_back(
          {length == 0 ? Texts{stems} : filter.keep(length), std::move(goals), bits});
    }
  }
}

std::vector<TargetedTexts> target_deduced(const Texts& texts, const Scheme& scheme,
                                          std::span<const Target> targets,
                                          std::vector<std::string> names) {
  // Among more directories than this, too many would fit a key by chance.
  constexpr std::size_t most_directories = 1 << 18;
  add_endings(texts, names);
  std::vector<PathProduct> all =
      split_off_extensions(texts, deduce_all(Deducer(scheme, names), targets));
  for (PathProduct& paths : all) {
    if (scheme.layout.hashes_folder())
      list_directories(paths, std::max<std::size_t>(4 * most_directories / all.size(), 1));
    if (paths.directories && paths.directories->size() > most_directories) paths.directories = {};
    if (!paths.directories) continue;
    for (const auto& [directory, openings] : *paths.directories) names.push_back(directory);
  }
  const std::vector<DeducedTarget> deduced = deduce_all(Deducer(scheme, names), targets);
  std::vector<TargetedTexts> targeted_texts;
  for (const PathProduct& paths : all) {
    if (paths.directories) {
      target_stems(paths, *paths.directories, deduced, scheme.function.bits, targeted_texts);
      continue;
    }
    TargetedTexts whole = target_paths(paths, deduced, scheme.tested_bits());
    if (auto split = one_for_each_length(whole, scheme)) {
      std::ranges::move(*split, std::back_inserter(targeted_texts));
    } else {
      targeted_texts.push_back(std::move(whole));
    }
  }
  return targeted_texts;
}

}  // namespace

std::vector<TargetedTexts> target_texts(const Texts& texts, const Scheme& scheme,
                                        std::span<const Target> targets,
                                        const std::function<std::vector<std::string>()>& names) {
  std::vector<TargetedTexts> targeted_texts = target_deduced(
      texts, scheme, targets, scheme.layout.is_one_hash() ? std::vector<std::string>() : names());
  std::erase_if(targeted_texts, [](const TargetedTexts& targeted) {
    return targeted.texts.empty() || targeted.goals.empty();
  });
  std::ranges::stable_sort(targeted_texts, {},
                           [](const TargetedTexts& targeted) { return size_of(targeted.texts); });
  return targeted_texts;
}

}  // namespace unhash
