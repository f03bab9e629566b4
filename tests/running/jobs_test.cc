#include <gmock/gmock.h>

#include <sstream>
#include <thread>

#include "base/cancellation.h"
#include "base/error.h"
#include "search/jobs/result_file.h"
#include "tests/support/game.h"

namespace unhash::test {
namespace {

using testing::HasSubstr;

std::string work_on(const Game& game, int shard, int shards) {
  std::string result = game.files.path(std::to_string(shard) + ".result");
  run_ok({"work", game.files.path("job"), "--shard",
          std::to_string(shard) + '/' + std::to_string(shards), "-o", result});
  return result;
}

void expect_shards_to_end_as_one_process_does(Game game) {
  const std::string alone = game.fresh_database();
  run_ok({"recover", alone, "--effort", "1", "--seed", "7"});
  const std::string database = game.fresh_database();
  const Words plan = {"plan", database, "--effort=1", "--seed=7", "-o", game.files.path("job")};
  for (int round = 0; !run_ok(plan).starts_with("0 tasks"); ++round) {
    ASSERT_LT(round, 30);
    EXPECT_THAT(run_ok({"merge", database, work_on(game, 2, 2)}), HasSubstr("missing: 1\n"));
    EXPECT_THAT(run_ok({"merge", database, work_on(game, 1, 2)}), HasSubstr("complete.\n"));
  }
  EXPECT_FALSE(findings(database).empty());
  EXPECT_EQ(findings(database), findings(alone));
  EXPECT_THAT(run_ok({"recover", database, "--effort=1", "--seed=7"}), HasSubstr("Nothing new"));
}

TEST(Jobs, RoundsInShardsEndAsOneProcessDoes) {
  for (const std::string scheme : {"joaat", "sine-mora"}) {
    expect_shards_to_end_as_one_process_does(
        small_game(scheme, {"ships/sloop/hull_01.dds", "ships/sloop/mast.mtl", "ships/q7.dds"}));
  }
}

TEST(Jobs, AWorkerTestsMatchesBehindTheSecondStart) {
  const Words starts = {"play", "stop"};
  const Words sounds = crossed("{}_{}", {"wolf", "bear", "crow", "toad", "moth", "newt"},
                               {"idle", "walk", "bite", "flee"});
  Words hidden = crossed("{}_fire_water_walk", starts);
  for (int i = 0; i < 500; ++i) hidden.push_back("zq" + std::to_string(i * 7919));
  expect_shards_to_end_as_one_process_does({"joaat", crossed("{}_{}", starts, sounds), hidden});
}

TEST(Jobs, MergingIsIdempotentAndFeedsTheLedger) {
  Game game = small_game("cod", {"aab", "zzy"});
  const std::string database = game.fresh_database();
  run_ok({"plan", database, "?l{3}", "-o", game.files.path("job")});
  const Words merge = {"merge", database, work_on(game, 1, 7), work_on(game, 3, 7)};
  EXPECT_THAT(run_ok(merge), HasSubstr("2 new of 7 shards merged. Still missing: 2,4-7\n"));
  const std::string before = game.files.read("1.db");
  EXPECT_THAT(run_ok(merge), HasSubstr("0 new of 7 shards merged. Still missing: 2,4-7\n"));
  EXPECT_TRUE(game.files.read("1.db") == before);
  run_ok({"search", database, "?l{3}"});
  EXPECT_EQ(last_covered(database), 17576 - 2 * 2511);
  EXPECT_THAT(recovered(database), testing::ElementsAre("aab", "zzy"));
}

TEST(Jobs, DamagedAndForeignFilesAreRefused) {
  Game game = small_game("cod", {"aab"});
  const std::string database = game.fresh_database();
  const std::string job = game.files.path("job");
  run_ok({"plan", database, "?l{3}", "-o", job});
  const std::string good = work_on(game, 1, 1);
  const std::string bytes = game.files.read("1.result");
  const auto read_all = [&](const std::string& contents) {
    for (ResultReader reader(game.files.write("bad", contents)); reader.next();) continue;
  };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string flipped = bytes;
    flipped[i] ^= 0x10;
    EXPECT_THROW(read_all(flipped), InputError) << i;
    EXPECT_THROW(read_all(bytes.substr(0, i)), InputError) << i;
  }

  ResultReader reader(good);
  std::ostringstream forged;
  RecordWriter writer(forged, result_kind);
  writer.write(reader.header().pack());
  writer.write(ResultCommit{.matches = {{{0, {1, "liar", "pattern"}}}}}.pack());
  writer.finish();

  const auto refusal = [](const Words& arguments) {
    const Outcome outcome = run(arguments);
    return outcome.code == 0 ? "accepted" : outcome.err;
  };
  const auto merging = [&](const std::string& contents) {
    return refusal({"merge", database, good, game.files.write("bad", contents)});
  };
  EXPECT_THAT(merging(forged.str()), HasSubstr("bad: damaged: 'liar' does not hash"));
  EXPECT_THAT(merging(bytes.substr(0, 99)), HasSubstr("cut short at byte 99"));
  EXPECT_THAT(merging("unhash result 2\n"), HasSubstr("newer unhash"));
  EXPECT_THAT(merging(game.files.read("job")), HasSubstr("not an unhash result"));
  EXPECT_THAT(refusal({"merge", game.fresh_database(), good}), HasSubstr("was not planned from"));
  EXPECT_THAT(refusal({"work", good, "-o", job}), HasSubstr("not an unhash job"));
  EXPECT_THAT(refusal({"work", job, "-o", database}), HasSubstr("is not replaced"));
  EXPECT_THAT(refusal({"plan", database, "-o", database}), HasSubstr("is not replaced"));
  EXPECT_THAT(refusal({"work", job, "--shard", "0/2", "-o", good}), HasSubstr("1 <= I <= N"));
  EXPECT_TRUE(findings(database).empty());
}

TEST(Jobs, AKilledShardResumesPastATornRecord) {
  // Nothing can be joined under this hash, so the shard takes a while.
  Game game = small_game("riot-wad", {"aaaaab", "pzzzzy"});
  const std::string database = game.fresh_database();
  run_ok({"plan", database, "[a-p]?l{5}", "-o", game.files.path("job")});
  const std::string result = game.files.path("result");
  const Words work = {program_path(), "work",        game.files.path("job"), "-o",
                      result,         "--threads=1", "--device=cpu"};
  {
    const Process killed(work);
    const auto has_match = [&] {
      return std::filesystem::exists(result + ".partial") &&
             game.files.read("result.partial").find("aaaaab") != std::string::npos;
    };
    for (const Stopwatch clock; !has_match() && clock.seconds() < 60;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  game.files.write("result.partial", game.files.read("result.partial") + "torn");
  EXPECT_THAT(Process(work).wait().out, HasSubstr("(resumed)"));
  run_ok({"merge", database, result});
  EXPECT_EQ(last_covered(database), 16.0 * 26 * 26 * 26 * 26 * 26);
  EXPECT_THAT(recovered(database), testing::ElementsAre("aaaaab", "pzzzzy"));
}

TEST(Batch, OneGamesFailureDoesNotStopTheRest) {
  Game game = small_game("cod");
  game.files.write("targets.txt", hash_lines("cod", game.with_status("known") + game.hidden));
  game.files.write("known.txt", game.command({"export"}));
  const std::string file = game.files.write("nightly.toml", R"(
    summary = "out/summary.json"
    [[game]]
    database = "broken.db"
    import = "absent"
    [[game]]
    name = "ships"
    database = "ships.db"
    import = ["targets.txt"]
    scheme = "cod"
    learn = ["known.txt"]
    effort = 1
    report = "out/ships.html"
    export = [{file = "out/all.txt"}, {file = "out/new.txt", new = true, status = ["recovered"]}])");
  const Outcome first = run({"batch", file});
  EXPECT_EQ(first.code, 7);
  EXPECT_THAT(first.out, testing::ContainsRegex("broken .*failed: .*absent.*\nships .*complete"));
  EXPECT_EQ(game.files.read("out/all.txt"), run_ok({"export", game.files.path("ships.db")}));
  EXPECT_THAT(lines_of(game.files.read("out/new.txt")),
              testing::UnorderedElementsAreArray(game.hidden));
  EXPECT_THAT(game.files.read("out/ships.html"), HasSubstr("<html"));
  EXPECT_THAT(game.files.read("out/summary.json"),
              testing::AllOf(HasSubstr(R"("new_targets":112,"new_known":90,)"),
                             HasSubstr(R"("found":22,"named":112)")));

  const Outcome second = run({"batch", file, "--json", "--time", "1m"});
  EXPECT_EQ(second.out, game.files.read("out/summary.json"));
  EXPECT_EQ(game.files.read("out/new.txt"), "");
}

TEST(Batch, ASlipInTheFileStopsItBeforeAnyWork) {
  const Sandbox files;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "`[[game]]` is missing"},
      {"time = 'soon'", "line 1: `time` must be a time"},
      {"[game]\ndatabase = 'a'", "line 1: `game` must be a list of tables"},
      {"\n[[game]]\nshare = 1", "line 2: `database` is missing"},
      {"[[game]]\ndatabase = 'a'\nshair = 2", "line 3: `shair` is not a setting of a game"},
      {"[[game]]\ndatabase = 'a'\nshare = nan", "line 3: `share` must be above 0"},
      {"[[game]]\ndatabase = 'a'\nreport = './a'", "line 3: `report` names a file that the batch"},
  };
  for (const auto& [toml, message] : cases) {
    const Outcome outcome = run({"batch", files.write("b.toml", toml)});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("b.toml: " + message));
  }
  // The example that ships is well formed, though its games are not here.
  std::filesystem::copy_file(source_path("packaging/nightly.toml"), files.path("nightly.toml"));
  EXPECT_EQ(run({"batch", files.path("nightly.toml")}).code, 7);
}

TEST(Batch, SystemdAcceptsTheUnits) {
  if (!std::filesystem::exists("/usr/bin/systemd-analyze")) GTEST_SKIP() << "no systemd-analyze";
  const std::string unit = source_path("packaging/unhash-nightly");
  const Outcome outcome =
      Process({"systemd-analyze", "verify", unit + ".service", unit + ".timer"}).wait();
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("unhash-nightly")));
}

}  // namespace
}  // namespace unhash::test
