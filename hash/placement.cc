#include "hash/placement.h"

#include <set>

#include "base/text.h"
#include "hash/algorithms/arithmetic.h"

namespace unhash {
namespace {

// The empty text and all those of one or two characters, shortest first. Two of them make any
// extension of up to four; among longer ones, a 32-bit hash has too many chance matches.
const std::vector<std::string>& extension_halves() {
  static const std::vector<std::string> halves = [] {
    std::vector<std::string> all = {""};
    for (std::size_t i = 0; all[i].size() < 2; ++i) {
      for (const char c : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789_")) {
        all.push_back(all[i] + c);
      }
    }
    return all;
  }();
  return halves;
}

}  // namespace

Placer::Placer(const Scheme& scheme, std::span<const std::string> names) : scheme_(scheme) {
  if (scheme.layout != Layout::path_name_extension) return;
  for (const std::string& extension : scheme.extensions) {
    extensions_.emplace(scheme.hash(extension), scheme.spelling.fold(extension));
  }
  std::set<std::string_view> directories;
  for (const std::string& name : names) {
    const std::string_view extension = extension_of(name);
    extensions_.try_emplace(scheme.hash(extension), extension);
    std::string_view directory = directory_of(name);
    while (!directory.empty() && directories.insert(directory).second) {
      directory = directory_of(directory.substr(0, directory.size() - 1));
    }
  }
  for (const std::string_view directory : directories) {
    directories_.emplace(scheme.hash(directory), directory);
  }
  for (const std::string& half : extension_halves()) halves_.emplace(scheme.hash(half), half);
  const std::uint32_t inverse =
      algorithms::multiplicative_inverse<std::uint32_t>(scheme.function.multiplier);
  inverse_powers_ = {1};
  while (inverse_powers_.size() <= longest_stem) {
    inverse_powers_.push_back(inverse_powers_.back() * inverse);
  }
}

std::optional<std::string> Placer::extension(std::uint32_t hash) const {
  if (scheme_.layout != Layout::path_name_extension) return std::nullopt;
  if (const auto seen = extensions_.find(hash); seen != extensions_.end()) return seen->second;
  for (const std::string& tail : extension_halves()) {
    const auto head =
        halves_.find(peel_suffix(scheme_.function, hash, scheme_.spelling.encode(tail)));
    if (head != halves_.end()) return head->second + tail;
  }
  return std::nullopt;
}

std::optional<Deduction> Placer::deduce(Key key) const {
  const std::optional<std::string> found = extension(key.extension);
  if (!found) return std::nullopt;
  const std::string suffix = found->empty() ? "" : scheme_.spelling.encode("." + *found);
  Deduction deduction = {.extension = *found,
                         .stem_hash = peel_suffix(scheme_.function, key.hash & 0xFFFFFFFF, suffix),
                         .path_hash = key.hash >> 32};
  if (deduction.stem_hash == deduction.path_hash) {
    deduction.placements.emplace_back();
    return deduction;
  }
  for (std::size_t length = 1; length <= longest_stem; ++length) {
    const auto [first, last] = directories_.equal_range(directory_hash(deduction, length));
    for (auto fit = first; fit != last; ++fit)
      deduction.placements.push_back({fit->second, length});
  }
  return deduction;
}

std::uint64_t Placer::directory_hash(const Deduction& deduction, std::size_t stem_length) const {
  auto difference = static_cast<std::uint32_t>(deduction.path_hash - deduction.stem_hash);
  for (; stem_length > longest_stem; stem_length -= longest_stem) {
    difference *= inverse_powers_.at(longest_stem);
  }
  // The stem's own hash began with the seed, which the subtraction took away.
  return (difference * inverse_powers_.at(stem_length) + scheme_.function.seed) & 0xFFFFFFFF;
}

}  // namespace unhash
