#include "scoring/scorer.h"

#include <algorithm>
#include <map>
#include <utility>

#include "scoring/control.h"
#include "scoring/features/company.h"
#include "scoring/features/digits.h"
#include "scoring/features/ids.h"
#include "scoring/features/inheritance.h"
#include "scoring/features/naming.h"
#include "scoring/features/place.h"
#include "scoring/features/scarcity.h"
#include "scoring/features/search_price.h"
#include "scoring/features/siblings.h"
#include "scoring/rivals.h"
#include "scoring/tuning.h"
#include "scoring/weights.h"

namespace unhash {
namespace {

constexpr std::size_t shortlist_length = 8;

void sort_by_target(std::vector<ScoredCandidate>& candidates) {
  std::ranges::sort(candidates, [](const ScoredCandidate& a, const ScoredCandidate& b) {
    return std::tie(a.match.target, b.odds, a.name()) < std::tie(b.match.target, a.odds, b.name());
  });
}

// It is too unlikely for any further test to save it.
bool is_hopeless(const ScoredCandidate& candidate) {
  return !candidate.is_priced() || candidate.odds <= -tuning::hopeless * weight_of("Hash");
}

void add_each(std::span<ScoredCandidate> candidates, std::vector<Term> terms) {
  for (std::size_t i = 0; i < terms.size(); ++i) candidates[i].add(std::move(terms[i]));
}

// Lowers the odds of all that the model has priced.
void discount(Scores& scores, const Term& term) {
  for (auto* candidates : {&scores.candidates, &scores.control}) {
    for (ScoredCandidate& candidate : *candidates) {
      if (!candidate.is_priced()) continue;
      // An inherited limit comes from a name that was discounted already, so only the odds under
      // the limit are lowered.
      const float over_limit = std::max(candidate.prior - candidate.odds_limit, 0.0F);
      candidate.add({term.name, std::min(term.bits + over_limit, 0.0F)});
      candidate.prior += term.bits * weight_of(term.name);
    }
  }
}

// The features that need the model or the index. They are made only when a match needs them.
struct LearnedFeatures {
  explicit LearnedFeatures(const ScoringInput& input)
      : naming(input.training, input.open),
        places(input.entries, input.scheme.scheme.spelling),
        siblings(input.training, input.open) {}

  NamingOdds naming;
  ArchivePlaces places;
  SiblingOdds siblings;
};

class Scorer {
 public:
  explicit Scorer(const ScoringInput& input)
      : input_(input), open_(input.open), scheme_(input.scheme.scheme), twin_finder_(scheme_) {}

  // The likeliest few of each target's matches, with their prior odds. The control's come last.
  std::vector<ScoredCandidate> shortlist(std::span<const Match> matches,
                                         std::span<const DecoyMatch> decoys) {
    std::vector<ScoredCandidate> all;
    for (std::size_t place = 0; place < matches.size(); ++place) {
      const Match& match = matches[place];
      if (const Target* target = open_.with_id(match.target))
        all.push_back({match, place, target->key});
    }
    for (std::size_t place = 0; place < decoys.size() && !open_.all().empty(); ++place) {
      const DecoyMatch& decoy = decoys[place];
      if (decoy.scheme != input_.scheme.id || input_.training.index().find(decoy.name)) continue;
      const Target& any = open_.all()[fingerprint_of(decoy.name) % open_.all().size()];
      // A false name must have its target's length too.
      if (scheme_.layout.length() == nullptr ||
          open_.group_of(scheme_.folded_key(decoy.name)) == open_.group_of(any.key))
        all.push_back({{.target = any.id, .name = decoy.name, .price = decoy.price},
                       place,
                       any.key,
                       decoy.weight()});
    }
    assess(all);
    const auto rank_of = [](const ScoredCandidate& candidate) {
      return std::tuple(candidate.control_weight > 0, candidate.target(), -candidate.odds,
                        std::string_view(candidate.name()));
    };
    input_.workers.sort(all.begin(), all.end(),
                        [&](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); });
    std::vector<ScoredCandidate> kept;
    for (std::size_t i = 0, rank = 0, ids = 0; i < all.size(); ++i) {
      if (i == 0 || all[i].target() != all[i - 1].target()) rank = ids = 0;
      // The model is no judge of a rule's match, nor of an id until its family is seen.
      const auto has_other_odds = [&](const Match& match) {
        return match.price > 0 ||
               (has_new_id(match.name, input_.training, open_) && ids++ < shortlist_length);
      };
      if (all[i].control_weight > 0 ? !is_hopeless(all[i])
                                    : rank++ < shortlist_length || has_other_odds(all[i].match))
        kept.push_back(std::move(all[i]));
    }
    return kept;
  }

  Scores score(std::span<const Match> matches, std::span<const DecoyMatch> decoys) {
    all_ = shortlist(matches, decoys);
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (all_[i].control_weight == 0)
        places_.emplace(std::pair(all_[i].target(), all_[i].name()), i);
    }
    // What one pass finds is tested in the next. What the last finds is only priced.
    std::size_t done = 0;
    for (int pass = 0; pass < tuning::passes; ++pass) confirm(std::exchange(done, all_.size()));
    add_twins();

    Scores scores;
    for (ScoredCandidate& candidate : all_)
      (candidate.control_weight > 0 ? scores.control : scores.candidates)
          .push_back(std::move(candidate));
    std::vector<ScoredCandidate>& candidates = scores.candidates;
    add_each(candidates, id_terms(candidates, input_.training, open_));
    add_company(scores);
    discount(scores, scarcity_term(candidates, std::ssize(input_.training.recovered()),
                                   std::ssize(open_.all())));
    discount(scores, {"The control", control_correction(candidates, scores.control)});
    sort_by_target(candidates);
    add_each(candidates, search_terms(candidates, open_));
    sort_by_target(candidates);
    for_each_target(candidates, [&](std::span<ScoredCandidate> rivals) {
      for (ScoredCandidate& candidate : rivals)
        candidate.confidence = confidence_among(rivals, candidate, twin_finder_.has_any());
      std::ranges::stable_sort(rivals, std::greater{}, &ScoredCandidate::confidence);
    });
    for (ScoredCandidate& decoy : scores.control)
      decoy.confidence = confidence_among({}, decoy, false);
    return scores;
  }

 private:
  // Under a wide hash a small search or a rule leaves no doubt, and the model is not even learned.
  bool needs_no_model(const ScoredCandidate& candidate) const {
    if (!is_wide(scheme_.function) ||
        odds_by_search(candidate.match, open_) < tuning::sure_without_model)
      return false;
    bool has_twin = false;
    twin_finder_.for_each(
        candidate.name(), [](auto...) { return true; }, [&](auto...) { has_twin = true; });
    return !has_twin;
  }

  // Sets the odds that each has before its siblings are tried.
  void assess(std::span<ScoredCandidate> candidates) {
    std::vector<ScoredCandidate*> to_price;
    for (ScoredCandidate& candidate : candidates) {
      // The model has learned an example, so its price for one is no evidence.
      if (needs_no_model(candidate) || input_.training.is_example(candidate.name())) {
        candidate.odds = candidate.prior = -tuning::hopeless;
        candidate.terms = {{"Before any evidence", candidate.odds}};
      } else {
        to_price.push_back(&candidate);
      }
    }
    if (to_price.empty()) return;
    if (!features_) features_.emplace(input_);
    input_.workers.sort(to_price.begin(), to_price.end(),
                        [](auto* a, auto* b) { return a->name() < b->name(); });
    const NameModel& model = input_.training.model();
    input_.workers.for_each_run(to_price.size(), 64, [&](std::size_t begin, std::size_t end) {
      ContextPricer pricer(model.contexts());
      for (ScoredCandidate* candidate : std::span(to_price).subspan(begin, end - begin))
        assess(*candidate, pricer);
    });
  }

  void assess(ScoredCandidate& candidate, ContextPricer& pricer) const {
    Naming naming = features_->naming.weigh(candidate.name(), candidate.key, pricer);
    candidate.add(naming.of_key());
    candidate.add(naming.of_name(scheme_.spelling));
    candidate.price = std::move(naming.price);
    candidate.key_test = naming.key_test;
    candidate.add(features_->places.weigh(candidate.target(), candidate.name()));
    candidate.prior = candidate.odds;
    if (is_hopeless(candidate)) return;
    const float length_bits = std::max(features_->naming.length_bits(candidate.key), 0.0F);
    const Inheritance inheritance =
        inheritance_of(input_.training.path_of(candidate.name()), input_.training, length_bits > 0);
    candidate.add(inheritance.of_length(length_bits));
    candidate.add(inheritance.of_match(candidate.odds));
    if (is_on(Inheritance::match_term)) candidate.odds_limit = inheritance.odds_limit;
  }

  // Returns its place, unless it has been rejected.
  std::optional<std::size_t> add(const Target& target, const std::string& name,
                                 std::string_view strategy) {
    if (input_.rejected.contains({target.id, name}) || name.size() > longest_name)
      return std::nullopt;
    const auto [place, is_new] = places_.try_emplace({target.id, name}, all_.size());
    if (is_new)
      all_.push_back({.match = {target.id, name, std::string(strategy)}, .key = target.key});
    return place->second;
  }

  // Tries the siblings of the candidates from `first` on.
  void confirm(std::size_t first) {
    const std::size_t last = all_.size();
    std::vector<std::vector<SiblingTest>> tests(last - first);
    input_.workers.for_each(tests.size(), [&](std::size_t i) {
      const ScoredCandidate& candidate = all_[first + i];
      if (!is_hopeless(candidate)) tests[i] = features_->siblings.test(candidate);
    });
    // The siblings of the control's matches are no names of their targets, so they are only priced.
    std::vector<ScoredCandidate> decoy_siblings;
    std::vector<std::pair<SiblingMatch*, std::size_t>> real;
    std::vector<SiblingMatch*> of_decoys;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      for (SiblingTest& test : tests[i]) {
        std::erase_if(test.matches, [&](const SiblingMatch& sibling) {
          return input_.rejected.contains({sibling.target.id, sibling.name});
        });
        for (SiblingMatch& sibling : test.matches) {
          sibling.prior = -tuning::hopeless;
          if (all_[first + i].control_weight > 0) {
            decoy_siblings.push_back(
                {.match = {sibling.target.id, sibling.name}, .key = sibling.target.key});
            of_decoys.push_back(&sibling);
          } else if (const auto place = add(sibling.target, sibling.name, sibling_strategy)) {
            real.emplace_back(&sibling, *place);
          }
        }
      }
    }
    assess(std::span(all_).subspan(last));
    assess(decoy_siblings);
    for (const auto& [sibling, place] : real) sibling->prior = all_[place].prior;
    for (std::size_t i = 0; i < of_decoys.size(); ++i)
      of_decoys[i]->prior = decoy_siblings[i].prior;
    input_.workers.for_each(tests.size(), [&](std::size_t i) {
      ScoredCandidate& candidate = all_[first + i];
      if (!candidate.is_priced()) return;
      candidate.add(features_->siblings.weigh(candidate, std::move(tests[i])));
      for (const auto term : {letter_term, digit_term}) {
        if (candidate.odds > tuning::digit_test_from && !is_wide(scheme_.function))
          candidate.add(term(candidate, input_.training.index(), open_));
      }
    });
  }

  // Where a key gives its folder away, NamingOdds has counted the hidden names of each.
  void add_company(Scores& scores) const {
    if (scheme_.layout.hashes_folder()) return;
    const Company company(
        scores.candidates,
        tuning::assumed_hidden(std::ssize(input_.training.recovered()), std::ssize(open_.all())));
    for (auto* candidates : {&scores.candidates, &scores.control}) {
      for (ScoredCandidate& candidate : *candidates) {
        const float before = candidate.odds;
        candidate.add(company.weigh(candidate));
        candidate.prior += candidate.odds - before;
      }
    }
  }

  // Gives their twins to the candidates that could be believed, and again to the twins that could.
  void add_twins() {
    constexpr int most_steps = 3;
    if (!twin_finder_.has_any() || !is_on(twin_strategy)) return;
    const auto matters = [&](const ScoredCandidate& candidate) {
      return candidate.control_weight == 0 && candidate.is_priced() &&
             (candidate.odds > tuning::twins_from ||
              odds_by_search(candidate.match, open_) > 2 * tuning::twins_from);
    };
    std::size_t first = 0;
    for (int step = 0; step < most_steps && first < all_.size(); ++step) {
      const std::size_t last = all_.size();
      std::vector<std::vector<std::string>> twins(last - first);
      input_.workers.for_each(twins.size(), [&](std::size_t i) {
        if (matters(all_[first + i]))
          twins[i] = likely_twins(all_[first + i], input_.training, twin_finder_, scheme_);
      });
      for (std::size_t i = 0; i < twins.size(); ++i) {
        for (const std::string& twin : twins[i])
          add({all_[first + i].target(), all_[first + i].key}, twin, twin_strategy);
      }
      assess(std::span(all_).subspan(last));
      first = last;
    }
  }

  const ScoringInput& input_;
  const OpenTargets& open_;
  const Scheme& scheme_;
  TwinFinder twin_finder_;
  std::optional<LearnedFeatures> features_;
  std::vector<ScoredCandidate> all_;
  std::map<std::pair<TargetId, std::string>, std::size_t> places_;
};

}  // namespace

Scores score_matches(const ScoringInput& input, std::span<const Match> matches,
                     std::span<const DecoyMatch> decoys) {
  return Scorer(input).score(matches, decoys);
}

std::vector<ScoredCandidate> likeliest_matches(const ScoringInput& input, const Matches& matches) {
  return Scorer(input).shortlist(matches.of_targets, matches.of_decoys);
}

}  // namespace unhash
