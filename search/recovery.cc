#include "search/recovery.h"

#include <cmath>
#include <map>

#include "dictionary/logarithm.h"
#include "search/resolution.h"
#include "search/schedule.h"
#include "search/strategies/strategies.h"
#include "storage/mentions.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

// One group of a round, with what its strategies read.
struct GroupPlan {
  StoredScheme scheme;
  GoalGroup group;
  std::shared_ptr<RoundNames> names;
};

bool is_cheap(RoundKind kind) {
  return uses_mentions(kind) || kind == RoundKind::expand;
}

}  // namespace

class Recovery::State {
 public:
  State(Database& database, Training& training, const RecoveryOptions& options,
        const Cancellation& stop)
      : database_(database),
        training_(training),
        options_(options),
        workers_(training.workers(), stop) {}

  std::optional<Round> plan(const std::optional<Pace>& pace) {
    Transaction transaction(database_);
    RecoveryState state = load();
    // With --time, results need not be reproducible, so keep the names that an interrupted round
    // accepted. With no round open, they are those of a search that was given up.
    if (pace || state.open.empty()) confirm_provisional(database_);
    NameCounts standing = {additions_since(database_, state.followed, state.rounds + 1),
                           additions_since(database_, state.expanded, state.rounds + 1)};
    training_.update();
    for (const StoredScheme& scheme : stored_schemes(database_)) {
      const TrainingSet& set = training_.of(scheme.scheme);
      standing.names = std::ssize(set.given()) + std::ssize(set.recovered());
      standing.open_targets +=
          std::ssize(options_.focus.narrowed(training_.open_targets(scheme.id)));
    }
    standing.files = version_of_files(database_);
    if (standing.files != 0) {
      const auto names_since = [&](NameId name) {
        return additions_since(database_, {name}, state.rounds + 1).names();
      };
      standing.unresolved = names_since(state.mentions.resolved_name);
      standing.unexplored = names_since(state.mentions.explored_name);
    }
    const std::int64_t last_round = state.rounds;
    const bool chosen = options_.only_mentions
                            ? choose_mention_round(state, standing)
                            : choose_round(state, standing, options_.effort, pace);
    // The leads are worked out once, when mentions have no more to give for now.
    if (has_new_leads_ && (!chosen || !is_cheap(state.open.back().kind))) {
      resolution_.store_leads();
      has_new_leads_ = false;
    }
    save(state);
    transaction.commit();
    return chosen ? std::optional(round_for(state, state.rounds > last_round)) : std::nullopt;
  }

  void price(Matches& matches) {
    const RecoveryState state = load();
    if (state.open.empty() || !uses_mentions(state.open.back().kind)) return;
    if (resolving_ != state.rounds) begin_resolving(state.open.back());
    resolution_.price(matches);
  }

  void close(const Accepted& accepted) {
    RecoveryState state = load();
    if (state.open.empty()) return;
    finish_round(state, accepted.by_strategy);
    save(state);
  }

 private:
  // The rounds of a focused run say nothing of how deep the other targets have been searched, so
  // they are not stored. The ledger still records each space with the goals that it met.
  RecoveryState load() const {
    if (focused_state_) return *focused_state_;
    const RecoveryState stored = load_recovery(database_);
    return options_.focus.is_set() ? RecoveryState{.rounds = stored.rounds} : stored;
  }

  void save(const RecoveryState& state) {
    if (options_.focus.is_set()) {
      focused_state_ = state;
    } else {
      save_recovery(database_, state);
    }
  }

  std::vector<std::shared_ptr<const GroupPlan>> group_plans_for(const RecoveryState& state,
                                                                bool is_new) {
    const RoundPlan& plan = state.open.back();
    const std::optional<Snapshot> older =
        plan.kind == RoundKind::follow_up ? std::optional(state.followed)
        : plan.kind == RoundKind::expand  ? std::optional(state.expanded)
                                          : std::nullopt;
    std::map<std::pair<const TrainingSet*, View>, std::shared_ptr<RoundNames>> shared;
    std::vector<std::shared_ptr<const GroupPlan>> group_plans;
    for (const StoredScheme& scheme : stored_schemes(database_)) {
      std::vector<Target> targets =
          options_.focus.narrowed(is_new ? training_.open_targets(scheme.id)
                                         : open_targets(database_, scheme.id, plan.snapshot));
      if (plan.kind == RoundKind::catch_up)
        std::erase_if(targets,
                      [&](const Target& target) { return target.id <= state.deep_target; });
      const TrainingSet& training = training_.of(scheme.scheme);
      const std::string directory = options_.focus.folded_directory(scheme.scheme.spelling);
      for (GoalGroup& group : goal_groups_for(scheme.scheme, training, targets, plan.snapshot,
                                              directory, from_bits(plan.depth))) {
        if (group.goals->empty()) continue;
        const std::pair key(&training, group.view);
        std::shared_ptr<RoundNames>& names = shared[key];
        if (!names)
          names =
              std::make_shared<RoundNames>(training, group.view, plan.snapshot, older, directory,
                                           kept_[key], options_.sort_device, workers_);
        group_plans.push_back(
            std::make_shared<GroupPlan>(GroupPlan{scheme, std::move(group), names}));
      }
    }
    return group_plans;
  }

  void begin_resolving(const RoundPlan& plan) {
    resolution_.begin_round(plan, options_.seed + plan.snapshot.round);
    resolving_ = plan.snapshot.round;
    // The leads of a focused run would say nothing of the other targets.
    has_new_leads_ =
        has_new_leads_ || (plan.kind == RoundKind::explore && !options_.focus.is_set());
  }

  Round round_for(const RecoveryState& state, bool is_new) {
    const RoundPlan& plan = state.open.back();
    if (uses_mentions(plan.kind)) {
      begin_resolving(plan);
      return {plan.snapshot.round, plan.kind, {[this] { return resolution_.tasks(); }}};
    }
    const auto group_plans = group_plans_for(state, is_new);
    const auto claim = [](const GroupPlan& group_plan) {
      return std::sqrt(static_cast<double>(group_plan.group.targets));
    };
    double claims = 0;
    for (const auto& group_plan : group_plans) claims += claim(*group_plan);

    Round round{plan.snapshot.round, plan.kind};
    auto shares = shares_of_steps(plan.kind, state.yields);
    if (!options_.focus.hints.empty() && plan.kind != RoundKind::expand) {
      for (auto& [strategy, share] : shares) share /= 2;
      shares.emplace(shares.begin(), &hint_strategy_, 0.5);
    }
    for (const auto& [strategy, share] : shares) {
      for (const auto& group_plan : group_plans) {
        const std::size_t batches =
            strategy->follows == RoundSource::new_names ? group_plan->names->batches() : 1;
        const double steps = from_bits(plan.depth) * share * claim(*group_plan) / claims / batches;
        for (std::size_t batch = 0; batch < batches; ++batch) {
          round.makers.emplace_back([this, group_plan, steps, batch, plan, strategy = strategy] {
            const auto& [scheme, group, names] = *group_plan;
            // Under a wide hash few matches need the model, if any do.
            if (!is_wide(scheme.scheme.function)) names->training().learn_ahead();
            std::vector<Task> tasks =
                strategy->tasks({scheme, group, *names, workers_,
                                 options_.seed + plan.snapshot.round, steps, batch});
            for (Task& task : tasks) task.strategy = strategy->name;
            return tasks;
          });
        }
      }
    }
    return round;
  }

  Database& database_;
  Training& training_;
  RecoveryOptions options_;
  Workers workers_;
  Strategy hint_strategy_ = hint_strategy(options_.focus.hints);
  Resolution resolution_{database_, training_, options_.focus, options_.memory, workers_};
  std::int64_t resolving_ = 0;  // The round that it has begun.
  bool has_new_leads_ = false;
  std::optional<RecoveryState> focused_state_;
  std::map<std::pair<const TrainingSet*, View>, KeptCounts> kept_;
};

Recovery::Recovery(Database& database, Training& training, const RecoveryOptions& options,
                   const Cancellation& stop)
    : state_(std::make_unique<State>(database, training, options, stop)) {}

Recovery::~Recovery() = default;

std::optional<Round> Recovery::plan(const std::optional<Pace>& pace) {
  return state_->plan(pace);
}

void Recovery::price(Matches& matches) {
  state_->price(matches);
}

void Recovery::close(const Accepted& accepted) {
  state_->close(accepted);
}

}  // namespace unhash
