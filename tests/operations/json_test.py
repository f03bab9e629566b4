"""With --json, standard output is JSON and nothing else, and agrees with the database."""

import json
import os
from pathlib import Path

from program import ProgramTest

TRACKS = [f"music_track_{i:02d}.ogg" for i in range(40)]


class JsonTest(ProgramTest):
    def outcome(self, *words, **options):
        return json.loads(self.unhash(*words, "--json", **options))

    def test_recover(self):
        self.add_targets(TRACKS)
        self.unhash("learn", "g.db", "-", lines=TRACKS[::2])
        outcome = self.outcome("recover", "g.db", "--effort", "1")
        self.assertEqual((outcome["run"], outcome["outcome"], outcome["targets"]),
                         (3, "complete", 40))
        self.assertEqual(outcome["named"], len(self.exported()))
        self.assertEqual(outcome["found"], sum(each["found"] for each in outcome["strategies"]))
        self.assertEqual(outcome["found"], 20)

    def test_search(self):
        self.add_targets(TRACKS)
        pattern = "music_track_<00-09>.ogg"
        forecast = self.outcome("search", "g.db", pattern, "--dry-run")
        self.assertEqual((forecast["size"], forecast["open_targets"]), (10, 40))
        self.assertEqual(self.outcome("search", "g.db", pattern)["recovered"], TRACKS[:10])

    def test_a_search_that_prints_every_match_gives_each_a_line(self):
        self.add_targets(["plumless" * 3])  # "buckeroo" has the same CRC.
        lines = self.unhash("search", "g.db", "(plumless|buckeroo){3}", "--all", "--json")
        *dropped, outcome = map(json.loads, lines.splitlines())
        self.assertEqual((len(dropped), outcome["not_kept"]), (4, 4))
        names = [each["match"] for each in dropped] + outcome["recovered"]
        self.assertEqual(len({*names, *(each["name"] for each in outcome["candidates"])}), 8)

    def test_open(self):
        self.make_example()
        outcome = self.outcome("open", "game", "--no-page", "--effort", "1",
                               env=os.environ | {"XDG_DATA_HOME": str(self.folder / "data")})
        self.assertIsNone(outcome["page"])
        names = Path(outcome["list"]).read_text().splitlines()
        self.assertEqual(names, self.exported(database=outcome["database"]))
        self.assertEqual(outcome["named"], len(names))
