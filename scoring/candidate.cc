#include "scoring/candidate.h"

#include <fmt/core.h>

#include <cmath>

#include "base/units.h"
#include "dictionary/logarithm.h"
#include "scoring/weights.h"

namespace unhash {

float ScoredCandidate::bits_of(std::string_view term) const {
  const auto found = std::ranges::find(terms, term, &Term::name);
  return found == terms.end() ? 0 : found->bits;
}

void ScoredCandidate::add(Term term) {
  if ((term.bits == 0 && term.detail.empty()) || !is_on(term.name)) return;
  term.bits *= weight_of(term.name);
  odds += term.bits;
  if (!term.family.empty()) family = std::move(term.family);
  terms.push_back(std::move(term));
}

float gain_from_alternative(float odds, float other_odds) {
  return -either_cost(-odds, -other_odds) - odds;
}

std::string describe(std::span<const Term> terms) {
  std::string text;
  for (const auto& [name, bits, detail, family] : terms) {
    if (std::abs(bits) < 0.05F && detail.empty()) continue;
    text += fmt::format("{}{}: {:+.1f} bits.{}", text.empty() ? "" : " ", name, bits,
                        detail.empty() ? "" : ' ' + detail + '.');
  }
  return text;
}

std::string describe_fit(std::string_view kind, std::string_view family, double matches,
                         double size, double chance) {
  return fmt::format("Fits the {} {}: {} of {} names match, where chance gives {:.2g}", kind,
                     family, format_count(matches), format_count(size), chance);
}

}  // namespace unhash
