"""A game is followed through its patches, and into its sequel."""

import json
import os
import random
from pathlib import Path

from program import ProgramTest
from sarc import sarc_hash, write_sarc


def members(*names):
    return {name: f"the bytes of {name}".encode() for name in names}


class PatchTest(ProgramTest):
    def diff(self, *runs):
        patch = json.loads(self.unhash("diff", "g.db", *runs, "--json"))
        return {kind: sorted(int(one["hash"], 16) for one in patch[kind])
                for kind in ("new", "gone", "changed", "moved")}

    def patch_day(self):
        old = members("ui/map.png", "ui/logo.png", "ui/old.png", "snd/bell.wav", "ui/flag.png")
        write_sarc("game/a.sarc", old)
        write_sarc("game/b.sarc", members("snd/gull.wav"))
        write_sarc("game/c.sarc", members("snd/beta.wav"))
        self.unhash("import", "g.db", "game")
        self.unhash("learn", "g.db", "-", lines=[*old, "snd/gull.wav", "snd/beta.wav"])
        write_sarc("game/a.sarc", {**members("ui/map.png", "qzxv/jkq.bin"),
                                   "ui/logo.png": old["ui/logo.png"].upper(),
                                   "ui/flag_small.png": old["ui/flag.png"]})
        write_sarc("game/b.sarc", members("snd/gull.wav", "snd/bell.wav"))
        os.remove("game/c.sarc")
        return self.unhash("import", "g.db", "game")

    def test_diff_tells_each_kind_of_change(self):
        self.assertIn("1 new, 2 gone, 1 changed, 2 moved", self.patch_day())
        expected = {kind: sorted(map(sarc_hash, names)) for kind, names in {
            "new": ["qzxv/jkq.bin"], "gone": ["ui/old.png", "snd/beta.wav"],
            "changed": ["ui/logo.png"], "moved": ["snd/bell.wav", "ui/flag_small.png"]}.items()}
        self.assertEqual(self.diff(), expected)
        self.assertRegex(self.unhash("diff", "g.db"), r"moved +snd/bell.wav .*b.sarc.* a.sarc")
        self.assertIn("1 new, 2 gone", self.unhash("report", "g.db"))
        self.unhash("import", "g.db", "game")
        self.assertFalse(any(self.diff().values()))
        self.assertEqual(self.diff("1"), expected)
        self.assertEqual(self.diff("3", "1")["gone"], expected["new"])
        self.unhash("diff", "g.db", "2", code=2)

    def test_a_moved_member_gets_its_new_name_and_the_old_one_is_not_current(self):
        self.patch_day()
        self.assertIn("ui/flag.png", self.exported())
        self.assertEqual(self.exported("--current"), ["snd/bell.wav", "snd/gull.wav",
                                                      "ui/flag_small.png", "ui/logo.png",
                                                      "ui/map.png"])
        self.unhash("undo", "g.db")
        self.assertIn("ui/old.png", self.exported("--current"))
        self.unhash("diff", "g.db", code=3)

    def test_a_member_whose_name_is_out_of_reach_is_still_linked(self):
        write_sarc("a.sarc", {"ui/map.png": b"pixels"})
        self.unhash("import", "g.db", "a.sarc")
        self.unhash("accept", "g.db", "ui/map.png")
        write_sarc("a.sarc", {"zq/xjvkq.bin": b"pixels"})
        self.unhash("import", "g.db", "a.sarc")
        self.assertIn("the bytes of ui/map.png",
                      self.unhash("query", "g.db", f"0x{sarc_hash('zq/xjvkq.bin'):08x}"))

    def test_diff_agrees_with_sets_on_random_patches(self):
        rng = random.Random(1)
        states = []
        for _ in range(5):
            state = {f"f{n}": (rng.choice("ab"), f"{n} {rng.randrange(2)}".encode())
                     for n in rng.sample(range(30), 20)}
            for archive in "ab":
                write_sarc(f"game/{archive}.sarc",
                           {name: data for name, (home, data) in state.items() if home == archive})
            self.unhash("import", "g.db", "game")
            states.append(state)
        for first, second in ((0, 1), (1, 4), (3, 2)):
            old, new = states[first], states[second]
            both = old.keys() & new.keys()
            changed = {name for name in both if old[name][1] != new[name][1]}
            expected = {"new": new.keys() - both, "gone": old.keys() - both, "changed": changed,
                        "moved": {name for name in both - changed if old[name] != new[name]}}
            hashes = {kind: sorted(map(sarc_hash, some)) for kind, some in expected.items()}
            self.assertEqual(self.diff(str(first + 1), str(second + 1)), hashes)

    def test_a_batch_sums_the_patch_up(self):
        self.write("batch.toml", ["summary = 's.json'", "[[game]]", "name = 'g'", "effort = 1",
                                  "database = 'g.db'", "import = ['a.sarc']"])
        for names in (["a", "b"], ["a", "c", "d"]):
            write_sarc("a.sarc", members(*names))
            self.unhash("batch", "batch.toml", "--device", "cpu")
        patch = json.loads(Path("s.json").read_text())["games"][0]["patch"]
        self.assertEqual((patch["new"], patch["gone"]), (2, 1))

    def test_a_sequel_learns_names_and_no_targets(self):
        self.add_targets(["shared.png", "first.png", "open.png"], database="first.db")
        self.unhash("learn", "first.db", "-", lines=["shared.png", "first.png"])
        self.add_targets(["shared.png", "second.png"])
        self.unhash("learn", "g.db", "first.db")
        self.assertEqual((self.errors, self.exported()), ("", ["shared.png"]))
        self.assertEqual(len(self.exported("--unknown")), 1)
        self.assertEqual(self.sql("SELECT name FROM examples"), [("first.png",)])
        self.unhash("learn", "g.db", "g.db", code=2)
