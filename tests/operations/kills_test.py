"""An operation that is killed at any moment has happened whole, or not at all."""

import random
import shutil
import subprocess
import time

from program import PROGRAM, ProgramTest, crc

BEASTS = ["wolf", "bear", "crow", "toad", "moth", "newt", "hare", "boar"]
MOVES = ["idle", "walk", "bite", "flee", "sleep", "howl"]
# The second rests on the first, and the first has the hash of the truth.
WRONG, RESTING, TRUTH = "sfx_wolf_trembling", "sfx_bear_trembling", "zq_tauzbzo.wav"
MENTIONED = "music/harbour_at_dusk.ogg"


class KillsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        known = [f"sfx_{beast}_{move}" for beast in BEASTS for move in MOVES]
        self.add_targets(known + [WRONG, RESTING, MENTIONED])
        self.unhash("learn", "g.db", "-", lines=known)
        self.unhash("learn", "g.db", "-", "--guesses", lines=[WRONG, RESTING])
        # As if a large search had found them, so that neither stands on its own.
        self.sql("UPDATE name_facts SET pattern_size = NULL")
        self.assertEqual(self.exported("--status", "recovered"), [RESTING, WRONG])
        self.write("pair.txt", [f"{crc(TRUTH)} {TRUTH}"])

    def expect_atomic(self, *words, recovered=()):
        def start():
            for suffix in ("-wal", "-shm"):
                (self.folder / f"copy.db{suffix}").unlink(missing_ok=True)
            shutil.copy("g.db", "copy.db")
            return subprocess.Popen([PROGRAM, *words], stdout=subprocess.DEVNULL,
                                    stderr=subprocess.DEVNULL)

        def state(database):
            return self.statuses(database), *(self.sql(query, database) for query in (
                "SELECT word FROM words", "SELECT name, claim, stands FROM name_facts"))

        began = time.monotonic()
        self.assertEqual(start().wait(), 0)
        whole = time.monotonic() - began
        before, after = state("g.db"), state("copy.db")
        self.assertNotEqual(before, after)
        self.assertEqual(self.exported("--status", "recovered", database="copy.db"),
                         list(recovered))
        moments = random.Random(4)
        for _ in range(12):
            with start() as process:
                time.sleep(whole * moments.random())
                process.kill()
            self.assertIn(state("copy.db"), (before, after))

    def test_import(self):
        self.expect_atomic("import", "copy.db", "pair.txt")

    def test_learn(self):
        self.expect_atomic("learn", "copy.db", "pair.txt")

    def test_harvest(self):
        script = self.write("script.txt", [f'play("{MENTIONED}")'])
        self.expect_atomic("harvest", "copy.db", script, recovered=[RESTING, WRONG])

    def test_undo(self):
        self.expect_atomic("undo", "copy.db")

    def test_redo(self):
        self.unhash("learn", "g.db", "pair.txt")
        self.unhash("undo", "g.db")
        self.expect_atomic("redo", "copy.db")

    def test_forget(self):
        self.unhash("learn", "g.db", "pair.txt")
        self.expect_atomic("forget", "copy.db", "--source", "pair.txt", recovered=[WRONG])

    def test_forget_undone(self):
        self.unhash("undo", "g.db")
        self.expect_atomic("forget", "copy.db", "--undone")

    def test_merge(self):
        self.unhash("import", "other.db", "pair.txt", "--scheme", "crc32")
        self.expect_atomic("merge", "copy.db", "other.db")

    def test_batch(self):
        self.expect_atomic("batch", self.write("n.toml", [
            "time = '0s'", "[[game]]", "database = 'copy.db'", "import = ['pair.txt']"]))
