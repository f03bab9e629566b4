#include "app/outcome_json.h"

namespace unhash {

Json outcome_json(const RunSummary& summary) {
  const auto strategy_json = [](const StrategyFigures& figures) {
    return Json::object({{"strategy", figures.strategy},
                         {"hashed", figures.hashed},
                         {"covered", figures.covered},
                         {"seconds", figures.seconds},
                         {"matches", figures.matches},
                         {"found", figures.found}});
  };
  const RunRecord& run = summary.record;
  return Json::object({{"run", run.id},
                       {"outcome", run.outcome},
                       {"share_done", run.share_done},
                       {"exhausted", summary.exhausted},
                       {"seconds", run.seconds},
                       {"device", run.device},
                       {"found", run.total().found},
                       {"named", run.named},
                       {"targets", run.targets},
                       {"expected_false_names", summary.false_names.expected},
                       {"settled_scheme", Json::unless_empty(summary.settled_scheme)},
                       {"strategies", Json::array(run.strategies, strategy_json)}});
}

Json outcome_json(const SearchOutcome& outcome) {
  const auto candidate_json = [](const PatternCandidate& candidate) {
    return Json::object({{"name", candidate.name}, {"confidence", candidate.confidence}});
  };
  return outcome_json(outcome.summary)
      .joined(Json::object({{"recovered", Json::array(outcome.recovered)},
                            {"candidates", Json::array(outcome.candidates, candidate_json)},
                            {"not_kept", outcome.not_kept}}));
}

Json outcome_json(const Forecast& forecast) {
  return Json::object({{"size", forecast.size},
                       {"to_try", forecast.to_try},
                       {"share_done", forecast.share_done},
                       {"open_targets", forecast.open_targets},
                       {"seconds", forecast.seconds},
                       {"device", forecast.device},
                       {"expected_false_matches", forecast.false_matches}});
}

}  // namespace unhash
