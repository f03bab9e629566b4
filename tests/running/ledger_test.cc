#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <bitset>
#include <random>
#include <thread>

#include "app/search.h"
#include "base/error.h"
#include "search/pattern/pattern_tasks.h"
#include "tests/support/game.h"

namespace unhash::test {
namespace {

std::vector<Goal> goals_numbered(TargetId first, TargetId last) {
  std::vector<Goal> goals;
  for (TargetId id = first; id <= last; ++id) goals.push_back({.target = {id}});
  return goals;
}

Task task_of(const Words& words, std::vector<Goal> goals) {
  return {.strategy = "test", .space = space_of(one_of(words)), .goals = shared(std::move(goals))};
}

void search_all(Database& database, Task task, bool by_hand = false) {
  Ledger ledger(database);
  for (const WorkItem& item : ledger.assign(std::move(task), 0)) {
    ledger.note(item.tracked->space, item.range, item.tracked->goals);
  }
  ledger.save(by_hand);
}

// The places of the goals that have yet to meet the task's space.
std::vector<std::uint32_t> goals_left(Database& database, Task task) {
  const std::vector<WorkItem> items = Ledger(database).assign(std::move(task), 0);
  return items.empty() ? std::vector<std::uint32_t>{} : items[0].goals;
}

TEST(Ledger, CoverageAgreesWithATableOfEveryPositionAndGoal) {
  constexpr Index base = Index{1} << 100;
  const std::vector<Goal> goals = goals_numbered(0, 3);
  std::mt19937 random(3);
  for (int trial = 0; trial < 50; ++trial) {
    Coverage coverage;
    std::array<std::bitset<4>, 30> table = {};
    for (int step = 0; step < 8; ++step) {
      const auto [begin, end] = std::minmax({random() % 31, random() % 31});
      const std::size_t goal = random() % 4;
      coverage.add({base + begin, base + end}, GoalSet::unpack(GoalSet({&goals[goal], 1}).pack()));
      for (std::size_t i = begin; i < end; ++i) table[i].set(goal);
    }
    std::size_t position = 0;
    for (const auto& [range, met] : coverage.within({base, base + 30})) {
      ASSERT_TRUE(position == 0 || table[position] != table[position - 1]) << "not merged";
      ASSERT_TRUE(range.begin == base + position);
      for (; base + position < range.end; ++position) {
        for (int goal = 0; goal < 4; ++goal) {
          ASSERT_EQ(met.contains(goals[goal]), table[position][goal]);
        }
      }
    }
    ASSERT_EQ(position, 30);
  }
}

TEST(Ledger, OnlyNewGoalsMeetAnOldSpace) {
  const Sandbox files;
  Database database(files.path("g.db"), Access::create);
  const Words words = {"a", "bc"};
  search_all(database, task_of(words, goals_numbered(2, 5)));
  EXPECT_THAT(goals_left(database, task_of(words, goals_numbered(3, 4))), testing::IsEmpty());
  EXPECT_THAT(goals_left(database, task_of(words, goals_numbered(1, 6))),
              testing::ElementsAre(0, 5));
  std::vector<Goal> moved = goals_numbered(2, 5);
  moved[1].prefix = "new/";
  EXPECT_THAT(goals_left(database, task_of(words, moved)), testing::ElementsAre(1));
  EXPECT_EQ(goals_left(database, task_of({"ab", "c"}, goals_numbered(2, 5))).size(), 4);

  Task grown = task_of({"x", "a", "bc", "d"}, goals_numbered(2, 5));
  const auto list = std::get<Cross>(grown.space.parts()[0]).heads[0][0].list;
  grown.space = space_of({{Column{list, 1, 2}}});
  EXPECT_THAT(goals_left(database, grown), testing::IsEmpty());
  grown.order = Order::random;
  EXPECT_EQ(goals_left(database, grown).size(), 4);
}

TEST(Ledger, StaysWithinItsLimitsAndKeepsWhatIsInUse) {
  const Sandbox files;
  Database database(files.path("g.db"), Access::create);
  search_all(database, task_of({"pattern"}, goals_numbered(1, 9)), true);
  for (int night = 1; night <= 365; ++night) {
    const std::vector<Goal> goals = goals_numbered(night, night + 99);
    search_all(database, task_of({"every night"}, goals));
    search_all(database, task_of({std::to_string(night)}, goals));
    prune_ledger(database, {.rows = night < 300 ? 20 : 1000, .goal_bytes = 4000});
    if (night == 299) {
      EXPECT_EQ(ask(files.path("g.db"), "SELECT 1 FROM searched").size(), 21);
    }
  }
  EXPECT_LT(std::stoi(ask(files.path("g.db"), "SELECT sum(length(goals)) FROM goal_sets")[0]),
            4700);
  EXPECT_TRUE(goals_left(database, task_of({"every night"}, goals_numbered(1, 464))).empty());
  EXPECT_TRUE(goals_left(database, task_of({"pattern"}, goals_numbered(1, 9))).empty());
  EXPECT_FALSE(goals_left(database, task_of({"1"}, goals_numbered(1, 9))).empty());
}

TEST(Ledger, TheEarliestTaskKeepsAMatchWhateverTheOrder) {
  const Sandbox files;
  Database database(files.path("g.db"), Access::create);
  const std::vector<TaskMatch> matches = {
      {5, {1, "a", "middle"}}, {2, {1, "a", "first"}}, {7, {1, "a", "last"}}};
  add_pending(database, "", {matches});
  EXPECT_THAT(pending_matches(database, "").of_targets,
              testing::ElementsAre(testing::Field(&Match::strategy, "first")));
}

// The CPU engine in short strides, going wrong from some position on.
enum class Fault { none, error, false_hit };

template <Fault Kind>
class WatchedEngine final : public Engine {
 public:
  static constexpr Index stride = 1000;
  static constexpr Index faulty_from = 12 * stride;

  explicit WatchedEngine(const Workers& workers)
      : inner_(std::move(open_engines({.device = Device::cpu}, workers).all[0])) {}

  std::string name() const override { return std::to_string(strides_); }
  bool is_gpu() const override { return false; }
  std::unique_ptr<Sweep> prepare(const Request& request) override {
    return std::make_unique<Watched>(inner_->prepare(request), strides_);
  }

 private:
  struct Watched final : Sweep {
    Watched(std::unique_ptr<Sweep> sweep, std::atomic<int>& count)
        : inner(std::move(sweep)), strides(count) {}
    Index stride_end(Index begin) const override { return begin + stride; }
    double estimated_seconds() const override { return 0; }
    SweepResult run(Range range) override {
      ++strides;
      std::this_thread::sleep_for(std::chrono::milliseconds(15));
      if (Kind == Fault::none || range.begin < faulty_from) return inner->run(range);
      if (Kind == Fault::error) throw DeviceError("fell off the bus");
      return {{Hit{range.begin, 0}}};
    }
    std::unique_ptr<Sweep> inner;
    std::atomic<int>& strides;
  };

  std::unique_ptr<Engine> inner_;
  std::atomic<int> strides_ = 0;
};

template <Fault Kind, int Count>
Engines open_watched(const EngineOptions& /*options*/, const Workers& workers) {
  Engines engines;
  for (int i = 0; i < Count; ++i)
    engines.all.push_back(std::make_unique<WatchedEngine<Kind>>(workers));
  return engines;
}

// Returns how many strides each engine ran.
template <Fault Kind>
std::vector<int> search_with_two_engines(const std::string& path, const std::string& pattern) {
  const Machine machine({}, open_watched<Kind, 2>);
  Database database(path, Access::write);
  const Cancellation stop;
  search_pattern(database, {pattern}, machine, {"search", stop, machine.workers()});
  std::vector<int> strides;
  for (const auto& engine : machine.engines().all) strides.push_back(std::stoi(engine->name()));
  return strides;
}

TEST(Runner, TwoEnginesShareTheRangesOfOneTask) {
  Game game = small_game("cod", {"aab", "mmm", "zzy"});
  const std::string database = game.fresh_database();
  const std::vector<int> strides = search_with_two_engines<Fault::none>(database, "?l{3}");
  EXPECT_EQ(strides[0] + strides[1], 18);
  EXPECT_THAT(strides, testing::Each(testing::Gt(0)));
  EXPECT_THAT(recovered(database), testing::ElementsAre("aab", "mmm", "zzy"));
}

TEST(Runner, WhatAnEarlyReturnLeavesIsDoneOnceInTheNextCall) {
  Game game = small_game("cod", {"ab", "zzz5", "42"});
  Database database(game.fresh_database(), Access::write);
  const Machine machine({}, open_watched<Fault::none, 1>);
  const Cancellation stop;
  DatabaseJournal journal(database, begin_run(database, "recover"), "", stop, {});
  Runner runner(machine, stop, [](const Progress&) {});
  const auto maker = [&](const std::string& pattern) -> TaskMaker {
    return [tasks = pattern_tasks(database, {pattern}).tasks] { return tasks; };
  };
  const auto matched = [&] {
    Words names;
    for (const Match& match : pending_matches(database, "").of_targets) names.push_back(match.name);
    return names;
  };
  EXPECT_TRUE(runner.run(std::array{maker("?l{2}"), maker("?l{3}[0-5]")}, journal, Return::early));
  EXPECT_THAT(matched(), testing::Not(testing::Contains("zzz5")));
  EXPECT_TRUE(runner.run(std::array{maker("?d{2}")}, journal));
  EXPECT_THAT(matched(), testing::UnorderedElementsAreArray({"ab", "zzz5", "42"}));
  EXPECT_EQ(runner.progress().total.covered, 26 * 26 + 26 * 26 * 26 * 6 + 100);
}

TEST(Runner, AfterADeviceFailsTheNextRunGoesOn) {
  Game game = small_game("cod", {"aab", "mmm", "zzy"});
  for (const auto fail :
       {search_with_two_engines<Fault::error>, search_with_two_engines<Fault::false_hit>}) {
    const std::string database = game.fresh_database();
    EXPECT_THROW(fail(database, "?l{3}"), DeviceError);
    EXPECT_EQ(ask(database, "SELECT outcome FROM runs ORDER BY id").back(), "failed");
    const double before = last_covered(database);
    EXPECT_GT(before, 0);
    run_ok({"search", database, "?l{3}"});
    EXPECT_EQ(before + last_covered(database), 17576);
    EXPECT_THAT(recovered(database), testing::ElementsAre("aab", "mmm", "zzy"));
  }
}

}  // namespace
}  // namespace unhash::test
