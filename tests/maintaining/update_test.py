"""`export --update` changes nothing in a published list but what is new."""

import difflib
import os
import re
import unittest
import zlib
from pathlib import Path

from hashes import cod, wwise
from program import ProgramTest, crc

REAL_LIST = Path(os.environ.get("UNHASH_SHARED", Path(__file__).parents[3] / "shared"),
                 "cases/wwnames-real/wwnames.txt")


class UpdateTest(ProgramTest):
    def recover(self, *names):
        self.unhash("learn", "g.db", "-", "--guesses", lines=names)

    def updated(self, old, *options):
        Path("old").write_bytes(old)
        self.unhash("export", "g.db", "--update", "old", "-o", "new", *options)
        self.assertEqual(Path("old").read_bytes(), old)
        return Path("new").read_bytes()

    def test_a_solved_id_gives_way_to_its_name_in_its_section(self):
        def text(solved):
            return ("\r\n### EVENT NAMES (1.bnk: Port)\r\nPlay_Bell_Near\r\nPlay_Gull_Far\r\n"
                    + ("Play_Gull_Near\r\n" if solved else "") + "Stop_Bell_Far\r\n#a remark \r\n"
                    + ("" if solved else f"# {wwise('play_gull_near')}\r\n")
                    + f"# {wwise('qzxv')}\r\n\r\n### BUS NAMES\r\nMain Bus = 0")

        Path("wwnames.txt").write_bytes(text(False).encode())
        self.unhash("import", "g.db", "wwnames.txt")
        self.assertEqual(self.updated(text(False).encode()), text(False).encode())
        self.recover("play_gull_near")
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.assertEqual(self.updated(text(False).encode(encoding)),
                             text(True).encode(encoding))
        for _ in range(2):
            self.unhash("export", "g.db", "--update", "wwnames.txt")
            self.assertEqual(Path("wwnames.txt").read_bytes(), text(True).encode())

    def test_new_rows_follow_the_order_and_notation_of_the_old(self):
        names = [f"gun_{letter}" for letter in "abcdefghijkl"]
        self.unhash("import", "g.db", "-", "--scheme", "cod", lines=[hex(cod(n)) for n in names])
        self.unhash("learn", "g.db", "-", lines=names)
        for head, row, order in [("", "{0:016x} {1}\n", str), ("", "{0:x},{1}\r\n", cod),
                                 ("label;id\n", "{1};{0}\n", str), ("", "0x{0:X}\t{1}\n", cod),
                                 ("", '{{"hash":"{0:016x}","name":"{1}"}}\n', str),
                                 ("# names\n", "{1}\n", str)]:
            def text(some):
                return head + "".join(row.format(cod(n), n) for n in sorted(some, key=order))

            with self.subTest(row):
                self.assertEqual(self.updated(text(names[1:5] + names[6:]).encode()).decode(),
                                 text(names))

    def test_a_gibbed_header_stays_true(self):
        names = [r"ui\a.png", r"ui\b.png", r"ui\c.png"]
        hashes = self.unhash("hash", "--scheme", "dunia", *names, "qzxv").split()
        self.unhash("import", "g.db", "-", "--scheme", "dunia", "--base", "hex", lines=hashes)
        self.unhash("learn", "g.db", "-", lines=[name.replace("\\", "/") for name in names])
        self.assertEqual(self.updated(b"; 2/4 (50%)\r\nui\\a.png\r\nui\\c.png\r\n"),
                         b"; 3/4 (75%)\r\nui\\a.png\r\nui\\b.png\r\nui\\c.png\r\n")

    def test_keep_case_writes_the_games_capitals(self):
        known, new = ["mSailColor", "mHullWidth", "Tide"], "mHullColor"
        self.unhash("import", "g.db", "-", "--scheme", "cod",
                    lines=[f"{cod(name):x},{name}" for name in known] + [f"{cod(new):x},"])
        self.recover(new.lower())
        self.assertEqual(self.exported("--format", "cod", "--keep-case"),
                         [f"{cod(name):x},{name}"
                          for name in sorted(known + [new], key=str.lower)])

    def test_a_file_that_is_no_list_of_this_game_is_left_alone(self):
        names = [f"icon_{n}.png" for n in range(8)]
        self.add_targets(names)
        self.unhash("learn", "g.db", "-", lines=names)
        prose = ["Icons", "", "The first icon is", names[0], "and it is", "drawn", "by hand."]
        for lines in (prose, [f"cave_{n}.map" for n in range(30)],
                      [f"{crc(f'cave_{n}')},cave_{n}" for n in range(30)],
                      [f"{cod(name):x},{name}" for name in names[:4]]):
            before = Path(self.write("other.txt", lines)).read_bytes()
            self.unhash("export", "g.db", "--update", "other.txt", code=3)
            self.assertIn("other.txt: is left as it is", self.errors)
            self.assertEqual(Path("other.txt").read_bytes(), before)
        self.assertEqual(self.updated(b"").decode().split(), names)

    def test_a_rejected_name_gives_way_to_the_accepted_one(self):
        false, true = "plumless", "buckeroo"  # They have one CRC-32.
        self.add_targets([true, "mast"])
        self.unhash("learn", "g.db", "-", lines=[false, "mast", "jib"])
        self.unhash("reject", "g.db", false)
        self.assertEqual(self.updated(b"mast\nplumless\n"), b"mast\nplumless\n")
        self.assertIn("line 2: 'plumless' is rejected", self.errors)
        self.unhash("accept", "g.db", true)
        for row in ("{1}\n", "{0} {1}\n", "7;{1};{0}\n"):
            def text(*names):
                return "".join(row.format(crc(name), name) for name in names).encode()

            self.assertEqual(self.updated(text("mast", false)), text(true, "mast"))

    def test_a_key_in_two_columns_is_read_and_written(self):
        def row(name):
            parts = (zlib.crc32(part.encode()) ^ 0xFFFFFFFF for part in name.rsplit("/", 1))
            return "{},{},{}\n".format(*parts, name)

        names = [f"ui/icon/{n}.tex" for n in range(4)]
        self.unhash("import", "g.db", "-", "--scheme", "sqpack",
                    lines=[row(name).strip() for name in names])
        self.assertEqual((self.errors, self.exported()), ("", names))
        self.assertEqual(self.updated("".join(map(row, names[:3])).encode()).decode(),
                         "".join(map(row, names)))

    def test_a_database_is_never_taken_for_the_list(self):
        self.add_targets(["a"])
        self.unhash("accept", "g.db", "a")
        self.unhash("export", "g.db", "--update", self.write("l", [crc("a")]), "-o", "g.db", code=2)
        self.assertEqual(self.exported(), ["a"])


class RealListTest(ProgramTest):
    @unittest.skipUnless(REAL_LIST.exists(), f"{REAL_LIST} is absent")
    def test_only_solved_ids_change(self):
        self.unhash("import", "g.db", REAL_LIST)
        self.unhash("recover", "g.db", "--effort", "1", "--device", "cpu")
        self.unhash("export", "g.db", "--update", REAL_LIST, "-o", "new.txt")
        changes = list(difflib.unified_diff(REAL_LIST.read_text().splitlines(),
                                            Path("new.txt").read_text().splitlines(), n=0))[2:]
        gone = sorted(int(re.match(r"-# (\d+)", line)[1]) for line in changes if line[0] == "-")
        added = [line[1:].removesuffix(" = 0") for line in changes if line[0] == "+"]
        self.assertGreater(len(added), 50)
        self.assertEqual(sorted(map(wwise, added)), gone)
        self.assertEqual(self.sql("SELECT name FROM names GROUP BY name HAVING count(*) > 1"), [])
