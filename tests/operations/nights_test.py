"""A batch hides no damaged archive, and loses no night's names."""

import json
import os
from pathlib import Path

from program import ProgramTest, sarc

NAMES = [f"tex/ship_{number:02}.dds" for number in range(20)]


class NightsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game/readme.txt", ["Hello"])
        Path("game/a.sarc").write_bytes(sarc(NAMES))
        self.write("nightly.toml", ["[[game]]", 'database = "g.db"', 'import = ["game"]',
                                    'learn = ["known.txt"]', "[[game.export]]",
                                    'file = "out/new.txt"', 'status = ["known"]', "new = true"])

    def night(self, known, code=0):
        self.write("known.txt", known)
        summary = self.unhash("batch", "nightly.toml", "--json", "--time", "0s", code=code)
        return json.loads(summary)["games"][0]

    def test_a_damaged_archive_is_named_and_other_files_are_counted(self):
        Path("game/b.sarc").write_bytes(sarc(NAMES)[:100])
        [reason] = self.night(NAMES[:5])["skipped"]
        self.assertIn("b.sarc", reason)
        self.assertIn("2 skipped", self.unhash("import", "g.db", "game"))
        self.assertIn("b.sarc", self.errors)
        self.assertNotIn("readme", self.errors)

    def test_new_names_wait_until_their_file_can_be_written(self):
        self.write("out", [])
        self.night(NAMES[:5], code=7)
        os.remove("out")
        for known, new in ((NAMES[:8], NAMES[:8]), (NAMES[:9], NAMES[8:9]), (NAMES[:9], [])):
            self.night(known)
            self.assertEqual(Path("out/new.txt").read_text().split(), new)
