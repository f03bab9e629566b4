"""`undo` and `forget` take back what came from one place, and nothing else. `redo` returns it."""

import gzip
from pathlib import Path

from hashes import mix_crc
from mix import write_mix
from program import ProgramTest, crc

KNOWN = [f"sfx_{animal}_{act}" for animal in ("wolf", "bear", "crow", "lynx")
         for act in ("idle", "jump", "bite", "walk")]


class UndoTest(ProgramTest):
    def contents(self):
        return [sorted(self.sql(f"SELECT * FROM {table}"), key=repr) for table in (
            "(SELECT name FROM schemes WHERE stands)", "(SELECT id, scheme, hash FROM targets)",
            "archives", "entries", "target_names",
            "(SELECT name, source, origin FROM examples)", "(SELECT word FROM words)")]

    def test_each_undo_restores_the_rows_before_the_last_operation(self):
        hidden = ["sfx_wolf_howl", "sfx_bear_howl", "plumless"]
        self.add_targets(KNOWN + hidden)
        mix = write_mix("a.mix", ["buoy.shp", "crane.shp"], mix_crc)
        steps = [("learn", self.write("known.txt", KNOWN[1:] + ["buoy.shp", "late"])),
                 ("learn", "--words", self.write("words.txt", ["howl"])),
                 ("search", "plumless"),
                 ("accept", "buckeroo"),
                 ("recover", "--effort", "1"),
                 ("reject", KNOWN[1], KNOWN[0]),
                 ("learn", self.write("more.txt", hidden)),
                 ("import", mix, "--scheme", "mix-crc"),
                 ("import", self.write("patch.txt", [crc("late"), crc(KNOWN[2])]),
                  "--scheme", "crc32")]
        history = []
        for command, *words in steps:
            history.append(self.contents())
            self.unhash(command, "g.db", *words)
            self.assertNotEqual(self.contents(), history[-1], command)
        last = self.contents()
        for before, step in zip(history[::-1], steps[::-1]):
            now = self.contents()
            self.assertIn("Would remove", self.unhash("undo", "g.db", "--dry-run"))
            self.assertEqual(self.contents(), now)
            self.assertIn(step[0], self.unhash("undo", "g.db"))
            self.assertEqual(self.contents(), before, step)
        self.assertEqual(self.unhash("runs", "g.db").count("undone"), len(steps))
        self.unhash("undo", "g.db")
        self.assertEqual(self.contents(), [[]] * 7)
        self.unhash("undo", "g.db", code=3)
        self.assertIn("nothing to undo", self.errors)
        for after in [*history, last]:
            self.unhash("redo", "g.db")
            self.assertEqual(self.contents(), after)
        self.unhash("redo", "g.db", code=3)
        self.assertIn("nothing to redo", self.errors)

    def test_a_command_that_changed_nothing_is_still_the_last(self):
        self.add_targets(["hull"])
        for _ in range(2):
            self.unhash("learn", "g.db", self.write("n.txt", ["hull"]))
        self.assertIn("Run 3: ", self.unhash("undo", "g.db"))
        self.assertEqual(self.exported(), ["hull"])
        self.unhash("redo", "g.db")
        self.unhash("undo", "g.db", "2")
        self.assertEqual(self.exported(), ["hull"])

    def test_a_name_that_is_given_again_while_its_target_is_away_is_known_when_that_is_back(self):
        self.add_targets(["hull"])
        self.unhash("learn", "g.db", "-", lines=["hull"])
        for run in "12":
            self.unhash("undo", "g.db", run)
        self.unhash("learn", "g.db", "-", lines=["hull"])
        self.add_targets(["hull"])
        self.assertEqual(self.exported(), ["hull"])

    def test_undoing_a_patch_brings_back_the_earlier_table(self):
        names = ["old.shp", "both.shp", "new.shp"]
        for members in (names[:2], names[1:]):
            self.unhash("import", "g.db", write_mix("a.mix", members, mix_crc),
                        "--scheme", "mix-crc")
        self.unhash("learn", "g.db", "-", lines=names)
        self.unhash("undo", "g.db", "2")
        self.assertEqual(self.exported("--archive", "a.mix"), sorted(names[:2]))
        self.unhash("redo", "g.db")
        self.assertEqual(self.exported("--archive", "a.mix"), sorted(names[1:]))

    def test_a_scheme_that_was_undone_can_be_corrected(self):
        for algorithm in ("joaat", "crc"):
            self.write("own.toml", ["name = 'own'", f"algorithm = '{algorithm}'", "bits = 32"])
            self.unhash("import", "g.db", "-", "--scheme", "own.toml", lines=[crc("hull")])
            self.unhash("undo", "g.db")
        self.unhash("redo", "g.db")
        self.unhash("accept", "g.db", "hull")
        self.assertEqual(self.sql("SELECT name, scheme FROM names"), [("hull", "own")])

    def test_dated_lists_cost_only_what_is_new_in_them(self):
        def rows():
            return sum(self.sql(f"SELECT count(*) FROM {table}")[0][0]
                       for table in ("keys", "name_facts", "given_texts", "citations"))

        for night in range(5):
            names = [f"tex_{n}.dds" for n in range(500 + night)]
            self.unhash("import", "g.db", self.write(f"h{night}.txt", map(crc, names)),
                        "--scheme", "crc32")
            self.unhash("learn", "g.db", self.write(f"n{night}.txt", [*names, "example.dds"]))
        self.assertEqual(rows(), 2 * 504 + 1 + 5 * 3)

    def test_a_source_is_the_file_that_was_read(self):
        self.add_targets(["right", "wrong"])
        for folder in ("right", "wrong"):
            self.write(f"{folder}/names.txt", [folder])
            self.unhash("learn", "../g.db", "names.txt", cwd=folder)
        self.unhash("forget", "g.db", "--source", self.write("names.txt", []), code=2)
        self.unhash("forget", "g.db", "--source", "wrong/names.txt")
        self.assertEqual(self.exported(), ["right"])

    def test_what_is_forgotten_is_not_in_the_file(self):
        self.add_targets(["secret_1", "a_secret_guess", "top_secret.png", "public"])
        self.unhash("learn", "g.db", self.write("a.txt", ["secret_1", "secret_example"]))
        self.unhash("learn", "g.db", self.write("b.txt", ["a_secret_guess"]), "--guesses")
        self.unhash("search", "g.db", "top_secret.png")
        self.unhash("accept", "g.db", "public")
        for run in "24":
            self.unhash("undo", "g.db", run)
        self.unhash("forget", "g.db", "--source", "a.txt", "--source", "b.txt")
        self.assertIn(b"secret", Path("g.db").read_bytes())
        self.unhash("forget", "g.db", "--undone")
        self.assertNotIn(b"secret", Path("g.db").read_bytes())
        self.assertEqual(self.exported(), ["public"])
        self.unhash("redo", "g.db", "4", code=3)
        self.assertIn("erased", self.errors)

    def test_no_guess_or_command_line_quotes_what_is_forgotten(self):
        self.add_targets([*KNOWN, "zqk_secret_x7"])
        self.unhash("learn", "g.db", self.write("known.txt", KNOWN))
        self.unhash("learn", "g.db", self.write("secret folder/a.txt", ["secret"]), "--words")
        self.unhash("search", "g.db", "?l{3}_<word>_?l?d", "--device", "cpu")
        self.assertEqual(self.statuses()["zqk_secret_x7"], "candidate")
        self.unhash("forget", "g.db", "--source", "secret folder")
        self.assertNotIn(b"secret", Path("g.db").read_bytes())
        self.assertEqual(self.exported(), sorted(KNOWN))

    def test_no_reason_quotes_a_forgotten_name(self):
        self.add_targets(["hull_deck_2"])
        self.unhash("learn", "g.db", self.write("a.txt", ["hull_secret_2"]))
        self.unhash("search", "g.db", "hull_deck_2")
        self.assertIn("hull_secret_2", self.unhash("query", "g.db", "--explain", "hull_deck_2"))
        self.unhash("forget", "g.db", "--source", "a.txt")
        self.assertNotIn(b"secret", Path("g.db").read_bytes())

    def test_a_name_that_rested_on_a_rejected_one_shows_its_new_score(self):
        self.add_targets(KNOWN + ["sfx_wolf_pickle", "sfx_bear_pickle"])
        self.unhash("learn", "g.db", "-", lines=KNOWN + ["sfx_wolf_pickle"])
        self.unhash("recover", "g.db", "--effort", "1")
        score = "SELECT confidence, reason FROM target_names WHERE name = 'sfx_bear_pickle'"
        [before] = self.sql(score)
        self.unhash("reject", "g.db", "sfx_wolf_pickle")
        [after] = self.sql(score)
        self.assertLess(after[0], before[0])
        self.assertNotEqual(after[1], before[1])

    def test_work_that_was_undone_is_done_again(self):
        self.add_targets(KNOWN)
        self.unhash("learn", "g.db", "-", lines=KNOWN[1:])
        for command in (["search", "g.db", "sfx_wolf_?l{4}"], ["recover", "g.db", "--effort", "1"]):
            for _ in range(2):
                self.unhash(*command)
                self.assertEqual(self.exported("--status", "recovered"), KNOWN[:1])
                self.assertIn(KNOWN[0], self.unhash("undo", "g.db"))

    def test_targets_that_reuse_ids_are_searched(self):
        for name in ("hull_1", "hull_2"):
            self.unhash("import", "g.db", self.write(name, [crc(name)]), "--scheme", "crc32")
            self.assertIn(name, self.unhash("search", "g.db", "hull_?d"))
            self.unhash("forget", "g.db", "--source", name)

    def test_an_earlier_run_goes_and_later_verdicts_stand(self):
        self.add_targets(["hull_1", "hull_2", "hull_3"])
        self.unhash("search", "g.db", "hull_?d")
        self.unhash("accept", "g.db", "hull_1")
        self.unhash("reject", "g.db", "hull_2")
        self.unhash("undo", "g.db", "2")
        self.assertEqual(self.statuses(), {"hull_1": "known", "hull_2": "rejected"})
        self.unhash("undo", "g.db", "3")
        self.assertEqual(self.statuses(), {"hull_2": "rejected"})
        for run, cause in [("2", "was undone"), ("5", "cannot be undone"), ("99", "no run 99")]:
            self.unhash("undo", "g.db", run, code=3)
            self.assertIn(cause, self.errors)

    def test_what_rested_on_a_source_is_scored_again(self):
        odd = [f"zqkwvx_jjqz_{act}_vvqk" for act in ("idle", "jump", "bite", "walk", "run")]
        self.add_targets(KNOWN + odd + [f"noise{n * 7919}" for n in range(3000)])
        self.unhash("learn", "g.db", self.write("good.txt", KNOWN[1:] + ["sfx_wolf_run"]))
        self.unhash("learn", "g.db", self.write("odd.txt", odd[1:]))
        self.unhash("recover", "g.db", "--effort", "1")
        self.assertEqual(self.exported("--status", "recovered"), [KNOWN[0], odd[0]])
        self.assertIn("4 known names", self.unhash("forget", "g.db", "--source", "./odd.txt"))
        self.assertEqual(self.exported(), sorted(KNOWN))
        self.assertEqual(self.statuses()[odd[0]], "candidate")

    def test_what_another_file_gave_too_stays(self):
        for file, names in (("a.csv", "pq"), ("b.csv", "qr")):
            self.unhash("import", "g.db", self.write(file, [f"{crc(n)},{n}" for n in names]),
                        "--scheme", "crc32")
        self.unhash("undo", "g.db", "1")
        self.assertEqual(self.sql("SELECT name, source FROM names ORDER BY 1"),
                         [("q", "b.csv"), ("r", "b.csv")])
        self.assertEqual(self.exported("--unknown"), [])
        self.unhash("forget", "g.db", "--source", "b.csv")
        self.assertEqual(self.contents(), [[]] * 7)

    def test_forgetting_a_list_brings_back_the_names_that_it_replaced(self):
        self.add_targets(["plumless", "hull"])
        self.unhash("search", "g.db", "(plumless|hull)")
        before = self.statuses()
        self.unhash("learn", "g.db", self.write("n.txt", ["buckeroo", "hull"]))
        self.unhash("forget", "g.db", "--source", "n.txt")
        self.assertEqual(self.statuses(), before)

    def test_an_archive_and_a_scheme(self):
        for file, names in (("a.mix", ["own.shp", "both.shp"]), ("b.mix", ["both.shp", "b.shp"])):
            self.unhash("import", "g.db", write_mix(file, names, mix_crc), "--scheme", "mix-crc")
        self.add_targets(["plain"])
        self.unhash("learn", "g.db", "-", lines=["own.shp", "both.shp", "b.shp", "plain"])
        self.unhash("forget", "g.db", "--archive", "a.mix")
        self.assertEqual(self.exported(), ["b.shp", "both.shp", "plain"])
        self.unhash("forget", "g.db", "--scheme", "mix-crc")
        self.assertEqual((self.exported(), self.sql("SELECT * FROM archives")), (["plain"], []))
        self.unhash("import", "g.db", "a.mix", "--scheme", "mix-crc")
        self.assertEqual(self.exported(), ["both.shp", "own.shp", "plain"])
        for option in ("--source", "--scheme", "--archive"):
            self.unhash("forget", "g.db", option, "absent", code=2)

    def test_a_released_database_can_forget_but_not_undo(self):
        stored = Path(__file__).parents[1] / "releases/1/game.db.gz"
        Path("g.db").write_bytes(gzip.decompress(stored.read_bytes()))
        self.unhash("undo", "g.db", code=3)
        self.assertIn("unhash forget", self.errors)
        [(source,)] = self.sql("SELECT min(source) FROM names WHERE strategy = 'learn'")
        others = self.sql(f"SELECT name FROM names WHERE status = 'known' AND source IS NOT "
                          f"'{source}' ORDER BY 1")
        self.unhash("forget", "g.db", "--source", source)
        self.assertEqual(self.sql("SELECT name FROM names WHERE status = 'known' ORDER BY 1"),
                         others)
        for (scheme,) in self.sql("SELECT name FROM schemes"):
            self.unhash("forget", "g.db", "--scheme", scheme)
        self.assertEqual(self.contents()[:5], [[]] * 5)
