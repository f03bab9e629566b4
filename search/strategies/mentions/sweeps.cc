#include "search/strategies/mentions/sweeps.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "dictionary/logarithm.h"
#include "dictionary/words.h"
#include "ingest/references/cutting.h"

namespace unhash::mentions {
namespace {

Column first_of(const Ranked& list, double count) {
  return {list, 0,
          static_cast<std::uint32_t>(std::min<double>(std::max(count, 1.0), list->size()))};
}

Column literal(std::string_view text) {
  Fragments one;
  one.add(text);
  return column_of(std::move(one));
}

Column characters(std::string_view alphabet) {
  Fragments each;
  for (const char c : alphabet) each.add({&c, 1});
  return column_of(std::move(each));
}

double root_of(double value, double power) {
  return from_bits(static_cast<float>(log_bits(value) * power));
}

// The numbers from 0 as holes spell them, which all templates share.
class Numbers {
 public:
  Column first(Template::Hole hole, double most) {
    const bool is_hex = hole.kind == Template::Hole::hex;
    double range = 1;
    for (int digit = 0; digit < std::clamp(hole.width, 3, 5); ++digit) range *= is_hex ? 16 : 10;
    if (hole.width == 1 || hole.width == 2) range = is_hex ? 256 : 100;
    const auto count = static_cast<std::uint32_t>(std::clamp(most, 2.0, range));
    Ranked& list = lists_[{is_hex, hole.width, std::bit_ceil(count)}];
    if (!list) {
      Fragments texts;
      for (std::uint32_t n = 0; n < std::bit_ceil(count); ++n)
        texts.add(is_hex ? fmt::format("{:0{}x}", n, hole.width)
                         : fmt::format("{:0{}}", n, hole.width));
      list = std::make_shared<const Fragments>(std::move(texts));
    }
    return {list, 0, count};
  }

 private:
  std::map<std::tuple<bool, int, std::uint32_t>, Ranked> lists_;
};

// How a template's steps are shared: its starts and its numbers get these powers of them, and its
// words the rest.
struct Emphasis {
  double starts;
  double numbers;
};

Product product_for(const Template& pattern, const TemplateFillers& fillers, Emphasis emphasis,
                    double steps, Numbers& numbers) {
  const auto words = std::ranges::count(pattern.holes, Template::Hole::text, &Template::Hole::kind);
  const auto counters = std::ssize(pattern.holes) - words;
  const bool lacks_end = plain_extension_of(pattern.pieces.back()).empty();
  const Column ends = lacks_end ? first_of(fillers.ends, 2) : literal("");
  steps /= ends.count;
  Product product = {first_of(fillers.starts, root_of(steps, emphasis.starts))};
  double left = steps / product[0].count;
  const double each_number =
      root_of(left, (words > 0 ? emphasis.numbers : 1) / std::max<double>(counters, 1));
  for (std::size_t i = 0; i < pattern.holes.size(); ++i) {
    product.push_back(literal(pattern.pieces[i]));
    const bool is_text = pattern.holes[i].kind == Template::Hole::text;
    product.push_back(is_text ? Column{} : numbers.first(pattern.holes[i], each_number));
    left /= std::max(product.back().count, 1U);
  }
  for (std::size_t i = 0; i < pattern.holes.size(); ++i) {
    if (pattern.holes[i].kind != Template::Hole::text) continue;
    // A hole that is not the whole stem is often a language or a kind, which folders are named by.
    const bool is_stem = directory_of(pattern.pieces[i + 1]).empty() && emphasis.starts < 0.5;
    product[2 * i + 2] = first_of(is_stem ? fillers.stems : fillers.folder_names,
                                  root_of(left, 1.0 / static_cast<double>(words)));
  }
  product.insert(product.end(), {literal(pattern.pieces.back()), ends});
  return product;
}

}  // namespace

Space fill_templates(const MentionIndex& index, const TemplateFillers& fillers, double steps) {
  constexpr std::size_t most_holes = 3;
  constexpr double least_steps = 1 << 12;
  constexpr std::array<Emphasis, 3> emphases = {{{0.1, 0}, {0.1, 0.7}, {0.55, 0}}};
  const auto& all = index.templates();
  const double each = std::max(least_steps, steps / emphases.size() / std::ssize(all));
  Numbers numbers;
  std::vector<Part> parts;
  for (const auto& [text, pattern] : all) {
    const auto words =
        std::ranges::count(pattern.holes, Template::Hole::text, &Template::Hole::kind);
    for (const Emphasis emphasis : emphases) {
      const bool has_both = words > 0 && words < std::ssize(pattern.holes);
      if (pattern.holes.size() > most_holes || (emphasis.numbers > 0 && !has_both)) continue;
      Product product = product_for(pattern, fillers, emphasis, each, numbers);
      if (size_of(product) > 0) parts.emplace_back(Cross{{std::move(product)}});
    }
    if (each * std::ssize(parts) > steps) break;
  }
  return Space(std::move(parts));
}

Space sweep_extensions(const Ranked& roots, const Ranked& stems, double steps) {
  const Column symbol = characters("abcdefghijklmnopqrstuvwxyz0123456789");
  std::vector<Part> parts;
  Product product = {first_of(roots, 2), first_of(stems, steps / 1e5), literal(".")};
  for (int length = 1; length <= 3 && stems->size() > 0; ++length) {
    product.push_back(symbol);
    parts.emplace_back(Cross{{product}});
  }
  return Space(std::move(parts));
}

Space sweep_stem_ends(const Tally& names, double steps) {
  constexpr int longest = 3;
  constexpr float probes_of_an_ending = 3;
  const Column symbol = characters("abcdefghijklmnopqrstuvwxyz0123456789._-@");
  const auto ending_of = [](std::string_view name) {
    const std::string_view file = base_name_of(name);
    const std::size_t gap = file.find_last_of("_-");
    return gap == std::string_view::npos ? plain_extension_of(file) : file.substr(gap + 1);
  };
  Tally endings;
  for (std::uint32_t i = 0; i < names.size(); ++i) endings.add(ending_of(names.text(i)));
  Tally taken;
  Tally probes;
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    const std::string_view ending = ending_of(names.text(i));
    const float place = taken.weight(taken.add(ending));
    if (place <= probes_of_an_ending && !plain_extension_of(ending).empty())
      probes.add(names.text(i), endings.weight_of(ending) / place);
  }
  const Ranked best = ranked(probes);
  std::vector<Part> parts;
  for (std::uint32_t i = 0; i < best->size() && steps > 0; ++i) {
    const std::string_view name = (*best)[i];
    const std::string_view extension = plain_extension_of(name);
    for (const std::size_t cut : std::set{ending_of(name).size(), extension.size()}) {
      Product product = {literal(name.substr(0, name.size() - cut)), literal(extension)};
      for (int length = 1; length <= longest; ++length) {
        product.insert(product.begin() + 1, symbol);
        steps -= static_cast<double>(size_of(product));
        parts.emplace_back(Cross{{product}});
      }
    }
  }
  return Space(std::move(parts));
}

Space sweep_versions(const Rules& rules, const NameHints& hints, const Leads& leads,
                     const Ranked& roots, double steps) {
  const MentionIndex& index = rules.index();
  const Tally& ends = rules.layout().ends;
  double versioned = 0;
  for (std::uint32_t i = 0; i < ends.size(); ++i)
    versioned += is_number(extension_of(ends.text(i))) ? ends.weight(i) : 0;
  const auto is_version = [](const std::string& suffix) { return suffix.ends_with('#'); };
  if (std::ranges::none_of(hints.suffixes, is_version) && versioned <= ends.total() / 4) return {};
  Tally files;
  for (GroupId shape = 0; shape < index.shapes(); ++shape) {
    const std::span<const TextId> texts = index.texts_in(shape);
    const TextId best =
        *std::ranges::max_element(texts, {}, [&](TextId text) { return leads.promise[text]; });
    if (rules.resolved_in(shape) == 0 && !index.shape_of_group(shape).extension.empty() &&
        index.shape_of_group(shape).has_folder && !index.forms_of(best).empty())
      files.add(index.terms().text(index.forms_of(best)[0].term), std::ssize(texts));
  }
  const Ranked probes = ranked(files);
  const Column digit = characters("0123456789");
  std::vector<Part> parts;
  Product product = {{}, {}, literal(".")};
  double size = 1;
  for (int digits = 1; digits <= 10 && 10 * size <= steps && probes->size() > 0; ++digits) {
    size *= 10;
    product[0] = first_of(roots, std::min(steps / size / probes->size() / 8, 4.0));
    product[1] = first_of(probes, steps / size);
    product.push_back(digit);
    parts.emplace_back(Cross{{product}});
  }
  return Space(std::move(parts));
}

}  // namespace unhash::mentions
