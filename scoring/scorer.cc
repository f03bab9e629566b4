#include "scoring/scorer.h"

#include <algorithm>
#include <map>
#include <utility>

#include "dictionary/logarithm.h"
#include "hash/twins.h"
#include "scoring/confirmation.h"
#include "scoring/control.h"
#include "scoring/digit_test.h"
#include "scoring/grid_odds.h"
#include "scoring/ids.h"
#include "scoring/inheritance.h"
#include "scoring/naming_odds.h"
#include "scoring/small_searches.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

constexpr std::size_t shortlist_length = 8;
constexpr std::size_t most_twins = 5;

void sort_by_target(std::vector<ScoredCandidate>& candidates) {
  std::ranges::sort(candidates, [](const ScoredCandidate& a, const ScoredCandidate& b) {
    return std::tie(a.match.target, b.odds, a.name()) < std::tie(b.match.target, a.odds, b.name());
  });
}

class Scorer {
 public:
  explicit Scorer(const ScoringInput& input)
      : input_(input), open_(input.open), scheme_(input.scheme.scheme), twin_finder_(scheme_) {}

  // Each with its prior odds. The control's come last.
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
        all.push_back({{any.id, decoy.name}, place, any.key, decoy.weight()});
    }
    assess(all);
    input_.workers.sort(
        all.begin(), all.end(), [](const ScoredCandidate& a, const ScoredCandidate& b) {
          return std::tuple(a.control_weight > 0, a.target(), !is_id(a), b.odds,
                            std::string_view(a.name())) < std::tuple(b.control_weight > 0,
                                                                     b.target(), !is_id(b), a.odds,
                                                                     std::string_view(b.name()));
        });
    std::vector<ScoredCandidate> kept;
    for (std::size_t i = 0, rank = 0; i < all.size(); ++i) {
      rank = i > 0 && all[i].target() == all[i - 1].target() ? rank + 1 : 0;
      if (all[i].control_weight > 0 ? all[i].odds > -tuning::hopeless : rank < shortlist_length)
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
    credit_ids(candidates, input_.training, open_);
    const float scarcity =
        scarcity_discount(candidates, input_.training.recovered().size(), open_.all().size());
    add_to_all(scores, "Few likely names have turned up", scarcity);

    add_to_all(scores, "The control", control_correction(candidates, scores.control));
    sort_by_target(candidates);
    credit_small_searches(candidates, open_);
    sort_by_target(candidates);
    for_each_target(candidates,
                    [&](std::span<ScoredCandidate> rivals) { set_confidences(rivals); });
    for (ScoredCandidate& decoy : scores.control) set_confidences({&decoy, 1});
    return scores;
  }

 private:
  // An id has no odds of its own until its family is seen.
  static bool is_id(const ScoredCandidate& candidate) {
    return candidate.match.strategy == id_strategy;
  }

  static void add_to_all(Scores& scores, std::string_view term, float bits) {
    for (auto* candidates : {&scores.candidates, &scores.control}) {
      for (ScoredCandidate& candidate : *candidates) {
        if (bits == 0 || candidate.price.prefix_costs.empty()) continue;
        // A limit comes from a name that has had its own correction.
        const float spare = std::max(candidate.prior - candidate.odds_limit, 0.0F);
        candidate.add(term, std::min(bits + spare, 0.0F));
        candidate.prior += bits;
      }
    }
  }

  // Under a wide hash a small search leaves no doubt, and the model is not even learned.
  bool needs_no_model(const ScoredCandidate& candidate) const {
    const double size = candidate.match.pattern_size;
    if (!is_wide(scheme_.function) || size == 0 ||
        odds_of_small_search(size, open_) < tuning::sure_without_model)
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
    if (!naming_) {
      naming_.emplace(input_.training, open_, SideEvidence(input_.entries, scheme_.spelling));
      confirmation_.emplace(input_.training, open_);
      grids_.emplace(input_.training, open_);
    }
    input_.workers.sort(to_price.begin(), to_price.end(),
                        [](auto* a, auto* b) { return a->name() < b->name(); });
    const NameIndex& index = input_.training.index();
    const NameModel& model = input_.training.model();
    input_.workers.for_each_run(to_price.size(), 64, [&](std::size_t begin, std::size_t end) {
      ContextPricer pricer(model.contexts());
      for (ScoredCandidate* candidate : std::span(to_price).subspan(begin, end - begin)) {
        naming_->assess(*candidate, pricer);
        grids_->assess(*candidate);
        candidate->prior = candidate->odds;
        limit_by_inheritance(*candidate, input_.training, index,
                             naming_->length_bits(candidate->key));
      }
    });
  }

  // Returns its place, unless it has been rejected.
  std::optional<std::size_t> add(const Target& target, const std::string& name,
                                 std::string_view strategy, double pattern_size = 0) {
    if (input_.rejected.contains({target.id, name}) || name.size() > longest_name)
      return std::nullopt;
    const auto [place, is_new] = places_.try_emplace({target.id, name}, all_.size());
    if (is_new)
      all_.push_back(
          {.match = {target.id, name, std::string(strategy), "", pattern_size}, .key = target.key});
    return place->second;
  }

  // Tries the siblings of the candidates from `first` on.
  void confirm(std::size_t first) {
    const std::size_t last = all_.size();
    std::vector<std::vector<SiblingTest>> tests(last - first);
    input_.workers.for_each(tests.size(), [&](std::size_t i) {
      const ScoredCandidate& candidate = all_[first + i];
      if (candidate.odds > -tuning::hopeless) tests[i] = confirmation_->test(candidate);
    });
    // The control's witnesses are no names of their targets, so they are only priced.
    std::vector<ScoredCandidate> decoy_witnesses;
    std::vector<std::pair<Witness*, std::size_t>> real;
    std::vector<Witness*> of_decoys;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      for (SiblingTest& test : tests[i]) {
        std::erase_if(test.witnesses, [&](const Witness& witness) {
          return input_.rejected.contains({witness.target.id, witness.name});
        });
        for (Witness& witness : test.witnesses) {
          witness.prior = -tuning::hopeless;
          if (all_[first + i].control_weight > 0) {
            decoy_witnesses.push_back(
                {.match = {witness.target.id, witness.name}, .key = witness.target.key});
            of_decoys.push_back(&witness);
          } else if (const auto place = add(witness.target, witness.name, sibling_strategy)) {
            real.emplace_back(&witness, *place);
          }
        }
      }
    }
    assess(std::span(all_).subspan(last));
    assess(decoy_witnesses);
    for (const auto& [witness, place] : real) witness->prior = all_[place].prior;
    for (std::size_t i = 0; i < of_decoys.size(); ++i)
      of_decoys[i]->prior = decoy_witnesses[i].prior;
    input_.workers.for_each(tests.size(), [&](std::size_t i) {
      ScoredCandidate& candidate = all_[first + i];
      if (!tests[i].empty()) confirmation_->credit(candidate, tests[i]);
      for (const auto test : {test_letters, test_digits}) {
        if (candidate.odds > tuning::digit_test_from && !is_wide(scheme_.function))
          test(candidate, input_.training, input_.training.index(), open_);
      }
    });
  }

  // The few twins that are not far less likely than the name.
  std::vector<std::string> twins_of(const ScoredCandidate& candidate) const {
    const TrigramModel& trigrams = input_.training.model().trigrams();
    const std::string_view path = input_.training.path_of(candidate.name());
    std::vector<float> costs = {0};
    for (std::size_t at = 0; at < path.size(); ++at)
      costs.push_back(costs.back() + trigrams.cost(path, at));
    const auto through = [&](std::size_t end) { return std::min(end + 2, path.size()); };
    std::vector<std::pair<float, std::string>> twins;
    const auto wanted = [&](std::size_t begin, std::size_t end) {
      const std::vector<float>& modelled = candidate.price.prefix_costs;
      return std::fmin(costs[through(end)] - costs[begin],
                       modelled[through(end)] - modelled[begin]) +
                 tuning::twin_window >
             5.0F * static_cast<float>(end - begin);
    };
    twin_finder_.for_each(
        path, wanted, [&](std::string_view twin, std::size_t begin, std::size_t end) {
          float extra = costs[begin] - costs[through(end)];
          for (std::size_t at = begin; at < through(end) && extra < tuning::twin_window; ++at)
            extra += trigrams.cost(twin, at);
          if (extra < tuning::twin_window)
            twins.emplace_back(extra, std::string(twin) + candidate.name().substr(path.size()));
        });
    std::ranges::sort(twins);
    std::vector<std::string> likeliest;
    for (auto& [extra, twin] : twins) {
      if (likeliest.size() < most_twins && scheme_.folded_key(twin) == candidate.key)
        likeliest.push_back(std::move(twin));
    }
    return likeliest;
  }

  // Gives their twins to the candidates that could be believed, and again to the twins that could.
  void add_twins() {
    constexpr int most_steps = 3;
    if (!twin_finder_.has_any()) return;
    const auto matters = [&](const ScoredCandidate& candidate) {
      const double size = candidate.match.pattern_size;
      return candidate.control_weight == 0 && !candidate.price.prefix_costs.empty() &&
             (candidate.odds > tuning::twins_from ||
              (size > 0 && odds_of_small_search(size, open_) > 2 * tuning::twins_from));
    };
    std::size_t first = 0;
    for (int step = 0; step < most_steps && first < all_.size(); ++step) {
      const std::size_t last = all_.size();
      std::vector<std::vector<std::string>> twins(last - first);
      input_.workers.for_each(twins.size(), [&](std::size_t i) {
        if (matters(all_[first + i])) twins[i] = twins_of(all_[first + i]);
      });
      for (std::size_t i = 0; i < twins.size(); ++i) {
        for (const std::string& twin : twins[i])
          add({all_[first + i].target(), all_[first + i].key}, twin, twin_strategy);
      }
      assess(std::span(all_).subspan(last));
      first = last;
    }
  }

  void set_confidences(std::span<ScoredCandidate> rivals) const {
    for (ScoredCandidate& candidate : rivals) {
      double others = 1;  // The odds of the names that no search has matched.
      for (const ScoredCandidate& rival : rivals) {
        if (&rival == &candidate) continue;
        // A twin has the same siblings, whether or not they were tried.
        const bool is_twin =
            twin_finder_.has_any() && rival.name().size() == candidate.name().size();
        const float borrowed = candidate.odds - candidate.by_search - candidate.prior + rival.prior;
        others += from_bits(is_twin ? std::max(rival.odds, borrowed) : rival.odds);
      }
      candidate.confidence = 1 / (1 + others / from_bits(candidate.odds));
    }
    std::ranges::stable_sort(rivals, std::greater{}, &ScoredCandidate::confidence);
  }

  const ScoringInput& input_;
  const OpenTargets& open_;
  const Scheme& scheme_;
  TwinFinder twin_finder_;
  // These need the model or the index, so they are made only when a match does.
  std::optional<NamingOdds> naming_;
  std::optional<Confirmation> confirmation_;
  std::optional<GridOdds> grids_;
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
