#include "search/engine/engine.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <future>
#include <map>
#include <set>
#include <thread>

#include "base/error.h"
#include "hash/scheme.h"
#include "search/engine/self_test.h"
#include "search/engine/sweep.h"
#include "tests/engine/inputs.h"
#include "tests/support/program.h"

namespace unhash {

void PrintTo(const Hit& hit, std::ostream* out) {
  *out << static_cast<std::uint64_t>(hit.index) << ':' << hit.goal;
}

namespace {

using Hits = std::vector<Hit>;

// Spells and hashes every member.
Hits oracle(const Request& request) {
  std::multimap<std::uint64_t, std::uint32_t> places;
  for (const std::uint64_t goal : request.goals) places.emplace(goal, places.size());
  Hits hits;
  for (Index index = 0; index < request.space.size(); ++index) {
    for (auto [at, end] = places.equal_range(hash_member(request, index)); at != end; ++at) {
      hits.push_back({index, at->second});
    }
  }
  return hits;
}

// As a run does, a stride at a time.
Hits sweep_through(Sweep& sweep, Range positions) {
  Hits hits;
  while (positions.size() != 0) {
    const Index end = std::min(sweep.stride_end(positions.begin), positions.end);
    if (end <= positions.begin) throw std::logic_error("a stride makes no progress");
    const SweepResult result = sweep.run({positions.begin, end});
    EXPECT_TRUE(std::ranges::is_sorted(result.hits));
    hits.insert(hits.end(), result.hits.begin(), result.hits.end());
    positions.begin = end;
  }
  std::ranges::sort(hits);
  return hits;
}

Request request_for(const std::string& scheme_name, std::vector<Part> parts) {
  const Scheme scheme = load_scheme(scheme_name);
  return {scheme.function, scheme.spelling, Space(std::move(parts))};
}

class EngineTest : public testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    engines_ =
        open_engines({GetParam() == Device::cuda ? Device::automatic : Device::cpu}, workers_);
    ASSERT_THAT(engines_.why_no_gpu,
                testing::Not(testing::ContainsRegex("self-test|failed while")));
    if (!engines_.why_no_gpu.empty()) GTEST_SKIP() << engines_.why_no_gpu;
  }

  void reopen(EngineOptions options) {
    options.device = GetParam();
    engines_ = open_engines(options, workers_);
  }

  Hits search(const Request& request) {
    return sweep_through(*engines_.all[0]->prepare(request), {0, request.space.size()});
  }

  void expect_the_oracles_hits(Request& request) {
    const Hits expected = oracle(request);
    ASSERT_FALSE(expected.empty());
    for (const Method method : {Method::forward, Method::join}) {
      request.method = method;
      EXPECT_EQ(search(request), expected) << (method == Method::join ? "join" : "forward");
    }
  }

  Workers workers_{2};
  Engines engines_;
  Maker maker_{1};
};

TEST_P(EngineTest, EverySchemeAndMethodAgreesWithTheOracle) {
  for (const Scheme& scheme : schemes_to_try()) {
    SCOPED_TRACE(scheme.name);
    Request request{scheme.function, scheme.spelling, maker_.space()};
    maker_.plant(request, 100);
    expect_the_oracles_hits(request);
    request.goals.resize(4 + 2 * maker_.below(2));
    request.goals.push_back(hash_member(request, request.space.size() - 1));
    expect_the_oracles_hits(request);
  }
}

TEST_P(EngineTest, NamesOfEveryLengthHashAsOnTheHost) {
  Fragments names;
  for (std::size_t length = 0; length <= 2000; length += length < 130 ? 1 : 17)
    names.add(maker_.text(length));
  names.add(maker_.text(4096));
  // Fox and BSA treat these apart.
  for (const char* name : {"/Assets/tpp/a", "/Assets/tpptest/b", "//c", "d/e/", "/", "f/g.dds"})
    names.add(name);
  const Column column = column_of(names);
  for (const Scheme& scheme : built_in_schemes()) {
    if (scheme.function.utf16_units) continue;  // Kernels find its names only in ASCII.
    SCOPED_TRACE(scheme.name);
    Request request{scheme.function, scheme.spelling, Space({Cross{{{column}}}})};
    for (Index i = 0; i < names.size(); ++i) request.goals.push_back(hash_member(request, i));
    expect_the_oracles_hits(request);
  }
}

TEST_P(EngineTest, AnItemHashesAlikeAtEveryPlaceInABlock) {
  Fragments texts;
  Fragments frames;
  for (std::size_t length = 0; length <= 70; ++length) {
    texts.add(maker_.text(length).substr(0, length));
    for (const std::size_t after : {0, 7, 8, 41})
      frames.add(maker_.text(length) + Fill::hole + maker_.text(after));
  }
  // A GPU takes many items of a length side by side, and a few one by one.
  Fragments many;
  for (const std::size_t length : {3, 8, 35}) {
    for (int i = 0; i < 90; ++i) many.add(std::string(length, static_cast<char>('!' + i)));
  }
  const Column column = column_of(texts);
  const Space space({Cross{{{column, column}}}, Cross{{{column, column_of(many)}}},
                     Fill{column_of(frames), column}, Fill{column_of(frames), column_of(many)}});
  for (const char* scheme : {"riot-wad", "glacier", "unreal-name", "diesel", "source2"}) {
    Request request = request_for(scheme, space.parts());
    for (Index i = 0; i < space.size(); ++i) request.goals.push_back(hash_member(request, i));
    EXPECT_EQ(search(request), oracle(request)) << scheme;
  }
}

// A GPU cuts a slice into bundles, and shares its warps among more rows as fewer of those are left.
TEST_P(EngineTest, ASliceOfAnySizeMeetsAnyNumberOfRows) {
  Fragments numbers;
  for (int number = 1000; number < 1300; ++number) numbers.add(std::to_string(number));
  const Column items = column_of(numbers);
  std::vector<Part> parts;
  for (std::uint32_t count = 1; count < 280; count += 1 + count / 8) {
    const Column some{items.list, count % 9, count};
    const std::uint32_t rows = std::array{1, 2, 5, 17, 35}[count % 5];
    parts.emplace_back(Cross{{{maker_.column(rows, 70)}}, {{some}}});
    parts.emplace_back(Fill{maker_.column(rows, 70, 1), some});
  }
  for (const char* scheme : {"riot-wad", "glacier", "iostore", "wwise", "dunia"}) {
    Request request = request_for(scheme, parts);
    request.method = Method::forward;
    for (Index i = 0; i < request.space.size(); i += 3)
      request.goals.push_back(hash_member(request, i));
    EXPECT_EQ(search(request), oracle(request)) << scheme;
  }
}

TEST_P(EngineTest, ANameMayBeLongerThanItsRowsLayout) {
  Fragments frames;
  for (std::size_t length = 420; length < 720; length += 13) {
    frames.add(maker_.text(length) + Fill::hole + maker_.text(5));
    frames.add(maker_.text(5) + Fill::hole + maker_.text(length) + Fill::hole);
  }
  for (const char* scheme : {"glacier", "unreal-name", "iostore", "fox-stem", "fox-string"}) {
    Request request = request_for(scheme, {Fill{column_of(frames), maker_.column(40, 3)}});
    maker_.plant(request, 500);
    EXPECT_EQ(search(request), oracle(request)) << scheme;
  }
}

TEST_P(EngineTest, LongListsServeInEveryForm) {
  const Column few = maker_.column(2, 9);
  const Column list = maker_.column(34000, 12);
  const Column frames = maker_.column(34000, 8, 2);
  const Column middle{list.list, 32500, 500};
  reopen({.device_memory = 1 << 24});
  for (const char* scheme : {"riot-wad", "cod", "re-engine", "glacier", "iostore", "cod-dvar"}) {
    SCOPED_TRACE(scheme);
    Request request =
        request_for(scheme, {Cross{{{list}}, {{few}}}, Cross{{{few, list}}}, Fill{frames, few},
                             Cross{{{middle, letters(), few}}}, Cross{{{letters()}}, {{middle}}}});
    maker_.plant(request, 200);
    expect_the_oracles_hits(request);
  }
}

TEST_P(EngineTest, RangesCutAnywhereGiveTheSameHits) {
  for (const char* scheme : {"cod", "riot-wad", "js5", "dunia", "glacier", "cod-dvar"}) {
    Request request = request_for(scheme, maker_.space().parts());
    maker_.plant(request, 300);
    const Hits expected = oracle(request);
    for (const Order order : {Order::exhaustive, Order::random}) {
      for (const Method method : {Method::forward, Method::join}) {
        request.order = order;
        request.method = method;
        const auto sweep = engines_.all[0]->prepare(request);
        Hits hits;
        for (Index end = request.space.size(), begin = 0; end != 0; end = begin) {
          begin = end - std::min<Index>(end, 1 + maker_.below(900));
          std::ranges::copy(sweep->run({begin, end}).hits, std::back_inserter(hits));
        }
        std::ranges::sort(hits);
        EXPECT_EQ(hits, expected) << scheme;
      }
    }
  }
}

TEST_P(EngineTest, RandomOrderVisitsEachIndexOnceAndDependsOnTheSeed) {
  // Every name hashes to zero.
  Request request{{.algorithm = algorithm_named("polynomial"), .bits = 8, .add_first = true},
                  {},
                  Space({Cross{{Product(3, letters("abcdefghijklmnopq"))}}}),
                  {0},
                  Order::random};
  const Index size = request.space.size();
  const auto visits = [&](std::uint64_t seed) {
    request.seed = seed;
    const auto sweep = engines_.all[0]->prepare(request);
    Hits hits;
    for (Index begin = 0; begin < size; begin += 101) {
      const Range range{begin, std::min(begin + 101, size)};
      const Hits some = sweep->run(range).hits;
      EXPECT_TRUE(some.size() == range.size());
      hits.insert(hits.end(), some.begin(), some.end());
    }
    return hits;
  };
  Hits first = visits(1);
  EXPECT_EQ(first, visits(1));
  EXPECT_NE(first, visits(2));
  EXPECT_FALSE(std::ranges::is_sorted(first));
  std::ranges::sort(first);
  EXPECT_EQ(first, oracle(request));
}

TEST_P(EngineTest, AFullHitBufferLosesNothing) {
  reopen({.hit_buffer = 3});
  Request request = request_for("js5", {Cross{{Product(3, letters("abcdefghij0123456789"))}}});
  request.function.bits = 8;
  maker_.plant(request, 20);
  expect_the_oracles_hits(request);
}

TEST_P(EngineTest, LittleMemoryMeansMorePasses) {
  reopen({.host_memory = 300, .device_memory = 300});
  Request request = request_for(
      "cod", {Cross{{{maker_.column(50, 9)}}, {{maker_.column(70, 5), maker_.column(70, 5)}}}});
  maker_.plant(request, 20);
  expect_the_oracles_hits(request);
}

TEST_P(EngineTest, IndexesPassSixtyFourBits) {
  Request request =
      request_for("cod", {Cross{{Product(5, letters())}}, Cross{{Product(20, letters())}}});
  for (const Index index : {(Index{1} << 32) + 5, (Index{1} << 64) + 9, request.space.size() - 1}) {
    request.goals = {hash_member(request, index)};
    const Range range{index - 300000, std::min(index + 300000, request.space.size())};
    for (const Method method : {Method::forward, Method::join}) {
      request.method = method;
      reopen({.host_memory = 1 << 20, .device_memory = 1 << 20});
      EXPECT_EQ(engines_.all[0]->prepare(request)->run(range).hits, (Hits{{index, 0}}));
    }
  }
}

TEST_P(EngineTest, AJoinCoversFarMoreThanItHashes) {
  const Column six = letters("abcdef");
  const Product heads{maker_.column(3000, 30), maker_.column(300, 8)};
  // Tails in blocks with the heads tabled, and a mask with its split moved.
  for (const Cross& part :
       {Cross{{heads}, {Product(6, six), Product(5, six)}}, Cross{{Product(8, letters())}}}) {
    Request request = request_for("cyberpunk", {part});
    maker_.plant(request, 5);
    const auto sweep = engines_.all[0]->prepare(request);
    const SweepResult whole = sweep->run({0, request.space.size()});
    EXPECT_LT(whole.hashed * 1000, static_cast<double>(request.space.size()));
    for (std::uint32_t goal = 0; goal < request.goals.size(); goal += 2) {
      EXPECT_GE(std::ranges::count(whole.hits, goal, &Hit::goal), 1);
    }
    const Index cut = request.space.size() / 3;
    Hits shards = sweep_through(*engines_.all[0]->prepare(request), {0, cut});
    std::ranges::copy(sweep_through(*sweep, {cut, request.space.size()}),
                      std::back_inserter(shards));
    EXPECT_EQ(shards, whole.hits);
  }
}

TEST_P(EngineTest, ALongJoinWorksAheadInShortStrides) {
  const auto numbers = [](int count) {
    Fragments fragments;
    for (int i = 0; i < count; ++i) fragments.add(std::to_string(i) + '_');
    return column_of(std::move(fragments));
  };
  const Column tails = numbers(GetParam() == Device::cpu ? 4000 : 600000);
  Request request = request_for("cod", {Cross{{{numbers(9000), numbers(200), tails}}}});
  maker_.plant(request, 15000);
  request.method = Method::join;
  reopen({.host_memory = 1 << 27, .device_memory = 1 << 27});
  const auto sweep = engines_.all[0]->prepare(request);
  EXPECT_TRUE(sweep->stride_end(0) == 1);
  std::set<std::uint32_t> found;
  for (const Hit& hit : sweep_through(*sweep, {0, request.space.size()})) found.insert(hit.goal);
  for (std::uint32_t goal = 0; goal < request.goals.size(); goal += 2)
    ASSERT_TRUE(found.contains(goal));
}

TEST_P(EngineTest, NoGoalsOrNoNamesIsNoWork) {
  Request request = request_for("cod", {Cross{{Product(20, letters())}}});
  EXPECT_THAT(search(request), testing::IsEmpty());
  request.space = Space();
  request.goals = {1};
  EXPECT_THAT(search(request), testing::IsEmpty());
}

TEST_P(EngineTest, TwoEnginesShareARequest) {
  reopen({.gpus = {0, 0}});
  if (GetParam() == Device::cpu)
    engines_.all.push_back(std::move(open_engines({Device::cpu}, workers_).all[0]));
  ASSERT_EQ(engines_.all.size(), 2U);
  Request request = request_for("wwise", {Cross{{Product(4, letters("abcdefghijklmnop"))}}});
  maker_.plant(request, 50);
  const Index half = request.space.size() / 2;
  Hits second;
  std::thread other([&] {
    second = sweep_through(*engines_.all[1]->prepare(request), {half, request.space.size()});
  });
  Hits hits = sweep_through(*engines_.all[0]->prepare(request), {0, half});
  other.join();
  hits.insert(hits.end(), second.begin(), second.end());
  EXPECT_EQ(hits, oracle(request));
}

TEST_P(EngineTest, ASweepWaitsUntilItsTableFits) {
  reopen({.host_memory = 300, .device_memory = 300});
  Request request = request_for(
      "cod", {Cross{{{maker_.column(50, 9)}}, {{maker_.column(70, 5), maker_.column(70, 5)}}}});
  maker_.plant(request, 20);
  request.method = Method::join;
  auto first = engines_.all[0]->prepare(request);
  auto second = std::async(std::launch::async, [&] { return search(request); });
  EXPECT_EQ(second.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  first.reset();
  EXPECT_EQ(second.get(), oracle(request));
}

TEST_P(EngineTest, SweepsOnAGpuTakeTurns) {
  if (GetParam() == Device::cpu) GTEST_SKIP() << "a CPU runs one sweep at a time";
  std::vector<Request> requests;
  for (const char* scheme : {"cod", "riot-wad", "js5", "dunia"}) {
    maker_.plant(requests.emplace_back(request_for(scheme, maker_.space().parts())), 100);
  }
  Workers(4).for_each(requests.size(), [&](std::size_t i) {
    const Hits expected = oracle(requests[i]);
    for (int turn = 0; turn < 5; ++turn) EXPECT_EQ(search(requests[i]), expected);
  });
}

INSTANTIATE_TEST_SUITE_P(On, EngineTest, testing::Values(Device::cpu, Device::cuda),
                         [](const auto& test) {
                           return test.param == Device::cpu ? "cpu" : "gpu";
                         });

// The CPU, but driven as a GPU is: in many launches, and with its lists kept between searches.
class CpuAsGpu final : public engine::Processor {
 public:
  CpuAsGpu(const Workers& workers, std::size_t& bytes_stored)
      : cpu_(engine::open_cpu(workers, 1 << 24)), bytes_stored_(bytes_stored) {}

  std::string name() const override { return cpu_->name(); }
  bool is_gpu() const override { return true; }
  engine::Profile profile() const override {
    engine::Profile profile = cpu_->profile();
    profile.lane_step *= 1000;
    profile.spare_pool_bytes = 1 << 20;
    return profile;
  }
  std::unique_ptr<engine::Store> make_store() override {
    return std::make_unique<CountedStore>(cpu_->make_store(), bytes_stored_);
  }
  std::unique_ptr<engine::KeyTable> make_table(const engine::TableShape& shape) override {
    return cpu_->make_table(shape);
  }

 private:
  struct CountedStore final : engine::Store {
    CountedStore(std::unique_ptr<Store> plain, std::size_t& counter)
        : store(std::move(plain)), count(counter) {}

    void reserve(std::size_t bytes) override { store->reserve(bytes); }
    void write(std::size_t offset, std::span<const std::byte> bytes) override {
      store->write(offset, bytes);
      count += bytes.size();
    }
    const void* data() const override { return store->data(); }

    std::unique_ptr<Store> store;
    std::size_t& count;
  };

  std::unique_ptr<Processor> cpu_;
  std::size_t& bytes_stored_;
};

class GpuHostTest : public testing::Test {
 protected:
  // Returns how many bytes the search stored.
  std::size_t expect_the_oracles_hits(const Request& request) {
    bytes_stored_ = 0;
    EXPECT_EQ(engine_->prepare(request)->run({0, request.space.size()}).hits, oracle(request));
    return bytes_stored_;
  }

  Workers workers_{2};
  std::size_t bytes_stored_ = 0;
  std::unique_ptr<Engine> engine_ =
      engine::engine_on(std::make_unique<CpuAsGpu>(workers_, bytes_stored_), workers_);
  Maker maker_{1};
};

TEST_F(GpuHostTest, AListIsStoredOnceForEachScheme) {
  const Column frames = maker_.column(500, 60, 1);
  for (const char* scheme : {"riot-wad", "glacier"}) {
    for (int turn = 0; turn < 3; ++turn) {
      Request request = request_for(scheme, {Fill{frames, maker_.column(5, 9)}});
      maker_.plant(request, 10);
      EXPECT_EQ(expect_the_oracles_hits(request) > frames.list->bytes().size(), turn == 0);
    }
  }
}

TEST_F(GpuHostTest, ANewListAtAnOldOnesAddressIsStoredAfresh) {
  Fragments texts;
  for (int turn = 0; turn < 3; ++turn) {
    texts = *maker_.column(50, 9).list;
    const Column column{{&texts, [](const Fragments*) {}}, 0, texts.size()};
    Request request = request_for("riot-wad", {Cross{{{column, column, letters("xy")}}}});
    maker_.plant(request, 50);
    expect_the_oracles_hits(request);
  }
}

TEST_F(GpuHostTest, MatchesAreConfirmedDuringTheNextLaunch) {
  Request request = request_for("js5", {Cross{{Product(4, letters())}}});
  request.function.bits = 8;
  request.method = Method::forward;
  maker_.plant(request, 5);
  expect_the_oracles_hits(request);
}

TEST(SelfTest, FailsAnEngineThatHashesWrongly) {
  struct Faulty : Engine {
    std::string name() const override { return "faulty"; }
    bool is_gpu() const override { return true; }
    std::unique_ptr<Sweep> prepare(const Request& request) override {
      changed = request;
      if (request.function.algorithm == algorithm_named("xxh64")) ++changed.function.seed;
      return sound->prepare(changed);
    }
    Engine* sound = nullptr;
    Request changed;
  };
  const Workers workers(1);
  const Engines cpu = open_engines({Device::cpu}, workers);
  Faulty faulty;
  faulty.sound = cpu.all[0].get();
  EXPECT_NO_THROW(engine::self_test(*faulty.sound));
  EXPECT_THROW(engine::self_test(faulty), DeviceError);
}

TEST(Bench, ReportsHashedApartFromCovered) {
  const auto lines = test::lines_of(
      test::run_ok({"bench", "js5-mask", "--device", "cpu", "--threads", "1", "--time", "1ms"}));
  using testing::MatchesRegex;
  EXPECT_THAT(lines,
              testing::ElementsAre("# CPU, 1 thread", MatchesRegex("work .*hashed.*covered.*"),
                                   MatchesRegex("js5-mask +1209 exhaustive [0-9. e-]+"),
                                   MatchesRegex("js5-mask +1209 random [0-9. e-]+")));
  EXPECT_EQ(test::run({"bench", "js6-mask"}).code, 2);
}

}  // namespace
}  // namespace unhash
