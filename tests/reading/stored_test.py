"""Mentions are read once, and go with the command or the file that gave them."""

import os
from pathlib import Path

from games import PICTURE, GameTest


class StoredMentionsTest(GameTest):
    def setUp(self):
        super().setUp()
        self.pictures = [f"ui/{stem}.png" for stem in self.words(20)]
        self.members = {picture: PICTURE for picture in self.pictures}
        self.members["ui/menu.cfg"] = "\n".join(self.pictures)
        self.pack(self.members, ["ui/menu.cfg"], silent=0)
        self.unhash("import", "g.db", "game")

    def harvest(self, *files):
        return self.unhash("harvest", "g.db", *(files or ["game"]))

    def test_an_unchanged_file_is_not_read_again_and_takes_no_room(self):
        self.assertIn("2 files and 21 members scanned,", self.harvest())
        rows = self.sql("SELECT count(*) FROM referrers")
        self.assertIn("0 members scanned (2 files unchanged), 0 mentions read", self.harvest())
        os.utime("game/data.dat")
        self.assertIn("21 members scanned (1 file unchanged), 0 mentions read", self.harvest())
        self.assertEqual(self.sql("SELECT count(*) FROM referrers"), rows)

    def test_after_a_patch_only_the_changed_member_is_read(self):
        self.harvest()
        self.pack(self.members | {"ui/new.cfg": "ui/zorblax.png", "ui/zorblax.png": PICTURE},
                  ["ui/menu.cfg"], silent=0)
        self.unhash("import", "g.db", "game")
        self.assertIn(" 1 mention read", self.harvest())
        self.assertIn("ui/zorblax.png", self.found())

    def test_targets_that_come_later_meet_the_mentions_without_another_harvest(self):
        self.harvest(self.write("notes.txt", ["later/qzx_vv7_tarn.dds"]))
        self.add_targets(["later\\qzx_vv7_tarn.dds"])
        self.unhash("recover", "g.db", "--effort", "1")
        self.assertIn("later\\qzx_vv7_tarn.dds", self.exported())

    def test_undo_takes_the_mentions_back_and_a_new_harvest_finds_the_names_again(self):
        self.harvest()
        names = self.found()
        self.assertEqual(names, self.names)
        self.unhash("undo", "g.db")
        self.unhash("recover", "g.db", "--effort", "1")
        self.assertEqual(self.found() & set(self.pictures), set())
        self.harvest()
        self.assertEqual(self.found(), names)

    def test_a_forgotten_file_leaves_none_of_its_text(self):
        secrets = [f"oncology/{stem}.pdf" for stem in self.words(30)]
        self.harvest(self.write("diary.txt", secrets))
        self.assertIn("oncology", self.unhash("report", "g.db"))
        self.unhash("forget", "g.db", "--source", "diary.txt")
        self.assertEqual(self.sql("SELECT count(*) FROM mention_lists"), [(0,)])
        self.assertNotIn(b"oncology", Path("g.db").read_bytes())
