#include "dictionary/prior.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "dictionary/logarithm.h"
#include "dictionary/words.h"

namespace unhash {
namespace embedded {
std::string_view english_list();
std::string_view prior_list();
}  // namespace embedded

namespace {

// A line in brackets starts the next list. The others hold a cost in half bits, and its texts.
std::vector<Tally> read_prior() {
  std::vector<Tally> lists;
  const std::string table = table_or_override(embedded::prior_list(), "UNHASH_PRIOR");
  for (const std::string_view line : split(table, '\n')) {
    if (line.starts_with('[')) lists.emplace_back();
    if (lists.empty()) continue;
    const std::vector<std::string_view> cells = split(line, '\t');
    const float weight =
        from_bits(-0.5F * static_cast<float>(parse_integer<int>(cells[0]).value_or(0)));
    for (const std::string_view text : std::span(cells).subspan(1)) lists.back().add(text, weight);
  }
  if (lists.size() != static_cast<std::size_t>(Prior::names) + 1)
    throw InputError("UNHASH_PRIOR names a file that scripts/make-prior did not write");
  return lists;
}

}  // namespace

std::string table_or_override(std::string_view built_in, const char* variable) {
  const char* file = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets one.
  return file == nullptr ? std::string(built_in) : read_file(file, 1 << 26);
}

const Tally& english_words() {
  static const Tally words = [] {
    Tally tally;
    float level_cost = 0;
    for (const std::string_view line : split(embedded::english_list(), '\n')) {
      if (line.starts_with('#')) level_cost = static_cast<float>(line[1] - '0');
      if (line.size() < 2 || !std::ranges::all_of(line, is_letter)) continue;
      // Names of things seldom use proper nouns or inflected forms.
      const bool rare = is_upper(line[0]) || line.ends_with('s') || line.ends_with("ed") ||
                        line.ends_with("ly") || line.ends_with("ing");
      const float length = std::max(static_cast<float>(line.size()), 4.0F);
      tally.add(to_lower(line), from_bits(-0.3F * length - level_cost - (rare ? 2.3F : 0)));
    }
    return tally;
  }();
  return words;
}

const Tally& prior(Prior list) {
  static const std::vector<Tally> lists = read_prior();
  return lists.at(static_cast<std::size_t>(list));
}

std::span<const std::string_view> prior_partners(std::string_view word) {
  static const auto partners = [] {
    boost::unordered_flat_map<std::uint64_t, std::vector<std::string_view>> all;
    const Tally& tags = prior(Prior::tags);
    for (std::uint32_t i = 0; i < tags.size(); ++i) {
      const std::vector<std::string_view> pair = split(tags.text(i), ' ');
      all[fingerprint_of(pair[0])].push_back(pair[1]);
      all[fingerprint_of(pair[1])].push_back(pair[0]);
    }
    return all;
  }();
  const auto found = partners.find(fingerprint_of(word));
  return found == partners.end() ? std::span<const std::string_view>() : found->second;
}

const Tally& plain_numbers() {
  static const Tally numbers = [] {
    Tally tally;
    for (int n = 0; n < 100'000; ++n) {
      const float weight = (n % 100 == 0 ? 9.0F : n % 10 == 0 ? 3.0F : 1.0F) / (n + 8.0F);
      const std::string digits = std::to_string(n);
      tally.add(digits, weight);
      for (std::size_t width = digits.size() + 1; width <= 5; ++width) {
        tally.add(fmt::format("{:0{}}", n, width), weight / (width == 2 ? 1 : 4));
      }
    }
    for (int width = 1; width <= 4; ++width) {
      for (int n = 0; n < 1 << 4 * width; ++n) {
        tally.add(fmt::format("{:0{}x}", n, width), from_bits(-4.0F * width - 1));
      }
    }
    return tally;
  }();
  return numbers;
}

const Tally& half_ids() {
  static const Tally halves = [] {
    Tally tally;
    for (int width = shortest_id / 2; width <= longest_id / 2; ++width) {
      for (int n = 0; n < 1 << 4 * width; ++n) tally.add(fmt::format("{:0{}x}", n, width));
    }
    return tally;
  }();
  return halves;
}

const Tally& short_words() {
  static const Tally words = [] {
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz0123456789";
    Tally tally;
    tally.add("");
    for (std::uint32_t i = 0; i < tally.size() && tally.text(i).size() < 3; ++i) {
      const std::string stem(tally.text(i));
      for (const char c : alphabet) tally.add(stem + c, tally.weight(i) / alphabet.size());
    }
    return tally;
  }();
  return words;
}

}  // namespace unhash
