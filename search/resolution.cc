#include "search/resolution.h"

#include <list>

#include "dictionary/logarithm.h"
#include "ingest/references/cutting.h"
#include "search/strategies/mentions/resolver.h"
#include "search/strategies/mentions/wording.h"
#include "storage/derivations.h"
#include "storage/schemes.h"
#include "storage/training.h"

namespace unhash {
namespace {

using mentions::Derivation;
using mentions::MentionIndex;

// The odds from which a match is no chance, and under which it is not worth explaining.
constexpr float certain_odds = 14;
constexpr float faint_odds = -4;
// What hashing the parts of a key on the host costs, against one step of an engine.
constexpr double host_steps = 32;

struct SchemeResolver {
  SchemeResolver(StoredScheme scheme, std::span<const Referrer> referrers,
                 const MentionIndex& index, std::uint64_t memory)
      : stored(std::move(scheme)), resolver(stored.scheme, referrers, index, memory) {}

  StoredScheme stored;
  mentions::Resolver resolver;
  std::size_t recovered_learned = 0;
  double tries = 0;  // In this round.
};

// The parts of a key hash other texts than the name, which an engine is not given. So the host
// picks the names that match, and the task has only those.
Task task_for_parts(const SchemeResolver& own, const Space& space, const Workers& workers) {
  constexpr std::size_t run = 1 << 14;
  const auto size = static_cast<std::size_t>(space.size());
  std::vector<std::vector<std::string>> found(size / run + 1);
  workers.for_each_run(size, run, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (std::string name = space.spell(i); own.resolver.is_open(name))
        found[begin / run].push_back(std::move(name));
    }
  });
  const Scheme& scheme = own.stored.scheme;
  std::map<Key, Target> targets;
  for (const Target& target : own.resolver.open()) targets.emplace(target.key, target);
  Fragments names;
  std::vector<Goal> goals;
  for (const std::vector<std::string>& some : found) {
    for (const std::string& name : some) {
      names.add(name);
      goals.push_back({scheme.hash(name), targets.at(scheme.folded_key(name))});
    }
  }
  if (goals.empty()) return {};
  return {.scheme = own.stored,
          .space = Space({Cross{{{column_of(std::move(names))}}}}),
          .goals = shared(std::move(goals))};
}

}  // namespace

class Resolution::State {
 public:
  State(Database& database, Training& training, const Focus& focus, std::uint64_t memory,
        const Workers& workers)
      : database_(database),
        training_(training),
        focus_(focus),
        memory_(memory),
        workers_(workers) {}

  void begin_round(const RoundPlan& plan, std::uint64_t salt) {
    if (resolvers_.empty()) read();
    for (SchemeResolver& own : resolvers_) {
      const Scheme& scheme = own.stored.scheme;
      const TrainingSet& set = training_.of(scheme);
      if (own.resolver.rules().names().size() == 0) {
        for (const TrainingName& name : set.given()) own.resolver.learn(name.text);
      }
      for (; own.recovered_learned < set.recovered().size(); ++own.recovered_learned) {
        if (!set.recovered()[own.recovered_learned].within(plan.snapshot)) break;
        own.resolver.learn(set.recovered()[own.recovered_learned].text);
      }
      const double steps = from_bits(plan.depth) / std::ssize(resolvers_) /
                           (scheme.layout.is_one_hash() ? 1 : host_steps);
      own.resolver.begin_round(
          focus_.narrowed(open_targets(database_, own.stored.id, plan.snapshot)), steps,
          plan.kind == RoundKind::explore, salt);
    }
  }

  std::vector<Task> tasks() {
    std::vector<Task> tasks;
    for (SchemeResolver& own : resolvers_) {
      if (own.resolver.open().empty()) continue;
      const Scheme& scheme = own.stored.scheme;
      std::vector<Goal> whole_names;
      for (const Target& target : own.resolver.open())
        whole_names.push_back({target.key.hash, target});
      const Goals goals = shared(std::move(whole_names));
      const std::size_t first = tasks.size();
      own.tries = 0;
      for (Space& space : own.resolver.spaces()) {
        own.tries += static_cast<double>(space.size());
        tasks.push_back(scheme.layout.is_one_hash()
                            ? Task{.scheme = own.stored, .space = std::move(space), .goals = goals}
                            : task_for_parts(own, space, workers_));
      }
      // Some tools hash a mention with its slashes as they stand.
      if (scheme.hints.keeps_slashes && scheme.spelling.slash == Slash::backward) {
        Task again = tasks[first];
        again.scheme.scheme = scheme.with_slashes_kept();
        tasks.push_back(std::move(again));
      }
    }
    std::erase_if(tasks, [](const Task& task) { return task.space.size() == 0; });
    for (Task& task : tasks) task.strategy = mention_strategy;
    return tasks;
  }

  void price(Matches& matches) {
    for (const SchemeResolver& own : resolvers_) {
      const std::vector<Target>& open = own.resolver.open();
      if (open.empty()) continue;
      std::vector<std::optional<StoredDerivation>> rows(matches.of_targets.size());
      workers_.for_each(rows.size(), [&](std::size_t i) {
        Match& match = matches.of_targets[i];
        const auto target = std::ranges::lower_bound(open, match.target, {}, &Target::id);
        if (target != open.end() && target->id == match.target)
          rows[i] = price(own, match, target->key);
      });
      workers_.for_each(matches.of_decoys.size(), [&](std::size_t i) {
        DecoyMatch& decoy = matches.of_decoys[i];
        if (decoy.scheme != own.stored.id) return;
        const auto derivation = own.resolver.derive(decoy.name, std::nullopt);
        if (derivation && -derivation->price - log_bits(own.resolver.chance()) >= faint_odds)
          decoy.price = as_price(derivation->price);
      });
      std::vector<StoredDerivation> kept;
      for (std::optional<StoredDerivation>& row : rows) {
        if (row) kept.push_back(std::move(*row));
      }
      store_derivations(database_, kept);
    }
  }

  void store_leads() {
    const auto file_of = [&](const MentionIndex& index, mentions::TextId text) {
      return referrers_[index.first_referrer(text)].file;
    };
    std::vector<UnplacedFile> files;
    const SchemeResolver* largest = nullptr;
    for (const SchemeResolver& own : resolvers_) {
      const MentionIndex& index = own.resolver.rules().index();
      const Scheme& scheme = own.stored.scheme;
      for (const auto& [target, start, form] : own.resolver.unplaced(workers_)) {
        files.push_back({target, scheme.format({start}), std::string(index.terms().text(form.term)),
                         file_of(index, form.text)});
      }
      if (largest == nullptr || own.resolver.open().size() > largest->resolver.open().size())
        largest = &own;
    }
    if (largest == nullptr) return;
    const MentionIndex& index = largest->resolver.rules().index();
    std::vector<UnresolvedGroup> groups;
    for (auto& [description, size, example] :
         mentions::unresolved_leads(largest->resolver.rules())) {
      groups.push_back({file_of(index, example), std::move(description),
                        static_cast<std::int64_t>(size), std::string(index.texts().text(example))});
    }
    replace_leads(database_, groups, files);
  }

 private:
  // A price of 0 would mean that there is none.
  static double as_price(float bits) { return std::max(bits, 0.01F); }

  void read() {
    referrers_ = current_referrers(database_);
    for (const ReadFile& file : current_files(database_)) sources_[file.id] = file.origin;
    std::vector<StoredScheme> schemes = stored_schemes(database_);
    std::erase_if(schemes, [&](const StoredScheme& stored) {
      return training_.open_targets(stored.id).empty();
    });
    const std::uint64_t share = memory_ / 2 / std::max<std::size_t>(schemes.size(), 1);
    for (StoredScheme& stored : schemes) {
      const Spelling& spelling = stored.scheme.spelling;
      auto alike = std::ranges::find_if(
          indexes_, [&](const auto& made) { return made.first.folds_like(spelling); });
      if (alike == indexes_.end())
        alike =
            indexes_.emplace(alike, spelling, MentionIndex(referrers_, spelling, share, workers_));
      resolvers_.emplace_back(std::move(stored), referrers_, alike->second, share);
    }
  }

  std::optional<StoredDerivation> price(const SchemeResolver& own, Match& match, Key key) const {
    const Scheme& scheme = own.stored.scheme;
    const mentions::Rules& rules = own.resolver.rules();
    const std::optional<Derivation> derivation = own.resolver.derive(match.name, key);
    // Under a wide hash the size of the whole round is evidence enough.
    const bool wide = is_wide(scheme.function);
    const float of_round = log_bits(2 * std::max(own.tries, 1e9));
    if (wide) match.price = of_round;
    if (!derivation) return std::nullopt;
    const MentionIndex& index = rules.index();
    const Referrer& referrer = referrers_[derivation->referrer(index)];
    match.source = sources_.at(referrer.file).source;
    match.origin = sources_.at(referrer.file).id;
    const double price = as_price(wide ? std::min(derivation->price, of_round) : derivation->price);
    const auto odds = static_cast<float>(-price - log_bits(own.resolver.chance()));
    // Scoring keeps a match that has a price, however high.
    if (odds < faint_odds) return std::nullopt;
    match.price = price;

    const std::string_view mention = index.texts().text(derivation->form.text);
    const bool is_whole =
        mention.size() == match.name.size() && scheme.spelling.fold(mention) == match.name;
    // Where a game lowers its paths, its community does too. Other names keep their capitals.
    const bool keeps_capitals =
        is_whole && (scheme.spelling.letter_case != LetterCase::lower || !is_path_like(mention));
    return StoredDerivation{
        match.target,
        scheme.display(keeps_capitals ? mention : match.name, key),
        referrer.file,
        referrer.position,
        std::string(mention),
        mentions::describe(rules, *derivation),
        odds >= certain_odds && (wide || (derivation->frame.size() == 1 &&
                                          (is_path_like(mention) || derivation->examples > 1)))};
  }

  Database& database_;
  Training& training_;
  const Focus& focus_;
  std::uint64_t memory_;
  const Workers& workers_;
  std::vector<Referrer> referrers_;
  std::map<FileId, Origin> sources_;
  // Schemes that fold names alike share an index.
  std::list<std::pair<Spelling, MentionIndex>> indexes_;
  std::list<SchemeResolver> resolvers_;
};

Resolution::Resolution(Database& database, Training& training, const Focus& focus,
                       std::uint64_t memory, const Workers& workers)
    : state_(std::make_unique<State>(database, training, focus, memory, workers)) {}

Resolution::~Resolution() = default;

void Resolution::begin_round(const RoundPlan& plan, std::uint64_t salt) {
  state_->begin_round(plan, salt);
}

std::vector<Task> Resolution::tasks() {
  return state_->tasks();
}

void Resolution::price(Matches& matches) {
  state_->price(matches);
}

void Resolution::store_leads() {
  state_->store_leads();
}

}  // namespace unhash
